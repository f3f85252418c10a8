// The command that deletes runs. It takes a run's lease, so the store refuses it while the run has an owner.

import { ignoring } from "../errors.ts";
import { wholeLease, withOpenJournal } from "../journal/complete.ts";
import { type Journal, journalErrors, type Lease, type RunQuery, type RunSummary } from "../journal/journal.ts";
import { withJournal } from "../journal/recorder.ts";
import { hasEnded } from "../lifecycle/phase.ts";
import { checkOptions, rule } from "../options.ts";
import { hasLooseEnds } from "../scheduler/ending.ts";
import { loadRun } from "../stored/load.ts";
import { everyRun, FILTERS } from "../stored/manage-runs.ts";
import { Turn } from "../stored/thread/turn.ts";

const unlessDamaged = ignoring("journal_unreadable");

/**
 * Removes a run and all its records.
 *
 * @example
 * await deleteRun(journal, runId);
 * @throws `run_not_found`, `run_busy` while the run has an owner, and `options_invalid` for any option, such as `dryRun`.
 */
export async function deleteRun(journal: Journal, runId: string, noOptions?: never): Promise<void> {
  checkOptions(noOptions, {});
  return withOpenJournal(journal, async () => {
    // A run whose summary is damaged can still be deleted.
    const run = await withJournal(() => journal.summary(runId)).catch(unlessDamaged);
    if (run?.thread === undefined) return journal.delete(runId);
    if (!(await deleteUnchanged(journal, run))) throw journalErrors.busy(runId);
    await journal.erase();
  });
}

/**
 * Deletes the runs last changed before a time, and gives their ids. By default only completed ones.
 * `graph`, `labels` and `thread` narrow it as they do `listRuns`. A run with an effect in doubt or a visit to undo stays.
 *
 * @example
 * const deleted = await pruneRuns(journal, { before: new Date("2026-01-01") });
 * @throws `options_invalid` or `journal_failed`.
 */
export async function pruneRuns(
  journal: Journal,
  options: Pick<RunQuery, keyof typeof FILTERS> & { before: Date; dryRun?: boolean },
): Promise<string[]> {
  const date = rule.such((time) => time instanceof Date && !Number.isNaN(time.getTime()), "a valid Date");
  checkOptions(options, { ...FILTERS, before: date, dryRun: rule.flag }, ["before"]);
  const { before, status = ["completed"], dryRun = false, graph, labels, thread } = options;
  const pruned: string[] = [];
  for await (const run of everyRun(journal, { status, graph, labels, thread, updatedBefore: before.getTime() })) {
    // Another process may delete or take a run between the listing and the work on it.
    if (await prune(journal, run, dryRun).catch(ignoring("run_not_found", "run_busy"))) pruned.push(run.runId);
  }
  if (!dryRun && pruned.length > 0) await withJournal(() => journal.erase());
  return pruned;
}

async function prune(journal: Journal, run: RunSummary, dryRun: boolean): Promise<boolean> {
  const loaded = run.status === "completed" ? undefined : await loadRun(journal, run.runId).catch(unlessDamaged);
  // Such a run is the only record of a payment to look into, or of a refund that is owed.
  if (loaded && hasLooseEnds(loaded.scheduler)) return false;
  return dryRun || withJournal(() => deleteUnchanged(journal, run));
}

/** A run that has gone on since it was listed, or has been replaced, is no longer old. The lease keeps it as it is. */
async function deleteUnchanged(journal: Journal, listed: RunSummary): Promise<boolean> {
  const { runId, length, createdAt, updatedAt } = listed;
  const lease = await wholeLease(() => journal.acquire(runId, { takeOver: false }));
  try {
    const now = await journal.summary(runId);
    if (now.length !== length || now.createdAt !== createdAt || now.updatedAt !== updatedAt) return false;
    await keepValues(journal, lease, listed).catch(unlessDamaged);
    await lease.delete();
    return true;
  } finally {
    await lease.release();
  }
}

/** A turn that has not ended has yet to leave its values to its thread. */
async function keepValues(journal: Journal, lease: Lease, run: RunSummary): Promise<void> {
  if (hasEnded(run.status)) return;
  await Turn.of(journal, lease, run)?.leave((await loadRun(journal, run.runId)).scheduler);
}
