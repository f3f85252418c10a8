import { appendFileSync } from "node:fs";
import { graph, key, node, SINGLE_SHOT } from "pactgraph";
import { human } from "pactgraph/nodes";
import { z } from "zod";

const state = { ledger: key(z.string()) };
const ask = human(state, { ask: () => "Pay?", answer: z.boolean(), apply: (_, { exit }) => exit.done() });
const pay = node(state, {
  reads: ["ledger"],
  contract: SINGLE_SHOT,
  run({ ledger }, { exit }) {
    appendFileSync(ledger, "paid ");
    return exit.done();
  },
});

export default {
  graph: graph(state, {
    name: "approved",
    input: ["ledger"],
    nodes: { ask, pay },
    start: "ask",
    edges: { ask: "pay", pay: "done" },
  }),
};
