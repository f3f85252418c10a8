import { keptOptions, type Run } from "../../driver/options.ts";
import type { Sealed } from "../../graph/seal.ts";
import { journalErrors, type Lease } from "../../journal/journal.ts";
import type { JournalRecord } from "../../journal/record.ts";
import { isOverForGood } from "../../scheduler/ending.ts";
import type { Queued } from "../../scheduler/scheduler.ts";
import { Turn } from "../../stored/thread/turn.ts";
import type { GoOnOptions } from "../types.ts";
import { postDecisions } from "./answer.ts";
import { ifFree } from "./cancel.ts";
import { type Client, graphFor, isOpen, look, type Standing } from "./client.ts";
import { attend, untilAtRest } from "./wait.ts";

export async function resume(client: Client, sealed: Sealed, options: GoOnOptions): Promise<Run> {
  const { runId, maxSteps, maxTokens } = options;
  let standing = await look(client, runId, sealed);
  if (standing.stored.plan.graph !== sealed.plan.graph) graphFor(client, sealed, standing);
  // A cancel that came before this call has its effect first.
  if (standing.mail.cancel || standing.scheduler.stopping) standing = await untilAtRest(client, runId);
  if (isOverForGood(standing.scheduler)) throw journalErrors.ended(runId);
  await postDecisions(client, sealed, standing, options);

  if (!isOpen(standing.entry) || maxSteps || maxTokens) {
    const { length } = standing.entry;
    const requeueOnce = async (lease: Lease, now: Standing): Promise<void> => {
      // Of calls that race, only one revives the run, even if it has failed again by now.
      if (now.length === length || maxSteps || maxTokens) await requeue(client, lease, now, options);
    };
    while (standing.entry.status !== "completed" && !(await ifFree(client, runId, requeueOnce))) {
      standing = await untilAtRest(client, runId);
    }
    client.journal.queue.notify();
  }
  return attend(client, sealed, runId, options);
}

async function requeue(
  { journal, clock }: Client,
  lease: Lease,
  standing: Standing,
  options: GoOnOptions,
): Promise<void> {
  const { entry, scheduler } = standing;
  if (entry.status === "completed") return;
  if (isOverForGood(scheduler)) throw journalErrors.ended(entry.runId);
  const at = clock.now();
  const { end } = scheduler;
  if (!isOpen(entry)) await Turn.of(journal, lease, entry)?.open(scheduler, standing.mail.cancel?.final);
  const after = end && !isOpen(entry) && { status: end.status, ...(end.error && { error: end.error }) };
  const queued: Queued = end?.queued ?? { ...(after && { after }) };
  const records: JournalRecord[] = [
    { type: "resumed", at, ...keptOptions(options) },
    { type: "ended", at, status: "suspended", queued },
  ];
  await lease.append(records, { sync: true, status: "suspended", dueAt: end?.queued ? entry.dueAt : at });
}
