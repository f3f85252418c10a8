import { randomUUID } from "node:crypto";
import { type Journal, journalErrors, PactError } from "pactgraph";
import { checkOptions, rule } from "pactgraph/internal/visit";
import { openDatabase } from "./database.ts";
import { sqliteEvents } from "./events.ts";
import { SqliteLease } from "./lease.ts";
import { sqliteMailbox } from "./mailbox.ts";
import { MIGRATIONS, migrate, SINCE } from "./migrations.ts";
import { sqliteNotes } from "./notes.ts";
import { insertFirstRecords, restorePlan } from "./plans.ts";
import { sqliteQueue } from "./queue.ts";
import { isOwned, listPage, summarize } from "./runs.ts";
import { readSnapshot } from "./snapshots.ts";
import { escapeText, Store } from "./store.ts";
import { joinThread, sqliteThreads } from "./threads.ts";

const DEFAULT_LEASE_MS = 15_000;
/** Renewal runs on a timer, and a timer that is set for too long fires at once. */
const MAX_LEASE_MS = 2 ** 31 - 1;

/** A journal in a SQLite file. Close it once its runs have returned. */
export type SqliteJournal = Journal & { close(): void };

/**
 * Opens the journal at a path, which processes on one machine may share. If need be it makes the file and its folder,
 * for their owner alone.
 *
 * @example
 * const journal = sqliteJournal(".pactgraph/runs.db");
 * await execute(sealed, input, { journal });
 * journal.close();
 *
 * @throws `options_invalid`; `peer_missing` without better-sqlite3; `journal_failed` if the path cannot be opened;
 * `journal_unreadable` if the file is damaged, newer, or no journal.
 */
export function sqliteJournal(path: string, options: { leaseMs?: number } = {}): SqliteJournal {
  if (!isPath(path)) throw new PactError("options_invalid", "sqliteJournal needs the path of a file.");
  checkOptions(options, { leaseMs: rule.whole(1, MAX_LEASE_MS) });
  const { leaseMs = DEFAULT_LEASE_MS } = options;
  const db = openDatabase(path);
  const store = new Store(db);

  return {
    durable: !db.memory,
    open: () => store.migrateTo(MIGRATIONS.length),
    now: () => Date.now(),
    close: () => void db.close(),

    create({ runId, graph, labels, thread }, records, options) {
      if (thread !== undefined) store.migrateTo(SINCE.threads);
      const at = records.at(-1)?.at ?? Date.now();
      return store.writing(() => {
        const row = store.insertRun({
          id: escapeText(runId),
          graph: escapeText(graph),
          labels: JSON.stringify(labels),
          status: "running",
          created_at: at,
          updated_at: at,
          length: records.length,
          owner: randomUUID(),
          lease_until: Date.now() + leaseMs,
        });
        if (row === undefined) throw journalErrors.exists(runId);
        if (thread !== undefined) joinThread(store, row, thread, options?.queue ?? false);
        insertFirstRecords(store, row.serial, thread, records);
        return new SqliteLease(store, row, leaseMs);
      });
    },

    acquire: (runId, { takeOver }) =>
      store.writing(() => {
        const row = store.existingRun(runId);
        if (isOwned(row) && !takeOver) throw journalErrors.busy(runId);
        return new SqliteLease(store, store.takeLease(row, leaseMs), leaseMs);
      }),

    read: (runId, skip = 0, limit = Infinity) =>
      store.reading(() => {
        const row = store.existingRun(runId);
        return restorePlan(store, row, store.readRecords(row, skip, limit));
      }),
    summary: (runId) => store.reading(() => summarize(store.existingRun(runId))),
    list: (query) => store.reading(() => listPage(store, query)),

    delete(runId) {
      store.deleting(() => {
        const row = store.existingRun(runId);
        if (isOwned(row)) throw journalErrors.busy(runId);
        store.deleteRun(row.serial);
      });
      return store.erase();
    },
    erase: () => store.erase(),

    readSnapshot: (runId) => readSnapshot(store, runId),
    mailbox: sqliteMailbox(store),
    notes: sqliteNotes(store),
    threads: sqliteThreads(store),
    queue: sqliteQueue(store, leaseMs),
    events: sqliteEvents(store),
  };
}

/**
 * Applies every migration that a journal's file lacks, and gives the number of its last one before and after.
 * A journal also does this by itself, when it first needs one.
 *
 * @example
 * const { from, to } = upgradeSqlite(".pactgraph/runs.db");
 *
 * @throws What `sqliteJournal` throws, and `journal_failed` if the file cannot be written.
 */
export function upgradeSqlite(path: string, noOptions?: never): { from: number; to: number } {
  checkOptions(noOptions, {});
  if (!isPath(path)) throw new PactError("options_invalid", "upgradeSqlite needs the path of a file.");
  const db = openDatabase(path);
  try {
    const from = new Store(db).writing(() => migrate(db, MIGRATIONS.length), true);
    return { from, to: Math.max(from, MIGRATIONS.length) };
  } catch (cause) {
    if (cause instanceof PactError) throw cause;
    const problem = `The journal was not upgraded: ${(cause as Error).message}.`;
    throw new PactError("journal_failed", `${problem} Check the file's permissions and its disk.`, { cause });
  } finally {
    db.close();
  }
}

function isPath(path: unknown): boolean {
  return typeof path === "string" && path.trim() !== "";
}
