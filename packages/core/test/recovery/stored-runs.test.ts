import { setImmediate } from "node:timers/promises";
import { deleteRun, listRuns, listWaiting, parallel, pruneRuns, readChanges, readState } from "pactgraph";
import { expect, test, vi } from "vitest";
import { failing, gate, logging, range, state } from "../gates.ts";
import { type Loose, line, writing } from "../plain.ts";
import { answering, ask, dyingAt, effect, store } from "./stored.ts";

const done = line(state, { a: logging("a") });
const waits = line(state, { both: parallel({ a: ask("a"), b: ask("b") }) });
const tomorrow = () => new Date(Date.now() + 86_400_000);
const ids = ({ items }: Loose) => items.map(({ runId }: Loose) => runId);

async function history() {
  const stored = store();
  const b = logging("b", (context) => context.requestCheckpoint({ reason: "half" }));
  const nodes = { set: writing(state, { n: 2 }), both: parallel({ a: logging("a"), b }), last: logging("last") };
  await stored.start(line(state, nodes, { input: ["n"], output: ["n"] }), { labels: { team: "x" } }, { n: 1 });
  return stored;
}

test("readRun tells each step, checkpoint and the result", async () => {
  expect(await (await history()).read()).toMatchObject({
    status: "completed",
    labels: { team: "x" },
    output: { n: 2 },
    checkpoints: [{ id: "cp1", node: "both/b", reason: "half", step: 3 }],
    steps: [
      { step: 1, node: "set", to: "both", writes: [{ key: "n", writer: "set", origin: "system" }] },
      { node: "both/a" },
      { node: "both/b" },
      { node: "both", type: "join", to: "last" },
      { step: 5, to: "done" },
    ],
  });
});

test("readState shows the state after any step, and a branch's writes from the join on", async () => {
  const { journal } = await history();
  const states = await Promise.all(range(6).map((step) => readState(journal, "r", { step })));
  const shown = states.map((at) => `${at.get("n")?.value}:${at.get("log")?.value}`);
  expect(shown).toEqual(["1:", "2:", "2:", "2:", "2:a,b", "2:a,b,last"]);
  await expect(readState(journal, "r", { step: 6 })).rejects.toMatchObject({ code: "position_not_found" });
});

test.each([
  [0, { key: "n", before: undefined, after: { value: 1, origin: "input" }, isUpdate: false }],
  [1, { key: "n", before: { value: 1 }, after: { value: 2, writer: "set" }, isUpdate: false }],
  [3, { key: "log", after: { value: ["b"], writer: "both/b" }, isUpdate: true }],
  [4, { key: "log", before: { value: [] }, after: { value: ["a", "b"] }, isUpdate: false }],
  [5, { key: "log", before: { value: ["a", "b"] }, after: { value: ["a", "b", "last"] }, isUpdate: false }],
])("readChanges gives the values around step %i", async (step, change) => {
  expect(await readChanges((await history()).journal, "r", { step })).toMatchObject([change]);
});

test("pages hold each run once, newest first, although runs come and go between them", async () => {
  const { start, journal } = store();
  for (const index of range(5)) await start(index % 2 ? waits : done, { runId: `${index}` });
  expect(ids(await listRuns(journal, { status: ["suspended"] }))).toEqual(["3", "1"]);
  const first = await listRuns(journal, { limit: 2 });
  await start(done, { runId: "new" });
  await deleteRun(journal, "2");
  const second = await listRuns(journal, { limit: 2, cursor: first.next });
  expect([ids(first), ids(second), second.next]).toEqual([["4", "3"], ["1", "0"], undefined]);
});

test.each<Loose>([{ limit: 0 }, { limit: 1001 }, { status: ["done"] }, { status: "failed" }, { cursor: "x" }])(
  "the query %j is refused",
  async (query) => {
    await expect(listRuns(store().journal, query)).rejects.toMatchObject({ code: "options_invalid" });
  },
);

test("listWaiting pages by run, and finds the doubt of an interrupted one", async () => {
  const { start, journal } = store();
  await start(waits);
  await start(done, { runId: "done" });
  await start(line(state, { pay: effect("pay").node }), { runId: "cut", journal: dyingAt(journal, "finished", "pay") });
  const first = await listWaiting(journal, { limit: 1 });
  expect(first.items).toMatchObject([{ kind: "in-doubt", run: { runId: "cut", status: "interrupted" } }]);
  const second = await listWaiting(journal, { limit: 1, cursor: first.next });
  expect(second.items).toMatchObject([{ node: "both/a" }, { node: "both/b" }]);
  expect(second.next).toBeUndefined();
});

