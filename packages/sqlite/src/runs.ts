import { journalErrors, type Page, type RunQuery, type RunSummary } from "pactgraph";
import { SINCE } from "./migrations.ts";
import { escapeText, type RunRow, type Store } from "./store.ts";

const LISTED_COLUMNS = "serial, id, graph, labels, status, created_at, updated_at, length, lease_until";

export function isOwned(row: RunRow, now = Date.now()): boolean {
  return row.lease_until > now;
}

export function summarize(row: RunRow): RunSummary {
  return summaryOf(row, Date.now(), (column) => {
    throw journalErrors.unreadable(`the run "${row.id}" has damage in its ${column}.`);
  });
}

/** Where `onDamage` returns, a name is given as it is stored, and labels as none. */
function summaryOf(row: RunRow, now: number, onDamage: (column: string) => undefined): RunSummary {
  const labels = parsed<RunSummary["labels"]>(row.labels);
  const summary: RunSummary = {
    runId: nameOf(row.id) ?? onDamage("id") ?? row.id,
    graph: nameOf(row.graph) ?? onDamage("graph") ?? row.graph,
    labels: labels && row.labels.startsWith("{") ? labels : (onDamage("labels") ?? {}),
    status: row.status === "running" && !isOwned(row, now) ? "interrupted" : row.status,
    createdAt: row.created_at,
    updatedAt: row.updated_at,
    length: row.length,
  };
  if (typeof row.thread !== "string") return summary;
  return { ...summary, thread: nameOf(row.thread) ?? onDamage("thread") ?? row.thread };
}

/** Few names have anything in them that JSON escapes. */
function nameOf(escaped: string): string | undefined {
  return /^[\w .:/-]*$/.test(escaped) ? escaped : parsed(`"${escaped}"`);
}

export function parsed<Value = string>(json: string): Value | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** One indexed range for each status, so that a page costs the same however many runs there are. */
export function listPage(store: Store, query: RunQuery): Page<RunSummary> {
  const { status, updatedBefore, graph, thread, cursor, limit } = query;
  if (thread !== undefined && !store.has(SINCE.threads)) return { items: [] };
  const labels = Object.entries(query.labels ?? {});
  const now = Date.now();
  const bounds = {
    from: Number(cursor ?? Number.MAX_SAFE_INTEGER),
    before: updatedBefore ?? Infinity,
    graph: graph === undefined ? null : escapeText(graph),
    // Labels are searched as text, which no damaged row can make fail. What that finds is checked below.
    pairs: labels.length === 0 ? null : JSON.stringify(labels.map((pair) => pair.map(quoted).join(":"))),
    limit: limit + 1,
    ...(thread !== undefined && { thread: escapeText(thread) }),
  };
  const columns = store.has(SINCE.threads) ? `${LISTED_COLUMNS}, thread` : LISTED_COLUMNS;
  const source = thread === undefined ? "runs WHERE" : "runs INDEXED BY runs_by_thread WHERE thread = :thread AND";
  const select = (filter: string, values: object = {}, from = source): RunRow[] =>
    store
      .sql<RunRow>(
        `SELECT ${columns} FROM ${from} ${filter} serial <= :from AND updated_at < :before
           AND (:graph IS NULL OR graph = :graph)
           AND (:pairs IS NULL OR NOT EXISTS (SELECT 1 FROM json_each(:pairs) WHERE instr(labels, value) = 0))
         ORDER BY serial DESC LIMIT :limit + 0`,
      )
      .all({ ...bounds, ...values });
  const withStatus = (wanted: string): RunRow[] => {
    if (wanted === "running") return select("status = 'running' AND lease_until > :now AND", { now });
    if (wanted === "interrupted") return select("status = 'running' AND lease_until <= :now AND", { now });
    if (wanted === "suspended" && query.mayNeedSomebody && thread === undefined && store.has(SINCE.dueTimes)) {
      return select("status = 'suspended' AND needs_nobody IS NULL AND", {}, "runs INDEXED BY runs_that_may_ask WHERE");
    }
    return select("status = :wanted AND", { wanted });
  };
  const rows = status ? [...new Set(status)].flatMap(withStatus).sort((a, b) => b.serial - a.serial) : select("");
  const items = rows
    .slice(0, limit)
    .map((row) => summaryOf(row, now, () => undefined))
    .filter((run) => labels.every(([name, value]) => run.labels[name] === value));
  return rows[limit] ? { items, next: String(rows[limit].serial) } : { items };
}

function quoted(text: string): string {
  return JSON.stringify(text);
}
