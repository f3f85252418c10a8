// Wrote the stored "steered" histories, with the release of format 2. They stand for users' runs, so never write them again.
// Usage: npx jiti packages/temporal/test/steered.write.ts ADDRESS
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Client, Connection } from "@temporalio/client";
import { historyToJSON } from "@temporalio/common/proto-utils";
import { NativeConnection } from "@temporalio/worker";
import { temporalRuns, temporalWorker } from "pactgraph/temporal";
import { steered } from "./steered.graph.ts";

const [address, taskQueue] = [process.argv[2] as string, crypto.randomUUID()];
const client = new Client({ connection: await Connection.connect({ address }), identity: "client" });
const connection = await NativeConnection.connect({ address });
const runs = temporalRuns(client, { taskQueue });
let pay = async (_: AbortSignal) => {};
const sealed = steered((signal) => pay(signal));

async function store(workflowId: string, name: string) {
  const history = await client.workflow.getHandle(workflowId).fetchHistory();
  // A failure's stack names files of the machine that recorded it.
  const text = historyToJSON(history).replace(/"stackTrace": ".*"/g, '"stackTrace": ""');
  writeFileSync(new URL(`fixtures/steered-${name}.json`, import.meta.url), text, { flag: "wx" });
}

async function asking() {
  const { runId } = await runs.execute(sealed, {});
  const [question] = await runs.waiting(runId);
  return {
    runId,
    answers: (value: unknown = true) => ({ [question?.id as string]: { value } }),
    send: () => runs.send(sealed, { runId, topic: "note", payload: "Soon.", id: "once" }),
    cancel: (options = {}) => runs.cancel(runId, options).then(() => runs.result(sealed, runId)),
  };
}

async function revived() {
  const { runId, answers, send, cancel } = await asking();
  await cancel();
  await store(runId, "cancelled");
  await send();
  await store(runId, "told");
  const ended = await client.workflow.getHandle(runId).describe();
  await runs.resume(sealed, { runId, answers: answers(), maxSteps: 50 });
  await store(runId, "answered");
  await store(`pactgraph-resume-${ended.runId}`, "resuming");
}

async function closed() {
  const { runId, cancel } = await asking();
  await cancel({ by: "ana" });
  await runs.resume(sealed, { runId });
  await store(runId, "resumed");
  await cancel();
  await cancel({ final: true });
  await store(runId, "closed");
}

/** Updates that change nothing, and then a final cancel that overtakes a plain one. */
async function overtaken() {
  const { runId, answers, send } = await asking();
  await runs.answer(sealed, { runId, answers: answers("no flag") }).catch(() => {});
  await runs.resume(sealed, { runId, maxSteps: 50 });
  await send().then(send);
  const cancelled = new Promise<void>((resolve) => {
    pay = async (signal) => {
      await Promise.all([once(signal, "abort"), runs.cancel(runId).then(() => runs.cancel(runId, { final: true }))]);
      resolve();
      signal.throwIfAborted();
    };
  });
  await runs.answer(sealed, { runId, answers: answers() });
  await cancelled;
  await runs.resume(sealed, { runId });
  const [doubt] = await runs.waiting(runId);
  await runs.resume(sealed, { runId, resolutions: { [doubt?.id as string]: { action: "fail" } } });
  await store(runId, "overtaken");
}

const worker = await temporalWorker({ graphs: [sealed], connection, taskQueue, identity: "worker" });
await worker.runUntil(revived().then(closed).then(overtaken));
await Promise.all([client.connection.close(), connection.close()]);
