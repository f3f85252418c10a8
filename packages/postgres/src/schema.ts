// The journal's whole schema.
//
// A run is one row of `runs`, and a log of `records` that only grows. The log is the truth: the run's state is what its
// records add up to. The row holds what is needed to find a run without reading its log, and says who owns it.
//
// An owner is a random id in `owner`, until `lease_until` by the database's clock. Each write names its owner, and each
// append also the `length` that it builds on. So a former owner can write nothing, and no append is stored twice.
//
// There is no table for the queue. A run has work to do if it is `running` and its lease has ended, if `due_at` has
// come, or if `mail_length` is above `mail_seen`. Each of the three has an index, from which workers claim runs.
// `lease_until` has none, so that an append, which renews the lease, usually touches no index of `runs`.
//
// Only the owner writes records, `snapshots` and `events`. Anyone may post `mail`, which the owner turns into records.
// A thread is a row of `threads`, whose lock puts its runs in line, and `turns` has what each run left to the next.
// `workers` says which graphs are being served, and `notes` is memory that belongs to no run.
//
// `parts` has one copy of the plans and choices that the records of many runs refer to.
//
// Text is stored as between JSON's quotes, since a column can hold neither NUL nor half of a surrogate pair. Each body
// has its CRC-32, and may be compressed: see bodies.ts. Times of the type bigint are epoch milliseconds.
//
// Each statement of `tables` leaves alone what exists, so that the same ones make new tables and complete old ones. To
// add a table, an index or a column of `runs`, add it here, and see `MIGRATION` in migrations.ts.
import { quoteText, TEXT } from "./sql.ts";

/** Rises only when an earlier version must keep out of the tables. Migrations leave it alone. */
export const FORMAT = 1;

/** Each table, and the rights besides SELECT that a role needs on it to drive runs. */
export const TABLES = {
  format: [],
  runs: ["INSERT", "UPDATE", "DELETE"],
  records: ["INSERT"],
  snapshots: ["INSERT", "UPDATE"],
  mail: ["INSERT"],
  parts: ["INSERT"],
  events: ["INSERT", "DELETE"],
  threads: ["INSERT", "UPDATE", "DELETE"],
  turns: ["INSERT", "UPDATE"],
  workers: ["INSERT", "UPDATE", "DELETE"],
  notes: ["INSERT", "UPDATE", "DELETE"],
} as const;

export type Table = keyof typeof TABLES;

const FUNCTIONS = ["join_thread", "begin_turn", "wake_turn", "thread_stamp", "drop_parts"] as const;

export type Names = Readonly<Record<Table | (typeof FUNCTIONS)[number], string>>;

export const PREFIX = "pactgraph_";

export function namesIn(quotedSchema: string): Names {
  const names = [...Object.keys(TABLES), ...FUNCTIONS];
  return Object.fromEntries(names.map((name) => [name, `${quotedSchema}.${PREFIX}${name}`])) as Names;
}

/** A condition that keeps a running instance from taking on work once a later version has raised the format. */
export function isOurFormat({ format }: Names): string {
  return `(SELECT version FROM ${format}) = ${FORMAT}`;
}

export const MAY_NEED_SOMEBODY = "status <> 'completed' AND NOT needs_nobody";
/** Of a row of `turns`. No serial is used twice, and the checksum changes when a turn leaves something else. */
export const STAMP = `(run::${TEXT} || ':' || crc32::${TEXT})`;
export const IN_LINE = "status IN ('running', 'suspended')";

