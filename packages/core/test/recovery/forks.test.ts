import { deleteRun, key, listRuns, map, parallel } from "pactgraph";
import { expect, test } from "vitest";
import { z } from "zod";
import { waitingOf } from "../endings.ts";
import { inside, logging, logOf, settle, state } from "../gates.ts";
import { asking, type Loose, line, step, writing } from "../plain.ts";
import { answering, ask, dyingAt, effect, resolving, store } from "./stored.ts";

const f = { runId: "f" };
const held = [{ kind: "in-doubt", cause: { code: "started_by_parent" } }];
const showing = (key: string) =>
  step(state, { reads: [key], writes: ["log"], run: (read, { exit }) => exit.done({ log: [`${read[key]}`] }) });
const twoSteps = (first: Loose, second: Loose, spec = {}) =>
  inside(first, { nodes: { first, second }, start: "first", edges: { first: "second", second: "done" }, ...spec });

test.each([{ step: 1 }, { checkpoint: "cp1" }, { checkpoint: "set" }])(
  "a fork at %j goes on with its edits",
  async (at) => {
    const { start, resume, fork, read, journal } = store();
    const set = logging("set", (context) => context.requestCheckpoint({ reason: "set" }));
    const sealed = line(state, { set, show: showing("n") });
    await start(sealed);
    const parent = journal.read("r");
    expect(await fork(sealed, 0, { at, edits: { n: 7 }, by: "ben" })).toMatchObject({
      runId: "f",
      status: "suspended",
    });
    expect(journal.read("r")).toEqual(parent);
    await deleteRun(journal, "r" as Loose);
    const run = await resume(sealed, f);
    expect(logOf(run)).toEqual(["set", "7"]);
    expect(run.envelope.get("n")).toEqual({ value: 7, origin: "input" });
    expect((await read("f")).incidents).toMatchObject([{ type: "forked", parent: "r", by: "ben", edits: [["n", 7]] }]);
  },
);

test.each([
  ["origin_forbidden", { edits: { approved: true } }],
  ["edit_refused", { edits: { n: 1 } }],
  ["input_invalid", { edits: { item: "one" } }],
  ["input_invalid", { edits: { typo: 1 } }],
  ["position_not_found", { at: { step: 9 } }],
  ["position_not_found", { at: { checkpoint: "typo" } }],
  ["run_exists", { newRunId: "r" }],
  ["run_not_found", { runId: "typo" }],
])("a fork is refused with %s for %j, and no run is made", async (code, options) => {
  const { start, fork, journal } = store();
  const keys = { ...state, approved: key(z.boolean(), { origins: ["user"] }) };
  const sealed = line(keys, { ok: asking(keys, { approved: false }, { reads: ["n"] }) });
  await start(sealed, { onQuestion: () => ({ value: true }) });
  await expect(fork(sealed, 1, options)).rejects.toMatchObject({ code });
  expect((await listRuns(journal)).items).toHaveLength(1);
});

test("a fork asks an open question again, about the edited value and under a new id", async () => {
  const { start, resume, fork } = store();
  const ok = ask("ok", { reads: ["n"], ask: ({ n }: Loose) => `${n}?` });
  const sealed = line(state, { both: parallel({ ok, slow: logging("slow", settle) }) });
  const parent = await start(sealed);
  await fork(sealed, 1, { edits: { n: 7 } });
  const run = await resume(sealed, f);
  expect(waitingOf(run)).toMatchObject([{ prompt: "7?" }]);
  await expect(resume(sealed, { ...f, ...answering(parent) })).rejects.toMatchObject({ code: "answer_stale" });
  await expect(resume(sealed, answering(run))).rejects.toMatchObject({ code: "answer_stale" });
});

test("a fork waits before an effect that its parent had started, and then runs it under a new key", async () => {
  const { start, resume, fork } = store();
  const [early, pay] = [effect("early"), effect("pay")];
  const sealed = line(state, { early: early.node, sub: inside(pay.node) });
  await start(sealed);
  await fork(sealed, 1);
  const run = await resume(sealed, f);
  expect(run.waiting).toMatchObject(held);
  expect(pay.calls).toHaveBeenCalledOnce();
  expect(logOf(await resume(sealed, { ...f, ...resolving(run, "retry") }))).toEqual(["early", "pay"]);
  expect(new Set(pay.calls.mock.calls.flat()).size).toBe(2);
  expect(early.calls).toHaveBeenCalledOnce();
});

