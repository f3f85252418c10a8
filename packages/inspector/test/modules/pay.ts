// With the mode "crash", the first visit of `pay` kills its process after the effect.
import { appendFileSync, existsSync } from "node:fs";
import { graph, key, node } from "pactgraph";
import { z } from "zod";

const state = { ledger: key(z.string()), mode: key(z.string()), receipt: key(z.unknown()) };

const pay = node(state, {
  reads: ["ledger", "mode"],
  writes: ["receipt"],
  contract: { sideEffectClass: "external", idempotency: "single-shot" },
  run({ ledger, mode }, { exit }) {
    const first = !existsSync(ledger);
    appendFileSync(ledger, "paid\n");
    if (first && mode === "crash") process.kill(process.pid, "SIGKILL");
    const receipt = {
      at: new Date(0),
      fees: new Map([["bank", 2n]]),
      tags: new Set(["eu"]),
      seal: Uint8Array.of(1, 2),
    };
    return exit.done({ receipt });
  },
});

export default {
  graph: graph(state, {
    name: "payout",
    input: ["ledger", "mode"],
    nodes: { pay },
    start: "pay",
    edges: { pay: "done" },
  }),
};
