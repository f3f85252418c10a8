// What is particular to waits and cancels on Temporal. The rest is in the shared scenarios and the suite of `Runs`.
import { setTimeout } from "node:timers/promises";
import { type Duration, graph, seal } from "pactgraph";
import { human, receive } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { z } from "zod";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { approval, plain, probe } from "../../core/test/service/graphs.ts";
import { state } from "./graphs.ts";
import { firstId, historiesOf, serve, waitingOf } from "./harness.ts";

const edges = { wait: { done: "done", expired: "late" } } as const;
const shape = { start: "wait", outcomes: ["done", "late"], edges } as const;

function hearing(within: Duration) {
  const wait = receive(state, { topic: "news", payload: z.string(), within, apply: (_, { exit }) => exit.done() });
  return seal(graph(state, { name: "hearing", nodes: { wait }, ...shape }));
}

const until = (dueAt: Date | undefined) => setTimeout(Number(dueAt) - Date.now());

test("a deadline that passes while no worker is up fires once, and a message that was sent before it wins", async () => {
  const sealed = hearing("10s");
  const { runs, taskQueue, stop } = await serve([sealed], { maxCachedWorkflows: 0 });
  const [told, untold] = await Promise.all([runs.execute(sealed, {}), runs.execute(sealed, {})]);
  await stop();
  const sending = runs.send(sealed, { runId: told.runId, topic: "news", payload: "in time" });
  await Promise.all([until(told.pending[0]?.dueAt), until(untold.pending[0]?.dueAt)]);

  await serve([sealed], { taskQueue });
  await sending;
  expect(await runs.result(sealed, told.runId)).toMatchObject({ outcome: "done" });
  expect(await runs.result(sealed, untold.runId)).toMatchObject({ outcome: "late", visits: { wait: 1 } });
  const [history] = await historiesOf(untold.runId);
  expect(history?.events?.filter((event) => event.timerFiredEventAttributes)).toHaveLength(1);
});

test("of an answer and its deadline exactly one counts", async () => {
  const wait = human(state, { ask: () => "?", answer: z.null(), within: "5s", apply: (_, { exit }) => exit.done() });
  const sealed = seal(graph(state, { name: "asking", nodes: { wait }, ...shape }));
  const { runs } = await serve([sealed]);
  const ends = [-5000, -400, -200, -100, -50, 0, 1000].map(async (offsetMs) => {
    const run = await runs.execute(sealed, {});
    if (run.status === "completed") return `answer_stale ${run.outcome}`;
    await until(new Date(Number((waitingOf(run)[0] as { dueAt: Date }).dueAt) + offsetMs));
    const code = await runs.answer(sealed, { runId: run.runId, answers: { [firstId(run)]: { value: null } } }).then(
      () => "accepted",
      (error) => error.code,
    );
    const ended = await runs.result(sealed, run.runId);
    return `${code} ${ended.status === "completed" && ended.outcome}`;
  });
  const found = await Promise.all(ends);
  for (const end of found) expect(["accepted done", "answer_stale late"]).toContain(end);
  expect(found.at(-1)).toBe("answer_stale late");
});

test("a run refuses more unread messages than it could carry into a new history", async () => {
  const sealed = hearing("1d");
  const { runs } = await serve([sealed]);
  const runId = await runs.start(sealed, {}, { delay: "1d" });
  const send = (id: string, length: number) =>
    runs.send(sealed, { runId, topic: "news", payload: "x".repeat(length), id });
  await send("first", 500_000);
  await expect(send("second", 500_000)).rejects.toMatchObject({ code: "limit_exceeded" });
  await send("first", 500_000);
  await send("second", 10);
  await expect(send("third", 3_000_000)).rejects.toMatchObject({ code: "payload_too_large" });
});

test("a message is held to the limits that its run was started with", async () => {
  const sealed = hearing("1d");
  const { runs } = await serve([sealed]);
  const runId = await runs.start(sealed, {}, { limits: { valueBytes: 100 } });
  const send = () => runs.send(sealed, { runId, topic: "news", payload: "x".repeat(101) });
  const refusal = { code: "limit_exceeded", details: { limit: "valueBytes" } };
  await expect(send()).rejects.toMatchObject(refusal);
  await runs.cancel(runId);
  await runs.resume(sealed, { runId });
  await expect(send()).rejects.toMatchObject(refusal);
});

test("a delayed run is queued until its time", async () => {
  const sealed = plain();
  const { runs } = await serve([sealed]);
  const run = await runs.execute(sealed, { n: 1 }, { delay: "30d" });
  expect(run).toMatchObject({ status: "suspended", waiting: [], pending: [{ kind: "queued" }] });
  expect(Math.round((Number(run.pending[0]?.dueAt) - Date.now()) / 86_400_000)).toBe(30);
  await runs.cancel(run.runId, { final: true });
  expect(await runs.result(sealed, run.runId)).toMatchObject({ status: "cancelled", visits: {} });
});

test.each([{}, { by: "ana" }])("a resume just after the cancel %j goes on from it", async (options) => {
  const { act, hold, ran } = probe();
  const sealed = plain(act);
  const { runs } = await serve([sealed]);
  const book = hold("book");
  const runId = await runs.start(sealed, { n: 2 });
  await book.reached;
  await runs.cancel(runId, options);
  expect(await runs.resume(sealed, { runId })).toMatchObject({ status: "completed" });
  expect(ran).toEqual(["double", "pay", "book", "book"]);
});

test("a final cancel that overtakes a plain one still waits for the doubt, and then undoes", async () => {
  const { act, hold, ran } = probe();
  const sealed = approval(act);
  const { runs } = await serve([sealed]);
  const pay = hold("pay");
  const run = await runs.execute(sealed, { n: 1 });
  const { runId } = run;
  await runs.answer(sealed, { runId, answers: { [firstId(run)]: { value: "yes" } } });
  await pay.reached;
  await runs.cancel(runId);
  await runs.cancel(runId, { final: true });

  const inDoubt = await runs.resume(sealed, { runId });
  expect(inDoubt).toMatchObject({ waiting: [{ kind: "in-doubt", node: "pay" }], undone: [] });
  await runs.answer(sealed, { runId, resolutions: { [firstId(inDoubt)]: { action: "fail" } } });
  expect(await runs.result(sealed, runId)).toMatchObject({ status: "cancelled", undone: ["reserve"] });
  expect(ran).toEqual(["reserve", "pay", "release"]);
});

test("result and answer refuse the run of another graph", async () => {
  const [sealed, other] = [approval(), plain()];
  const { runs } = await serve([sealed]);
  const { runId } = await runs.execute(sealed, { n: 1 });
  await expect(runs.result(other, runId)).rejects.toMatchObject({ code: "graph_changed" });
  await expect(runs.answer(other, { runId })).rejects.toMatchObject({ code: "graph_changed" });
});