/** The columns of `runs` that may be left out of an INSERT. Such a column is added without rewriting the table. */
const optionalColumns = ({ threads, parts }: Names): string[] => [
  // All mail that it was sent, and the part of that which counts towards a sender's limit.
  "mail_length   integer NOT NULL DEFAULT 0",
  "mail_counted  integer NOT NULL DEFAULT 0",
  // What a suspended run waits for: a time, and whether no person has to act.
  "due_at        bigint",
  "needs_nobody  boolean NOT NULL DEFAULT false",
  `thread        text REFERENCES ${threads} ON DELETE CASCADE`,
  // Which workers can serve it.
  "fingerprint   text",
  "graph_version bigint",
  // How far workers have got with its mail and its events.
  "mail_seen     integer NOT NULL DEFAULT 0",
  "last_event    bigint NOT NULL DEFAULT 0",
  // Why workers gave it back, which ones, and until when they are not offered it.
  "problem       text",
  "avoided_by    uuid[]",
  "avoided_until timestamptz",
  // The claims that nobody ended, the size that the last one measured, and since when it has had new mail.
  "attempts      integer NOT NULL DEFAULT 0",
  "bytes         bigint NOT NULL DEFAULT 0",
  "mail_at       bigint NOT NULL DEFAULT 0",
  // What its records have in common with those of other runs.
  `start_part    uuid REFERENCES ${parts}`,
  `resume_part   uuid REFERENCES ${parts}`,
];

/** The one row that says what the other tables are. */
export function marker({ format }: Names): string {
  return `CREATE TABLE ${format} (version integer PRIMARY KEY, migration integer); INSERT INTO ${format} VALUES (${FORMAT});`;
}

