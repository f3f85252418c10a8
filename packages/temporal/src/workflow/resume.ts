import { startChild, workflowInfo } from "@temporalio/workflow";
import type { PackedInput } from "../formats/input.ts";
import { WORKFLOW } from "../protocol.ts";

/**
 * Starts the successor of an execution that has ended. Temporal cannot make a start depend on which execution came
 * last, so a client that did this itself could be overtaken, and take the run back to before an effect.
 * This workflow is named after the execution that ended, and that id can be used only once.
 */
export async function pactgraphResume(runId: string, given: PackedInput): Promise<string> {
  const successor = await startChild(WORKFLOW, {
    workflowId: runId,
    workflowIdReusePolicy: "ALLOW_DUPLICATE",
    parentClosePolicy: "ABANDON",
    cancellationType: "ABANDON",
    args: [given],
    memo: workflowInfo().memo ?? {},
  });
  return successor.firstExecutionRunId;
}
