// The commands that delete runs. The store refuses them for a run that has an owner.

import { ignoring } from "../errors.ts";
import { wholeLease, withOpenJournal } from "../journal/complete.ts";
import { type Journal, journalErrors, type Lease, type RunQuery, type RunSummary } from "../journal/journal.ts";
import { withJournal } from "../journal/recorder.ts";
import { isUnchanged } from "../journal/summary.ts";
import { hasEnded } from "../lifecycle/phase.ts";
import { checkOptions, rule } from "../options.ts";
import { hasLooseEnds } from "../scheduler/ending.ts";
import { loadRun } from "../stored/load.ts";
import { everyRun, FILTERS } from "../stored/manage-runs.ts";
import { Turn } from "../stored/thread/turn.ts";

/** A batch is one transaction, which must neither time out nor hold up the runs that are under way. */
const RECORDS_IN_BATCH = 2000;

const unlessDamaged = ignoring("journal_unreadable");
/** Another process may delete or take a run between the listing and the work on it. */
const unlessOvertaken = ignoring("run_not_found", "run_busy");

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
  const old = everyRun(journal, { status, graph, labels, thread, updatedBefore: before.getTime() });
  for await (const batch of inBatches(old)) {
    const chosen: RunSummary[] = [];
    for (const run of batch) if (await mayPrune(journal, run).catch(unlessOvertaken)) chosen.push(run);
    const deleted = dryRun ? chosen : await withJournal(() => deleteBatch(journal, chosen));
    pruned.push(...deleted.map(({ runId }) => runId));
  }
  if (!dryRun && pruned.length > 0) await withJournal(() => journal.erase());
  return pruned;
}

async function* inBatches(runs: AsyncIterable<RunSummary>): AsyncGenerator<RunSummary[]> {
  let batch: RunSummary[] = [];
  let records = 0;
  for await (const run of runs) {
    if (records + run.length > RECORDS_IN_BATCH) {
      yield batch;
      batch = [];
      records = 0;
    }
    batch.push(run);
    records += run.length;
  }
  yield batch;
}

/** A run with loose ends is the only record of a payment to look into, or of a refund that is owed. */
async function mayPrune(journal: Journal, { runId, status, length }: RunSummary): Promise<boolean> {
  const loaded = status === "completed" ? undefined : await loadRun(journal, runId, { length }).catch(unlessDamaged);
  return loaded === undefined || !hasLooseEnds(loaded.scheduler);
}

/** Gives the runs that it has deleted. Only a turn that has yet to leave its values needs a lease of its own. */
async function deleteBatch(journal: Journal, runs: readonly RunSummary[]): Promise<RunSummary[]> {
  const together = runs.filter((run) => !isOpenTurn(run));
  const deleted = new Set(together.length > 0 ? await journal.prune(together) : []);
  for (const turn of runs.filter(isOpenTurn)) {
    if (await deleteUnchanged(journal, turn).catch(unlessOvertaken)) deleted.add(turn.runId);
  }
  return runs.filter(({ runId }) => deleted.has(runId));
}

function isOpenTurn({ thread, status }: RunSummary): boolean {
  return thread !== undefined && !hasEnded(status);
}

/** A run that has gone on since it was listed, or has been replaced, is no longer old. The lease keeps it as it is. */
async function deleteUnchanged(journal: Journal, listed: RunSummary): Promise<boolean> {
  const { runId } = listed;
  const lease = await wholeLease(() => journal.acquire(runId, { takeOver: false }));
  try {
    if (!isUnchanged(listed, await journal.summary(runId))) return false;
    await keepValues(journal, lease, listed).catch(unlessDamaged);
    await lease.delete();
    return true;
  } finally {
    await lease.release();
  }
}

/** A turn that has not ended has yet to leave its values to its thread. */
async function keepValues(journal: Journal, lease: Lease, run: RunSummary): Promise<void> {
  if (!isOpenTurn(run)) return;
  const { status, dueAt } = await journal.queue.entry(run.runId);
  const leaves = await Turn.of(journal, lease, run)?.leaves((await loadRun(journal, run.runId)).scheduler);
  if (leaves) await lease.append([], { sync: false, status, dueAt, leaves });
}
