import { createRegistry, edit, memoryJournal, SINGLE_SHOT } from "pactgraph";
import { fakeModel } from "pactgraph/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { asking, js, type Loose, line, step, toolNamed } from "./plain.ts";

const cents = () => z.number().transform((dollars) => dollars * 100);
const Order = z.object({ price: cents(), note: z.string().optional() });
const PlainOrder = z.object({ price: z.number(), note: z.string().optional() });
const append = (all: Loose, more: Loose) => void all.push(...more);
const state = {
  order: js.key(Order),
  copy: js.key(z.object({ price: cents() })),
  orders: js.key(z.array(Order), { default: [], reduce: append }),
  price: js.key(cents()),
  capped: js.key(z.number().max(1000).pipe(cents())),
  taxed: js.key(z.number().transform((net) => net * 2)),
  tagged: js.key(z.object({ tags: z.array(z.string()).transform((tags) => [...tags, "seen"]) })),
  dollars: js.key(z.number()),
  due: js.key(z.object({ on: z.date().transform((day) => new Date(+day + 1)) })),
  name: js.key(z.string().trim(), { default: " Ada " }),
  total: js.key(cents(), { default: 100, reduce: (total, more) => total + more }),
};
const input = {
  order: { price: 40 },
  orders: [{ price: 3 }],
  price: 7,
  capped: 4,
  tagged: { tags: ["new"] },
  dollars: 9,
  due: { on: new Date(0) },
};
const io = { input: Object.keys(input), output: Object.keys(state).map((key) => `${key}?`) };
const TWICE = { code: "write_invalid", message: expect.stringContaining("twice") };

const writer = (keys: Loose, reads: string[], key: string, make: (read: Loose) => unknown) =>
  step(keys, { reads, writes: [key], run: (read, { exit }) => exit.done({ [key]: make(read) }) });
const run = (only: Loose, options: Loose = {}) => js.execute(line(state, { only }, io), input, options);

test.each<[string, string, string, (read: Loose) => unknown]>([
  ["a spread", "order", "order", ({ order }) => ({ ...order, note: "gift" })],
  ["a clone", "order", "order", ({ order }) => structuredClone(order)],
  ["a number", "price", "price", ({ price }) => price],
  ["a number that a third pass would refuse", "capped", "capped", ({ capped }) => capped],
  ["a Date", "due", "due", ({ due }) => ({ ...due })],
  ["a list that its transform adds to", "tagged", "tagged", ({ tagged }) => ({ ...tagged })],
  ["another key's value", "order", "copy", ({ order }) => order],
  ["a part of another key's value", "order", "price", ({ order }) => order.price],
  ["a reducer's update", "order", "orders", ({ order }) => [order]],
  ["an update made from a reducer's own list", "orders", "orders", ({ orders }) => [{ ...orders[0], note: "x" }]],
])("a transformed value that is written again is refused: %s", async (_, from, to, make) => {
  expect(await run(writer(state, [from], to, make))).toMatchObject({ error: TWICE });
});

test.each<[string, string[], string, (read: Loose) => unknown, unknown]>([
  ["a spread with a new price", ["order"], "order", ({ order }) => ({ ...order, price: 5 }), { price: 500 }],
  ["another list as long", ["tagged"], "tagged", () => ({ tags: ["a", "b"] }), { tags: ["a", "b", "seen"] }],
  ["a price turned back", ["order"], "order", ({ order }) => ({ price: order.price / 100 }), { price: 4000 }],
  ["an equal value from a node that did not read it", [], "price", () => 700, 70_000],
  ["a value that no transform has made", ["dollars"], "price", ({ dollars }) => dollars, 900],
  ["a value for another transform", ["price"], "taxed", ({ price }) => price, 1400],
  ["a value whose transform is safe to repeat", ["name"], "name", ({ name }) => name, "Ada"],
  ["an update that equals its total", ["total"], "total", () => 100, 10_100],
  ["the very object that was read", ["due"], "due", ({ due }) => due, { on: new Date(1) }],
])("a write is accepted of %s", async (_, reads, key, make, expected) => {
  expect(await run(writer(state, reads, key, make))).toMatchObject({ output: { [key]: expected } });
});

test("a map's item is refused where it would be transformed as its list was", async () => {
  const own = { ...state, item: js.key(PlainOrder) };
  const each = writer(own, ["item"], "orders", ({ item }) => [item]);
  const all = js.map(own, { over: "orders", as: "item", each });
  expect(await js.execute(line(own, { all }, io), input)).toMatchObject({ error: TWICE });
});

