import { mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import Database from "better-sqlite3";
import { JOURNAL_FORMAT, journalErrors, PactError } from "pactgraph";

/** "PACT" in ASCII. It tells a journal from any other SQLite file. */
const APPLICATION_ID = 0x50414354;
/** Writers hold the lock for one short transaction, so only a stuck process makes another wait this long. */
const LOCK_WAIT_MS = 60_000;
const RETRY_MS = 5;

const SCHEMA = `
  CREATE TABLE runs (
    serial      INTEGER PRIMARY KEY AUTOINCREMENT,
    id          TEXT NOT NULL UNIQUE,
    graph       TEXT NOT NULL,
    labels      TEXT NOT NULL,
    status      TEXT NOT NULL,
    created_at  INTEGER NOT NULL,
    updated_at  INTEGER NOT NULL,
    length      INTEGER NOT NULL,
    owner       TEXT,
    lease_until INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX runs_by_status ON runs (status, serial);
  CREATE TABLE records (
    run   INTEGER NOT NULL,
    seq   INTEGER NOT NULL,
    crc32 INTEGER NOT NULL,
    body  TEXT NOT NULL,
    UNIQUE (run, seq)
  ) STRICT;
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${JOURNAL_FORMAT};
`;

/** Opens a journal's file, or makes it. A file that is not ours, or is from a newer version, is never written to. */
export function openDatabase(path: string): Database.Database {
  let db: Database.Database | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    // SQLite takes a file of one byte for an empty one, and would write over it.
    if (statSync(path, { throwIfNoEntry: false })?.size === 1)
      throw journalErrors.unreadable("file is not a database.");
    db = new Database(path, { timeout: LOCK_WAIT_MS });
    prepare(db);
    return db;
  } catch (thrown) {
    db?.close();
    const cause = explain(thrown);
    if (cause instanceof PactError) throw cause;
    const message = `The journal ${JSON.stringify(path)} cannot be opened: ${(cause as Error).message}.`;
    throw new PactError("journal_failed", `${message} Check the path and its permissions.`, { cause });
  }
}

function prepare(db: Database.Database): void {
  const blank = db.transaction(() => isBlank(db))();
  enterWal(db);
  db.pragma("synchronous = NORMAL");
  // macOS reaches the disk itself only with this.
  db.pragma("fullfsync = ON");
  // Another process may have made the tables since the first look.
  if (blank) db.transaction(() => isBlank(db) && db.exec(SCHEMA)).immediate();
}

/** Whether the file is yet to be set up. Throws unless it is that, or a journal that this version can read. */
function isBlank(db: Database.Database): boolean {
  const application = db.pragma("application_id", { simple: true });
  const version = db.pragma("user_version", { simple: true }) as number;
  if (application === 0 && version === 0 && !db.prepare("SELECT 1 FROM sqlite_schema").get()) return true;
  if (application !== APPLICATION_ID) throw journalErrors.unreadable("the file is some other program's database.");
  if (version === JOURNAL_FORMAT) return false;
  throw journalErrors.unreadable(
    `it has format ${version}, and this version reads ${JOURNAL_FORMAT}. Upgrade pactgraph.`,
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

/** Gives damage its own code. Anything else is passed on as it is. */
export function explain(error: unknown): unknown {
  const damaged =
    hasCode(error, /^SQLITE_(CORRUPT|NOTADB)/) || /^no such (table|column)/.test((error as Error)?.message);
  return damaged ? journalErrors.unreadable(`${(error as Error).message}.`, error) : error;
}

function hasCode(error: unknown, pattern: RegExp): boolean {
  return error instanceof Database.SqliteError && pattern.test(error.code);
}
