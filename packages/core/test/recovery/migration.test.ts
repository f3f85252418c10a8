import { key, map, parallel } from "pactgraph";
import { expect, test } from "vitest";
import { z } from "zod";
import { inside, logging, logOf, state } from "../gates.ts";
import { asking, js, type Loose, line, step, writing } from "../plain.ts";
import { answering, ask, effect, resolving, store, throwing } from "./stored.ts";

const text = (options = {}) => key(z.string(), options);

/** Writes a key and waits; the arguments vary it. */
function paused({ key = "draft", definition = text(), ok = "ok", more = {} }: Loose = {}) {
  const keys = { [key]: definition };
  return line(keys, { write: writing(keys, { [key]: "text" }), [ok]: asking(keys), ...more }, { output: [key] });
}

test.each([
  ["a renamed node", { ok: "check" }, 'node "ok" was removed'],
  ["an added node", { more: { extra: step({}) } }, 'node "extra" was added'],
  ["a renamed key", { key: "body" }, 'key "draft" was removed'],
  ["new origins", { definition: text({ origins: ["system"] }) }, 'key "draft" changed its origins'],
])("%s is refused with the difference, and the run is untouched", async (_, change, difference) => {
  const { start, resume, journal } = store();
  const run = await start(paused());
  const before = journal.read("r");
  const refused = resume(paused(change), answering(run));
  await expect(refused).rejects.toMatchObject({ code: "graph_changed", message: expect.stringContaining(difference) });
  expect(journal.read("r")).toEqual(before);
});

test("kinds, edges, reads and contracts change the fingerprint; bodies, order and tuning do not", () => {
  const print = (a = {}, spec = {}) => line(state, { a: step(state, a), b: step(state) }, spec).fingerprint;
  const changed = [
    print(),
    print({ kind: "observation" }),
    print({ reads: ["n"] }),
    print({ contract: { idempotency: "single-shot" } }),
    print({}, { start: "b", edges: { b: "a", a: "done" } }),
    print({}, { onError: { a: "b" } }),
  ];
  expect(new Set(changed).size).toBe(changed.length);
  expect(print({ run: () => 1, timeoutMs: 5, retry: { attempts: 2 } }, { maxVisits: 3 })).toBe(print());
  expect(print({}, { nodes: { b: step(state), a: step(state) } })).toBe(print());
});

test("a run keeps the default that it began with", async () => {
  const { start, resume } = store();
  const withDefault = (tone: string) =>
    line({ tone: text({ default: tone }) }, { ok: asking({}) }, { output: ["tone"] });
  const run = await start(withDefault("dry"));
  expect((await resume(withDefault("warm"), answering(run))).output).toEqual({ tone: "dry" });
});

test("a migration renames nodes and keys, keeps the question, and is recorded", async () => {
  const { start, resume, read } = store();
  const run = await start(paused());
  const next = paused({ key: "body", ok: "check" });
  const moved = await resume(next, { migrate: { nodes: { ok: "check" }, keys: { draft: "body" }, by: "ben" } });
  expect(moved.waiting).toEqual([{ ...run.waiting[0], node: "check" }]);
  await expect(resume(paused())).rejects.toMatchObject({ code: "graph_changed" });
  expect((await resume(next, answering(run))).output).toEqual({ body: "text" });
  expect((await read()).incidents[0]).toMatchObject({ type: "migrated", by: "ben", keys: [["draft", "body"]] });
});

test.each<[string, (child: Loose) => Loose]>([
  ["a visit", (child) => child],
  ["a subgraph", (child) => inside(child)],
  ["a parallel", (child) => parallel({ first: logging("first"), child })],
  ["a map", (each) => map(state, { over: "items", as: "item", each })],
])("a doubt and its idempotency key survive the renaming of %s", async (_, wrap) => {
  const { start, resume, read } = store();
  const pay = effect("pay");
  pay.calls.mockImplementationOnce(throwing());
  const list = writing(state, { items: [1] });
  const run = await start(line(state, { list, old: wrap(pay.node) }));
  const next = line(state, { added: step(state), list, renamed: wrap(pay.node) });
  const moved = await resume(next, { migrate: { nodes: { old: "renamed" } } });
  expect(moved.waiting).toMatchObject([{ id: run.waiting[0].id, node: expect.stringMatching(/^renamed/) }]);
  const done = await resume(next, resolving(run, "retry"));
  expect(logOf(done).at(-1)).toBe("pay");
  expect(logOf(await read())).toEqual(logOf(done));
  expect(pay.calls.mock.calls).toEqual(Array(2).fill([run.waiting[0].idempotencyKey]));
});

