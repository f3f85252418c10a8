import { hasCode } from "../../errors.ts";
import { decodeValue } from "../../journal/codec.ts";
import type { Journal, Page } from "../../journal/journal.ts";
import { isServed, type QueueEntry, type ServedGraph } from "../../journal/queue.ts";
import { withJournal } from "../../journal/recorder.ts";
import { checkOptions } from "../../options.ts";
import { storeError } from "../../scheduler/stored-error.ts";
import type { StoredError } from "../../scheduler/transition.ts";
import { loadRun } from "../../stored/load.ts";
import { PAGE } from "../../stored/manage-runs.ts";
import { quote } from "../../wording.ts";
import { withQueue } from "../store.ts";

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
 * @throws `options_invalid`, `queue_required` or `journal_failed`.
 */
export async function listUnservable(
  journal: Journal,
  query: { cursor?: string | undefined; limit?: number } = {},
): Promise<Page<UnservableRun>> {
  const { queue } = withQueue(journal);
  checkOptions(query, PAGE);
  const { cursor, limit = 50 } = query;
  const serves = await withJournal(() => queue.served());
  const page = await withJournal(() => queue.doubtful(serves, { cursor, limit }));
  const items: UnservableRun[] = [];
  for (const entry of page.items) {
    const { runId, graph, fingerprint, owned } = entry;
    const reason = owned ? undefined : await reasonFor(journal, entry, serves);
    if (reason) items.push({ runId, graph, fingerprint, reason });
  }
  return { ...page, items };
}

async function reasonFor(
  journal: Journal,
  { runId, graph, fingerprint, problem }: QueueEntry,
  serves: readonly ServedGraph[],
): Promise<StoredError | undefined> {
  try {
    if (problem) return decodeValue(problem) as StoredError;
    if (fingerprint === undefined && serves.some((served) => served.graph === graph)) {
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
