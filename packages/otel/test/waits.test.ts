import { execute, graph, key, map, memoryJournal, race, resume, seal } from "pactgraph";
import { receive, sleep } from "pactgraph/nodes";
import { fakeClock } from "pactgraph/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { type Loose, recorder, step } from "./recorder.ts";

test("a wait is an event on its span, a race has its winner, and the undos of a map's items share a name", async () => {
  const { onEvent, spans } = recorder();
  const state = { items: key(z.array(z.number()), { default: [1, 2] }), item: key(z.number()) };
  const one = { name: "one", input: ["item"], nodes: { book: step() }, start: "book", edges: { book: "done" } };
  const paid = receive({}, { topic: "paid", payload: z.null(), apply: (_, { exit }) => exit.done() });
  const order = graph(state, {
    name: "order",
    nodes: {
      all: map(state, {
        over: "items",
        as: "item",
        each: graph(state, { ...one, undo: { book: step() } } as Loose),
      } as Loose),
      first: race({ paid, late: sleep({}, { for: "1d" }) }),
      fail: step(() => Promise.reject(new Error("Not paid."))),
    },
    start: "all",
    edges: { all: "first", first: { paid: "done", late: "fail" }, fail: "done" },
  } as Loose);
  const options = { journal: memoryJournal(), runId: "r", clock: fakeClock(0), onEvent };
  await execute(seal(order) as Loose, {}, options);
  expect(spans().flatMap(({ name, events }) => events.map((event) => [name, event.name, event.attributes]))).toEqual([
    ["visit first/paid", "pactgraph.wait", { "pactgraph.wait.kind": "topic", "pactgraph.wait.topic": "paid" }],
    [
      "visit first/late",
      "pactgraph.wait",
      { "pactgraph.wait.kind": "timer", "pactgraph.wait.due_at": "1970-01-02T00:00:00.000Z" },
    ],
  ]);

  await options.clock.advance("1d");
  await resume(seal(order), options);
  const named = (name: string) =>
    spans()
      .filter((span) => span.name === name)
      .map(({ attributes }) => attributes);
  expect(named("visit first").at(-1)).toMatchObject({
    "pactgraph.node.kind": "race",
    "pactgraph.node.outcome": "late",
  });
  expect(named("visit all/*/book/undo").map((span) => span["pactgraph.node.path"])).toEqual([
    "all/1/book/undo",
    "all/0/book/undo",
  ]);
});
