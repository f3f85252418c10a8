// After its question, a node leaves two errors behind. With a gate, it has an effect that waits for that instead.
import { key, node } from "pactgraph";
import { human } from "pactgraph/nodes";
import { z } from "zod";
import { chain, until } from "./parts.ts";

const state = { gate: key(z.string(), { default: "" }) };
const ask = human(state, { ask: () => "Go?", answer: z.boolean(), apply: (_, { exit }) => exit.done() });
const act = node(state, {
  reads: ["gate"],
  contract: { sideEffectClass: "external", idempotency: "single-shot" },
  async run({ gate }, { exit, signal }) {
    if (gate) return until(gate, signal).then(() => exit.done());
    void Promise.reject(new Error("Nobody awaits this."));
    setImmediate(() => JSON.parse("Nobody catches this."));
    return exit.done();
  },
});

export default { graph: chain("careless", state, { ask, act }, ["gate?"]) };
