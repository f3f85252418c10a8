import { graph, key, node, seal } from "pactgraph";
import { human, receive } from "pactgraph/nodes";
import { z } from "zod";

const state = { note: key(z.string()) };

/** A question, a message and then an effect. */
export function steered(pay: (signal: AbortSignal) => unknown = () => {}) {
  const nodes = {
    ask: human(state, { ask: () => "Pay?", answer: z.boolean(), apply: (_, { exit }) => exit.done() }),
    hear: receive(state, {
      topic: "note",
      payload: z.string(),
      writes: ["note"],
      apply: (note, { exit }) => exit.done({ note }),
    }),
    pay: node(state, {
      contract: { sideEffectClass: "external", idempotency: "single-shot" },
      async run(_, { exit, signal }) {
        await pay(signal);
        return exit.done();
      },
    }),
  };
  const edges = { ask: "hear", hear: "pay", pay: "done" } as const;
  return seal(graph(state, { name: "steered", output: ["note"], nodes, start: "ask", edges }));
}
