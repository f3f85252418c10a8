import { hasCode, type PactError } from "../errors.ts";
import type { GraphPlan } from "../graph/plan.ts";
import {
  type Journal,
  journalErrors,
  type Lease,
  type Page,
  RUN_STATUSES,
  type RunQuery,
  type RunSummary,
} from "../journal/journal.ts";
import { withJournal } from "../journal/recorder.ts";
import { ANY_LABELS } from "../limits.ts";
import { checkOptions, type Rules, rule } from "../options.ts";
import { hasLooseEnds } from "../scheduler/ending.ts";
import { type Pending, pendingItems, type Waiting } from "../scheduler/status.ts";
import { loadRun } from "./load.ts";
import { waitingIn } from "./read-run.ts";
import { Turn } from "./thread/turn.ts";

const DEFAULT_PAGE = 50;
const LARGEST_PAGE = 1000;

export const PAGE: Rules<Pick<RunQuery, "cursor" | "limit">> = {
  cursor: rule.such((cursor: string) => /^\d{1,15}$/.test(cursor), "the `next` of the page before"),
  limit: rule.whole(1, LARGEST_PAGE),
};
const FILTERS = {
  status: rule.listOf(rule.oneOf(RUN_STATUSES)),
  graph: rule.string,
  labels: ANY_LABELS,
  thread: rule.string,
};
const QUERY: Rules<RunQuery> = {
  ...FILTERS,
  ...PAGE,
  updatedBefore: rule.such((time) => typeof time === "number" && !Number.isNaN(time), "epoch milliseconds"),
  mayNeedSomebody: rule.flag,
};

type Unreadable = { unreadable?: readonly { runId: string; error: PactError }[] };

/**
 * One page of a journal's runs, newest first. A page holds 50 by default, and at most 1,000.
 *
 * @example
 * const { items, next } = await listRuns(journal, { status: ["failed"], labels: { customer: "ann" } });
 * @throws `options_invalid` or `journal_failed`.
 */
export async function listRuns(journal: Journal, query: Partial<RunQuery> = {}): Promise<Page<RunSummary>> {
  checkOptions(query, QUERY);
  const { limit = DEFAULT_PAGE, graph, thread, labels = {} } = query;
  const wanted = Object.entries(labels);
  const matches = (run: RunSummary): boolean =>
    (graph === undefined || run.graph === graph) &&
    (thread === undefined || run.thread === thread) &&
    wanted.every(([name, label]) => Object.hasOwn(run.labels, name) && run.labels[name] === label);

  // A journal of the user's own may not know these filters. Its pages are then thinned out here, and filled up again.
  const items: RunSummary[] = [];
  for (let next = query.cursor; ; ) {
    const page = await withJournal(() => journal.list({ ...query, cursor: next, limit: limit - items.length }));
    items.push(...page.items.filter(matches));
    next = page.next;
    if (next === undefined || items.length >= limit || page.items.every(matches)) return { ...page, items };
  }
}

/**
 * The open questions and doubts of the runs that have no owner, newest run first. A run that is damaged is named under
 * `unreadable`. `limit` counts runs, so a page may hold more items than that, or none while `next` is still set.
 *
 * @example
 * for (const item of (await listWaiting(journal)).items) console.log(item.run.runId, item.kind, item.node);
 * @throws `options_invalid` or `journal_failed`.
 */
export async function listWaiting(
  journal: Journal,
  query: Partial<Omit<RunQuery, "updatedBefore" | "mayNeedSomebody">> = {},
): Promise<Page<Waiting & { run: RunSummary }> & Unreadable> {
  checkOptions(query, { ...FILTERS, ...PAGE });
  const page = await listStandings(journal, { ...query, mayNeedSomebody: true });
  return { ...page, items: page.items.flatMap(({ run, waiting }) => waiting.map((item) => ({ ...item, run }))) };
}

/** A run that waits, and what for. */
export interface Standing {
  readonly run: RunSummary;
  readonly plan: GraphPlan;
  readonly waiting: readonly Waiting[];
  readonly pending: readonly Pending[];
}

