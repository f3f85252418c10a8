import { DefiniteError, execute, parallel } from "pactgraph";
import { expect, test } from "vitest";
import { z } from "zod";
import { errorOf, waitingOf } from "../endings.ts";
import { EFFECT, failing, inside, logging, logOf, never, settle, state } from "../gates.ts";
import { js, line, toolNamed, writing } from "../plain.ts";
import { answering, dyingAt, effect, resolving, store, throwing } from "./stored.ts";

async function inDoubt(spec = {}, error?: Error) {
  const stored = store();
  const pay = effect("pay");
  pay.calls.mockImplementationOnce(throwing(error));
  const sealed = line(state, { pay: pay.node, after: logging("after") }, spec);
  return { ...stored, sealed, calls: pay.calls, run: await stored.start(sealed) };
}

test.each([
  ["node_failed", logging("pay", throwing(), { contract: EFFECT })],
  ["node_failed", logging("pay", throwing(), { contract: { sideEffectClass: "local" } })],
  ["node_timeout", logging("pay", never, { contract: EFFECT, timeoutMs: 1 })],
  ["write_invalid", writing(state, { n: "one" }, { contract: EFFECT })],
  ["boundary_violation", writing(state, { n: 1 }, { contract: EFFECT, writes: [] })],
])("an effect that ends in %s is in doubt, and stays so over a resume", async (code, pay) => {
  const { start, resume } = store();
  const sealed = line(state, { pay });
  const run = await start(sealed);
  expect(run).toMatchObject({ status: "suspended", waiting: [{ kind: "in-doubt", node: "pay", cause: { code } }] });
  expect(waitingOf(await resume(sealed))).toEqual(waitingOf(run));
  expect(errorOf(await execute(sealed, {})).code).toBe("effect_in_doubt");
});

test("an effect whose result was not stored is in doubt, and is not run again", async () => {
  const { start, resume, journal } = store();
  const { node: pay, calls } = effect("pay");
  const sealed = line(state, { pay });
  await start(sealed, { journal: dyingAt(journal, "finished", "pay") });
  const { waiting } = await resume(sealed);
  expect(waiting).toMatchObject([{ cause: { code: "interrupted" } }]);
  expect(calls.mock.calls).toEqual([[waiting[0].idempotencyKey]]);
});

test("retry runs the visit once more under the same key, and cannot settle the next doubt", async () => {
  const { resume, sealed, calls, run } = await inDoubt();
  calls.mockImplementationOnce(throwing());
  const again = await resume(sealed, resolving(run, "retry"));
  await expect(resume(sealed, resolving(run, "retry"))).rejects.toMatchObject({ code: "answer_stale" });
  expect(logOf(await resume(sealed, resolving(again, "retry")))).toEqual(["pay", "after"]);
  expect(calls.mock.calls).toEqual(Array(3).fill([run.waiting[0].idempotencyKey]));
});

test("complete commits the given writes as the node's own, without running it", async () => {
  const { resume, read, sealed, calls, run } = await inDoubt();
  expect(logOf(await resume(sealed, resolving(run, "complete", { writes: { log: ["found"] } })))).toEqual([
    "found",
    "after",
  ]);
  expect(calls).toHaveBeenCalledOnce();
  const { steps, incidents } = await read();
  expect(steps[0].writes).toMatchObject([{ key: "log", writer: "pay", origin: "system" }]);
  expect(incidents).toMatchObject([{ type: "doubted" }, { type: "resolved", action: "complete", by: "ana" }]);
});

test.each([
  ["answer_invalid", "skip", {}],
  ["boundary_violation", "complete", {}],
  ["boundary_violation", "complete", { writes: { log: [], n: 1 } }],
  ["write_invalid", "complete", { writes: { log: 1 } }],
  ["unrouted_outcome", "complete", { outcome: "paid", writes: { log: [] } }],
])("a bad resolution is %s and leaves the doubt (%s %j)", async (code, action, more) => {
  const { resume, sealed, run, journal } = await inDoubt();
  const before = journal.read("r");
  await expect(resume(sealed, resolving(run, action, more))).rejects.toMatchObject({ code });
  expect(journal.read("r")).toEqual(before);
});

test("an answer cannot settle a doubt", async () => {
  const { resume, sealed, run } = await inDoubt();
  await expect(resume(sealed, answering(run))).rejects.toMatchObject({ code: "answer_stale" });
});

test("fail fails the run, and a later resume needs a new resolution", async () => {
  const { resume, sealed, calls, run } = await inDoubt();
  expect((await resume(sealed, resolving(run, "fail"))).error).toMatchObject({ code: "node_failed", node: "pay" });
  await expect(resume(sealed, resolving(run, "retry"))).rejects.toMatchObject({ code: "answer_stale" });
  expect((await resume(sealed)).waiting).toMatchObject([{ kind: "in-doubt" }]);
  expect(calls).toHaveBeenCalledOnce();
});

test("onError sees a visit in doubt only after a fail resolution", async () => {
  const { resume, sealed, run } = await inDoubt({ onError: { pay: "after" } });
  expect(logOf(run)).toEqual([]);
  expect(logOf(await resume(sealed, resolving(run, "fail")))).toEqual(["after"]);
});

test("the error route of a fork waits for a doubt in any of its branches", async () => {
  const { start, resume } = store();
  const pay = effect("pay");
  pay.calls.mockImplementation(throwing());
  const both = parallel({ pay: inside(pay.node), bad: failing(settle()) });
  const sealed = line(state, { both, after: logging("after") }, { onError: { both: "after" } });
  const run = await start(sealed);
  expect(waitingOf(run)).toMatchObject([{ node: "both/pay/child" }]);
  expect(logOf(await resume(sealed, resolving(run, "fail")))).toEqual(["after"]);
});

test("a definite failure is an ordinary one, yet only a retry resolution runs it again", async () => {
  const { resume, sealed, calls, run } = await inDoubt({}, new DefiniteError("declined"));
  expect(run.status).toBe("failed");
  const held = await resume(sealed);
  expect(held.waiting[0].cause.message).toContain("declined");
  expect(calls).toHaveBeenCalledOnce();
  expect(logOf(await resume(sealed, resolving(held, "retry")))).toEqual(["pay", "after"]);
});

test("a definite failure takes its error route at once", async () => {
  const { run } = await inDoubt({ onError: { pay: "after" } }, new DefiniteError("declined"));
  expect(logOf(run)).toEqual(["after"]);
});

test("arguments refused before the call leave no doubt", async () => {
  const tool = toolNamed("pay", { input: z.number(), effects: ["external-state-change"] });
  const pay = js.tool(state, { capability: tool, args: () => "ten", apply: (_, { exit }) => exit.done() });
  const run = await store().start(line(state, { pay }), { registry: js.createRegistry([tool]) });
  expect(run).toMatchObject({ status: "failed", error: { node: "pay" } });
});
