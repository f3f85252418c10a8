import { PactError } from "../errors.ts";
import {
  type Journal,
  type Page,
  RUN_STATUSES,
  type RunQuery,
  type RunStatus,
  type RunSummary,
} from "../journal/journal.ts";
import { withJournal } from "../journal/recorder.ts";
import { replay } from "../journal/replay.ts";
import { refuseOptions } from "../limits.ts";
import type { Waiting } from "../scheduler/status.ts";
import { outsideSet, quote } from "../wording.ts";
import { recordsOf, waitingIn } from "./read-run.ts";

const DEFAULT_PAGE = 50;
const LARGEST_PAGE = 1000;

/** One page of a journal's runs, newest first. A page holds 50 by default, and at most 1,000. */
export async function listRuns(journal: Journal, query: Partial<RunQuery> = {}): Promise<Page<RunSummary>> {
  const { limit = DEFAULT_PAGE, status = [], cursor = "0" } = query;
  refuseOptions([
    ...(Number.isInteger(limit) && limit > 0 && limit <= LARGEST_PAGE
      ? []
      : [`invalid limit ${quote(limit)}. Use a whole number from 1 to ${LARGEST_PAGE}.`]),
    ...(Array.isArray(status)
      ? status.flatMap((name) => outsideSet("status", name, RUN_STATUSES))
      : ["invalid status. Use a list."]),
    ...(/^\d{1,15}$/.test(cursor) ? [] : [`invalid cursor ${quote(cursor)}. Use the \`next\` of the page before.`]),
  ]);
  return withJournal(() => journal.list({ ...query, limit }));
}

/**
 * The open questions and doubts of the runs that have no owner, newest run first.
 * `limit` counts runs, so a page may hold more items than that, or none while `next` is still set.
 */
export async function listWaiting(
  journal: Journal,
  query: Partial<Pick<RunQuery, "cursor" | "limit" | "status">> = {},
): Promise<Page<Waiting & { run: RunSummary }>> {
  const { status = ["suspended", "interrupted", "cancelled", "failed"] } = query;
  const page = await listRuns(journal, { ...query, status });
  const items: (Waiting & { run: RunSummary })[] = [];
  for (const run of page.items) {
    await unless(["run_not_found"], async () => {
      const { scheduler } = replay(await recordsOf(journal, run));
      for (const item of waitingIn(scheduler, run)) items.push({ ...item, run });
    });
  }
  return { ...page, items };
}

/** Removes a run and all its records. Throws `run_busy` while it has an owner. */
export function deleteRun(journal: Journal, runId: string): Promise<void> {
  return withJournal(() => journal.delete(runId));
}

/** Deletes the runs last changed before a time, and gives their ids. By default only completed ones. */
export async function pruneRuns(
  journal: Journal,
  options: { before: Date; status?: readonly RunStatus[]; dryRun?: boolean },
): Promise<string[]> {
  const { before, status = ["completed"], dryRun = false } = options ?? {};
  if (!(before instanceof Date) || Number.isNaN(before.getTime())) refuseOptions(["invalid `before`. Use a Date."]);
  const pruned: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await listRuns(journal, { status, updatedBefore: before.getTime(), cursor, limit: LARGEST_PAGE });
    for (const { runId, length } of page.items) {
      await unless(["run_not_found", "run_busy"], async () => {
        // A run that has gone on since it was listed is no longer old.
        if ((await withJournal(() => journal.summary(runId))).length !== length) return;
        if (!dryRun) await deleteRun(journal, runId);
        pruned.push(runId);
      });
    }
    cursor = page.next;
  } while (cursor !== undefined);
  return pruned;
}

/** Another process may delete or take a run between the listing and the work on it. */
async function unless(codes: readonly string[], work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof PactError && codes.includes(error.code))) throw error;
  }
}
