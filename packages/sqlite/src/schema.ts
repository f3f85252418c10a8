// Every table of a journal, as it is today. docs/journal-format.md describes what the stored texts hold.
//
// A run is a row of `runs`, and its history is its rows in `records`. Records are only ever added, and they are the
// truth: the run's state is what replaying them gives. The other columns of `runs` repeat what listings and workers
// must know without a replay, and each is written in the same transaction as the records that it follows from.
//
// Only a run's owner adds records. To become the owner, a process writes a random token to `owner`, and keeps moving
// `lease_until` forward. Each of its writes requires that token to be there still, so a former owner can store nothing.
// When an owner dies, its lease runs out and another process may take the run. Everyone else adds to the run's `mail`,
// which the owner reads and turns into records.
//
// There is no table for the queue. A run has work to do when it has no owner and is still `running`, or has mail that
// no worker has seen, or has reached its `due_at`. Each of the three has an index.
//
// A thread is a line of runs, called its turns, of which one goes on at a time. What a turn leaves to later ones is
// kept in `turns`, so that it outlives the run.
//
// Times are epoch milliseconds. Ids, names and most bodies are stored as `escapeText` gives them, and each body has a
// checksum beside it, so that damage is refused rather than replayed.

/** If the first turn in line has not begun, it becomes due. As a trigger, this holds whoever ends or deletes a turn. */
const WAKE_NEXT_TURN = `UPDATE runs SET due_at = created_at
  WHERE serial = (SELECT min(serial) FROM runs WHERE thread = OLD.thread AND status IN ('running', 'suspended'))
    AND status = 'suspended' AND due_at IS NULL AND serial > (SELECT begun FROM threads WHERE id = OLD.thread);`;

