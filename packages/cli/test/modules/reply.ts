import { graph, key, node } from "pactgraph";
import { human } from "pactgraph/nodes";
import { z } from "zod";

const state = { email: key(z.string()) };
const effect = (contract: object, reads: "email"[]) =>
  node(state, { reads, contract: { sideEffectClass: "external", ...contract }, run: (_, { exit }) => exit.done() });
const approve = human(state, {
  clears: { done: "reply" },
  ask: () => "Reply?",
  answer: z.literal(true),
  apply: (_, { exit }) => exit.done(),
});

export default {
  graph: graph(state, {
    name: "reply",
    input: ["email"],
    untrusted: ["email"],
    nodes: {
      count: effect({}, []),
      archive: effect({ acceptsUntrusted: { keys: ["email"] } }, ["email"]),
      approve,
      reply: effect({}, ["email"]),
    },
    start: "count",
    edges: { count: "archive", archive: "approve", approve: "reply", reply: "done" },
  }),
};
