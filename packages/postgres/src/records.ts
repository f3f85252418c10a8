import { crc32 } from "node:zlib";
import { decodeRecord, type JournalRecord, journalErrors } from "pactgraph";
import { type Database, DURABLY, PREPARED, type StatementOptions } from "./database.ts";
import { escapeText } from "./text.ts";
import { byPlace, type Columns, tableOf } from "./together.ts";

/** Records that are more than this share no statement, so that they slow no other run. */
const MOST_SHARED_CHARACTERS = 64_000;

export function areFewEnoughToShare(bodies: readonly string[]): boolean {
  return bodies.reduce((sum, body) => sum + body.length, 0) <= MOST_SHARED_CHARACTERS;
}

const RECORD: Columns<{ owner: number; index: number; body: string }> = {
  run_place: ["bigint", ({ owner }) => owner],
  index: ["integer", ({ index }) => index],
  crc32: ["bigint", ({ body }) => crc32(body)],
  body: ["text", ({ body }) => body],
};

/**
 * As `storeRecords`, for many runs. `changes` defines a table `run` with the `place`, `serial` and old `length` of each
 * that it has changed. Gives their serials, by place.
 */
export async function storeRecordsOfMany(
  db: Database,
  runs: readonly { readonly bodies: readonly string[] }[],
  changes: string,
  values: unknown[],
): Promise<(string | undefined)[]> {
  const records = runs.flatMap(({ bodies }, at) => bodies.map((body, index) => ({ owner: at + 1, index, body })));
  const rows = await db.query<{ place: string; serial: string }>(
    `WITH ${changes}, stored AS (
       INSERT INTO ${db.names.records} (run, seq, crc32, body)
       SELECT serial, length + index, crc32, body
       FROM run JOIN ${tableOf("record", RECORD, records, values)} ON run_place = run.place
     )
     SELECT place::text, serial::text FROM run`,
    values,
    PREPARED,
  );
  return byPlace(rows).map((row) => row?.serial);
}

/**
 * Makes a change to a run's row and adds records to its end, in one statement: all of it happens, or none.
 * `change` is an INSERT or UPDATE that sets the new length, and numbers its `values` from $3.
 * Gives the run's serial, or nothing if the change touched no row.
 */
export async function storeRecords(
  db: Database,
  bodies: readonly string[],
  change: string,
  values: unknown[],
  options?: StatementOptions,
): Promise<string | undefined> {
  const [run] = await db.query<{ serial: string }>(
    `WITH run AS (${change} RETURNING serial, length, ${DURABLY}),
     stored AS (
       INSERT INTO ${db.names.records} (run, seq, crc32, body)
       SELECT serial, length - cardinality($1::text[]) + place - 1, crc32, body
       FROM run, unnest($1::text[], $2::bigint[]) WITH ORDINALITY AS batch (body, crc32, place)
     )
     SELECT serial::text FROM run`,
    [bodies, bodies.map((body) => crc32(body)), ...values],
    { ...options, prepared: true },
  );
  return run?.serial;
}

/** Refuses a gap or an altered record, since either could hide an intent. */
export async function readRecords(db: Database, runId: string, skip: number, limit: number): Promise<JournalRecord[]> {
  const rows = await db.query<{ length: string; seq: string | null; crc32: string; body: string }>(
    `SELECT length::text, seq::text, crc32::text, body
     FROM ${db.names.runs} LEFT JOIN LATERAL (
       SELECT * FROM ${db.names.records} WHERE run = serial AND seq >= $2::bigint ORDER BY seq LIMIT $3
     ) AS record ON true
     WHERE id = $1 ORDER BY record.seq`,
    [escapeText(runId), skip, Math.min(limit, Number.MAX_SAFE_INTEGER)],
    PREPARED,
  );
  if (rows[0] === undefined) throw journalErrors.notFound(runId);
  const length = Number(rows[0].length);
  const found = rows[0].seq === null ? [] : rows;
  const run = `the run ${JSON.stringify(runId)}`;
  if (found.length !== Math.min(limit, Math.max(0, length - skip))) {
    throw journalErrors.unreadable(`${run} should have ${length} records, but has ${skip + found.length}.`);
  }
  return found.map((row, index) => {
    if (Number(row.seq) === skip + index && Number(row.crc32) === crc32(row.body)) return decodeRecord(row.body);
    throw journalErrors.unreadable(`record ${skip + index + 1} of ${run} is damaged.`);
  });
}
