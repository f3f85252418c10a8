import { crc32 } from "node:zlib";
import { escapeText, type JournalRecord, journalErrors, recordsOfRows } from "pactgraph/store";
import type { Database } from "./database.ts";
import { asText, DURABLY, TEXT } from "./sql.ts";
import { PREPARED } from "./statements.ts";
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
  body: [TEXT, ({ body }) => body],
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
     SELECT ${asText("place", "serial")} FROM run`,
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
): Promise<string | undefined> {
  const [run] = await db.query<{ serial: string }>(
    `WITH run AS (${change} RETURNING serial, length, ${DURABLY}),
     stored AS (
       INSERT INTO ${db.names.records} (run, seq, crc32, body)
       SELECT serial, length - pg_catalog.cardinality($1::${TEXT}[]) + place - 1, crc32, body
       FROM run, unnest($1::${TEXT}[], $2::bigint[]) WITH ORDINALITY AS batch (body, crc32, place)
     )
     SELECT ${asText("serial")} FROM run`,
    [bodies, bodies.map((body) => crc32(body)), ...values],
    PREPARED,
  );
  return run?.serial;
}

export async function readRecords(db: Database, runId: string, skip = 0, limit = Infinity): Promise<JournalRecord[]> {
  const rows = await db.query<{ length: string; seq: string; crc32: string; body: string }>(
    `SELECT ${asText("length", "seq", "crc32")}, body
     FROM ${db.names.runs} LEFT JOIN LATERAL (
       SELECT * FROM ${db.names.records} WHERE run = serial AND seq >= $2::bigint ORDER BY seq LIMIT $3
     ) AS record ON true
     WHERE id = $1 ORDER BY record.seq`,
    [escapeText(runId), skip, Math.min(limit, Number.MAX_SAFE_INTEGER)],
    PREPARED,
  );
  if (rows[0] === undefined) throw journalErrors.notFound(runId);
  // A run with no such records gives one row of nulls.
  return recordsOfRows(rows[0].seq === null ? [] : rows, { runId, length: Number(rows[0].length), skip, limit });
}