export async function listStandings(journal: Journal, query: Partial<RunQuery>): Promise<Page<Standing> & Unreadable> {
  const { status = ["suspended", "interrupted", "cancelled", "failed"] } = query;
  const page = await listRuns(journal, { ...query, status });
  const items: Standing[] = [];
  const unreadable: { runId: string; error: PactError }[] = [];
  for (const run of page.items) {
    try {
      const { scheduler } = await loadRun(journal, run.runId, { length: run.length });
      const [waiting, pending] = [waitingIn(scheduler, run), pendingItems(scheduler.root)];
      if (waiting.length + pending.length === 0) continue;
      // The id may have gone to another run meanwhile, whose questions must not be shown under this one's labels.
      if ((await withJournal(() => journal.summary(run.runId))).createdAt !== run.createdAt) continue;
      items.push({ run, plan: scheduler.root.node, waiting, pending });
    } catch (error) {
      if (hasCode(error, "journal_unreadable")) unreadable.push({ runId: run.runId, error });
      else if (!hasCode(error, "run_not_found")) throw error;
    }
  }
  return { ...page, items, ...(unreadable.length > 0 && { unreadable }) };
}

/**
 * Removes a run and all its records.
 *
 * @example
 * await deleteRun(journal, runId);
 * @throws `run_not_found`, `run_busy` while the run has an owner, and `options_invalid` for any option, such as `dryRun`.
 */
export async function deleteRun(journal: Journal, runId: string, noOptions?: never): Promise<void> {
  checkOptions(noOptions, {});
  return withJournal(async () => {
    // A run whose summary is damaged can still be deleted.
    const run = journal.threads && (await withJournal(() => journal.summary(runId)).catch(unlessDamaged));
    if (run?.thread === undefined) return journal.delete(runId);
    if (!(await deleteUnchanged(journal, run))) throw journalErrors.busy(runId);
    await journal.erase?.();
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
  const query = { status, graph, labels, thread, updatedBefore: before.getTime(), limit: LARGEST_PAGE };
  const pruned: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await listRuns(journal, { ...query, cursor });
    for (const run of page.items) {
      try {
        if (await mustStay(journal, run)) continue;
        if (dryRun || (await withJournal(() => deleteUnchanged(journal, run)))) pruned.push(run.runId);
      } catch (error) {
        // Another process may delete or take a run between the listing and the work on it.
        if (!hasCode(error, "run_not_found", "run_busy")) throw error;
      }
    }
    cursor = page.next;
  } while (cursor !== undefined);
  if (!dryRun && pruned.length > 0) await withJournal(() => journal.erase?.());
  return pruned;
}

/** Such a run is the only record of a payment to look into, or of a refund that is owed. */
async function mustStay(journal: Journal, { runId, status }: RunSummary): Promise<boolean> {
  const loaded = status === "completed" ? undefined : await loadRun(journal, runId).catch(unlessDamaged);
  return loaded !== undefined && hasLooseEnds(loaded.scheduler);
}

/** A run that has gone on since it was listed, or has been replaced, is no longer old. The lease keeps it as it is. */
async function deleteUnchanged(journal: Journal, listed: RunSummary): Promise<boolean> {
  const { runId, length, createdAt, updatedAt, status } = listed;
  const lease = await journal.acquire(runId, { takeOver: false });
  try {
    const now = await journal.summary(runId);
    if (now.length !== length || now.createdAt !== createdAt || now.updatedAt !== updatedAt) return false;
    await keepValues(journal, lease, listed).catch(unlessDamaged);
    if (lease.delete) {
      await lease.delete();
      return true;
    }
    // This journal deletes only a run that is free. The record keeps anyone from resuming it in between.
    await lease.append([{ type: "deleted", at: updatedAt }], {
      sync: false,
      status: status === "interrupted" ? "running" : status,
    });
  } finally {
    await lease.release();
  }
  if ((await journal.summary(runId)).createdAt === createdAt) await journal.delete(runId);
  return true;
}

/** A turn that has not ended has yet to leave its values to its thread. */
async function keepValues(journal: Journal, lease: Lease, run: RunSummary): Promise<void> {
  if (run.status !== "suspended" && run.status !== "interrupted") return;
  await Turn.of(journal, lease, run)?.leave((await loadRun(journal, run.runId)).scheduler);
}

function unlessDamaged(error: unknown): undefined {
  if (!hasCode(error, "journal_unreadable")) throw error;
}
