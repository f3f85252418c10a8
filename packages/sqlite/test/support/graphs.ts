import { graph, key, node, PURE, seal } from "pactgraph";
import { human } from "pactgraph/nodes";
import { z } from "zod";

const state = { round: key(z.number(), { default: 0 }), ballast: key(z.string()) };
const SINGLE_SHOT = { sideEffectClass: "external", idempotency: "single-shot" } as const;
export const ROUNDS = 40;

/** Graphs whose nodes each call `act` with their name, so that a test sees what really ran. */
export function graphsThat(act: (name: string) => unknown) {
  const step = (name: string, contract = {}) =>
    node(state, {
      contract: { ...PURE, ...contract },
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

  const approveInTime = human(state, {
    within: "1h",
    ask: () => "Pay?",
    answer: z.boolean(),
    apply: (_, { exit }) => exit.done(),
  });
  const [flight, hotel, car] = ["flight", "hotel", "car"].map((name) => step(`book ${name}`, SINGLE_SHOT)) as [
    typeof pay,
    typeof pay,
    typeof pay,
  ];
  const undo = (name: string) => step(`cancel ${name}`, SINGLE_SHOT);
  const decline = node(state, { contract: PURE, run: () => Promise.reject(new Error("The card was declined.")) });

  return {
    deadline: seal(
      graph(state, {
        name: "deadline",
        nodes: { ask: approveInTime, pay, lapse: step("lapse", SINGLE_SHOT) },
        start: "ask",
        edges: { ask: { done: "pay", expired: "lapse" }, pay: "done", lapse: "done" },
      }),
    ),
    trip: seal(
      graph(state, {
        name: "trip",
        nodes: { flight, hotel, car, decline },
        start: "flight",
        edges: { flight: "hotel", hotel: "car", car: "decline", decline: "done" },
        undo: { flight: undo("flight"), hotel: undo("hotel"), car: undo("car") },
      }),
    ),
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