describe("a subgraph that changes the order that it was handed", () => {
  function through(outside: Loose, inside: Loose, make: (read: Loose) => unknown) {
    const [outer, inner] = [{ order: js.key(outside) }, { order: js.key(inside) }];
    const keys = { input: ["order"], output: ["order"] };
    const nodes = { work: writer(inner, ["order"], "order", make) };
    const part = js.graph(inner, { name: "part", ...keys, nodes, start: "work", edges: { work: "done" } });
    return js.execute(line(outer, { part }, keys), { order: { price: 40 } });
  }
  const spread = ({ order }: Loose) => ({ ...order, note: "gift" });
  const edited = () => edit<Loose>((order) => (order.note = "gift"));

  test("has only a new price transformed by the schema outside", async () => {
    expect(await through(Order, PlainOrder, spread)).toMatchObject({ output: { order: { price: 4000 } } });
    expect(await through(Order, PlainOrder, () => ({ price: 5 }))).toMatchObject({ output: { order: { price: 500 } } });
  });

  test.each([
    ["inside", PlainOrder, Order],
    ["on both sides", Order, Order.extend({})],
  ])("cannot spread it, with the transform %s", async (_, outside, inside) => {
    expect(await through(outside, inside, spread)).toMatchObject({ error: TWICE });
  });

  test.each([
    ["outside", Order, PlainOrder],
    ["inside", PlainOrder, Order],
    ["on both sides", Order, Order.extend({})],
  ])("can edit it, with the transform %s", async (_, outside, inside) => {
    const { output } = await through(outside, inside, edited);
    expect(output).toEqual({ order: { price: 4000, note: "gift" } });
  });
});

describe("what a node's own schema has transformed is refused by a key that would do so again", () => {
  const spec = { writes: ["order"], apply: (order: Loose, { exit }: Loose) => exit.done({ order }) };

  test("an answer", async () => {
    const onQuestion = () => ({ value: { price: 5 } });
    expect(await run(asking(state, {}, { ...spec, answer: Order }), { onQuestion })).toMatchObject({ error: TWICE });
  });

  test("a tool's result", async () => {
    const tool = toolNamed("find", { effects: [], output: Order, call: () => ({ price: 5 }) });
    const finding = js.tool(state, { ...spec, capability: tool, args: () => ({}) });
    expect(await run(finding, { registry: createRegistry([tool]) })).toMatchObject({ error: TWICE });
  });

  test("a model's reply", async () => {
    const model = fakeModel("m", ['{"price":5}']);
    const asked = js.stream(state, { ...spec, model, output: Order, prompt: () => "Go" });
    expect(await run(asked, { registry: createRegistry([model]) })).toMatchObject({ error: TWICE });
  });
});

test("a tool is not called with a value that its schema would transform again", async () => {
  const paid: unknown[] = [];
  const tool = toolNamed("pay", { effects: [], input: Order, call: (order) => paid.push(order) });
  const paying = js.tool(state, {
    capability: tool,
    reads: ["order"],
    args: ({ order }) => order,
    apply: (_, { exit }) => exit.done(),
  });
  const { error } = await run(paying, { registry: createRegistry([tool]) });
  expect([error.message, paid]).toEqual([expect.stringContaining("twice"), []]);
});

describe("a person cannot hand back a transformed value", () => {
  const pay = step(state, { reads: ["order"], writes: ["order"], contract: SINGLE_SHOT, run: () => JSON.parse("") });
  const sealed = line(state, { pay }, io);
  const order = { price: 4000, note: "gift" };

  test("in a resolution", async () => {
    const options = { journal: memoryJournal(), runId: "r" };
    const { waiting } = await js.execute(sealed, input, options);
    const resolutions = { [waiting[0].id]: { action: "complete", writes: { order } } };
    await expect(js.resume(sealed, { ...options, resolutions })).rejects.toMatchObject(TWICE);
  });

  test("in a fork's edit", async () => {
    const options = { journal: memoryJournal(), runId: "r" };
    await js.execute(sealed, input, options);
    const forking = js.forkRun(sealed, { ...options, at: { step: 0 }, edits: { order } });
    await expect(forking).rejects.toMatchObject({ ...TWICE, code: "input_invalid" });
  });
});

test("a thread and a migration carry a value as it is", async () => {
  const own = { order: js.key(Order, { memoryClass: "thread" }) };
  const keys = { input: ["order?"], output: ["order?"] };
  const options = { journal: memoryJournal(), thread: "t" };
  await js.execute(line(own, { a: step(own) }, keys), { order: { price: 40 } }, options);
  const { runId, waiting } = await js.execute(line(own, { ask: asking(own) }, keys), {}, options);
  const answers = { [waiting[0].id]: { value: true } };
  const longer = line(own, { ask: asking(own), more: step(own) }, keys);
  const { output } = await js.resume(longer, { journal: options.journal, runId, answers, migrate: {} });
  expect(output).toEqual({ order: { price: 4000 } });
});
