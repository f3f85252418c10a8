import { join } from "node:path";
import { Worker } from "@temporalio/worker";
import { countingWorkloads, increment } from "../work.ts";
import { connect } from "./service.ts";

export const { long, many } = countingWorkloads(async (steps) => {
  const { client, connection, taskQueue } = await connect();
  const workflowsPath = join(import.meta.dirname, "workflow.js");
  const worker = await Worker.create({ connection, taskQueue, workflowsPath, activities: { increment } });
  void worker.run();
  return () => client.workflow.execute("count", { taskQueue, workflowId: crypto.randomUUID(), args: [steps] });
});
