import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { key, map, parallel } from "pactgraph";
import { conditional } from "pactgraph/nodes";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { appendOnly, chain, logging } from "./composing.ts";
import { js, type Loose, line, step, writing } from "./plain.ts";

const state = {
  log: appendOnly(),
  note: key(z.string(), { default: "old" }),
  scratch: key(z.string(), { default: "clean", memoryClass: "ephemeral" }),
  doc: key(z.object({ tags: z.array(z.string()) })),
  item: key(z.number()),
  items: key(z.array(z.number()), { default: [3, 2, 1] }),
};
async function afterTurns(turns: number, value?: unknown) {
  for (let turn = 0; turn <= turns; turn++) await nextTurn();
  return value;
}
const say = (word: string, turns = 0) => logging(state, [], () => afterTurns(turns, word));
const forEachItem = (each: Loose, spec = {}) => map(state, { each, as: "item", over: "items", ...spec });
const run = (nodes: Record<string, Loose>, spec = {}) => js.execute(line(state, nodes, spec), {});
const logOf = (ended: Loose) => ended.envelope.get("log").value;

describe("a join", () => {
  test("merges branches in the order of declaration, not of finishing or of names", async () => {
    const { envelope } = await run({ fork: parallel({ z: say("z", 20), a: say("a", 10), m: say("m") }) });
    expect(envelope.get("log")).toEqual({ value: ["z", "a", "m"], origin: "system", writer: "fork/m" });
  });

  test("merges items in the order of the list", async () => {
    const ended = await run({ each: forEachItem(logging(state, ["item"], ({ item }) => afterTurns(item * 5, item))) });
    expect(logOf(ended)).toEqual(["3", "2", "1"]);
  });

  test("leads on once after a short and a long branch", async () => {
    const long = chain(state, { one: say("one", 5), two: say("two", 5) }, { output: ["log"] });
    const ended = await run({ fork: parallel({ long, short: say("short") }), after: say("after") });
    expect(logOf(ended)).toEqual(["one", "two", "short", "after"]);
  });

  test("leads on once when a router skips the work of a branch", async () => {
    const router = conditional(state, { outcomes: ["work", "skip"], decide: () => "skip" });
    const edges = { router: { work: "work", skip: "done" }, work: "done" };
    const routed = chain(state, { router, work: say("work") }, { output: ["log"], edges });
    const ended = await run({ fork: parallel({ routed, other: say("other") }), after: say("after") });
    expect(logOf(ended)).toEqual(["other", "after"]);
  });

  test("leads on after a map over no items", async () => {
    const each = parallel({ empty: forEachItem(logging(state, ["item"], () => "item")) });
    expect(logOf(await run({ clear: writing(state, { items: [] }), each, after: say("after") }))).toEqual(["after"]);
  });

  test("merges nothing when a branch fails, and aborts the others", async () => {
    const stuck = step(state, { run: (_, { signal }) => once(signal, "abort") });
    const broken = logging(state, [], () => afterTurns(5).then(() => Promise.reject(new Error("broken"))));
    const ended = await run({ before: say("before"), fork: js.parallel({ stuck, quick: say("quick"), broken }) });
    expect(ended.error).toMatchObject({ code: "node_failed", node: "fork/broken" });
    expect(logOf(ended)).toEqual(["before"]);
  });

  test("merges nothing when a reducer throws", async () => {
    const picky = { ...state, log: appendOnly({ reduce: () => JSON.parse("{") }) };
    const fork = parallel({ a: writing(picky, { note: "new" }), b: writing(picky, { log: ["b"] }) });
    const { error, envelope } = await js.execute(line(picky, { fork }), {});
    expect([error.code, envelope.get("note").value]).toEqual(["write_invalid", "old"]);
  });
});

