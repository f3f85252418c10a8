// A run's row, as listings see it.
import {
  escapeText,
  journalErrors,
  type Page,
  pageBounds,
  pageOfRuns,
  type RunQuery,
  type RunSummary,
  type SummaryRow,
  summaryOfRow,
} from "pactgraph/store";
import type { Database } from "./database.ts";
import { MAY_NEED_SOMEBODY } from "./schema.ts";
import { asText, DURABLY, NOW, TEXT } from "./sql.ts";
import { PREPARED } from "./statements.ts";

/** The columns that every reader of a run's row selects. */
export const RUN = `id, graph, thread, status, ${asText("serial", "created_at", "length")},
  CASE WHEN lease_until > ${NOW} THEN '1' ELSE '0' END AS owned`;
const SUMMARY = `${RUN}, labels, ${asText("updated_at")}`;
const STATUS = `CASE WHEN status = 'running' AND lease_until <= ${NOW} THEN 'interrupted' ELSE status END`;

export async function summarizeRun(db: Database, runId: string): Promise<RunSummary> {
  const select = `SELECT ${SUMMARY} FROM ${db.names.runs} WHERE id = $1`;
  const [row] = await db.query<SummaryRow>(select, [escapeText(runId)], PREPARED);
  if (row === undefined) throw journalErrors.notFound(runId);
  return summaryOfRow(row);
}

export async function listPage(db: Database, query: RunQuery): Promise<Page<RunSummary>> {
  const { status, updatedBefore = Infinity, graph, thread, mayNeedSomebody } = query;
  const { from, count, labelTexts } = pageBounds(query);
  // The stored status is asked for too, because only that has an index.
  const stored = status?.map((wanted) => (wanted === "interrupted" ? "running" : wanted));
  const names = [graph, thread].map((name) => name && escapeText(name));
  const rows = await db.query<SummaryRow>(
    `SELECT ${SUMMARY} FROM ${db.names.runs} AS run
     WHERE serial <= $1 AND updated_at::double precision < $2
       AND ($3::${TEXT}[] IS NULL OR status = ANY ($3) AND ${STATUS} = ANY ($4))
       AND ($6::${TEXT} IS NULL OR graph = $6) AND ($7::${TEXT} IS NULL OR thread = $7)
       ${labelTexts.map((_, index) => `AND pg_catalog.strpos(labels, $${index + 8}) > 0`).join(" ")}
       ${mayNeedSomebody ? `AND ${MAY_NEED_SOMEBODY}` : ""}
     ORDER BY run.serial DESC LIMIT $5`,
    [from, updatedBefore, stored, status, count, ...names, ...labelTexts],
  );
  return pageOfRuns(rows, query);
}

export async function deleteRun(db: Database, runId: string): Promise<void> {
  const deleted = await db.query(
    `DELETE FROM ${db.names.runs} WHERE id = $1 AND lease_until <= ${NOW} RETURNING ${DURABLY}`,
    [escapeText(runId)],
  );
  if (deleted.length === 0) throw await whyNotFree(db, runId);
}

/** For a statement that needed a run with no owner, and met none. */
export async function whyNotFree(db: Database, runId: string): Promise<Error> {
  await db.checkFormat();
  return (await hasRun(db, runId)) ? journalErrors.busy(runId) : journalErrors.notFound(runId);
}

export async function hasRun(db: Database, runId: string): Promise<boolean> {
  return (await db.query(`SELECT FROM ${db.names.runs} WHERE id = $1`, [escapeText(runId)])).length > 0;
}
