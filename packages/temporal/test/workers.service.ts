import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { InDoubt } from "pactgraph";
import { temporalRuns } from "pactgraph/temporal";
import { expect, onTestFinished, test, vi } from "vitest";
import { mapping, SINGLE_SHOT, single } from "./graphs.ts";
import { address, client, failedWith, firstId, serve, waitingOf, workflowBundle } from "./harness.ts";
import { processGraphs } from "./process-graphs.ts";

const JITI = join(import.meta.dirname, "../../../node_modules/jiti/lib/jiti-cli.mjs");
const { spread, safe, effect, payment, booking } = processGraphs(() =>
  expect.unreachable("Only workers run nodes."),
).graphs;
const until = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000 });

function fleet() {
  const taskQueue = crypto.randomUUID();
  const folder = mkdtempSync(join(tmpdir(), "pactgraph-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const codePath = join(folder, "workflow.js");
  writeFileSync(codePath, workflowBundle.code);
  const visits: { worker: ChildProcess; key: string; release(): void }[] = [];

  async function addWorker() {
    const worker = fork(JITI, [join(import.meta.dirname, "worker-process.ts"), address, taskQueue, codePath], {
      execArgv: [],
    });
    onTestFinished(() => void worker.kill("SIGKILL"));
    await once(worker, "message");
    worker.on("message", (key: string) => visits.push({ worker, key, release: () => worker.send(key) }));
    return worker;
  }
  return { runs: temporalRuns(client, { taskQueue }), visits, addWorker };
}

test("a map runs on both of two worker processes", async () => {
  const { runs, visits, addWorker } = fleet();
  const workers = await Promise.all([addWorker(), addWorker()]);
  const running = runs.execute(spread, { items: [1, 2, 3, 4, 5, 6] });
  // A worker has room for four, so six at once take both.
  await until(() => expect(visits).toHaveLength(6));
  for (const visit of visits) visit.release();

  const run = await running;
  expect(new Set(run.envelope.get("seen")?.value as number[])).toEqual(new Set(workers.map(({ pid }) => pid)));
});

test("a killed worker's replay-safe visit is rerun on the other, under the same key", async () => {
  const { runs, visits, addWorker } = fleet();
  const workers = await Promise.all([addWorker(), addWorker()]);
  const running = runs.execute(safe, {});
  await until(() => expect(visits).toHaveLength(1));
  visits[0]?.worker.kill("SIGKILL");
  await until(() => expect(visits).toHaveLength(2));
  visits[1]?.release();

  const survivor = workers.find((worker) => worker !== visits[0]?.worker);
  expect(await running).toMatchObject({ status: "completed", output: { result: survivor?.pid }, visits: { only: 1 } });
  expect(visits[1]?.key).toBe(visits[0]?.key);
});

test("a doubt lists the call that a killed worker had made", async () => {
  const { runs, visits, addWorker } = fleet();
  const doomed = await addWorker();
  const running = runs.execute(payment, {});
  await until(() => expect(visits).toHaveLength(1));
  doomed.kill("SIGKILL");
  await addWorker();
  const calls = [{ capability: "tool:bank", args: 40, idempotencyKey: visits[0]?.key }];
  expect(waitingOf(await running)).toMatchObject([{ cause: { code: "interrupted" }, calls }]);
});

test("a killed worker's single-shot visits are in doubt, and each resolution settles one", async () => {
  const { runs, visits, addWorker } = fleet();
  const doomed = await addWorker();
  const running = Promise.all([1, 2, 3].map(() => runs.execute(effect, {})));
  await until(() => expect(visits).toHaveLength(3));
  const survivor = await addWorker();
  doomed.kill("SIGKILL");

  const suspended = await running;
  const doubts = suspended.map((run) => waitingOf(run)[0] as InDoubt);
  for (const doubt of doubts)
    expect(doubt).toMatchObject({ kind: "in-doubt", node: "only", cause: { code: "interrupted" } });
  expect(new Set(doubts.map(({ idempotencyKey }) => idempotencyKey))).toEqual(new Set(visits.map(({ key }) => key)));
  const resolve = (index: number, resolution: object) =>
    runs.resume(effect, {
      runId: suspended[index]?.runId as string,
      resolutions: { [doubts[index]?.id as string]: resolution as never },
    });

  await expect(resolve(0, { action: "complete", writes: {} })).rejects.toMatchObject({ code: "boundary_violation" });
  await expect(resolve(0, { action: "shrug" })).rejects.toMatchObject({ code: "answer_invalid" });
  expect(await resolve(0, { action: "complete", writes: { result: 1n } })).toMatchObject({ output: { result: 1n } });
  expect(await resolve(1, { action: "fail" })).toMatchObject(failedWith("node_failed", "resolved as failed"));
  expect(visits).toHaveLength(3);

  const retrying = resolve(2, { action: "retry" });
  await until(() => expect(visits).toHaveLength(4));
  visits[3]?.release();
  expect(await retrying).toMatchObject({ output: { result: survivor.pid } });
  expect(visits[3]?.key).toBe(doubts[2]?.idempotencyKey);
});

test("an undo whose worker is killed is in doubt, and the rest is undone once that is settled", async () => {
  const { runs, visits, addWorker } = fleet();
  const doomed = await addWorker();
  const running = runs.execute(booking, {});
  await until(() => expect(visits).toHaveLength(1));
  doomed.kill("SIGKILL");
  await addWorker();
  const run = await running;
  expect(run).toMatchObject({ waiting: [{ node: "hotel/undo", idempotencyKey: visits[0]?.key }], undone: [] });

  await runs.answer(booking, { runId: run.runId, resolutions: { [firstId(run)]: { action: "complete" } } });
  await until(() => expect(visits).toHaveLength(2));
  visits[1]?.release();
  const ended = await runs.result(booking, run.runId);
  expect(ended).toMatchObject({ ...failedWith("node_failed", "declined"), undone: ["hotel", "flight"] });
  expect(new Set(visits.map(({ key }) => key)).size).toBe(2);
});

test("a replay-safe visit fails once it has lost too many workers", async () => {
  let starts = 0;
  const graph = single("unreached", () => expect.unreachable());
  const broken = () => ({ inbound: { execute: () => Promise.reject(new Error(`broken ${++starts}`)) } });
  const { runs } = await serve([graph], {
    maxLostWorkers: 2,
    interceptors: { activity: [({ info }) => (info.activityType === "pactgraph.visit" ? broken() : {})] },
  });
  expect(await runs.execute(graph, {})).toMatchObject(failedWith("worker_lost", "broken 2"));
  expect(starts).toBe(2);
});

test("a worker that shuts down hands back a replay-safe visit, and sees an effect through", async () => {
  const started: AbortSignal[] = [];
  const hanging = single("safe", ({ signal }) => started.push(signal) && new Promise(() => {}));
  const slow = single(
    "effect",
    async ({ signal }) => {
      started.push(signal);
      await until(() => expect(started.some(({ aborted }) => aborted)).toBe(true));
      return signal.aborted ? "disturbed" : "first";
    },
    SINGLE_SHOT,
  );
  const { runs, taskQueue, stop } = await serve([hanging, slow], { maxCachedWorkflows: 0 });
  const running = Promise.all([runs.execute(hanging, {}), runs.execute(slow, {})]);
  await until(() => expect(started).toHaveLength(2));
  await stop();
  await serve([single("safe", () => "second"), single("effect", () => "second", SINGLE_SHOT)], { taskQueue });
  expect(await running).toMatchObject([{ output: { result: "second" } }, { output: { result: "first" } }]);
});

test("a fork keeps to its concurrency, and a failing branch aborts its replay-safe siblings", async () => {
  const signals = new Map<number, AbortSignal>();
  const graph = mapping(
    "failing",
    async ({ signal }, item) => {
      signals.set(item, signal);
      if (item > 0) return once(signal, "abort");
      await until(() => expect(signals.size).toBe(3));
      throw new Error("no");
    },
    3,
  );
  const { runs } = await serve([graph]);
  expect(await runs.execute(graph, { items: [0, 1, 2, 3, 4] })).toMatchObject(failedWith("node_failed", '"all/0"'));
  expect([...signals].sort().map(([item, { aborted }]) => [item, aborted])).toEqual([
    [0, false],
    [1, true],
    [2, true],
  ]);
});

test("cancel reaches an effect from any client, and the run still shows the doubt that this leaves", async () => {
  let started = false;
  const graph = single(
    "effect",
    async ({ signal }) => {
      started = true;
      await once(signal, "abort");
      throw signal.reason;
    },
    SINGLE_SHOT,
  );
  const { runs } = await serve([graph]);
  const runId = await runs.start(graph, {});
  await until(() => expect(started).toBe(true));
  expect(await runs.waiting(runId)).toEqual([]);
  await runs.cancel(runId);
  await client.workflow.getHandle(runId).result();
  expect(await runs.waiting(runId)).toMatchObject([{ kind: "in-doubt", node: "only" }]);
  await runs.cancel(runId);
  await expect(runs.cancel("unknown")).rejects.toMatchObject({ code: "run_not_found" });
});

test("a run whose signal is aborted already starts no node", async () => {
  const graph = single("effect", () => expect.unreachable(), SINGLE_SHOT);
  const { runs } = await serve([graph]);
  const run = await runs.execute(graph, {}, { signal: AbortSignal.abort() });
  expect([run.status, run.visits]).toEqual(["cancelled", {}]);
});