describe("a branch", () => {
  test("sees the snapshot, though a sibling has finished before it starts", async () => {
    const first = writing(state, { note: "new", log: ["first"] });
    const second = logging(state, ["note", "log"], ({ note, log }) => `${note} ${log.length}`);
    expect(logOf(await run({ fork: parallel({ first, second }, { concurrency: 1 }) }))).toEqual(["first", "old 0"]);
  });

  test("does not wait for a sibling between its own steps", async () => {
    let release = (_: string) => {};
    const released = new Promise((resolve) => (release = resolve));
    const releasing = chain(state, { one: step(state), two: logging(state, [], () => release("released")) });
    const fork = parallel({ held: logging(state, [], () => released), releasing });
    expect(logOf(await run({ fork }))).toEqual(["released"]);
  });

  test("cannot change a nested value in place", async () => {
    const input = { doc: { tags: ["a"] } };
    const journal = js.memoryJournal(undefined);
    const seen: unknown[] = [];
    const sibling = step(state, { reads: ["doc"], run: ({ doc }, { exit }) => exit.done(void seen.push(doc)) });
    const vandal = logging(state, ["doc"], ({ doc }) => doc.tags.push("b"));
    const sealed = line(state, { fork: js.parallel({ sibling, vandal }) }, { input: ["doc"] });
    const { error, runId } = await js.execute(sealed, input, { journal });
    expect(error).toMatchObject({ code: "node_failed", node: "fork/vandal", cause: expect.any(TypeError) });
    const stored = (await js.readRun(journal, runId)).envelope.get("doc").value;
    expect([...seen, stored, input.doc]).toEqual(Array(3).fill({ tags: ["a"] }));
    expect(Object.isFrozen(input.doc.tags)).toBe(false);
  });

  test.each([
    ["written key", (exit: Loose) => exit.done({ ntoe: "" }), "boundary_violation", 'mean "note"'],
    ["outcome", (exit: Loose) => exit.dnoe(), "unrouted_outcome", '"dnoe"'],
  ])("fails by name on a misspelled %s", async (_, leave, code, hint) => {
    const typo = step(state, { writes: ["note?"], run: (_, { exit }) => leave(exit) });
    const { error } = await run({ fork: js.parallel({ inner: chain(state, { typo }) }) });
    expect(error).toMatchObject({ code, node: "fork/inner/typo", message: expect.stringContaining(hint) });
  });

  test("evicts at the join, so that its siblings keep their snapshot", async () => {
    const evict = js.checkpoint({ reason: "tidy", evictMemory: true });
    const look = logging(state, ["scratch"], ({ scratch }) => scratch);
    const fork = js.parallel({ deep: chain(state, { evict }), look }, { concurrency: 1 });
    const ended = await run({ dirty: writing(state, { scratch: "dirty", note: "kept" }), fork, look });
    expect(logOf(ended)).toEqual(["dirty", "clean"]);
    expect(ended.envelope.get("note").value).toBe("kept");
    expect(ended.checkpoints).toMatchObject([{ node: "fork/deep/evict", reason: "tidy" }]);
  });

  test("evicts nothing when its fork fails", async () => {
    const evict = js.checkpoint({ reason: "tidy", evictMemory: true });
    const fork = js.parallel({ evict, broken: logging(state, [], () => JSON.parse("{")) }, { concurrency: 1 });
    const ended = await run({ dirty: writing(state, { scratch: "dirty" }), fork }, { onError: { fork: "done" } });
    expect([ended.status, ended.envelope.get("scratch").value]).toEqual(["completed", "dirty"]);
  });
});

test.each([
  [1, 1],
  [3, 3],
  [undefined, 64],
  [100, 100],
])("with a concurrency of %s, %i branches run at once and the rest queue", async (concurrency, expected) => {
  const items = Array.from({ length: 120 }, (_, index) => index);
  let running = 0;
  let full = false;
  const counted = logging(state, [], async () => {
    const seen = ++running;
    full ||= running === expected;
    do await nextTurn();
    while (!full);
    running--;
    return seen;
  });
  const branches = Object.fromEntries(items.map((item) => [`b${item}`, counted]));
  for (const fork of [js.parallel(branches, { concurrency }), forEachItem(counted, { concurrency })]) {
    full = false;
    const log = logOf(await run({ fill: writing(state, { items }), fork }));
    expect([log.length, Math.max(...log)]).toEqual([120, expected]);
  }
});

test("a path names every level but the root, and an item by its index", async () => {
  const each = chain(state, { judge: logging(state, ["item"], () => "") }, { input: ["item"], output: ["log"] });
  const { visits, envelope } = await run({ panel: js.parallel({ lenses: forEachItem(each) }) });
  const items = [0, 1, 2].flatMap((index) => [`panel/lenses/${index}`, `panel/lenses/${index}/judge`]);
  expect(Object.keys(visits).sort()).toEqual(["panel", "panel/lenses", ...items]);
  expect(envelope.get("log").writer).toBe("panel/lenses/2/judge");
});

test("items do not count against a visit cap", async () => {
  const ended = await run({ each: forEachItem(logging(state, ["item"], ({ item }) => item)) }, { maxVisits: 1 });
  expect(logOf(ended)).toEqual(["3", "2", "1"]);
});

test("an item is checked against the schema of its own key", async () => {
  const strict = { ...state, item: key(z.number().min(2)) };
  const each = map(strict, { each: logging(strict, ["item"], ({ item }) => item), as: "item", over: "items" });
  const { error } = await js.execute(line(strict, { each }), {});
  expect(error).toMatchObject({ code: "input_invalid", node: "each/2" });
});
