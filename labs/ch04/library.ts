import { defineTool } from "pactgraph";
import { z } from "zod";

const GLOSSARY = {
  monad: "A monad chains computations.",
  functor: "A functor maps over a structure.",
};

/** The glossary's entry for each term that the query mentions. */
export const lookUp = (query: string): string[] =>
  Object.entries(GLOSSARY).flatMap(([term, entry]) => (query.toLowerCase().includes(term) ? [entry] : []));

/** A fake web search. It declares the effect that a real one has, and sends nothing anywhere. */
export const web = defineTool({
  name: "web",
  tags: ["search"],
  effects: ["network-egress"],
  input: z.string(),
  call: () => ["Someone online says that monads are burritos."],
});
