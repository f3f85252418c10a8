import { checkOptions, fromRows, type Journal, journalErrors, rule } from "pactgraph/store";
import { openDatabase } from "./database.ts";
import { readEvents } from "./events.ts";
import { takeLease } from "./lease.ts";
import { sqliteMailbox } from "./mailbox.ts";
import { LAST_MIGRATION } from "./migrations.ts";
import { sqliteNotes } from "./notes.ts";
import { restorePlan } from "./plans.ts";
import { sqliteQueue } from "./queue.ts";
import { insertRun, listPage, pruneRuns } from "./runs.ts";
import { readSnapshot } from "./snapshots.ts";
import { Store } from "./store.ts";
import { sqliteThreads } from "./threads.ts";

const DEFAULT_LEASE_MS = 15_000;
/** Renewal runs on a timer, and a timer that is set for too long fires at once. */
const MAX_LEASE_MS = 2 ** 31 - 1;

/** A journal in a SQLite file. Close it once its runs have returned. */
export type SqliteJournal = Journal & { close(): void };

/**
 * Opens the journal at a path, which processes on one machine may share. If need be it makes the file and its folder,
 * for their owner alone. The file of an earlier release is migrated.
 *
 * @example
 * const journal = sqliteJournal(".pactgraph/runs.db");
 * await execute(sealed, input, { journal });
 * journal.close();
 *
 * @throws `options_invalid`; `peer_missing` without better-sqlite3; `journal_failed` if the path cannot be opened;
 * `journal_unreadable` if the file is damaged, newer, or no journal; `upgrade_required` if it is older and read-only.
 */
export function sqliteJournal(path: string, options: { leaseMs?: number } = {}): SqliteJournal {
  checkOptions(options, { leaseMs: rule.whole(1, MAX_LEASE_MS) });
  const { leaseMs = DEFAULT_LEASE_MS } = options;
  const { db } = openDatabase(path);
  const store = new Store(db);

  return {
    durable: !db.memory,
    open: () => store.checkOpen(),
    now: () => Date.now(),
    close: () => void db.close(),

    create: (run, records, options) =>
      store.writing(() => takeLease(store, insertRun(store, run, records, options?.queue ?? false).row, leaseMs)),

    acquire: (runId, { takeOver }) =>
      store.writing(() => {
        const row = store.existingRun(runId);
        if (row.owned && !takeOver) throw journalErrors.busy(runId);
        return takeLease(store, row, leaseMs);
      }),

    read: (runId, skip = 0, limit = Infinity) =>
      store.reading(() => {
        const row = store.existingRun(runId);
        return restorePlan(store, row, store.readRecords(row, skip, limit));
      }),
    summary: (runId) => store.reading(() => fromRows.summary(store.existingRun(runId))),
    list: (query) => store.reading(() => listPage(store, query)),

    delete(runId) {
      store.writing(() => {
        const row = store.existingRun(runId);
        if (row.owned) throw journalErrors.busy(runId);
        store.deleteRun(row.serial);
      });
      return store.erase();
    },
    prune: (runs) => store.writing(() => pruneRuns(store, runs)),
    erase: () => store.erase(),

    readSnapshot: (runId) => readSnapshot(store, runId),
    mailbox: sqliteMailbox(store),
    notes: sqliteNotes(store),
    threads: sqliteThreads(store),
    queue: sqliteQueue(store, leaseMs),
    events: { read: (runId, after, limit) => readEvents(store, runId, after, limit) },
  };
}

/**
 * Migrates a journal's file, as opening it does, and gives the number of its last migration before and after.
 *
 * @example
 * const { from, to } = upgradeSqlite(".pactgraph/runs.db");
 *
 * @throws What `sqliteJournal` throws.
 */
export function upgradeSqlite(path: string, noOptions?: never): { from: number; to: number } {
  checkOptions(noOptions, {});
  const { db, found } = openDatabase(path);
  db.close();
  return { from: found, to: Math.max(found, LAST_MIGRATION) };
}
