// Runs that wait, race and undo. With PACTGRAPH_RECORD_SHOP set to a new prefix, these add fixtures for replay.test.ts.
import { readFileSync, writeFileSync } from "node:fs";
import { historyFromJSON, historyToJSON } from "@temporalio/common/proto-utils";
import { Worker } from "@temporalio/worker";
import { expect, test } from "vitest";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { shop } from "../../sqlite/test/fixtures/shop.graph.ts";
import { client, firstId, historiesOf, serve, workflowBundle } from "./harness.ts";

/** So that no stored deadline will have passed. */
const A_LIFETIME = "5000w";
const onQuestion = () => ({ value: "yes" });
const fixture = (name: string) => new URL(`fixtures/${name}.json`, import.meta.url);

async function open(pay: number | typeof A_LIFETIME, options = {}) {
  const done: string[] = [];
  const { sale } = shop((what) => done.push(what), { approve: A_LIFETIME, pay, pack: 100 });
  return { sale, done, ...(await serve([sale], { identity: "worker", ...options })) };
}

async function replays(runId: string, name: string) {
  const history = (await historiesOf(runId)).at(-1) ?? {};
  await Worker.runReplayHistory({ workflowBundle }, history);
  const prefix = process.env.PACTGRAPH_RECORD_SHOP;
  // A failure's stack names files of the machine that recorded it.
  const text = historyToJSON(history).replace(/"stackTrace": ".*"/g, '"stackTrace": ""');
  if (prefix) writeFileSync(fixture(`${prefix}-${name}`), text, { flag: "wx" });
}

test("a delayed run replays, in its race and after a message has won that", async () => {
  const { sale, runs } = await open(A_LIFETIME);
  const runId = await runs.start(sale, { item: "kettle" }, { delay: 100 });
  await expect.poll(async () => (await runs.resume(sale, { runId, onQuestion })).pending).toHaveLength(2);
  await replays(runId, "racing");
  await runs.send(sale, { runId, topic: "paid", payload: 40, id: "evt_81" });
  expect(await runs.result(sale, runId)).toMatchObject({ status: "completed", output: { euros: 40 } });
  await replays(runId, "paid");
});

test("a run that a timer has undone replays", async () => {
  const { sale, runs } = await open(100);
  const { runId } = await runs.execute(sale, { item: "chair" }, { onQuestion });
  expect(await runs.result(sale, runId)).toMatchObject({ status: "failed", undone: ["label", "reserve"] });
  await replays(runId, "undone");
});

test("a run that was cancelled for good replays", async () => {
  const { sale, runs } = await open(A_LIFETIME);
  const { runId } = await runs.execute(sale, { item: "lamp" });
  await runs.cancel(runId, { final: true, by: "fixture" });
  expect(await runs.result(sale, runId)).toMatchObject({ status: "cancelled", undone: ["label", "reserve"] });
  await replays(runId, "cancelled");
});

test("a run that has carried a question, a message and its undos into a new history replays", async () => {
  const { sale, runs } = await open(A_LIFETIME, { historyEvents: 1 });
  const { runId } = await runs.execute(sale, { item: "piano" });
  const { length } = await historiesOf(runId);
  await runs.send(sale, { runId, topic: "paid", payload: 900, id: "evt_82" });
  await expect.poll(async () => (await historiesOf(runId)).length).toBeGreaterThan(length);
  expect(await runs.waiting(runId)).toHaveLength(1);
  await replays(runId, "continued");
});

test("the state that a stored history began with goes on to the end", async () => {
  const { sale, runs, taskQueue, done } = await open(A_LIFETIME);
  const { events } = historyFromJSON(JSON.parse(readFileSync(fixture("shop-continued"), "utf8")));
  const { workflowType, input } = events?.[0]?.workflowExecutionStartedEventAttributes ?? {};
  const args = (input?.payloads ?? []).map(({ data }) => JSON.parse(Buffer.from(data ?? []).toString()));
  const [workflowId, memo] = [crypto.randomUUID(), { graph: "sale", fingerprint: sale.fingerprint }];
  await client.workflow.start(workflowType?.name as string, { taskQueue, workflowId, args, memo });

  const asked = await runs.resume(sale, { runId: workflowId });
  await runs.answer(sale, { runId: workflowId, answers: { [firstId(asked)]: onQuestion() } });
  const run = await runs.result(sale, workflowId);
  expect(run).toMatchObject({ status: "failed", error: { node: "ship" }, undone: ["label", "reserve"] });
  expect([run.envelope.get("euros")?.value, done]).toEqual([900, ["unlabel H-piano", "release H-piano"]]);
});
