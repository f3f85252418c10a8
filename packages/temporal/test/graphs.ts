import { graph, key, map, node, PURE, seal } from "pactgraph";
import { human } from "pactgraph/nodes";
import { z } from "zod";

export const SINGLE_SHOT = { sideEffectClass: "external", idempotency: "single-shot" } as const;

const state = {
  items: key(z.array(z.number())),
  item: key(z.number()),
  seen: key(z.array(z.unknown()), { default: [], reduce: (seen, more) => void seen.push(...more) }),
  count: key(z.number(), { default: 0 }),
  result: key(z.unknown()),
  approved: key(z.boolean()),
};

type Work = (context: { signal: AbortSignal; idempotencyKey: string }, item: number) => unknown;

/** One node, whose result is the graph's. */
export function single(name: string, work: Work, contract = {}) {
  const only = node(state, {
    writes: ["result"],
    contract: { ...PURE, ...contract },
    run: async (_, context) => context.exit.done({ result: await work(context, 0) }),
  });
  return seal(graph(state, { name, output: ["result"], nodes: { only }, start: "only", edges: { only: "done" } }));
}

/** A map that collects what `work` makes of each item. */
export function mapping(name: string, work: Work, concurrency: number, contract = {}) {
  const each = node(state, {
    reads: ["item"],
    writes: ["seen"],
    contract: { ...PURE, ...contract },
    run: async ({ item }, context) => context.exit.done({ seen: [await work(context, item)] }),
  });
  const all = map(state, { over: "items", as: "item", each, concurrency });
  return seal(
    graph(state, { name, input: ["items"], output: ["seen"], nodes: { all }, start: "all", edges: { all: "done" } }),
  );
}

export function looping(rounds: number, work: Work = (_, round) => round) {
  const tick = node(state, {
    reads: ["count"],
    writes: ["count", "seen"],
    run: ({ count }, context) => context.exit.done({ count: count + 1, seen: [work(context, count)] }),
  });
  return seal(
    graph(state, {
      name: "loop",
      output: ["count", "seen"],
      nodes: { tick },
      start: "tick",
      edges: { tick: [{ when: ({ count }) => count < rounds, to: "tick" }, "done"] },
    }),
  );
}

export const approve = human(state, {
  writes: ["approved"],
  ask: () => "Go on?",
  answer: z.boolean(),
  apply: (approved, { exit }) => exit.done({ approved }),
});

/** A question, and then an effect. */
export function approval(work: Work = () => "sent", more = {}) {
  const send = node(state, {
    writes: ["result"],
    contract: { ...SINGLE_SHOT, ...more },
    run: async (_, context) => context.exit.done({ result: await work(context, 0) }),
  });
  return seal(
    graph(state, {
      name: "approval",
      output: ["approved", "result"],
      nodes: { approve, send },
      start: "approve",
      edges: { approve: "send", send: "done" },
    }),
  );
}

export { state };
