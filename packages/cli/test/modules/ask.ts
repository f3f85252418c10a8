import { graph, key, seal } from "pactgraph";
import { human } from "pactgraph/nodes";
import { z } from "zod";

const state = { text: key(z.string()), word: key(z.string()) };

const ask = human(state, {
  reads: ["text"],
  writes: ["word"],
  ask: ({ text }) => text,
  answer: z.string().refine((word) => word !== "bad", "not that word"),
  apply: (word, { exit }) => exit.done({ word }),
});

export default {
  graph: seal(
    graph(state, {
      name: "ask",
      input: ["text"],
      output: ["word"],
      nodes: { ask },
      start: "ask",
      edges: { ask: "done" },
    }),
  ),
};
