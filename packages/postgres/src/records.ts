import { crc32 } from "node:zlib";
import { escapeText, fromRows, type JournalRecord, journalErrors } from "pactgraph/store";
import type { Database } from "./database.ts";
import { asText, TEXT } from "./sql.ts";
import { PREPARED } from "./statements.ts";
import { byPlace, type Columns, tableOf } from "./together.ts";

/** Records that are more than this share no statement, so that they slow no other run. */
const MOST_SHARED_CHARACTERS = 64_000;

export function areFewEnoughToShare(bodies: readonly string[]): boolean {
  return bodies.reduce((sum, body) => sum + body.length, 0) <= MOST_SHARED_CHARACTERS;
}

export type Serials = (string | undefined)[];

const RECORD: Columns<{ owner: number; index: number; body: string }> = {
  run_place: ["bigint", ({ owner }) => owner],
  index: ["integer", ({ index }) => index],
  crc32: ["bigint", ({ body }) => crc32(body)],
  body: [TEXT, ({ body }) => body],
};

/**
 * Changes the rows of runs and adds records to their ends, in one statement. `changes` defines a table `run` with the
 * `place`, `serial` and old `length` of each that it has changed. Gives their serials, by place.
 */
export async function storeRecords(
  db: Database,
  runs: readonly { readonly bodies: readonly string[] }[],
  changes: string,
  values: unknown[],
): Promise<Serials> {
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
  return fromRows.records(rows[0].seq === null ? [] : rows, { runId, length: Number(rows[0].length), skip, limit });
}
