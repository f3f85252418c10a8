// A fork that holds a map and a subgraph, then a question with a form, then a node that waits for a file.
import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { graph, key, map, node, PURE, parallel } from "pactgraph";
import { human } from "pactgraph/nodes";
import { z } from "zod";

const Rating = z.object({ stars: z.number().max(5), tone: z.enum(["warm", "dry"]), comment: z.string().optional() });
const state = {
  words: key(z.array(z.string())),
  word: key(z.string()),
  gate: key(z.string(), { default: "." }),
  notes: key(z.array(z.string()), { default: [], reduce: (all, more) => void all.push(...more) }),
  rating: key(Rating),
};

const shout = node(state, {
  reads: ["word"],
  writes: ["notes"],
  run: ({ word }, { exit }) => exit.done({ notes: [word.toUpperCase()] }),
});
const count = node(state, {
  reads: ["words"],
  writes: ["notes"],
  run: ({ words }, { exit }) => exit.done({ notes: [`${words.length} words`] }),
});
const tally = graph(state, {
  name: "tally",
  input: ["words"],
  output: ["notes"],
  nodes: { count },
  start: "count",
  edges: { count: "done" },
});
const rate = human(state, {
  writes: ["rating"],
  ask: () => "How was it?",
  answer: Rating,
  apply: (rating, { exit }) => exit.done({ rating }),
});
const publish = node(state, {
  reads: ["gate"],
  contract: PURE,
  async run({ gate }, { exit, signal }) {
    while (!existsSync(gate)) await setTimeout(20, undefined, { signal });
    return exit.done();
  },
});

export default {
  graph: graph(state, {
    name: "survey",
    input: ["words", "gate?"],
    nodes: { panel: parallel({ loud: map(state, { over: "words", as: "word", each: shout }), tally }), rate, publish },
    start: "panel",
    edges: { panel: "rate", rate: "publish", publish: "done" },
  }),
};
