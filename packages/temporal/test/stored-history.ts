import { readFileSync } from "node:fs";
import { historyFromJSON } from "@temporalio/common/proto-utils";
import { client } from "./harness.ts";

const decode = ({ data }: { data?: Uint8Array | null }) => JSON.parse(Buffer.from(data ?? []).toString());

/** Starts a run from the state that a stored history began with, and gives its id. */
export async function startFrom(name: string, taskQueue: string) {
  const { events } = historyFromJSON(
    JSON.parse(readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), "utf8")),
  );
  const { workflowType, input, memo } = events?.[0]?.workflowExecutionStartedEventAttributes ?? {};
  const workflowId = crypto.randomUUID();
  await client.workflow.start(workflowType?.name as string, {
    taskQueue,
    workflowId,
    args: (input?.payloads ?? []).map(decode),
    memo: Object.fromEntries(Object.entries(memo?.fields ?? {}).map(([field, value]) => [field, decode(value)])),
  });
  return workflowId;
}
