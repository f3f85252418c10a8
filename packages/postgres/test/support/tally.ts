// Counts to 60. At 20, 40 and 60 it pays. At 10, 30 and 50 it sends a mail, which may be sent again.
import { graph, key, node, PURE, seal } from "pactgraph";
import { z } from "zod";

const state = { n: key(z.number(), { default: 0 }) };

export function tally(act: (name: "count" | "pay" | "mail", n: number) => unknown) {
  const count = node(state, {
    reads: ["n"],
    writes: ["n"],
    contract: PURE,
    run: async ({ n }, { exit }) => Promise.resolve(act("count", n + 1)).then(() => exit.done({ n: n + 1 })),
  });
  const effect = (name: "pay" | "mail", idempotency: "single-shot" | "replay-safe") =>
    node(state, {
      reads: ["n"],
      contract: { sideEffectClass: "external", idempotency },
      run: async ({ n }, { exit }) => Promise.resolve(act(name, n)).then(() => exit.done()),
    });
  return seal(
    graph(state, {
      name: "tally",
      output: ["n"],
      maxVisits: 60,
      nodes: { count, pay: effect("pay", "single-shot"), mail: effect("mail", "replay-safe") },
      start: "count",
      edges: {
        count: [{ when: ({ n }) => n % 20 === 0, to: "pay" }, { when: ({ n }) => n % 10 === 0, to: "mail" }, "count"],
        pay: [{ when: ({ n }) => n < 60, to: "count" }, "done"],
        mail: "count",
      },
    }),
  );
}
