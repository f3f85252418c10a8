import { journalErrors, type Page, type RunQuery, type RunStatus, type RunSummary } from "pactgraph";
import type { Database } from "./database.ts";
import { MAY_NEED_SOMEBODY } from "./migrations.ts";
import { escapeText } from "./text.ts";

type RunRow = Record<
  "serial" | "id" | "graph" | "labels" | "status" | "created_at" | "updated_at" | "length",
  string
> & { thread: string | null };

const STATUS = "CASE WHEN status = 'running' AND lease_until <= now() THEN 'interrupted' ELSE status END";
/** The thread is read through JSON, since its column may be missing. */
const COLUMNS = `serial::text, id, graph, labels, ${STATUS} AS status, created_at::text, updated_at::text, length::text,
  to_json(run) ->> 'thread' AS thread`;

export async function summarizeRun(db: Database, runId: string): Promise<RunSummary> {
  const [row] = await db.query<RunRow>(`SELECT ${COLUMNS} FROM ${db.names.runs} AS run WHERE id = $1`, [
    escapeText(runId),
  ]);
  if (row === undefined) throw journalErrors.notFound(runId);
  return summaryOf(row, (column) => {
    throw journalErrors.unreadable(`the run "${row.id}" has damage in its ${column}.`);
  });
}

export async function listPage(db: Database, query: RunQuery): Promise<Page<RunSummary>> {
  const { status, updatedBefore = Infinity, graph, thread, cursor = Infinity, limit } = query;
  const labels = Object.entries(query.labels ?? {});
  // Labels are searched as text, since jsonb fails on a damaged row and on NUL. What that finds is checked below.
  const pairs = labels.map(([name, value]) => `${JSON.stringify(name)}:${JSON.stringify(value)}`);
  const hasPairs = pairs.map((_, index) => `AND strpos(labels, $${index + 7}) > 0`).join(" ");
  const inThread = thread === undefined ? "" : `AND thread = $${pairs.length + 7}`;
  // The stored status is asked for too, because only that has an index.
  const stored = status?.map((wanted) => (wanted === "interrupted" ? "running" : wanted));
  const rows = await db.query<RunRow>(
    `SELECT ${COLUMNS} FROM ${db.names.runs} AS run
     WHERE serial <= $1 AND updated_at < $2::float8 AND ($3::text[] IS NULL OR status = ANY ($3) AND ${STATUS} = ANY ($4))
       AND ($6::text IS NULL OR graph = $6) ${hasPairs} ${inThread} ${query.mayNeedSomebody ? `AND ${MAY_NEED_SOMEBODY}` : ""}
     ORDER BY run.serial DESC LIMIT $5`,
    [
      Math.min(Number(cursor), Number.MAX_SAFE_INTEGER),
      updatedBefore,
      stored,
      status,
      limit + 1,
      graph && escapeText(graph),
      ...pairs,
      ...(thread === undefined ? [] : [escapeText(thread)]),
    ],
  );
  const items = rows
    .slice(0, limit)
    .map((row) => summaryOf(row, () => undefined))
    .filter((run) => labels.every(([name, value]) => run.labels[name] === value));
  return rows[limit] ? { items, next: rows[limit].serial } : { items };
}

/** Where `onDamage` returns, a name is given as it is stored, and labels as none. */
function summaryOf(row: RunRow, onDamage: (column: string) => undefined): RunSummary {
  function parse<Value>(column: string, json: string): Value | undefined {
    try {
      return JSON.parse(json);
    } catch {
      return onDamage(column);
    }
  }
  return {
    runId: parse("id", `"${row.id}"`) ?? row.id,
    graph: parse("graph", `"${row.graph}"`) ?? row.graph,
    labels: (row.labels.startsWith("{") ? parse<RunSummary["labels"]>("labels", row.labels) : onDamage("labels")) ?? {},
    ...(row.thread !== null && { thread: parse<string>("thread", `"${row.thread}"`) ?? row.thread }),
    status: row.status as RunStatus,
    createdAt: Number(row.created_at),
    updatedAt: Number(row.updated_at),
    length: Number(row.length),
  };
}
