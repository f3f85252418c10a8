// Changing a run under its lease without driving it, which takes none of its code.

import { hasCode, ignoring } from "../errors.ts";
import { wholeLease } from "../journal/complete.ts";
import type { Lease } from "../journal/journal.ts";
import type { JournalRecord } from "../journal/record.ts";
import { withJournal } from "../journal/recorder.ts";
import type { EndStatus } from "../scheduler/scheduler.ts";
import { Turn } from "../stored/thread/turn.ts";
import { type CurrentRun, lookAsOwner } from "./current-run.ts";
import type { Service } from "./service.ts";

/** Nothing while the run has another owner. */
export function leaseIfFree({ journal }: Service, runId: string): Promise<Lease | undefined> {
  return wholeLease(() => journal.acquire(runId, { takeOver: false })).catch(ignoring("run_busy"));
}

/** Does the work under the run's lease, and says whether it could have that. */
export async function ifFree(
  service: Service,
  runId: string,
  work: (lease: Lease, run: CurrentRun) => Promise<void>,
): Promise<boolean> {
  const lease = await leaseIfFree(service, runId);
  if (lease === undefined) return false;
  try {
    await withJournal(async () => work(lease, await lookAsOwner(service, runId)));
    return true;
  } catch (error) {
    if (hasCode(error, "run_busy")) return false;
    throw error;
  } finally {
    await withJournal(() => lease.release());
  }
}

/** Stores the records that end a run. With them a turn leaves its values to its thread, where the next one needs them. */
export async function endRun(
  { journal }: Service,
  lease: Lease,
  { entry, scheduler }: CurrentRun,
  records: readonly JournalRecord[],
  status: EndStatus,
): Promise<void> {
  const leaves = await Turn.of(journal, lease, entry)?.leaves(scheduler);
  await withJournal(() => lease.append(records, { sync: true, status, leaves }));
}
