// fixtures/format-1.sql holds runs of this graph, so its nodes, keys, edges and contracts must stay as they are.
import { graph, key, node, PURE, seal } from "pactgraph";
import { human } from "pactgraph/nodes";
import { z } from "zod";

const state = { wages: key(z.map(z.string(), z.bigint())), total: key(z.bigint()) };

export const INPUT = {
  wages: new Map([
    ["Zoë", 2n ** 70n],
    ["O'Neil", 5n],
  ]),
};
export const COMPLETED = { status: "completed", output: { ...INPUT, total: 2n ** 70n + 5n } };
export const STEPS = ["sum", "pay", "book", "file", "notify"];
export const approving = () => ({ value: true, by: "test" });

/** Each node but the question awaits `act` with its name. `pay` and `notify` are single-shot. */
export function payroll(act: (name: string) => unknown = () => {}) {
  const step = (name: string, contract = {}) =>
    node(state, {
      contract: { ...PURE, ...contract },
      run: async (_, { exit }) => Promise.resolve(act(name)).then(() => exit.done()),
    });
  const effect = (name: string) => step(name, { sideEffectClass: "external", idempotency: "single-shot" });
  const sum = node(state, {
    reads: ["wages"],
    writes: ["total"],
    contract: PURE,
    async run({ wages }, { exit }) {
      await act("sum");
      return exit.done({ total: [...wages.values()].reduce((total, wage) => total + wage, 0n) });
    },
  });
  const approve = human(state, { ask: () => "Pay?", answer: z.boolean(), apply: (_, { exit }) => exit.done() });
  return seal(
    graph(state, {
      name: "payroll",
      input: ["wages"],
      output: ["wages", "total"],
      nodes: { sum, approve, pay: effect("pay"), book: step("book"), file: step("file"), notify: effect("notify") },
      start: "sum",
      edges: { sum: "approve", approve: "pay", pay: "book", book: "file", file: "notify", notify: "done" },
    }),
  );
}
