import { execute, graph, key, memoryJournal, node, parallel, race, seal, send } from "pactgraph";
import { human, receive, sleep } from "pactgraph/nodes";
import { expectTypeOf, test } from "vitest";
import { z } from "zod";

const state = { by: key(z.string()), cents: key(z.number()), dueAt: key(z.date()) };
const pass = node(state, { run: (_, { exit }) => exit.done() });
const late = sleep(state, { for: "3d" });
const paid = receive(state, {
  topic: "paid",
  payload: z.object({ euros: z.string().transform(Number) }),
  writes: ["cents"],
  apply: ({ euros }, { exit }) => exit.done({ cents: euros * 100 }),
});
const delivery = receive(state, {
  topic: "delivered",
  payload: z.object({ by: z.string() }),
  within: "7d",
  writes: ["by"],
  apply: ({ by }, { exit }) => exit.done({ by }),
});
const approve = human(state, { ask: () => "?", answer: z.null(), within: 500, apply: (_, { exit }) => exit.done() });

test("a duration is a number, or a number with a unit", () => {
  sleep(state, { reads: ["dueAt"], until: ({ dueAt }) => dueAt });
  // @ts-expect-error not a unit
  sleep(state, { for: "3 days" });
  // @ts-expect-error not a Date
  sleep(state, { until: () => 5 });
  // @ts-expect-error not read
  sleep(state, { until: ({ dueAt }) => dueAt });
  // @ts-expect-error both
  sleep(state, { for: "1s", until: () => new Date() });
  // @ts-expect-error not a unit
  human(state, { ask: () => "?", answer: z.null(), within: "1y", apply: (_, { exit }) => exit.done() });
});

test("`within` adds `expired`, which must be routed and which no code can leave by", () => {
  const spec = { name: "g", start: "wait" } as const;
  graph(state, { ...spec, nodes: { wait: approve }, edges: { wait: { done: "done", expired: "done" } } });
  // @ts-expect-error unrouted
  graph(state, { ...spec, nodes: { wait: approve }, edges: { wait: "done" } });
  // @ts-expect-error unrouted
  graph(state, { ...spec, nodes: { wait: delivery }, edges: { wait: { done: "done" } } });
  // @ts-expect-error no deadline
  graph(state, { ...spec, nodes: { wait: paid }, edges: { wait: { done: "done", expired: "done" } } });
  // @ts-expect-error a branch has no edges
  parallel({ delivery });
  // @ts-expect-error a branch has no edges
  race({ approve, late });
  // @ts-expect-error only time expires it
  receive(state, { topic: "t", payload: z.null(), within: "1d", apply: (_, { exit }) => exit.expired() });
});

test("a race's outcomes are its branches", () => {
  const spec = { name: "g", nodes: { first: race({ paid, late }) }, start: "first" } as const;
  graph(state, { ...spec, edges: { first: { paid: "done", late: "first" } } });
  // @ts-expect-error unrouted
  graph(state, { ...spec, edges: { first: { paid: "done" } } });
  // @ts-expect-error no such branch
  graph(state, { ...spec, edges: { first: { paid: "done", late: "done", lost: "done" } } });
  // @ts-expect-error it never ends in done
  graph(state, { ...spec, edges: { first: "done" } });
});

test("send knows each topic, at any depth, and takes its payload as it is before any transform", async () => {
  const edges = { first: { paid: "done", late: "done" } } as const;
  const inner = graph(state, { name: "inner", nodes: { first: race({ paid, late }) }, start: "first", edges });
  const order = seal(
    graph(state, {
      name: "order",
      nodes: { pass, both: parallel({ inner, late }), delivery },
      start: "pass",
      edges: { pass: "both", both: "delivery", delivery: { done: "done", expired: "done" } },
    }),
  );
  const to = { journal: memoryJournal(), runId: "r" };
  await send(order, { ...to, topic: "paid", payload: { euros: "4" }, id: "evt" });
  await send(order, { ...to, topic: "delivered", payload: { by: "Ana" } });
  // @ts-expect-error no such topic
  await send(order, { ...to, topic: "payed", payload: { euros: "4" } });
  // @ts-expect-error the transform's result
  await send(order, { ...to, topic: "paid", payload: { euros: 4 } });
  // @ts-expect-error another topic's payload
  await send(order, { ...to, topic: "paid", payload: { by: "Ana" } });

  const { pending, undone } = await execute(order, {});
  expectTypeOf(undone).toEqualTypeOf<readonly string[]>();
  for (const item of pending) {
    if (item.kind === "timer") expectTypeOf(item.dueAt).toEqualTypeOf<Date>();
    if (item.kind === "topic") expectTypeOf(item.dueAt).toEqualTypeOf<Date | undefined>();
  }
});

test("an undo belongs to a node, reads its state, writes nothing and has no outcomes", () => {
  const spec = { name: "g", nodes: { paid }, start: "paid", edges: { paid: "done" } } as const;
  graph(state, { ...spec, undo: { paid: node(state, { reads: ["cents"], run: (_, { exit }) => exit.done() }) } });
  // @ts-expect-error no such node
  graph(state, { ...spec, undo: { payed: pass } });
  const writer = node(state, { writes: ["by"], run: (_, { exit }) => exit.done({ by: "" }) });
  // @ts-expect-error writes
  graph(state, { ...spec, undo: { paid: writer } });
  const chooser = node(state, { outcomes: ["yes", "no"], run: (_, { exit }) => exit.no() });
  // @ts-expect-error has outcomes
  graph(state, { ...spec, undo: { paid: chooser } });
  const foreign = node({ cents: key(z.string()) }, { reads: ["cents"], run: (_, { exit }) => exit.done() });
  // @ts-expect-error reads a number as a string
  graph(state, { ...spec, undo: { paid: foreign } });
});
