// Adding runs, listing them and pruning them.
import type { JournalRecord, NewRun, Page, RunQuery, RunSummary, SummaryRow } from "pactgraph/store";
import { escapeText, fromRows, journalErrors, pageBounds } from "pactgraph/store";
import type { RunRow, Store } from "./store.ts";
import { joinThread } from "./threads.ts";

/** Adds a running run that has no owner yet, and says whether an earlier turn of its thread is in line. */
export function insertRun(
  store: Store,
  { runId, graph, labels, thread }: NewRun,
  records: readonly JournalRecord[],
  mayQueue: boolean,
): { row: RunRow; mustWait: boolean } {
  const row = store
    .sql<RunRow>(
      `INSERT INTO runs (id, graph, labels, thread, status, created_at, updated_at, length, lease_until)
       VALUES (:id, :graph, :labels, :thread, 'running', :at, :at, :length, 0)
       ON CONFLICT (id) DO NOTHING RETURNING *, 0 AS owned`,
    )
    .get({
      id: escapeText(runId),
      graph: escapeText(graph),
      labels: JSON.stringify(labels),
      thread: thread === undefined ? null : escapeText(thread),
      at: records.at(-1)?.at ?? Date.now(),
      length: records.length,
    });
  if (row === undefined) throw journalErrors.exists(runId);
  const mustWait = thread !== undefined && !joinThread(store, row, thread, mayQueue);
  store.insertRecords(row.serial, 0, records);
  return { row, mustWait };
}

/** Each column that is read costs time, and a page may have a thousand rows. */
const LISTED_COLUMNS =
  "serial, id, graph, thread, labels, status, created_at, updated_at, length, lease_until > :time AS owned";
type ListedRow = SummaryRow & { serial: number };

/** One indexed range for each status, so that a page costs the same however many runs there are. */
export function listPage(store: Store, query: RunQuery): Page<RunSummary> {
  const { status, updatedBefore, graph, thread } = query;
  const { from, count, labelTexts } = pageBounds(query);
  const bounds = {
    from,
    count,
    time: Date.now(),
    before: updatedBefore ?? Infinity,
    graph: graph === undefined ? null : escapeText(graph),
    thread: thread === undefined ? null : escapeText(thread),
    labels: labelTexts.length === 0 ? null : JSON.stringify(labelTexts),
  };
  const source = thread === undefined ? "runs WHERE" : "runs INDEXED BY runs_by_thread WHERE thread = :thread AND";
  const select = (filter: string, wanted = "", rows = source): ListedRow[] =>
    store
      .sql<ListedRow>(
        `SELECT ${LISTED_COLUMNS} FROM ${rows} ${filter} serial <= :from AND updated_at < :before
           AND (:graph IS NULL OR graph = :graph)
           AND (:labels IS NULL OR NOT EXISTS (SELECT 1 FROM json_each(:labels) WHERE instr(labels, value) = 0))
         ORDER BY serial DESC LIMIT :count + 0`,
      )
      .all({ ...bounds, wanted });
  const withStatus = (wanted: string): ListedRow[] => {
    if (wanted === "running") return select("status = 'running' AND lease_until > :time AND");
    if (wanted === "interrupted") return select("status = 'running' AND lease_until <= :time AND");
    if (wanted === "suspended" && query.mayNeedSomebody && thread === undefined) {
      return select("status = 'suspended' AND needs_nobody IS NULL AND", "", "runs INDEXED BY runs_that_may_ask WHERE");
    }
    return select("status = :wanted AND", wanted);
  };
  const rows = status ? [...new Set(status)].flatMap(withStatus).sort((a, b) => b.serial - a.serial) : select("");
  return fromRows.runs(rows, query);
}

/** Gives the ids of the runs that it has deleted. */
export function pruneRuns(store: Store, listed: readonly RunSummary[]): string[] {
  const unchanged = store.sql<{ serial: number }>(
    "SELECT serial FROM runs WHERE id = ? AND length = ? AND created_at = ? AND updated_at = ? AND lease_until <= ?",
  );
  return listed.flatMap(({ runId, length, createdAt, updatedAt }) => {
    const row = unchanged.get(escapeText(runId), length, createdAt, updatedAt, Date.now());
    if (row === undefined) return [];
    store.deleteRun(row.serial);
    return runId;
  });
}
