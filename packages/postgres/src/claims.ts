// The two ways to become a run's owner.
import { randomUUID } from "node:crypto";
import { PactError } from "pactgraph";
import {
  encodeRecord,
  escapeText,
  type JournalRecord,
  journalErrors,
  type NewRun,
  unescapeText,
} from "pactgraph/store";
import type { Database } from "./database.ts";
import { mayHaveCommitted } from "./failures.ts";
import { storeRecords, storeRecordsOfMany } from "./records.ts";
import { hasRun, whyNotFree } from "./runs.ts";
import { isOurFormat } from "./schema.ts";
import { asText, DURABLY, leaseEnd, NOW, TEXT, UUID } from "./sql.ts";
import { PREPARED } from "./statements.ts";
import { type Columns, tableOf } from "./together.ts";

/** A run as its new owner found it. */
export interface Claim {
  readonly runId: string;
  readonly serial: string;
  readonly owner: string;
  readonly length: number;
  readonly thread: string | undefined;
}

/** A run that is about to be added. */
export interface Creation extends NewRun {
  readonly owner: string;
  readonly bodies: readonly string[];
  readonly at: number;
  readonly queue: boolean;
}

export function creationOf(db: Database, run: NewRun, records: readonly JournalRecord[], queue = false): Creation {
  return {
    ...run,
    owner: randomUUID(),
    bodies: records.map(encodeRecord),
    at: records.at(-1)?.at ?? db.now(),
    queue,
  };
}

export const CREATION: Columns<Creation> = {
  id: [TEXT, ({ runId }) => escapeText(runId)],
  graph: [TEXT, ({ graph }) => escapeText(graph)],
  labels: [TEXT, ({ labels }) => JSON.stringify(labels)],
  at: ["bigint", ({ at }) => at],
  length: ["integer", ({ bodies }) => bodies.length],
  owner: [UUID, ({ owner }) => owner],
};

/** For runs without a thread. One that it does not add may exist, or the tables may have a newer format. */
export async function claimManyNew(
  db: Database,
  creations: readonly Creation[],
  ttlMs: number,
): Promise<(Claim | undefined)[]> {
  const { runs } = db.names;
  const values: unknown[] = [];
  const serials = await storeRecordsOfMany(
    db,
    creations,
    `given AS (SELECT * FROM ${tableOf("given", CREATION, creations, values)}), added AS (
       INSERT INTO ${runs} (id, graph, labels, status, created_at, updated_at, length, owner, lease_until)
       SELECT id, graph, labels, 'running', at, at, length, owner, ${leaseEnd(ttlMs)} FROM given
       WHERE ${isOurFormat(db.names)}
         AND (SELECT serial FROM ${runs} AS known WHERE known.id = given.id) IS NULL
       ON CONFLICT (id) DO NOTHING RETURNING serial, owner, ${DURABLY}
     ), run AS (SELECT place, serial, 0 AS length FROM added JOIN given USING (owner))`,
    values,
    // Sending each again finds out whether it was added.
  ).catch((): undefined[] => []);
  return creations.map((creation, index) => (serials[index] ? claimOf(creation, serials[index]) : undefined));
}

function claimOf({ runId, owner, bodies, thread }: Creation, serial: string): Claim {
  return { runId, serial, owner, length: bodies.length, thread };
}

export async function claimNew(db: Database, creation: Creation, ttlMs: number): Promise<Claim> {
  const { runId, graph, labels, thread, owner, bodies, at, queue } = creation;
  const id = escapeText(runId);
  const insert = () =>
    storeRecords(
      db,
      bodies,
      `INSERT INTO ${db.names.runs} (id, graph, labels, status, created_at, updated_at, length, owner, lease_until, thread)
       SELECT $3, $4, $5, 'running', $6, $6, $7, $8, ${leaseEnd(ttlMs)}, $9::${TEXT}
       WHERE ${isOurFormat(db.names)} AND CASE WHEN $9 IS NULL THEN true ELSE ${db.names.join_thread}($9, $10) END
       ON CONFLICT (id) DO NOTHING`,
      [id, escapeText(graph), JSON.stringify(labels), at, bodies.length, owner, thread && escapeText(thread), queue],
    );
  const findOwn = async () => {
    const select = `SELECT ${asText("serial")} FROM ${db.names.runs} WHERE id = $1 AND owner = $2`;
    return (await db.query<{ serial: string }>(select, [id, owner]))[0]?.serial;
  };
  // Of two tries only one can add the run, and its owner tells whether either did.
  const add = async () => (await insert()) ?? (await findOwn());
  const serial = await add().catch((cause: unknown) => addAgain(runId, add, cause));
  if (serial !== undefined) return claimOf(creation, serial);
  throw await whyNotAdded(db, creation);
}

/** Asks once more after a lost reply, so that a caller is not left to wonder whether its run exists. */
export async function addAgain<Result>(runId: string, add: () => Promise<Result>, failure: unknown): Promise<Result> {
  if (!mayHaveCommitted(failure)) throw failure;
  return add().catch(() => {
    const cause = failure.cause as Error;
    const problem = `The journal failed, and may have stored the run ${JSON.stringify(runId)}: ${cause.message}.`;
    const remedy = "Repair the store, then resume the run; if it is not found, start it again under the same id.";
    throw new PactError("journal_failed", `${problem} ${remedy}`, { cause });
  });
}

/** For a run that an INSERT has passed over: the format is newer, its id is taken, or else its thread is busy. */
export async function whyNotAdded(db: Database, { runId, thread }: NewRun): Promise<PactError> {
  await db.checkFormat();
  const isBusy = thread !== undefined && !(await hasRun(db, runId));
  return isBusy ? journalErrors.threadBusy(thread) : journalErrors.exists(runId);
}

export async function claimStored(db: Database, runId: string, takeOver: boolean, ttlMs: number): Promise<Claim> {
  const owner = randomUUID();
  const update = () =>
    db.query<{ serial: string; length: string; thread: string | null }>(
      `UPDATE ${db.names.runs} SET owner = $2, lease_until = ${leaseEnd(ttlMs)}, attempts = 0
       WHERE id = $1 AND ($3 OR lease_until <= ${NOW} OR owner = $2) AND ${isOurFormat(db.names)}
       RETURNING ${asText("serial", "length")}, thread, ${DURABLY}`,
      [escapeText(runId), owner, takeOver],
      PREPARED,
    );
  // Without a second try, a lost reply would leave the run busy with an owner that nobody is.
  const [run] = await update().catch((error: unknown) => {
    if (mayHaveCommitted(error)) return update();
    throw error;
  });
  if (run === undefined) throw await whyNotFree(db, runId);
  const thread = run.thread === null ? undefined : unescapeText(run.thread);
  return { runId, thread, serial: run.serial, owner, length: Number(run.length) };
}
