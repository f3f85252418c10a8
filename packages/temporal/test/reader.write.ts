// Wrote the continued "reader" histories, with the release of format 2. They stand for users' runs, so never write them again.
// In "reader-refused", that release ran the workflow while a later worker turned some of its jobs down.
// Usage: npx jiti packages/temporal/test/reader.write.ts ADDRESS
import { writeFileSync } from "node:fs";
import { Client, Connection } from "@temporalio/client";
import { historyToJSON } from "@temporalio/common/proto-utils";
import { NativeConnection } from "@temporalio/worker";
import { temporalRuns, temporalWorker } from "pactgraph/temporal";
import { reader, request } from "./reader.graph.ts";

const [address, taskQueue] = [process.argv[2] as string, crypto.randomUUID()];
const client = new Client({ connection: await Connection.connect({ address }), identity: "client" });
const connection = await NativeConnection.connect({ address });
const { sealed, registry } = reader();
const options = { graphs: [sealed], registry, connection, taskQueue, identity: "worker", historyEvents: 1 };
const working = await temporalWorker(options);
const { runId } = await working.runUntil(
  temporalRuns(client, { taskQueue }).execute(sealed, request, { onQuestion: () => ({ value: true }) }),
);

// Each job has a history of its own. Two are kept: one begins at the open question, and one just before the fetch.
let execution: string | undefined;
do {
  const history = await client.workflow.getHandle(runId, execution).fetchHistory();
  const events = history.events ?? [];
  const job = events.find((event) => event.activityTaskScheduledEventAttributes);
  const isCheck = job?.activityTaskScheduledEventAttributes?.activityType?.name === "pactgraph.check";
  if (isCheck || String(job?.userMetadata?.summary?.data) === '"tool:fetch"') {
    const file = new URL(`fixtures/reader-${isCheck ? "asking" : "fetching"}-continued.json`, import.meta.url);
    writeFileSync(file, historyToJSON(history), { flag: "wx" });
  }
  execution = events[0]?.workflowExecutionStartedEventAttributes?.continuedExecutionRunId || undefined;
} while (execution);
await Promise.all([client.connection.close(), connection.close()]);
