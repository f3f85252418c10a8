import { appendFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { DefiniteError, graph, key, node } from "pactgraph";
import { z } from "zod";

console.log("loading");
setInterval(() => {}, 1000);

const state = { mode: key(z.string()), receipt: key(z.unknown()) };

const pay = node(state, {
  reads: ["mode"],
  writes: ["receipt"],
  contract: { sideEffectClass: "external", idempotency: "single-shot" },
  async run({ mode }, { exit, signal }) {
    appendFileSync("effects.log", `${mode}\n`);
    console.log("paying");
    if (mode === "kill") process.kill(process.pid, "SIGKILL");
    if (mode === "wait") await setTimeout(100_000, undefined, { signal });
    if (mode.startsWith("fail")) throw new DefiniteError(mode);
    return exit.done({ receipt: [new Date(0), new Map([["a", 1n]]), new Set([NaN]), new Uint8Array([1, 2, 3])] });
  },
});

export default {
  graph: graph(state, {
    name: "pay",
    input: ["mode"],
    output: ["receipt"],
    nodes: { pay },
    start: "pay",
    edges: { pay: "done" },
  }),
};
