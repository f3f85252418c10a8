import { hasCode } from "../errors.ts";
import { decodeValue } from "../journal/codec.ts";
import { withOpenJournal } from "../journal/complete.ts";
import type { Journal, Page } from "../journal/journal.ts";
import { isServed, type QueueEntry, type ServedGraph } from "../journal/queue.ts";
import { withJournal } from "../journal/recorder.ts";
import { checkOptions } from "../options.ts";
import { storeError } from "../scheduler/stored-error.ts";
import type { StoredError } from "../scheduler/transition.ts";
import { loadRun } from "../stored/load.ts";
import { PAGE } from "../stored/manage-runs.ts";
import { quote } from "../wording.ts";

/** A run that has not ended, and that no worker would take further. */
export interface UnservableRun {
  readonly runId: string;
  readonly graph: string;
  readonly fingerprint: string | undefined;
  /** Its code is `no_worker`, or that of the error for which a worker gave the run back. */
  readonly reason: StoredError;
}

/**
 * One page of the runs that no worker which is up now can serve, newest first. Runs that are asleep count too.
 * `limit` is 50 by default, and a page may hold fewer while `next` is still set.
 *
 * @example
 * const { items } = await listUnservable(journal);
 * for (const { runId, reason } of items) console.log(runId, reason.message);
 * @throws `options_invalid` or `journal_failed`.
 */
export async function listUnservable(
  journal: Journal,
  query: { cursor?: string | undefined; limit?: number } = {},
): Promise<Page<UnservableRun>> {
  checkOptions(query, PAGE);
  const { cursor, limit = 50 } = query;
  const serves = await withOpenJournal(journal, () => journal.queue.served());
  const page = await withJournal(() => journal.queue.unserved(serves, { cursor, limit }));
  const items: UnservableRun[] = [];
  for (const entry of page.items) {
    const { runId, graph, fingerprint, owned } = entry;
    const reason = owned ? undefined : await reasonFor(journal, entry, serves);
    if (reason) items.push({ runId, graph, fingerprint, reason });
  }
  return { ...page, items };
}

/**
 * Whether a worker that is up serves the run. `none` is a run that none serves, and that none has ever been given.
 * Otherwise it gives the reason why its workers do not take it now.
 *
 * @example
 * if ((await workersOf(journal, runId)) === "serving") console.log("A worker will go on with it.");
 * @throws `run_not_found` or `journal_failed`.
 */
export async function workersOf(journal: Journal, runId: string): Promise<"serving" | "none" | StoredError> {
  const [entry, serves] = await withOpenJournal(journal, () =>
    Promise.all([journal.queue.entry(runId), journal.queue.served()]),
  );
  const reason = await reasonFor(journal, entry, serves);
  return reason?.code === "no_worker" && entry.fingerprint === undefined ? "none" : (reason ?? "serving");
}

/** Nothing if one of the graphs serves the run. */
async function reasonFor(
  journal: Journal,
  { runId, graph, fingerprint, problem }: QueueEntry,
  serves: readonly ServedGraph[],
): Promise<StoredError | undefined> {
  try {
    if (problem) return decodeValue(problem) as StoredError;
    const named = serves.filter((served) => served.graph === graph);
    if (named.some((served) => served.fingerprint === fingerprint)) return;
    if (named.length > 0) {
      const { stored } = await loadRun(journal, runId);
      if (isServed(serves, graph, { fingerprint: stored.fingerprint, version: stored.plan.version ?? 1 })) return;
    }
  } catch (error) {
    if (hasCode(error, "journal_unreadable")) return storeError(error);
    if (hasCode(error, "run_not_found")) return;
    throw error;
  }
  const remedy = "Start a worker that has it, or one that adopts it with migrate.";
  return { code: "no_worker", message: `No worker holds this run's version of the graph ${quote(graph)}. ${remedy}` };
}