test("a run cannot be deleted or pruned while it has an owner", async () => {
  const { start, read, journal } = store();
  const [entered, hold] = [gate(), gate()];
  const running = start(line(state, { a: logging("a", () => entered.open() ?? hold.opened) }));
  await entered.opened;
  await expect(deleteRun(journal, "r")).rejects.toMatchObject({ code: "run_busy" });
  expect(await pruneRuns(journal, { before: tomorrow(), status: ["running"] })).toEqual([]);
  hold.open();
  await running;
  await deleteRun(journal, "r");
  await expect(read()).rejects.toMatchObject({ code: "run_not_found" });
});

test("pruning takes only old completed runs unless told otherwise, and a dry run takes none", async () => {
  const { start, journal } = store();
  await start(done, { runId: "done" });
  await start(waits, { runId: "waits" });
  await start(line(state, { a: failing() }), { runId: "failed" });
  expect(await pruneRuns(journal, { before: new Date(0) })).toEqual([]);
  expect(await pruneRuns(journal, { before: tomorrow(), status: [] })).toEqual([]);
  expect(await pruneRuns(journal, { before: tomorrow(), dryRun: true })).toEqual(["done"]);
  expect(await pruneRuns(journal, { before: tomorrow() })).toEqual(["done"]);
  expect(await pruneRuns(journal, { before: tomorrow(), status: ["failed"] })).toEqual(["failed"]);
  expect(ids(await listRuns(journal))).toEqual(["waits"]);
  await expect(pruneRuns(journal, { before: new Date("soon") })).rejects.toMatchObject({ code: "options_invalid" });
});

test("pruning spares a run that went on after it was listed", async () => {
  const { start, resume, journal } = store();
  await start(waits);
  async function list(query: Loose) {
    const page = journal.list(query);
    await resume(waits);
    return page;
  }
  expect(await pruneRuns({ ...journal, list }, { before: tomorrow(), status: ["suspended"] })).toEqual([]);
});

test("pruning takes a call for each batch of runs and turns, and none for each of them", async () => {
  const { start, journal } = store();
  for (const n of range(1200)) await start(done, { runId: `r${n}`, ...(n % 2 === 0 && { thread: `t${n}` }) });
  const spies = (["list", "prune", "acquire", "summary", "read"] as const).map((name) => vi.spyOn(journal, name));
  expect(await pruneRuns(journal, { before: tomorrow() })).toEqual(range(1200).map((n) => `r${1199 - n}`));
  expect(spies.map(({ mock }) => mock.calls.length)).toEqual([2, 3, 0, 0, 0]);
  expect(ids(await listRuns(journal))).toEqual([]);
});

test("the state at an early step of a long run is read without the rest", async () => {
  const { start, journal } = store();
  await start(line(state, Object.fromEntries(range(300).map((n) => [`n${n}`, writing(state, { n })]))));
  const read = vi.spyOn(journal, "read");
  expect((await readState(journal, "r", { step: 3 })).get("n")?.value).toBe(2);
  expect(await readChanges(journal, "r", { step: 3 })).toMatchObject([{ before: { value: 1 }, after: { value: 2 } }]);
  expect(read.mock.results.map(({ value }: Loose) => value.length)).toEqual([32, 32]);
  expect((await readState(journal, "r", { step: 300 })).get("n")?.value).toBe(299);
  await expect(readState(journal, "r", { step: 301 })).rejects.toThrow("from 0 to 300");
});

test("a step that comes after many other records is found too", async () => {
  const { start, resume, journal } = store();
  const sealed = line(state, { a: ask("a"), b: writing(state, { n: 1 }) });
  const run = await start(sealed);
  for (const _ of range(20)) await resume(sealed);
  await resume(sealed, answering(run));
  expect((await journal.summary("r")).length).toBeGreaterThan(40);
  expect((await readState(journal, "r", { step: 1 })).get("log")?.value).toEqual(["a true"]);
});

test("listWaiting reads four runs at a time, and keeps their order", async () => {
  const { start, journal } = store();
  for (const n of range(10)) await start(line(state, { a: ask("a") }), { runId: `r${n}` });
  let [reading, most] = [0, 0];
  async function read(runId: string, ...range: number[]) {
    most = Math.max(most, ++reading);
    await setImmediate();
    reading--;
    return journal.read(runId, ...range);
  }
  const { items } = await listWaiting({ ...journal, read });
  expect([most, items.map(({ run }) => run.runId)]).toEqual([4, range(10).map((n) => `r${9 - n}`)]);
});