export function tables(names: Names): string {
  const { runs, records, snapshots, mail, events, threads, turns, workers, notes, parts, wake_turn, drop_parts } =
    names;
  return `
    -- begun is the serial of the last of its runs to begin.
    CREATE TABLE IF NOT EXISTS ${threads} (id text PRIMARY KEY, begun bigint NOT NULL DEFAULT 0);
    CREATE TABLE IF NOT EXISTS ${parts} (id uuid PRIMARY KEY, body text NOT NULL);

    CREATE TABLE IF NOT EXISTS ${runs} (
      serial      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      id          text NOT NULL UNIQUE,
      graph       text NOT NULL,
      labels      text NOT NULL,
      status      text NOT NULL,
      created_at  bigint NOT NULL,
      updated_at  bigint NOT NULL,
      length      integer NOT NULL,
      owner       uuid,
      lease_until timestamptz NOT NULL
    );
    ALTER TABLE ${runs} ${optionalColumns(names).map((column) => `ADD COLUMN IF NOT EXISTS ${column}`)};
    CREATE INDEX IF NOT EXISTS ${PREFIX}runs_status_serial_idx ON ${runs} (status, serial);
    CREATE INDEX IF NOT EXISTS ${PREFIX}runs_due_at_idx ON ${runs} (due_at) WHERE due_at IS NOT NULL;
    CREATE INDEX IF NOT EXISTS ${PREFIX}runs_mail_at_idx ON ${runs} (mail_at)
      WHERE mail_length > mail_seen AND status <> 'completed';
    CREATE INDEX IF NOT EXISTS ${PREFIX}runs_serial_idx ON ${runs} (serial) WHERE ${MAY_NEED_SOMEBODY};
    CREATE INDEX IF NOT EXISTS ${PREFIX}runs_thread_serial_idx ON ${runs} (thread, serial) WHERE thread IS NOT NULL;
    CREATE INDEX IF NOT EXISTS ${PREFIX}runs_thread_serial_idx1 ON ${runs} (thread, serial)
      WHERE thread IS NOT NULL AND ${IN_LINE};
    CREATE INDEX IF NOT EXISTS ${PREFIX}runs_start_part_idx ON ${runs} (start_part) WHERE start_part IS NOT NULL;
    CREATE INDEX IF NOT EXISTS ${PREFIX}runs_resume_part_idx ON ${runs} (resume_part) WHERE resume_part IS NOT NULL;

    -- A row has the records of one append, one on each line. seq is the position of the first.
    CREATE TABLE IF NOT EXISTS ${records} (
      run   bigint NOT NULL REFERENCES ${runs} ON DELETE CASCADE,
      seq   integer NOT NULL,
      crc32 bigint NOT NULL,
      body  text NOT NULL,
      PRIMARY KEY (run, seq)
    );
    CREATE TABLE IF NOT EXISTS ${snapshots} (
      run    bigint PRIMARY KEY REFERENCES ${runs} ON DELETE CASCADE,
      length integer NOT NULL,
      crc32  bigint NOT NULL,
      body   text NOT NULL
    );
    CREATE TABLE IF NOT EXISTS ${mail} (
      run   bigint NOT NULL REFERENCES ${runs} ON DELETE CASCADE,
      seq   integer NOT NULL,
      id    text NOT NULL,
      topic text NOT NULL,
      crc32 bigint NOT NULL,
      body  text NOT NULL,
      PRIMARY KEY (run, id),
      UNIQUE (run, topic, seq)
    );
    CREATE TABLE IF NOT EXISTS ${events} (
      run   bigint NOT NULL REFERENCES ${runs} ON DELETE CASCADE,
      last  bigint NOT NULL,
      crc32 bigint NOT NULL,
      body  text NOT NULL,
      PRIMARY KEY (run, last)
    );
    -- run is no reference, since what a turn left outlives its run.
    CREATE TABLE IF NOT EXISTS ${turns} (
      thread text NOT NULL REFERENCES ${threads} ON DELETE CASCADE,
      run    bigint NOT NULL,
      whole  boolean NOT NULL,
      crc32  bigint NOT NULL,
      body   text NOT NULL,
      PRIMARY KEY (thread, run)
    );
    -- A compressed body stands here, and its own column is then empty.
    ${[records, events, turns].map((table) => `ALTER TABLE ${table} ADD COLUMN IF NOT EXISTS deflated bytea;`).join(" ")}
    -- The length of the text, where the body is compressed.
    ALTER TABLE ${records} ADD COLUMN IF NOT EXISTS bytes integer;
    -- The length of the texts from the last whole one up to this. Format 2 did not set it.
    ALTER TABLE ${turns} ADD COLUMN IF NOT EXISTS total bigint;
    CREATE TABLE IF NOT EXISTS ${workers} (id uuid PRIMARY KEY, serves text NOT NULL, live_until timestamptz NOT NULL);
    CREATE TABLE IF NOT EXISTS ${notes} (
      serial bigint GENERATED ALWAYS AS IDENTITY,
      owner  text NOT NULL,
      name   text NOT NULL,
      text   text NOT NULL,
      run_id text,
      terms  tsvector NOT NULL,
      PRIMARY KEY (owner, name)
    );
    -- Without fastupdate, a search never has to read through a list of pending entries.
    CREATE INDEX IF NOT EXISTS ${PREFIX}notes_terms_idx ON ${notes} USING gin (terms) WITH (fastupdate = off);

    ${functions(names)}
    DROP TRIGGER IF EXISTS turn_rests ON ${runs};
    CREATE TRIGGER turn_rests AFTER UPDATE ON ${runs} FOR EACH ROW WHEN (NEW.thread IS NOT NULL AND (
      NEW.status = 'suspended' AND NEW.due_at IS NULL OR OLD.${IN_LINE} AND NOT NEW.${IN_LINE}
    )) EXECUTE FUNCTION ${wake_turn}();
    DROP TRIGGER IF EXISTS turn_deleted ON ${runs};
    CREATE TRIGGER turn_deleted AFTER DELETE ON ${runs} FOR EACH ROW WHEN (OLD.thread IS NOT NULL AND OLD.${IN_LINE})
      EXECUTE FUNCTION ${wake_turn}();
    DROP TRIGGER IF EXISTS runs_deleted ON ${runs};
    CREATE TRIGGER runs_deleted AFTER DELETE ON ${runs} REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT
      EXECUTE FUNCTION ${drop_parts}();`;
}

/**
 * A statement sees only what was committed before it started, even if it then waits for a lock. Each of these locks the
 * thread's row first and looks afterwards, which no single statement can.
 */
