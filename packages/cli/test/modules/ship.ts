import { appendFileSync, existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { graph, key, node, PURE, parallel, SINGLE_SHOT } from "pactgraph";
import { human } from "pactgraph/nodes";
import { z } from "zod";

const state = { order: key(z.string()), word: key(z.string()) };

/** It notes its process in a file named after the order. It waits while a file says so, or fails. */
const step = (name: string, isEffect: boolean) =>
  node(state, {
    reads: ["order"],
    contract: isEffect ? SINGLE_SHOT : PURE,
    async run({ order }, { exit, signal }) {
      appendFileSync(`${order}.log`, `${name} ${process.pid}\n`);
      if (existsSync(`${order}.break-${name}`)) throw new Error("No reply \u202e");
      while (existsSync(`${order}.hold-${name}`)) await setTimeout(10, undefined, { signal });
      return exit.done();
    },
  });

const ask = human(state, {
  writes: ["word"],
  ask: () => "Ship it?",
  answer: z.string().refine((word) => word !== "bad", "not that word"),
  apply: (word, { exit }) => exit.done({ word }),
});

const approval = graph(state, {
  name: "approval",
  input: ["order"],
  output: ["word"],
  nodes: { ask, pay: step("pay", true) },
  start: "ask",
  edges: { ask: "pay", pay: "done" },
});

export default {
  graph: graph(state, {
    name: "ship",
    input: ["order"],
    output: ["word"],
    nodes: { reserve: step("reserve", true), both: parallel({ approval, pack: step("pack", false) }) },
    undo: { reserve: step("release", true) },
    start: "reserve",
    edges: { reserve: "both", both: "done" },
  }),
};
