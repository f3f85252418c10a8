// A workflow that is called directly, which spares it the polling of a handle's result.
import { setTimeout } from "node:timers/promises";
import { DBOS } from "@dbos-inc/dbos-sdk";
import { AT_ONCE, countingWorkloads, increment, SHORT_RUN } from "../work.ts";
import { freshDatabase, POOL_SIZE } from "./database.ts";
import { SETTLE_MS, serviceWorkloads } from "./service.ts";

async function launch() {
  const systemDatabaseUrl = await freshDatabase();
  DBOS.setConfig({
    name: "bench",
    systemDatabaseUrl,
    systemDatabasePoolSize: POOL_SIZE,
    enableOTLP: false,
    logLevel: "error",
  });
  await DBOS.launch();
}

function countWorkflow(steps, next = increment) {
  const step = DBOS.registerStep(next, { name: "increment" });
  const count = async () => {
    let n = 0;
    while (n < steps) n = await step(n);
    return n;
  };
  return DBOS.registerWorkflow(count, { name: "count" });
}

export const { long, many } = countingWorkloads(async (steps) => {
  const count = countWorkflow(steps);
  await launch();
  return () => count();
});

export const { queued, sent, sustain } = serviceWorkloads(async (next) => {
  const count = countWorkflow(SHORT_RUN, next);
  const add = DBOS.registerStep(next, { name: "add" });
  const sum = DBOS.registerWorkflow(async () => add(await DBOS.recv("n", 60)), { name: "sum" });
  await launch();
  // Its queues only poll, by default once a second.
  await DBOS.registerQueue("counts", { workerConcurrency: AT_ONCE, minPollingIntervalMs: 2 });
  const resultOf = (runId) => DBOS.getResult(runId, { pollingIntervalMs: 10 });
  return {
    enqueue: async () => (await DBOS.startWorkflow(count, { queueName: "counts" })()).workflowID,
    async isBusy() {
      const open = { status: ["ENQUEUED", "PENDING"], limit: 1, loadInput: false, loadOutput: false };
      return (await DBOS.listWorkflows(open)).length > 0;
    },
    async listen() {
      const { workflowID } = await DBOS.startWorkflow(sum)();
      await setTimeout(SETTLE_MS);
      return workflowID;
    },
    send: (runId, n) => DBOS.send(runId, n, "n"),
    countOf: resultOf,
    sumOf: resultOf,
  };
});
