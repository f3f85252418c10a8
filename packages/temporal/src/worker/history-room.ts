// Temporal terminates a run whose history passes 50 MiB, and many branches can end before the workflow sees one.
// So an activity with a large result first claims room for it in its heartbeat, where the others can see the claim.
import type { Context } from "@temporalio/activity";
import type { Client, WorkflowExecutionDescription } from "@temporalio/client";
import { PactError } from "pactgraph";

type PendingActivity = NonNullable<WorkflowExecutionDescription["raw"]["pendingActivities"]>[number];

/** One activity's heartbeats, and its claim. */
export class HistoryRoom {
  readonly #context: Context;
  #claimed: number | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  heartbeat(): void {
    this.#context.heartbeat(this.#claimed);
  }

  /** Throws `payload_too_large` if the history and all claims on it would pass `ceiling`. */
  async claim(bytes: number, ceiling: number): Promise<void> {
    this.#claimed = bytes;
    this.heartbeat();
    // If the server cannot tell, the result is still worth sending.
    const total = await this.#bytesWithClaims().catch(() => 0);
    if (total <= ceiling) return;
    this.#claimed = undefined;
    throw new PactError(
      "payload_too_large",
      `its result takes ${bytes} bytes, and with those of the other branches the run's history would pass ${ceiling}. ` +
        "Keep large values in a store of your own, and their addresses in the state.",
      { details: { bytes: total, limit: ceiling } },
    );
  }

  async #bytesWithClaims(): Promise<number> {
    const { client, info } = this.#context;
    const { workflowId = "", runId } = info.workflowExecution ?? {};
    // The worker's own heartbeats are sent when it sees fit, and this one must be there before the others are read.
    await client.activity.heartbeat(info.taskToken, this.#claimed).catch(() => {});
    const { historySize = 0, raw } = await client.workflow.getHandle(workflowId, runId).describe();
    const claims = await Promise.all((raw.pendingActivities ?? []).map((pending) => claimOf(client, pending)));
    return claims.reduce((sum, bytes) => sum + bytes, historySize);
  }
}

async function claimOf(client: Client, { heartbeatDetails }: PendingActivity): Promise<number> {
  const { payloadCodecs, payloadConverter } = client.options.loadedDataConverter;
  let payloads = heartbeatDetails?.payloads ?? [];
  for (const codec of payloadCodecs.toReversed()) payloads = await codec.decode(payloads);
  return (payloads[0] && payloadConverter.fromPayload<number | undefined>(payloads[0])) ?? 0;
}