/** It makes only what is missing, so a migration runs it too. To change a table that exists, see migrations.ts. */
export const SCHEMA = `
  CREATE TABLE IF NOT EXISTS runs (
    serial        INTEGER PRIMARY KEY AUTOINCREMENT, -- The order of creation. Never reused.
    id            TEXT NOT NULL UNIQUE,
    graph         TEXT NOT NULL,
    labels        TEXT NOT NULL,                     -- A JSON object.
    thread        TEXT,
    created_at    INTEGER NOT NULL,

    -- Set by each append.
    status        TEXT NOT NULL,
    updated_at    INTEGER NOT NULL,
    length        INTEGER NOT NULL,                  -- The number of records, so that a missing one is noticed.
    due_at        INTEGER,                           -- When a suspended run goes on by itself.
    needs_nobody  INTEGER,                           -- 1 while a suspended run has no question or doubt.

    -- The lease. Null and 0 once it is released.
    owner         TEXT,
    lease_until   INTEGER NOT NULL,

    -- Null counts as 0.
    mail_length   INTEGER,
    mail_counted  INTEGER,                           -- The mail with a topic, which alone has a limit.
    mail_seen     INTEGER,                           -- The mail that a worker has dealt with.
    mail_at       INTEGER NOT NULL DEFAULT 0,        -- Since when there has been more than that.

    -- Kept by workers.
    fingerprint   TEXT,                              -- The graph that the run follows, once that is known.
    graph_version INTEGER,
    attempts      INTEGER NOT NULL DEFAULT 0,        -- Claims that nobody ended, because their workers died.
    bytes         INTEGER NOT NULL DEFAULT 0,        -- The run's size at its last claim.
    last_event    INTEGER,
    problem       TEXT,                              -- Why a worker gave it back.
    avoided_by    TEXT,                              -- The workers that are not offered it, and until when.
    avoided_until INTEGER,

    -- The rows of parts that its records refer to.
    start_part    TEXT,
    resume_part   TEXT
  ) STRICT;
  CREATE INDEX IF NOT EXISTS runs_by_status ON runs (status, serial);
  CREATE INDEX IF NOT EXISTS runs_by_due_time ON runs (due_at) WHERE due_at IS NOT NULL;
  CREATE INDEX IF NOT EXISTS runs_with_new_mail ON runs (mail_at)
    WHERE mail_length > coalesce(mail_seen, 0) AND status <> 'completed';
  CREATE INDEX IF NOT EXISTS runs_that_may_ask ON runs (serial) WHERE status = 'suspended' AND needs_nobody IS NULL;
  CREATE INDEX IF NOT EXISTS runs_by_thread ON runs (thread) WHERE thread IS NOT NULL;
  CREATE INDEX IF NOT EXISTS runs_in_line ON runs (thread)
    WHERE thread IS NOT NULL AND status IN ('running', 'suspended');

  CREATE TABLE IF NOT EXISTS records (
    run   INTEGER NOT NULL,
    seq   INTEGER NOT NULL, -- From 0.
    crc32 INTEGER NOT NULL,
    body  TEXT NOT NULL,
    UNIQUE (run, seq)
  ) STRICT;

  -- One copy of the plan and the choices that many runs have in common. It goes with the last of those runs.
  CREATE TABLE IF NOT EXISTS parts (id TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT;
  CREATE INDEX IF NOT EXISTS runs_by_start_part ON runs (start_part) WHERE start_part IS NOT NULL;
  CREATE INDEX IF NOT EXISTS runs_by_resume_part ON runs (resume_part) WHERE resume_part IS NOT NULL;
  CREATE TRIGGER IF NOT EXISTS parts_unused AFTER DELETE ON runs BEGIN
    DELETE FROM parts WHERE id = OLD.start_part AND NOT EXISTS (SELECT 1 FROM runs WHERE start_part = OLD.start_part);
    DELETE FROM parts WHERE id = OLD.resume_part AND NOT EXISTS (SELECT 1 FROM runs WHERE resume_part = OLD.resume_part);
  END;

  -- A run's state after its first records. It only saves time.
  CREATE TABLE IF NOT EXISTS snapshots (
    run    INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    length INTEGER NOT NULL,
    crc32  INTEGER NOT NULL,
    body   TEXT NOT NULL
  ) STRICT;

  -- Messages, answers and cancels. An id can be used once in a run, which is how the first of two answers wins.
  CREATE TABLE IF NOT EXISTS mail (
    run   INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    seq   INTEGER NOT NULL, -- From 1.
    id    TEXT NOT NULL,
    topic TEXT NOT NULL,
    crc32 INTEGER NOT NULL,
    body  TEXT NOT NULL,
    UNIQUE (run, id),
    UNIQUE (run, topic, seq)
  ) STRICT;

  -- What those who watch a run are shown, in batches. No run depends on them.
  CREATE TABLE IF NOT EXISTS events (
    run   INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    last  INTEGER NOT NULL, -- The position of the batch's last event.
    crc32 INTEGER NOT NULL,
    body  TEXT NOT NULL,
    UNIQUE (run, last)
  ) STRICT;

  -- The workers that are up, and the graphs that each serves, as JSON.
  CREATE TABLE IF NOT EXISTS workers (id TEXT PRIMARY KEY, serves TEXT NOT NULL, live_until INTEGER NOT NULL) STRICT;

  -- "begun" is the serial of the latest turn that has begun. "total" is the length of what its turns have left, from the
  -- last whole one. Format 2 did not set it.
  CREATE TABLE IF NOT EXISTS threads (id TEXT PRIMARY KEY, begun INTEGER NOT NULL DEFAULT 0, total INTEGER)
    STRICT, WITHOUT ROWID;
  CREATE TRIGGER IF NOT EXISTS turn_rests AFTER UPDATE OF status, due_at ON runs WHEN OLD.thread IS NOT NULL
    BEGIN ${WAKE_NEXT_TURN} END;
  CREATE TRIGGER IF NOT EXISTS turn_deleted AFTER DELETE ON runs WHEN OLD.thread IS NOT NULL
    BEGIN ${WAKE_NEXT_TURN} END;

  CREATE TABLE IF NOT EXISTS turns (
    thread TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
    run    INTEGER PRIMARY KEY,
    whole  INTEGER NOT NULL, -- 1 if it holds every value, so that a reader starts here.
    crc32  INTEGER NOT NULL,
    body   TEXT NOT NULL
  ) STRICT;
  CREATE INDEX IF NOT EXISTS turns_by_thread ON turns (thread, run, whole);

  -- One copy of each plan that a thread's turns started with in journal format 2.
  CREATE TABLE IF NOT EXISTS plans (
    serial INTEGER PRIMARY KEY,
    thread TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
    crc32  INTEGER NOT NULL,
    body   TEXT NOT NULL
  ) STRICT;
  CREATE INDEX IF NOT EXISTS plans_by_thread ON plans (thread, crc32);

  -- What is remembered for an owner across runs. A note's search terms have its serial as their rowid.
  CREATE TABLE IF NOT EXISTS notes (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    owner  TEXT NOT NULL,
    name   TEXT NOT NULL,
    text   TEXT NOT NULL,
    run_id TEXT,
    UNIQUE (owner, name)
  ) STRICT;
  CREATE VIRTUAL TABLE IF NOT EXISTS note_terms USING fts5 (terms, content = '', contentless_delete = 1, detail = none);
  CREATE TRIGGER IF NOT EXISTS note_deleted AFTER DELETE ON notes
    BEGIN DELETE FROM note_terms WHERE rowid = old.serial; END;

  -- The highest number is that of the file's last migration.
  CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY) STRICT;`;

/** The index only marks a note as deleted, and keeps its terms until this rewrites it. */
export const DROP_DELETED_TERMS = "INSERT INTO note_terms (note_terms) VALUES ('optimize')";
