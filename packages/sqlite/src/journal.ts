import { randomUUID } from "node:crypto";
import { type Journal, journalErrors, PactError, type Page, type RunQuery, type RunSummary } from "pactgraph";
import { openDatabase } from "./database.ts";
import { SqliteLease } from "./lease.ts";
import { encodeAll, escapeName, type RunRow, Store, unescapeName } from "./store.ts";

const DEFAULT_LEASE_MS = 15_000;
/** Renewal runs on a timer, and a timer that is set for too long fires at once. */
const MAX_LEASE_MS = 2 ** 31 - 1;

/** A journal in a SQLite file. Close it once its runs have returned. */
export type SqliteJournal = Journal & { close(): void };

/** Opens the journal at a path, and makes the file and its folder if need be. Processes on one machine may share it. */
export function sqliteJournal(path: string, options: { leaseMs?: number } = {}): SqliteJournal {
  const { leaseMs = DEFAULT_LEASE_MS } = options;
  if (
    typeof path !== "string" ||
    path.trim() === "" ||
    !Number.isInteger(leaseMs) ||
    leaseMs <= 0 ||
    leaseMs > MAX_LEASE_MS
  ) {
    throw new PactError(
      "options_invalid",
      `sqliteJournal needs the path of a file; leaseMs is a whole number from 1 to ${MAX_LEASE_MS}.`,
    );
  }
  const db = openDatabase(path);
  const store = new Store(db);

  return {
    durable: !db.memory,
    close: () => void db.close(),

    create({ runId, graph, labels }, records) {
      const bodies = encodeAll(records);
      const at = records.at(-1)?.at ?? Date.now();
      return store.writing(() => {
        const row = store
          .sql<RunRow>(
            `INSERT INTO runs (id, graph, labels, status, created_at, updated_at, length, owner, lease_until)
             VALUES (?, ?, ?, 'running', ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING RETURNING *`,
          )
          .get(
            escapeName(runId),
            escapeName(graph),
            JSON.stringify(labels),
            at,
            at,
            bodies.length,
            randomUUID(),
            Date.now() + leaseMs,
          );
        if (row === undefined) throw journalErrors.exists(runId);
        store.insertRecords(row.serial, 0, bodies);
        return new SqliteLease(store, row, leaseMs);
      });
    },

    acquire: (runId, { takeOver }) =>
      store.writing(() => {
        const row = store.existingRun(runId);
        if (isOwned(row) && !takeOver) throw journalErrors.busy(runId);
        const owner = randomUUID();
        store
          .sql("UPDATE runs SET owner = ?, lease_until = ? WHERE serial = ?")
          .run(owner, Date.now() + leaseMs, row.serial);
        return new SqliteLease(store, { ...row, owner }, leaseMs);
      }),

    read: (runId, skip = 0) => store.reading(() => store.readRecords(store.existingRun(runId), skip)),
    summary: (runId) => store.reading(() => summarize(store.existingRun(runId))),
    list: (query) => store.reading(() => listPage(store, query)),

    delete: (runId) =>
      store.writing(() => {
        const row = store.existingRun(runId);
        if (isOwned(row)) throw journalErrors.busy(runId);
        store.sql("DELETE FROM records WHERE run = ?").run(row.serial);
        store.sql("DELETE FROM runs WHERE serial = ?").run(row.serial);
      }),
  };
}

function isOwned(row: RunRow, now = Date.now()): boolean {
  return row.lease_until > now;
}

function summarize(row: RunRow, now = Date.now()): RunSummary {
  return {
    runId: unescapeName(row.id),
    graph: unescapeName(row.graph),
    labels: JSON.parse(row.labels),
    status: row.status === "running" && !isOwned(row, now) ? "interrupted" : row.status,
    createdAt: row.created_at,
    updatedAt: row.updated_at,
    length: row.length,
  };
}

/** One indexed range for each status, so that a page costs the same however many runs there are. */
function listPage(store: Store, { status, updatedBefore, cursor, limit }: RunQuery): Page<RunSummary> {
  const now = Date.now();
  const bounds = {
    from: Number(cursor ?? Number.MAX_SAFE_INTEGER),
    before: updatedBefore ?? Infinity,
    limit: limit + 1,
  };
  const select = (filter: string, values: object = {}): RunRow[] =>
    store
      .sql<RunRow>(
        `SELECT * FROM runs WHERE ${filter} serial <= :from AND updated_at < :before ORDER BY serial DESC LIMIT :limit`,
      )
      .all({ ...bounds, ...values });
  const withStatus = (wanted: string): RunRow[] => {
    if (wanted === "running") return select("status = 'running' AND lease_until > :now AND", { now });
    if (wanted === "interrupted") return select("status = 'running' AND lease_until <= :now AND", { now });
    return select("status = :wanted AND", { wanted });
  };
  const rows = status ? [...new Set(status)].flatMap(withStatus).sort((a, b) => b.serial - a.serial) : select("");
  const items = rows.slice(0, limit).map((row) => summarize(row, now));
  return rows[limit] ? { items, next: String(rows[limit].serial) } : { items };
}
