// The records of one append share a row, one on each line, since a row costs far more than a small record does.
import { crc32 } from "node:zlib";
import { type BodyRow, escapeText, fromRows, type JournalRecord, journalErrors, partNamedBy } from "pactgraph/store";
import { BODY, MOST_COMPRESSED, type Packed, packJson, storedBody, unpackJson } from "./bodies.ts";
import type { Database } from "./database.ts";
import { hasRun } from "./runs.ts";
import { asText, TEXT } from "./sql.ts";
import { PREPARED } from "./statements.ts";
import { byPlace, type Columns, tableOf } from "./together.ts";

/** Records that are more than this share no statement, so that they slow no other run. */
const MOST_SHARED_CHARACTERS = 64_000;

/** `index` is the place of its first record among those that are stored together. */
export interface NewRow extends Packed {
  readonly index: number;
}

export type RecordRow = BodyRow & { readonly seq: string };

export function rowsOf(bodies: readonly string[]): NewRow[] {
  const groups: { index: number; text: string }[] = [];
  for (const [index, body] of bodies.entries()) {
    const group = groups.at(-1);
    if (group && group.text.length + body.length < MOST_COMPRESSED) group.text += `\n${body}`;
    else groups.push({ index, text: body });
  }
  return groups.map(({ index, text }) => ({ index, ...packJson(text) }));
}

export function areFewEnoughToShare(rows: readonly (Packed | undefined)[]): boolean {
  return rows.reduce((sum, row) => sum + (row?.body.length ?? 0), 0) <= MOST_SHARED_CHARACTERS;
}

export type Serials = (string | undefined)[];

const RECORD: Columns<NewRow & { owner: number }> = {
  run_place: ["bigint", ({ owner }) => owner],
  index: ["integer", ({ index }) => index],
  crc32: ["bigint", ({ crc32 }) => crc32],
  body: [TEXT, ({ body }) => body],
  bytes: ["integer", ({ bytes }) => bytes],
};

/**
 * Changes the rows of runs and adds records to their ends, in one statement. `changes` defines a table `run` with the
 * `place`, `serial` and old `length` of each that it has changed. Gives their serials, by place.
 */
export async function storeRecords(
  db: Database,
  runs: readonly { readonly rows: readonly NewRow[] }[],
  changes: string,
  values: unknown[],
): Promise<Serials> {
  const records = runs.flatMap(({ rows }, at) => rows.map((row) => ({ owner: at + 1, ...row })));
  const rows = await db.query<{ place: string; serial: string }>(
    `WITH ${changes}, stored AS (
       INSERT INTO ${db.names.records} (run, seq, crc32, body, deflated, bytes)
       SELECT serial, length + index, crc32, ${storedBody("body")}, bytes
       FROM run JOIN ${tableOf("record", RECORD, records, values)} ON run_place = run.place
     )
     SELECT ${asText("place", "serial")} FROM run`,
    values,
    PREPARED,
  );
  return byPlace(rows).map((row) => row?.serial);
}

export async function readRecords(db: Database, runId: string, skip = 0, limit = Infinity): Promise<JournalRecord[]> {
  const { runs, records } = db.names;
  const rows = await db.query<RecordRow & { length: string }>(
    `SELECT ${asText("length", "seq", "crc32")}, ${BODY} AS body
     FROM ${runs} LEFT JOIN LATERAL (
       SELECT * FROM ${records} WHERE run = serial AND $2::bigint < length AND seq < $3::bigint
         AND seq >= coalesce((SELECT seq FROM ${records} WHERE run = serial AND seq <= $2::bigint ORDER BY seq DESC LIMIT 1), 0)
       ORDER BY seq
     ) AS record ON true
     WHERE id = $1 ORDER BY record.seq`,
    [escapeText(runId), skip, Math.min(skip + limit, Number.MAX_SAFE_INTEGER)],
    PREPARED,
  );
  if (rows[0] === undefined) throw journalErrors.notFound(runId);
  // A run with no such records gives one row of nulls.
  return recordsIn(db, rows[0].seq === null ? [] : rows, { runId, length: Number(rows[0].length), skip, limit });
}

/** Throws `journal_unreadable`, or `run_not_found` if the run has been deleted since the rows were read. */
export async function recordsIn(
  db: Database,
  rows: readonly RecordRow[],
  range: Parameters<typeof fromRows.records>[1],
): Promise<JournalRecord[]> {
  const { runId, skip, limit } = range;
  const wanted = rows.flatMap((row) => linesOf(row, runId)).filter(({ seq }) => seq >= skip && seq < skip + limit);
  const parts = await db.parts.textsOf(wanted.slice(0, 3).flatMap(({ body }) => partNamedBy(body) ?? []));
  if ([...parts.values()].includes(undefined) && !(await hasRun(db, runId))) throw journalErrors.notFound(runId);
  return fromRows.records(wanted, range, (id) => parts.get(id));
}

/** Each record as if it had a row of its own. */
function linesOf(row: RecordRow, runId: string): (BodyRow & { seq: number })[] {
  const first = Number(row.seq);
  const text = unpackJson(row);
  if (text === undefined)
    throw journalErrors.unreadable(`record ${first + 1} of the run ${JSON.stringify(runId)} is damaged.`);
  return text.split("\n").map((body, index) => ({ seq: first + index, body, crc32: crc32(body) }));
}
