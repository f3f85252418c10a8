import type { Database, Statement } from "better-sqlite3";

const WAKE_TURN = `UPDATE runs SET due_at = created_at
  WHERE serial = (SELECT min(serial) FROM runs WHERE thread = OLD.thread AND status IN ('running', 'suspended'))
    AND status = 'suspended' AND due_at IS NULL AND serial > (SELECT begun FROM threads WHERE id = OLD.thread);`;

/** The index only marks a note as deleted, and keeps its terms until it is rewritten. */
export const DROP_DELETED_TERMS = "INSERT INTO note_terms (note_terms) VALUES ('optimize')";

/**
 * The tables, as numbered steps from 1. A step only adds, so that earlier versions can go on using the file.
 * Never change one that was released.
 */
export const MIGRATIONS = [
  `CREATE TABLE runs (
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
  ) STRICT;`,

  `CREATE TABLE migrations (number INTEGER PRIMARY KEY) STRICT;
  CREATE TABLE snapshots (
    run    INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    length INTEGER NOT NULL,
    crc32  INTEGER NOT NULL,
    body   TEXT NOT NULL
  ) STRICT;`,

  `ALTER TABLE runs ADD COLUMN mail_length INTEGER;
  ALTER TABLE runs ADD COLUMN mail_counted INTEGER;
  CREATE TABLE mail (
    run   INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    seq   INTEGER NOT NULL,
    id    TEXT NOT NULL,
    topic TEXT NOT NULL,
    crc32 INTEGER NOT NULL,
    body  TEXT NOT NULL,
    UNIQUE (run, id),
    UNIQUE (run, topic, seq)
  ) STRICT;`,

  `ALTER TABLE runs ADD COLUMN due_at INTEGER;
  ALTER TABLE runs ADD COLUMN needs_nobody INTEGER;
  CREATE INDEX runs_by_due_time ON runs (due_at) WHERE due_at IS NOT NULL;
  CREATE INDEX runs_that_may_ask ON runs (serial) WHERE status = 'suspended' AND needs_nobody IS NULL;`,

  `CREATE TABLE notes (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    owner  TEXT NOT NULL,
    name   TEXT NOT NULL,
    text   TEXT NOT NULL,
    run_id TEXT,
    UNIQUE (owner, name)
  ) STRICT;
  CREATE VIRTUAL TABLE note_terms USING fts5 (terms, content = '', contentless_delete = 1, detail = none);
  CREATE TRIGGER note_deleted AFTER DELETE ON notes BEGIN DELETE FROM note_terms WHERE rowid = old.serial; END;`,

  // The triggers make a thread's next turn due, whoever ends or deletes the one before it.
  `CREATE TABLE threads (id TEXT PRIMARY KEY, begun INTEGER NOT NULL DEFAULT 0) STRICT, WITHOUT ROWID;
  CREATE TABLE turns (
    thread TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
    run    INTEGER PRIMARY KEY,
    whole  INTEGER NOT NULL,
    crc32  INTEGER NOT NULL,
    body   TEXT NOT NULL
  ) STRICT;
  CREATE INDEX turns_by_thread ON turns (thread, run, whole);
  CREATE TABLE plans (
    serial INTEGER PRIMARY KEY,
    thread TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
    crc32  INTEGER NOT NULL,
    body   TEXT NOT NULL
  ) STRICT;
  CREATE INDEX plans_by_thread ON plans (thread, crc32);
  ALTER TABLE runs ADD COLUMN thread TEXT;
  CREATE INDEX runs_by_thread ON runs (thread) WHERE thread IS NOT NULL;
  CREATE INDEX runs_in_line ON runs (thread) WHERE thread IS NOT NULL AND status IN ('running', 'suspended');
  CREATE TRIGGER turn_rests AFTER UPDATE OF status, due_at ON runs WHEN OLD.thread IS NOT NULL BEGIN ${WAKE_TURN} END;
  CREATE TRIGGER turn_deleted AFTER DELETE ON runs WHEN OLD.thread IS NOT NULL BEGIN ${WAKE_TURN} END;`,

  `ALTER TABLE runs ADD COLUMN fingerprint TEXT;
  ALTER TABLE runs ADD COLUMN graph_version INTEGER;
  ALTER TABLE runs ADD COLUMN mail_seen INTEGER;
  ALTER TABLE runs ADD COLUMN last_event INTEGER;
  ALTER TABLE runs ADD COLUMN problem TEXT;
  ALTER TABLE runs ADD COLUMN avoided_by TEXT;
  ALTER TABLE runs ADD COLUMN avoided_until INTEGER;
  CREATE INDEX runs_with_new_mail ON runs (updated_at)
    WHERE mail_length > coalesce(mail_seen, 0) AND status <> 'completed';
  CREATE TABLE events (
    run   INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    last  INTEGER NOT NULL,
    crc32 INTEGER NOT NULL,
    body  TEXT NOT NULL,
    UNIQUE (run, last)
  ) STRICT;
  CREATE TABLE workers (id TEXT PRIMARY KEY, serves TEXT NOT NULL, live_until INTEGER NOT NULL) STRICT;`,

  // Earlier versions left what they deleted in the index of notes and in free pages. Each row here takes one such
  // page, and dropping the table writes zeros over them all.
  `${DROP_DELETED_TERMS};
  CREATE TABLE filler AS
    WITH RECURSIVE pages (n) AS (SELECT freelist_count FROM pragma_freelist_count UNION ALL SELECT n - 1 FROM pages WHERE n > 0)
    SELECT zeroblob(page_size - 100) FROM pages, pragma_page_size;
  DROP TABLE filler;`,
] as const;

/** The migration that brings each ability. */
export const SINCE = { snapshots: 2, mail: 3, dueTimes: 4, notes: 5, threads: 6, queue: 7, erasure: 8 } as const;

/** The number of the last migration that a journal's file has had. */
export function lastMigration(prepare: (text: string) => Statement): number {
  if (!prepare("SELECT 1 FROM sqlite_schema WHERE name = 'migrations'").get()) return 1;
  return prepare("SELECT coalesce(max(number), 1) FROM migrations").pluck().get() as number;
}

/** Applies those that are missing, up to `target`, and gives the number that it found. It needs the write lock. */
export function migrate(db: Database, target: number): number {
  const found = lastMigration((text) => db.prepare(text));
  for (let number = found + 1; number <= target; number++) {
    db.exec(`${MIGRATIONS[number - 1]} INSERT INTO migrations VALUES (${number});`);
  }
  return found;
}
