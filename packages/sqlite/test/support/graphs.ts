import { graph, key, node, seal } from "pactgraph";
import { human } from "pactgraph/nodes";
import { z } from "zod";

const state = { round: key(z.number(), { default: 0 }), ballast: key(z.string()) };
const SINGLE_SHOT = { sideEffectClass: "external", idempotency: "single-shot" } as const;
export const ROUNDS = 40;

/** Graphs whose nodes each call `act` with their name, so that a test sees what really ran. */
export function graphsThat(act: (name: string) => unknown) {
  const step = (name: string, contract = {}) =>
    node(state, {
      contract,
      run: async (_, { exit }) => {
        await act(name);
        return exit.done();
      },
    });
  const prepare = step("prepare");
  const pay = step("pay", SINGLE_SHOT);
  const ask = human(state, {
    outcomes: ["yes", "no"],
    ask: () => "Pay?",
    answer: z.boolean(),
    apply: (yes, { exit }) => (yes ? exit.yes() : exit.no()),
  });
  const approval = graph(state, {
    name: "approval",
    nodes: { prepare, ask, pay, refuse: step("refuse", SINGLE_SHOT) },
    start: "prepare",
    edges: { prepare: "ask", ask: { yes: "pay", no: "refuse" }, pay: "done", refuse: "done" },
  });
  const around = (name: string, inner: typeof approval) =>
    graph(state, {
      name,
      nodes: { enter: step(`enter ${name}`), inner, leave: step(`leave ${name}`) },
      start: "enter",
      edges: { enter: "inner", inner: "leave", leave: "done" },
    });
  const send = node(state, {
    reads: ["round"],
    writes: ["round", "ballast"],
    outcomes: ["again", "enough"],
    contract: SINGLE_SHOT,
    run: async ({ round }, { exit }) => {
      await act(`send ${round}`);
      const writes = { round: round + 1, ballast: `${round} `.repeat(4000) };
      return writes.round < ROUNDS ? exit.again(writes) : exit.enough(writes);
    },
  });

  return {
    payment: seal(
      graph(state, {
        name: "payment",
        nodes: { prepare, pay, receipt: step("receipt", SINGLE_SHOT) },
        start: "prepare",
        edges: { prepare: "pay", pay: "receipt", receipt: "done" },
      }),
    ),
    approval: seal(approval),
    nested: seal(around("outer", around("middle", approval))),
    bulky: seal(
      graph(state, {
        name: "bulky",
        nodes: { send },
        start: "send",
        edges: { send: { again: "send", enough: "done" } },
      }),
    ),
  };
}
