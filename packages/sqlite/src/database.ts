import { existsSync, statSync } from "node:fs";
import type Database from "better-sqlite3";
import { PactError } from "pactgraph";
import { journalErrors } from "pactgraph/store";
import { loadDriver } from "./driver.ts";
import { LAST_MIGRATION, lastMigration, migrate } from "./migrations.ts";
import { makePrivateFile } from "./new-file.ts";

/** Rises only when an earlier version must keep out of the file. Migrations leave it alone. */
const TABLES_FORMAT = 1;
/** "PACT" in ASCII. It tells a journal from any other SQLite file. */
const APPLICATION_ID = 0x50414354;
/** Writers hold the lock for one short transaction, so only a stuck process makes another wait this long. */
export const LOCK_WAIT_MS = 60_000;
const RETRY_MS = 5;
const SMALLEST_PAGE = 512;

/**
 * Opens a journal's file and migrates it, or makes it. `found` is the last migration that it had before, or 0.
 * A file that is not ours, or is from a newer version, is never written to.
 */
export function openDatabase(path: string): { db: Database.Database; found: number } {
  // The driver trims the path too.
  const file = typeof path === "string" ? path.trim() : "";
  if (file === "") throw new PactError("options_invalid", "A SQLite journal needs the path of a file.");
  const Driver = loadDriver();
  let db: Database.Database | undefined;
  try {
    if (file !== ":memory:" && !existsSync(file)) makePrivateFile(file);
    // SQLite would fill up a file that ends inside a page, or write over it. Only its log could make it whole.
    const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    if (size % SMALLEST_PAGE !== 0 && !existsSync(`${file}-wal`))
      throw journalErrors.unreadable("the file is not a database, or has been cut short.");
    db = new Driver(file, { timeout: LOCK_WAIT_MS });
    return { db, found: prepare(db) };
  } catch (thrown) {
    db?.close();
    const cause = explain(thrown);
    if (cause instanceof PactError) throw cause;
    const message = `The journal ${JSON.stringify(path)} cannot be opened: ${(cause as Error).message}.`;
    throw new PactError("journal_failed", `${message} Check the path and its permissions.`, { cause });
  }
}

function prepare(db: Database.Database): number {
  const found = db.transaction(identify)(db);
  enterWal(db);
  db.pragma("synchronous = NORMAL");
  // macOS reaches the disk itself only with this.
  db.pragma("fullfsync = ON");
  // For every write, since a snapshot that is replaced today may belong to a run that is deleted tomorrow.
  db.pragma("secure_delete = ON");
  if (found >= LAST_MIGRATION) return found;
  try {
    return db.transaction(upgrade).immediate(db);
  } catch (cause) {
    if (!hasCode(cause, /^SQLITE_READONLY/)) throw cause;
    const problem = `The journal ${JSON.stringify(db.name)} needs an upgrade, and this process may not write to it.`;
    throw new PactError("upgrade_required", `${problem} Run "pactgraph upgrade --db" on it as its owner.`, { cause });
  }
}

function upgrade(db: Database.Database): number {
  // Another process may have done it while this one waited for the lock.
  const found = identify(db);
  if (found === 0) db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${TABLES_FORMAT};`);
  if (found < LAST_MIGRATION) migrate(db, found);
  return found;
}

/** The file's last migration, or 0 if it is blank. Throws for any other file than a journal that this version reads. */
function identify(db: Database.Database): number {
  const application = db.pragma("application_id", { simple: true });
  const version = db.pragma("user_version", { simple: true }) as number;
  if (application === 0 && version === 0 && !db.prepare("SELECT 1 FROM sqlite_schema").get()) return 0;
  if (application !== APPLICATION_ID) throw journalErrors.unreadable("the file is some other program's database.");
  if (version === TABLES_FORMAT) return lastMigration(db);
  throw journalErrors.unreadable(
    `it has format ${version}, and this version reads ${TABLES_FORMAT}. Upgrade pactgraph.`,
  );
}

/** SQLite does not wait for the lock that this change needs, so processes that start together take turns here. */
function enterWal(db: Database.Database): void {
  for (const deadline = Date.now() + LOCK_WAIT_MS; ; ) {
    try {
      db.pragma("journal_mode = WAL");
      return;
    } catch (error) {
      if (!hasCode(error, /^SQLITE_BUSY/) || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS * (1 + Math.random()));
    }
  }
}

/** Tells trouble that may pass from damage. Anything else is passed on as it is. */
export function explain(error: unknown): unknown {
  // A quota or a limit on a file's size shows as an I/O error.
  const isDiskFull = hasCode(error, /^SQLITE_(FULL|IOERR)/);
  if (isDiskFull || hasCode(error, /^SQLITE_(BUSY|LOCKED|PROTOCOL)/))
    return journalErrors.unavailable(error, { isDiskFull });
  const { message } = error as Error;
  // SQLite has no code of its own for a table that was lost.
  const isDamage =
    hasCode(error, /^SQLITE_(CORRUPT|NOTADB)/) || (hasCode(error, /^SQLITE_ERROR/) && /^no such /.test(message));
  return isDamage ? journalErrors.unreadable(`${message}.`, error) : error;
}

function hasCode(error: unknown, pattern: RegExp): boolean {
  return error instanceof loadDriver().SqliteError && pattern.test(error.code);
}
