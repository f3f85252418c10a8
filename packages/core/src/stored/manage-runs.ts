import pLimit from "p-limit";
import { hasCode, type PactError } from "../errors.ts";
import type { GraphPlan } from "../graph/plan.ts";
import { withOpenJournal } from "../journal/complete.ts";
import type { Journal } from "../journal/journal.ts";
import { withJournal } from "../journal/recorder.ts";
import { type Page, RUN_STATUSES, type RunQuery, type RunSummary } from "../journal/summary.ts";
import { acceptedCommands, type RunCommand } from "../lifecycle/commands.ts";
import { phaseOf } from "../lifecycle/phase.ts";
import { ANY_LABELS } from "../limits.ts";
import { checkOptions, type Rules, rule } from "../options.ts";
import { openItems, type Pending, pendingItems, type Waiting } from "../scheduler/status.ts";
import { loadRun } from "./load.ts";
import { readOrders } from "./mail.ts";
import { waitingIn } from "./read-run.ts";

const DEFAULT_PAGE = 50;
const LARGEST_PAGE = 1000;
/** Each run of a page takes a few round trips. This many leave most of a pool to the runs that are under way. */
const RUNS_AT_ONCE = 4;

export const PAGE: Rules<Pick<RunQuery, "cursor" | "limit">> = {
  cursor: rule.such((cursor: string) => /^\d{1,15}$/.test(cursor), "the `next` of the page before"),
  limit: rule.whole(1, LARGEST_PAGE),
};
export const FILTERS = {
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
  return withOpenJournal(journal, () => journal.list({ ...query, limit: query.limit ?? DEFAULT_PAGE }));
}

/** The runs on all pages, newest first. */
export async function* everyRun(journal: Journal, query: Partial<RunQuery>): AsyncGenerator<RunSummary> {
  let cursor: string | undefined;
  do {
    const page = await listRuns(journal, { ...query, cursor, limit: LARGEST_PAGE });
    yield* page.items;
    cursor = page.next;
  } while (cursor !== undefined);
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
  const page = await listWaitingRuns(journal, { ...query, mayNeedSomebody: true });
  return { ...page, items: page.items.flatMap(({ run, waiting }) => waiting.map((item) => ({ ...item, run }))) };
}

/** A run that waits, and what for. */
export interface WaitingRun {
  readonly run: RunSummary;
  readonly plan: GraphPlan;
  readonly accepts: readonly RunCommand[];
  readonly waiting: readonly Waiting[];
  readonly pending: readonly Pending[];
}

/**
 * As `listWaiting`, but run by run, and also with the timers and messages that each waits for.
 *
 * @example
 * for (const { run, waiting, pending } of (await listWaitingRuns(journal)).items) show(run, waiting, pending);
 * @throws `options_invalid` or `journal_failed`.
 */
export async function listWaitingRuns(
  journal: Journal,
  query: Partial<RunQuery> = {},
): Promise<Page<WaitingRun> & Unreadable> {
  checkOptions(query, QUERY);
  const { status = ["suspended", "interrupted", "cancelled", "failed"] } = query;
  const page = await listRuns(journal, { ...query, status });
  const limit = pLimit(RUNS_AT_ONCE);
  const found = await limit.map(page.items, (run) =>
    readWaits(journal, run).catch((error: unknown) => {
      if (hasCode(error, "journal_unreadable")) return { runId: run.runId, error };
      if (hasCode(error, "run_not_found")) return undefined;
      limit.clearQueue();
      throw error;
    }),
  );
  const items = found.filter((one) => one !== undefined && "run" in one);
  const unreadable = found.filter((one) => one !== undefined && "error" in one);
  return { ...page, items, ...(unreadable.length > 0 && { unreadable }) };
}

/**
 * What a listed run waits for, or nothing. It reads the run from its latest snapshot on, and so is cheap for a long one.
 *
 * @example
 * const waits = await readWaits(journal, await journal.summary(runId));
 * @throws `run_not_found`, `journal_unreadable` or `journal_failed`.
 */
export async function readWaits(journal: Journal, run: RunSummary): Promise<WaitingRun | undefined> {
  const { scheduler } = await loadRun(journal, run.runId, { length: run.length });
  const pending = pendingItems(scheduler.root);
  if (openItems(scheduler.root).length + pending.length === 0) return undefined;
  const mail = await readOrders(journal, run.runId, scheduler);
  const waiting = waitingIn(scheduler, run.status, mail);
  if (waiting.length + pending.length === 0) return undefined;
  // The id may have gone to another run meanwhile, whose questions must not be shown under this one's labels.
  if ((await withJournal(() => journal.summary(run.runId))).createdAt !== run.createdAt) return undefined;
  const accepts = acceptedCommands(phaseOf(scheduler, run.status, mail.cancel), run.status === "running");
  return { run, plan: scheduler.root.node, accepts, waiting, pending };
}
