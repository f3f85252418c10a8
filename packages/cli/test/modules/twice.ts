import { graph, key } from "pactgraph";
import { human } from "pactgraph/nodes";
import { z } from "zod";

const state = { first: key(z.string()), second: key(z.string()) };

const askFor = (name: keyof typeof state) =>
  human(state, {
    writes: [name],
    ask: () => `The ${name} word?`,
    answer: z.string(),
    apply: (word, { exit }) => exit.done({ [name]: word } as never),
  });

export default {
  graph: graph(state, {
    name: "twice",
    input: [],
    output: ["first", "second"],
    nodes: { one: askFor("first"), two: askFor("second") },
    start: "one",
    edges: { one: "two", two: "done" },
  }),
};
