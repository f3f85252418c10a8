// The migration that brings threads. A statement sees only what was committed before it started, even if it then waits
// for a lock. Each of these functions locks the thread's row first and looks afterwards, which no single statement can.
import type { TableNames } from "./database.ts";

const IN_LINE = "status IN ('running', 'suspended')";

export function threadTables({ runs, threads, turns, join_thread, begin_turn, wake_turn }: TableNames): string {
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

  return `
    CREATE TABLE ${threads} (id text PRIMARY KEY, begun bigint NOT NULL DEFAULT 0);
    CREATE TABLE ${turns} (
      thread text NOT NULL REFERENCES ${threads} ON DELETE CASCADE,
      run    bigint NOT NULL,
      whole  boolean NOT NULL,
      crc32  bigint NOT NULL,
      body   text NOT NULL,
      PRIMARY KEY (thread, run)
    );
    ALTER TABLE ${runs} ADD COLUMN thread text REFERENCES ${threads} ON DELETE CASCADE;
    CREATE INDEX ON ${runs} (thread, serial) WHERE thread IS NOT NULL;
    CREATE INDEX ON ${runs} (thread, serial) WHERE thread IS NOT NULL AND ${IN_LINE};
    CREATE OR REPLACE FUNCTION ${join_thread} (text, boolean) RETURNS boolean LANGUAGE plpgsql AS ${literal(join)};
    CREATE OR REPLACE FUNCTION ${begin_turn} (text, bigint, uuid) RETURNS text LANGUAGE plpgsql AS ${literal(begin)};
    CREATE OR REPLACE FUNCTION ${wake_turn} () RETURNS trigger LANGUAGE plpgsql AS ${literal(wake)};
    CREATE TRIGGER turn_rests AFTER UPDATE ON ${runs} FOR EACH ROW WHEN (NEW.thread IS NOT NULL AND (
      NEW.status = 'suspended' AND NEW.due_at IS NULL OR OLD.${IN_LINE} AND NOT NEW.${IN_LINE}
    )) EXECUTE FUNCTION ${wake_turn}();
    CREATE TRIGGER turn_deleted AFTER DELETE ON ${runs} FOR EACH ROW WHEN (OLD.thread IS NOT NULL AND OLD.${IN_LINE})
      EXECUTE FUNCTION ${wake_turn}();`;
}

/** Not in dollar quotes, which the name of a schema could close. */
function literal(text: string): string {
  return `E'${text.replace(/['\\]/g, "$&$&")}'`;
}
