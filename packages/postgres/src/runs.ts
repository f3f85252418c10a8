import { journalErrors, type Page, type RunQuery, type RunStatus, type RunSummary } from "pactgraph";
import type { Database } from "./database.ts";

type RunRow = Record<"serial" | "id" | "graph" | "labels" | "status" | "created_at" | "updated_at" | "length", string>;

const STATUS = "CASE WHEN status = 'running' AND lease_until <= now() THEN 'interrupted' ELSE status END";
const COLUMNS = `serial::text, id, graph, labels, ${STATUS} AS status, created_at::text, updated_at::text, length::text`;

/** A name as it stands between JSON's quotes, since a text column can hold neither NUL nor a lone surrogate. */
export function spell(name: string): string {
  return JSON.stringify(name).slice(1, -1);
}

export async function summarizeRun(db: Database, runId: string): Promise<RunSummary> {
  const [row] = await db.query<RunRow>(`SELECT ${COLUMNS} FROM ${db.runs} WHERE id = $1`, [spell(runId)]);
  if (row === undefined) throw journalErrors.notFound(runId);
  return summaryOf(row);
}

export async function listPage(db: Database, query: RunQuery): Promise<Page<RunSummary>> {
  const { status, updatedBefore = Infinity, cursor = Infinity, limit } = query;
  // The stored status is asked for too, because only that has an index.
  const stored = status?.map((wanted) => (wanted === "interrupted" ? "running" : wanted));
  const rows = await db.query<RunRow>(
    `SELECT ${COLUMNS} FROM ${db.runs} AS run
     WHERE serial <= $1 AND updated_at < $2::float8 AND ($3::text[] IS NULL OR status = ANY ($3) AND ${STATUS} = ANY ($4))
     ORDER BY run.serial DESC LIMIT $5`,
    [Math.min(Number(cursor), Number.MAX_SAFE_INTEGER), updatedBefore, stored, status, limit + 1],
  );
  const items = rows.slice(0, limit).map(summaryOf);
  return rows[limit] ? { items, next: rows[limit].serial } : { items };
}

function summaryOf(row: RunRow): RunSummary {
  try {
    return {
      runId: JSON.parse(`"${row.id}"`),
      graph: JSON.parse(`"${row.graph}"`),
      labels: JSON.parse(row.labels),
      status: row.status as RunStatus,
      createdAt: Number(row.created_at),
      updatedAt: Number(row.updated_at),
      length: Number(row.length),
    };
  } catch (cause) {
    throw journalErrors.unreadable(`the run with serial ${row.serial} is damaged.`, cause);
  }
}