test("reordered branches keep their own results and questions", async () => {
  const { start, resume } = store();
  const [a, b, c] = [ask("a"), logging("b"), ask("c")];
  const run = await start(line(state, { all: parallel({ a, b, c }) }));
  const next = line(state, { all: parallel({ b, c, a }) });
  await resume(next, { migrate: {}, ...answering(run, false) });
  expect(logOf(await resume(next, answering(run, true, 1)))).toEqual(["b", "c true", "a false"]);
});

test("a run that failed in an edge condition migrates without visiting the node again", async () => {
  const { start, resume } = store();
  const { node: pay, calls } = effect("pay");
  await start(line(state, { pay }, { edges: { pay: [{ when: throwing(), to: "pay" }, "done"] } }));
  expect(logOf(await resume(line(state, { pay, after: logging("after") }), { migrate: {} }))).toEqual(["pay", "after"]);
  expect(calls).toHaveBeenCalledOnce();
});

const forked = (branches: object) => line(state, { all: parallel({ ok: ask("ok"), a: logging("a"), ...branches }) });
const mapped = (over: string) => {
  const keys = { ...state, others: state.items };
  return line(keys, { list: writing(keys, { items: [1] }), each: js.map(keys, { over, as: "item", each: ask("ok") }) });
};
const keys = { draft: text(), title: text() };
const titled = (writes: object, spec = {}) => line(keys, { write: writing(keys, writes), ok: asking(keys, {}, spec) });

test.each<[string, Loose, Loose, object]>([
  ["which the new graph lacks", paused(), paused({ ok: "check" }), {}],
  ['no node "typo"', paused(), paused({ ok: "check" }), { nodes: { typo: "check" } }],
  ["nothing like", paused(), paused({ ok: "check" }), { nodes: { ok: "typo" } }],
  ["renamed to one", paused(), paused({ ok: "check" }), { nodes: { ok: "check", write: "check" } }],
  ["changed its kind", paused(), paused({ more: { ok: step({}) } }), {}],
  ["would be lost", paused(), paused({ key: "body" }), {}],
  ['no key "typo" to rename', paused(), paused({ key: "body" }), { keys: { typo: "body" } }],
  ['new graph has no key "typo"', paused(), paused({ key: "body" }), { keys: { draft: "typo" } }],
  ['"body"', paused(), paused({ key: "body" }), { keys: { draft: null } }],
  ["misses its new schema", paused(), paused({ key: "n", definition: key(z.number()) }), { keys: { draft: "n" } }],
  ["two values", titled({ draft: "a", title: "b" }), titled({ draft: "a" }), { keys: { title: "draft" } }],
  ['"title"', titled({ draft: "a" }), titled({ title: "b" }, { reads: ["title"] }), {}],
  ["branches cannot change", forked({}), forked({ b: logging("b") }), {}],
  ['finished without writing "item"', forked({}), forked({ a: writing(state, { log: [], item: 1 }) }), {}],
  ["maps over another key", mapped("items"), mapped("others"), {}],
])("a migration is refused with the run untouched: %s", async (problem, before, after, migrate) => {
  const { start, resume, journal } = store();
  await start(before);
  const stored = journal.read("r");
  const refused = resume(after, { migrate });
  await expect(refused).rejects.toMatchObject({ code: "migration_invalid", message: expect.stringContaining(problem) });
  expect(journal.read("r")).toEqual(stored);
});

test("a migration cannot pass off a node's value as a person's", async () => {
  const { start, resume } = store();
  await start(paused());
  const guarded = { draft: text({ origins: ["user"] }) };
  const refused = resume(line(guarded, { ok: asking(guarded) }), { migrate: {} });
  await expect(refused).rejects.toThrow("no longer accepts");
});

test("a question whose node now reads another key is asked again, so an old yes cannot approve the new value", async () => {
  const { start, resume } = store();
  const keys = { small: text({ default: "5" }), large: text({ default: "5000" }) };
  const about = (key: string) =>
    line(keys, { ok: asking(keys, {}, { reads: [key], ask: (seen: Loose) => `pay ${seen[key]}` }) });
  const run = await start(about("small"));
  await expect(resume(about("large"), { migrate: {}, ...answering(run) })).rejects.toMatchObject({
    code: "answer_stale",
  });
  expect((await resume(about("large"), { migrate: {} })).waiting).toMatchObject([{ prompt: "pay 5000" }]);
});
