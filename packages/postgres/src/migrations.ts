import type { TableNames } from "./database.ts";
import { threadTables } from "./thread-tables.ts";

/** Rises only when an earlier version must keep out of the tables. Migrations leave it alone. */
export const TABLES_FORMAT = 1;

export const MAY_NEED_SOMEBODY = "status <> 'completed' AND NOT needs_nobody";

// Only the index of new mail is ordered by `created_at`, so the planner can choose no other for a claim.
const queueTables = ({ runs, events, workers }: TableNames): string => `
    ALTER TABLE ${runs}
      ADD COLUMN fingerprint   text,
      ADD COLUMN graph_version bigint,
      ADD COLUMN mail_seen     integer NOT NULL DEFAULT 0,
      ADD COLUMN last_event    bigint NOT NULL DEFAULT 0,
      ADD COLUMN problem       text,
      ADD COLUMN avoided_by    uuid[],
      ADD COLUMN avoided_until timestamptz;
    CREATE INDEX ON ${runs} (created_at) WHERE mail_length > mail_seen AND status <> 'completed';
    CREATE TABLE ${events} (
      run   bigint NOT NULL REFERENCES ${runs} ON DELETE CASCADE,
      last  bigint NOT NULL,
      crc32 bigint NOT NULL,
      body  text NOT NULL,
      PRIMARY KEY (run, last)
    );
    CREATE TABLE ${workers} (id uuid PRIMARY KEY, serves text NOT NULL, live_until timestamptz NOT NULL);`;

/**
 * The tables, as numbered steps from 1. A step only adds, so that earlier versions can go on using them.
 * Each must fail if it was applied before. Never change one that was released.
 */
const MIGRATIONS: readonly ((names: TableNames) => string)[] = [
  ({ format, runs, records }) => `
    CREATE TABLE ${format} (version integer PRIMARY KEY);
    INSERT INTO ${format} VALUES (${TABLES_FORMAT});
    CREATE TABLE ${runs} (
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
    CREATE INDEX ON ${runs} (status, serial);
    CREATE TABLE ${records} (
      run   bigint NOT NULL REFERENCES ${runs} ON DELETE CASCADE,
      seq   integer NOT NULL,
      crc32 bigint NOT NULL,
      body  text NOT NULL,
      PRIMARY KEY (run, seq)
    );`,

  // The number is kept in a table that every role of the journal may read already.
  ({ format, runs, snapshots }) => `
    ALTER TABLE ${format} ADD COLUMN migration integer;
    CREATE TABLE ${snapshots} (
      run    bigint PRIMARY KEY REFERENCES ${runs} ON DELETE CASCADE,
      length integer NOT NULL,
      crc32  bigint NOT NULL,
      body   text NOT NULL
    );`,

  ({ runs, mail }) => `
    ALTER TABLE ${runs}
      ADD COLUMN mail_length  integer NOT NULL DEFAULT 0,
      ADD COLUMN mail_counted integer NOT NULL DEFAULT 0;
    CREATE TABLE ${mail} (
      run   bigint NOT NULL REFERENCES ${runs} ON DELETE CASCADE,
      seq   integer NOT NULL,
      id    text NOT NULL,
      topic text NOT NULL,
      crc32 bigint NOT NULL,
      body  text NOT NULL,
      PRIMARY KEY (run, id),
      UNIQUE (run, topic, seq)
    );`,

  ({ runs }) => `
    ALTER TABLE ${runs} ADD COLUMN due_at bigint, ADD COLUMN needs_nobody boolean NOT NULL DEFAULT false;
    CREATE INDEX ON ${runs} (due_at) WHERE due_at IS NOT NULL;
    CREATE INDEX ON ${runs} (serial) WHERE ${MAY_NEED_SOMEBODY};`,

  // Without fastupdate, a search never has to read through a list of pending entries.
  ({ notes }) => `
    CREATE TABLE ${notes} (
      serial bigint GENERATED ALWAYS AS IDENTITY,
      owner  text NOT NULL,
      name   text NOT NULL,
      text   text NOT NULL,
      run_id text,
      terms  tsvector NOT NULL,
      PRIMARY KEY (owner, name)
    );
    CREATE INDEX ON ${notes} USING gin (terms) WITH (fastupdate = off);`,

  threadTables,
  queueTables,
];

export const LAST_MIGRATION = MIGRATIONS.length;
export const WAITS_MIGRATION = 4;
export const THREADS_MIGRATION = MIGRATIONS.indexOf(threadTables) + 1;
export const QUEUE_MIGRATION = MIGRATIONS.indexOf(queueTables) + 1;

/** The statements that follow migration `from`, where 0 stands for no tables. */
export function migrationsAfter(from: number, names: TableNames): string {
  const steps = MIGRATIONS.slice(from).map((step) => step(names));
  return `${steps.join("")} UPDATE ${names.format} SET migration = ${LAST_MIGRATION};`;
}

/** The statements that give a role, on the later tables, what its right on the records or runs stands for. */
export function grantsLike(right: "SELECT" | "INSERT" | "DELETE", role: string, names: TableNames): string {
  const { snapshots, mail, notes, threads, turns, events, workers } = names;
  if (right === "SELECT")
    return `GRANT SELECT ON ${snapshots}, ${mail}, ${notes}, ${threads}, ${turns}, ${events}, ${workers} TO ${role};`;
  if (right === "DELETE") return `GRANT DELETE ON ${threads} TO ${role};`;
  return `GRANT INSERT, UPDATE ON ${snapshots}, ${threads}, ${turns} TO ${role}; GRANT INSERT ON ${mail}, ${events} TO ${role};
    GRANT INSERT, UPDATE, DELETE ON ${notes}, ${workers} TO ${role};`;
}
