// The worker that holds a new run's workflow accepts the run itself where it can, and else leaves that to the task queue.
import { Worker } from "@temporalio/worker";
import { expect, test } from "vitest";
import { approval, looping } from "./graphs.ts";
import { activitiesOf, historiesOf, serve, workflowBundle } from "./harness.ts";

const loop = looping(3);

async function expectReplay(runId: string) {
  for (const history of await historiesOf(runId)) await Worker.runReplayHistory({ workflowBundle }, history);
}

test("a run of three steps takes three activities and four workflow tasks", async () => {
  const { runs } = await serve([loop]);
  const { runId, status } = await runs.execute(loop, {});
  const [history] = await historiesOf(runId);
  expect([status, await activitiesOf(runId)]).toEqual(["completed", ["visit", "visit", "visit"]]);
  expect(history?.events?.filter((event) => event.workflowTaskCompletedEventAttributes)).toHaveLength(4);
  await expectReplay(runId);
});

test("a worker that caches no workflows uses no local activity", async () => {
  const { runs } = await serve([loop], { maxCachedWorkflows: 0 });
  const { runId, status } = await runs.execute(loop, {});
  expect([status, await activitiesOf(runId)]).toEqual(["completed", ["admit", "visit", "visit", "visit"]]);
  await expectReplay(runId);
});

test("a run that the workflow's worker cannot serve is offered to the task queue", async () => {
  const { runs } = await serve([approval()]);
  const runId = crypto.randomUUID();
  await expect(runs.execute(loop, {}, { runId })).rejects.toMatchObject({ code: "graph_changed" });
  expect(await activitiesOf(runId)).toEqual(Array(12).fill("admit"));
  await expectReplay(runId);
});