export function functions(names: Names): string {
  const { runs, threads, turns, parts, join_thread, begin_turn, wake_turn, thread_stamp, drop_parts } = names;
  const lock = (thread: string): string =>
    `UPDATE ${threads} SET begun = begun WHERE id = ${thread} RETURNING begun INTO latest;`;
  const first = (thread: string): string => `(SELECT min(serial) FROM ${runs} WHERE thread = ${thread} AND ${IN_LINE})`;

  // Whether a run may be added. The lock is held while it gets its serial, so serials are in the order of commits.
  const join = `BEGIN
    INSERT INTO ${threads} AS known (id) VALUES ($1) ON CONFLICT (id) DO UPDATE SET begun = known.begun;
    RETURN $2 OR ${first("$1")} IS NULL;
  END`;

  const begin = `DECLARE latest bigint; BEGIN
    ${lock("$1")}
    PERFORM FROM ${runs} WHERE serial = $2 AND owner = $3 FOR NO KEY UPDATE;
    IF NOT FOUND THEN RETURN 'fenced'; END IF;
    IF latest > $2 THEN RETURN 'passed'; END IF;
    IF ${first("$1")} < $2 THEN RETURN 'busy'; END IF;
    UPDATE ${threads} SET begun = $2 WHERE id = $1;
    UPDATE ${runs} SET status = 'running' WHERE serial = $2 AND status IN ('failed', 'cancelled');
    RETURN 'begun';
  END`;

  // A turn that leaves the line always writes to the next one's row. So of that and the next one's own suspension,
  // whichever comes second sees the other.
  const wake = `DECLARE latest bigint; BEGIN
    IF TG_OP = 'UPDATE' AND NEW.status = 'suspended' THEN
      UPDATE ${runs} SET due_at = created_at WHERE serial = NEW.serial AND serial = ${first("NEW.thread")}
        AND serial > (SELECT begun FROM ${threads} WHERE id = NEW.thread);
      RETURN NULL;
    END IF;
    ${lock("OLD.thread")}
    UPDATE ${runs} SET due_at = coalesce(due_at, CASE WHEN status = 'suspended' THEN created_at END)
    WHERE serial = ${first("OLD.thread")} AND serial > latest;
    RETURN NULL;
  END`;

  // Of the thread's values, or of those before a serial. It is for after one of the others has taken the lock.
  const stamp = `BEGIN
    RETURN coalesce((
      SELECT ${STAMP} FROM ${turns} WHERE thread = $1 AND run < coalesce($2, ${Number.MAX_SAFE_INTEGER}) ORDER BY run DESC LIMIT 1
    ), '');
  END`;

  // A part goes with the last run that refers to it. One that a new run has just taken is locked, or the deletion fails.
  const drop = `BEGIN
    DELETE FROM ${parts} WHERE id IN (
      SELECT id FROM ${parts} AS part
      WHERE id = ANY (ARRAY(SELECT start_part FROM deleted UNION SELECT resume_part FROM deleted))
        AND (SELECT start_part FROM ${runs} WHERE start_part = part.id ORDER BY start_part LIMIT 1) IS NULL
        AND (SELECT resume_part FROM ${runs} WHERE resume_part = part.id ORDER BY resume_part LIMIT 1) IS NULL
      FOR UPDATE SKIP LOCKED
    );
    RETURN NULL;
  EXCEPTION WHEN foreign_key_violation THEN RETURN NULL;
  END`;

  // A body would otherwise look names up by its caller's search_path.
  const as = (body: string): string => `LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS ${quoteText(body)}`;
  return `
    CREATE OR REPLACE FUNCTION ${join_thread} (text, boolean) RETURNS boolean ${as(join)};
    CREATE OR REPLACE FUNCTION ${begin_turn} (text, bigint, uuid) RETURNS text ${as(begin)};
    CREATE OR REPLACE FUNCTION ${wake_turn} () RETURNS trigger ${as(wake)};
    CREATE OR REPLACE FUNCTION ${thread_stamp} (text, bigint) RETURNS text ${as(stamp)};
    CREATE OR REPLACE FUNCTION ${drop_parts} () RETURNS trigger SECURITY DEFINER ${as(drop)};`;
}
