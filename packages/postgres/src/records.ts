import { crc32 } from "node:zlib";
import { decodeRecord, encodeRecord, type JournalRecord, journalErrors } from "pactgraph";
import { type Database, DURABLY } from "./database.ts";
import { spell } from "./runs.ts";

/**
 * Makes a change to a run's row and adds records to its end, in one statement: all of it happens, or none.
 * `change` is an INSERT or UPDATE that sets the new length, and numbers its `values` from $3.
 * Gives the run's serial, or nothing if the change touched no row.
 */
export async function storeRecords(
  db: Database,
  records: readonly JournalRecord[],
  change: string,
  values: unknown[],
): Promise<string | undefined> {
  const bodies = records.map(encodeRecord);
  const [run] = await db.query<{ serial: string }>(
    `WITH run AS (${change} RETURNING serial, length, ${DURABLY}),
     stored AS (
       INSERT INTO ${db.records} (run, seq, crc32, body)
       SELECT serial, length - cardinality($1::text[]) + place - 1, crc32, body
       FROM run, unnest($1::text[], $2::bigint[]) WITH ORDINALITY AS batch (body, crc32, place)
     )
     SELECT serial::text FROM run`,
    [bodies, bodies.map((body) => crc32(body)), ...values],
  );
  return run?.serial;
}

/** Refuses a gap or an altered record, since either could hide an intent. */
export async function readRecords(db: Database, runId: string, skip: number): Promise<JournalRecord[]> {
  const rows = await db.query<{ length: string; seq: string | null; crc32: string; body: string }>(
    `SELECT length::text, seq::text, crc32::text, body
     FROM ${db.runs} LEFT JOIN ${db.records} AS record ON run = serial AND seq >= $2::bigint
     WHERE id = $1 ORDER BY record.seq`,
    [spell(runId), skip],
  );
  if (rows[0] === undefined) throw journalErrors.notFound(runId);
  const length = Number(rows[0].length);
  const found = rows[0].seq === null ? [] : rows;
  if (found.length !== Math.max(0, length - skip)) {
    throw journalErrors.unreadable(`a run should have ${length} records, but has ${skip + found.length}.`);
  }
  return found.map((row, index) => {
    if (Number(row.seq) === skip + index && Number(row.crc32) === crc32(row.body)) return decodeRecord(row.body);
    throw journalErrors.unreadable(`record ${skip + index + 1} of a run is damaged.`);
  });
}
