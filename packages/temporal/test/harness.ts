import { Client, Connection } from "@temporalio/client";
import { bundleWorkflowCode, DefaultLogger, NativeConnection, Runtime, type WorkflowBundle } from "@temporalio/worker";
import type { Run, Sealed } from "pactgraph";
import { type TemporalWorkerOptions, temporalRuns, temporalWorker, workflowsPath } from "pactgraph/temporal";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

const logger = new DefaultLogger("ERROR");
Runtime.install({ logger });

export const address = process.env.PACTGRAPH_TEST_TEMPORAL as string;
export let client: Client;
export let workflowBundle: WorkflowBundle & { code: string };
let connection: NativeConnection;

beforeAll(async () => {
  client = new Client({ connection: await Connection.connect({ address }), identity: "client" });
  connection = await NativeConnection.connect({ address });
  workflowBundle = await bundleWorkflowCode({ workflowsPath, logger });
});
afterAll(() => Promise.all([client.connection.close(), connection.close()]));

/** A worker in this process until the test ends, on a queue of its own unless it is given one. */
export async function serve(graphs: Sealed[], options: Partial<TemporalWorkerOptions> = {}) {
  const { taskQueue = crypto.randomUUID() } = options;
  const worker = await temporalWorker({ graphs, taskQueue, connection, workflowBundle, ...options });
  const working = worker.run();
  const stop = async () => {
    if (worker.getState() === "RUNNING") worker.shutdown();
    await working;
  };
  onTestFinished(stop);
  return { runs: temporalRuns(client, { taskQueue }), taskQueue, stop };
}

/** The history of each execution of a run, oldest first. */
export async function historiesOf(runId: string) {
  const histories = [];
  let execution: string | undefined;
  do {
    const history = await client.workflow.getHandle(runId, execution).fetchHistory();
    histories.unshift(history);
    execution = history.events?.[0]?.workflowExecutionStartedEventAttributes?.continuedExecutionRunId || undefined;
  } while (execution);
  return histories;
}

/** The kinds of the activities that a run has scheduled, in order. */
export async function activitiesOf(runId: string) {
  const events = (await historiesOf(runId)).flatMap((history) => history.events ?? []);
  return events.flatMap((event) => event.activityTaskScheduledEventAttributes?.activityType?.name?.split(".")[1] ?? []);
}

export function waitingOf(run: Run) {
  expect(run).toMatchObject({ status: "suspended" });
  return run.status === "suspended" ? run.waiting : [];
}

export const firstId = (run: Run) => waitingOf(run)[0]?.id as string;

export const failedWith = (code: string, message = "") => ({
  status: "failed",
  error: { code, message: expect.stringContaining(message) },
});