test("a live fork does not wait before an effect that its parent never started", async () => {
  const { start, resume, fork } = store();
  const sealed = line(state, { ok: ask("ok"), pay: effect("pay").node });
  await start(sealed);
  await fork(sealed, 0, { live: true });
  expect(logOf(await resume(sealed, { ...f, onQuestion: () => ({ value: true }) }))).toEqual(["ok true", "pay"]);
});

test("an effect that was under way at the position is in doubt in the fork", async () => {
  const { start, resume, fork } = store();
  const pay = effect("pay");
  pay.calls.mockImplementation(settle);
  const sealed = line(state, { both: parallel({ pay: pay.node, quick: logging("quick") }) });
  await start(sealed);
  await fork(sealed, 1);
  expect(waitingOf(await resume(sealed, f))).toMatchObject([{ kind: "in-doubt", node: "both/pay" }]);
  expect(pay.calls).toHaveBeenCalledOnce();
});

test.each([true, false])(
  "a fork waits before an idempotent effect too (the parent stored its result: %s)",
  async (stored) => {
    const { start, resume, fork, journal } = store();
    const pay = effect("pay", { contract: { sideEffectClass: "external", idempotency: "replay-safe" } });
    const sealed = line(state, { both: parallel({ sub: inside(pay.node) }) });
    await start(sealed, stored ? {} : { journal: dyingAt(journal, "finished", "both/sub/child") });
    await fork(sealed, 0);
    expect(waitingOf(await resume(sealed, f))).toMatchObject(held);
    expect(pay.calls).toHaveBeenCalledOnce();
  },
);

test("a fork waits before an effect that its parent gained in a later migration", async () => {
  const { start, resume, fork } = store();
  const pay = effect("pay");
  const run = await start(line(state, { ok: ask("ok") }));
  const next = line(state, { ok: ask("ok"), pay: pay.node });
  await resume(next, { migrate: {}, ...answering(run) });
  await fork(next, 0);
  expect((await resume(next, { ...f, migrate: {}, onQuestion: () => ({ value: true }) })).waiting).toMatchObject(held);
  expect(pay.calls).toHaveBeenCalledOnce();
});

test.each([0, 1, 2])("a fork of a fork, at step %i, still waits before the first run's effect", async (at) => {
  const { start, resume, fork } = store();
  const pay = effect("pay");
  const sealed = line(state, { a: logging("a"), show: showing("n"), pay: pay.node });
  await start(sealed);
  await fork(sealed, 1, { edits: { n: 7 } });
  await resume(sealed, f);
  await fork(sealed, at, { ...f, newRunId: "g" });
  const run = await resume(sealed, { runId: "g" });
  expect(run.waiting).toMatchObject(held);
  expect(logOf(run)).toEqual(["a", at === 2 ? "7" : "0"]);
  expect(pay.calls).toHaveBeenCalledOnce();
});

const reader = () => twoSteps(step(state), showing("n"), { input: ["n"] });

test.each<[string, Loose, object, string]>([
  ["reaches an open subgraph that shares the key", reader(), { n: 7 }, "7"],
  ["reaches it through a parallel", parallel({ sub: reader() }), { n: 7 }, "7"],
  ["leaves a subgraph's own key of that name alone", inside(reader()), { n: 7 }, "0"],
  [
    "leaves the item of a map alone",
    map(state, { over: "items", as: "item", each: twoSteps(step(state), showing("item"), { input: ["item"] }) }),
    { item: 7 },
    "1",
  ],
])("an edit %s", async (_, open, edits, shown) => {
  const { start, resume, fork } = store();
  const sealed = line(state, { list: writing(state, { items: [1] }), open });
  await start(sealed);
  await fork(sealed, 2, { edits });
  expect(logOf(await resume(sealed, f))).toEqual([shown]);
});

test.each([
  ["a finished branch", parallel({ set: writing(state, { n: 1 }), slow: logging("slow", settle) })],
  ["an open subgraph", twoSteps(writing(state, { n: 1 }), logging("slow"), { output: ["n", "log"] })],
])("an edit is not undone by what %s wrote before it", async (_, open) => {
  const { start, resume, fork } = store();
  const sealed = line(state, { open, show: showing("n") });
  await start(sealed);
  await fork(sealed, 1, { edits: { n: 7 } });
  expect(logOf(await resume(sealed, f))).toEqual(["slow", "7"]);
});

test("the list of a running map cannot be edited", async () => {
  const { start, fork } = store();
  const each = map(state, { over: "items", as: "item", each: showing("item") });
  const sealed = line(state, { list: writing(state, { items: [1, 2] }), each });
  await start(sealed);
  await expect(fork(sealed, 2, { edits: { items: [] } })).rejects.toMatchObject({ code: "edit_refused" });
});
