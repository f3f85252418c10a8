import { graph, key, node, PURE, seal } from "pactgraph";
import { human, receive, sleep } from "pactgraph/nodes";
import { z } from "zod";
import { increment } from "./work.ts";

const state = { n: key(z.number(), { default: 0 }) };

/** One node counts up to `steps`, with a condition on its edge. With `ask`, a question stands before the end. */
export function countGraph(steps: number, { ask = false, next = increment } = {}) {
  const count = node(state, {
    reads: ["n"],
    writes: ["n"],
    contract: PURE,
    run: async ({ n }, { exit }) => exit.done({ n: await next(n) }),
  });
  const again = { when: ({ n }: { n: number }) => n < steps, to: "count" } as const;
  const common = { name: "count", output: ["n"], maxVisits: steps, start: "count" } as const;
  if (!ask) return seal(graph(state, { ...common, nodes: { count }, edges: { count: [again, "done"] } }));
  const confirm = human(state, { ask: () => "Finish?", answer: z.boolean(), apply: (_, { exit }) => exit.done() });
  return seal(
    graph(state, { ...common, nodes: { count, confirm }, edges: { count: [again, "confirm"], confirm: "done" } }),
  );
}

const adding = (next: typeof increment) =>
  node(state, {
    reads: ["n"],
    writes: ["n"],
    contract: PURE,
    run: async ({ n }, { exit }) => exit.done({ n: await next(n) }),
  });

/** Takes a number as a message, and adds one. */
export function sumGraph(next: typeof increment) {
  const take = receive(state, {
    topic: "n",
    payload: z.number(),
    writes: ["n"],
    apply: (n, { exit }) => exit.done({ n }),
  });
  const nodes = { take, add: adding(next) };
  return seal(graph(state, { name: "sum", output: ["n"], nodes, start: "take", edges: { take: "add", add: "done" } }));
}

/** Sleeps for a year, and adds one. */
export function sleepGraph(next: typeof increment) {
  const nodes = { rest: sleep(state, { for: "365d" }), add: adding(next) };
  return seal(
    graph(state, { name: "sleep", output: ["n"], nodes, start: "rest", edges: { rest: "add", add: "done" } }),
  );
}
