// The two ways to become a run's owner.
import { randomUUID } from "node:crypto";
import { encodeRecord, type JournalRecord, journalErrors, type NewRun, PactError } from "pactgraph";
import { type Database, DURABLY, mayHaveCommitted, PREPARED } from "./database.ts";
import { TABLES_FORMAT } from "./migrations.ts";
import { storeRecords, storeRecordsOfMany } from "./records.ts";
import { escapeText, unescapeText } from "./text.ts";
import { type Columns, tableOf } from "./together.ts";

/** A run as its new owner found it. */
export interface Claim {
  readonly runId: string;
  readonly serial: string;
  readonly owner: string;
  readonly length: number;
  /** Whether its row may hold a due time or `needs_nobody`, which the next append must clear. */
  readonly hasWaits: boolean;
  readonly thread: string | undefined;
}

/** When a lease taken now would end, by the database's clock. */
export function leaseEnd(ttlMs: number): string {
  return `clock_timestamp() + interval '${ttlMs} milliseconds'`;
}

/** A run that is about to be added. */
export interface Creation extends NewRun {
  readonly owner: string;
  readonly bodies: readonly string[];
  readonly at: number;
  readonly queue: boolean;
}

export function creationOf(run: NewRun, records: readonly JournalRecord[], queue = false): Creation {
  return {
    ...run,
    owner: randomUUID(),
    bodies: records.map(encodeRecord),
    at: records.at(-1)?.at ?? Date.now(),
    queue,
  };
}

export const CREATION: Columns<Creation> = {
  id: ["text", ({ runId }) => escapeText(runId)],
  graph: ["text", ({ graph }) => escapeText(graph)],
  labels: ["text", ({ labels }) => JSON.stringify(labels)],
  at: ["bigint", ({ at }) => at],
  length: ["integer", ({ bodies }) => bodies.length],
  owner: ["uuid", ({ owner }) => owner],
};

/** For runs without a thread. One that it does not add may exist, or the tables may have a newer format. */
export async function claimManyNew(
  db: Database,
  creations: readonly Creation[],
  ttlMs: number,
): Promise<(Claim | undefined)[]> {
  const { runs, format } = db.names;
  const values: unknown[] = [];
  const serials = await storeRecordsOfMany(
    db,
    creations,
    `given AS (SELECT * FROM ${tableOf("given", CREATION, creations, values)}), added AS (
       INSERT INTO ${runs} (id, graph, labels, status, created_at, updated_at, length, owner, lease_until)
       SELECT id, graph, labels, 'running', at, at, length, owner, ${leaseEnd(ttlMs)} FROM given
       WHERE (SELECT version FROM ${format}) = ${TABLES_FORMAT}
         AND (SELECT serial FROM ${runs} AS known WHERE known.id = given.id) IS NULL
       ON CONFLICT (id) DO NOTHING RETURNING serial, owner, ${DURABLY}
     ), run AS (SELECT place, serial, 0 AS length FROM added JOIN given USING (owner))`,
    values,
    // Sending each again finds out whether it was added.
  ).catch((): undefined[] => []);
  return creations.map((creation, index) => (serials[index] ? claimOf(creation, serials[index]) : undefined));
}

function claimOf({ runId, owner, bodies, thread }: Creation, serial: string): Claim {
  return { runId, serial, owner, length: bodies.length, hasWaits: false, thread };
}

export async function claimNew(db: Database, creation: Creation, ttlMs: number): Promise<Claim> {
  const { runId, graph, labels, thread, owner, bodies, at, queue } = creation;
  const id = escapeText(runId);
  // A run without a thread does not name the column, which may be missing.
  const [column, joins, turn] =
    thread === undefined
      ? ["", "", []]
      : [", thread", `, $9 WHERE ${db.names.join_thread}($9, $10)`, [escapeText(thread), queue]];
  const insert = () =>
    storeRecords(
      db,
      bodies,
      `INSERT INTO ${db.names.runs} (id, graph, labels, status, created_at, updated_at, length, owner, lease_until${column})
       SELECT $3, $4, $5, 'running', $6, $6, $7, $8, ${leaseEnd(ttlMs)}${joins} ON CONFLICT (id) DO NOTHING`,
      [id, escapeText(graph), JSON.stringify(labels), at, bodies.length, owner, ...turn],
    );
  const findOwn = async () => {
    const select = `SELECT serial::text FROM ${db.names.runs} WHERE id = $1 AND owner = $2`;
    return (await db.query<{ serial: string }>(select, [id, owner]))[0]?.serial;
  };
  // Of two tries only one can add the run, and its owner tells whether either did.
  const add = async () => (await insert()) ?? (await findOwn());
  const serial = await add().catch(async (cause: Error) => {
    if (!mayHaveCommitted(cause)) throw cause;
    try {
      return await add();
    } catch {
      const problem = `The journal failed, and may have stored the run ${JSON.stringify(runId)}: ${cause.message}.`;
      const remedy = "No node was started. Repair the store, then resume the run; if it is not found, start it again.";
      throw new PactError("journal_failed", `${problem} ${remedy}`, { cause });
    }
  });
  if (serial !== undefined) return claimOf(creation, serial);
  throw await whyNotAdded(db, creation);
}

/** For a run that an INSERT has passed over: its id is taken, or else its thread is busy. */
export async function whyNotAdded(db: Database, { runId, thread }: NewRun): Promise<PactError> {
  const select = `SELECT FROM ${db.names.runs} WHERE id = $1`;
  const isBusy = thread !== undefined && (await db.query(select, [escapeText(runId)])).length === 0;
  return isBusy ? journalErrors.threadBusy(thread) : journalErrors.exists(runId);
}

/** Nothing if there is no such run, or it is not free. */
export async function claimStored(
  db: Database,
  runId: string,
  takeOver: boolean,
  ttlMs: number,
): Promise<Claim | undefined> {
  const owner = randomUUID();
  // The later columns are read through JSON, since they may be missing.
  const update = () =>
    db.query<{ serial: string; length: string; due: string | null; nobody: string | null; thread: string | null }>(
      `UPDATE ${db.names.runs} AS run SET owner = $2, lease_until = ${leaseEnd(ttlMs)}
       WHERE id = $1 AND ($3 OR lease_until <= now() OR owner = $2)
       RETURNING serial::text, length::text, to_json(run) ->> 'due_at' AS due,
         to_json(run) ->> 'needs_nobody' AS nobody, to_json(run) ->> 'thread' AS thread, ${DURABLY}`,
      [escapeText(runId), owner, takeOver],
      PREPARED,
    );
  // Without a second try, a lost reply would leave the run busy with an owner that nobody is.
  const [run] = await update().catch((error: unknown) => {
    if (mayHaveCommitted(error)) return update();
    throw error;
  });
  if (run === undefined) return undefined;
  const thread = run.thread === null ? undefined : unescapeText(run.thread);
  return {
    runId,
    thread,
    serial: run.serial,
    owner,
    length: Number(run.length),
    hasWaits: run.due !== null || run.nobody === "true",
  };
}
