// A run's row, as the queue sees it.

import type { QueueEntry, ReadSoFar, ServedGraph, EntryRow as SharedRow } from "pactgraph/store";
import { escapeText, fromRows } from "pactgraph/store";
import { BODY, bytesIn } from "../bodies.ts";
import type { Database } from "../database.ts";
import { type RecordRow, recordsIn } from "../records.ts";
import { RUN } from "../runs.ts";
import type { Names } from "../schema.ts";
import { asText, TEXT } from "../sql.ts";
import { PREPARED } from "../statements.ts";
import { byPlace, type Columns, tableOf } from "../together.ts";
import { batchOf } from "./events.ts";

/** An entry brings up to this many records along, which saves the round trips for a snapshot and for them. */
const FEW_RECORDS = 48;
/** Larger ones come only when asked for: a worker must be able to claim a run that it could not load. */
const FEW_BYTES = 256_000;
const FEW_BATCHES = 16;

export type EntryRow = SharedRow & {
  readonly serial: string;
  /** Rows as `inOneText` gives them. */
  readonly records?: string | null;
  readonly events?: string | null;
};

export const ENTRY = `${RUN}, fingerprint, problem, ${asText("due_at", "mail_length", "mail_seen", "last_event")}`;

/** The size of the run's records from a position on. */
export function recordBytes({ records }: Names, from: string): string {
  return `(SELECT coalesce(pg_catalog.sum(${bytesIn("kept")}), 0) FROM ${records} AS kept WHERE run = serial AND seq >= ${from})`;
}

/** The run's records from a position on, if there are few. */
export function fewRecords(names: Names, from: string): string {
  return `CASE WHEN (length - ${from} BETWEEN 1 AND ${FEW_RECORDS}) IS NOT TRUE THEN NULL
    WHEN ${recordBytes(names, from)} <= ${FEW_BYTES} THEN (
      SELECT ${inOneText("seq")} FROM ${names.records} WHERE run = serial AND seq >= ${from} AND seq < length
    ) END AS records`;
}

/** The first few batches of the run's events after a position. */
export function fewBatches({ events }: Names, after: string): string {
  return `CASE WHEN last_event > ${after} THEN (
    SELECT ${inOneText("last")} FROM (
      SELECT * FROM ${events} WHERE run = serial AND last > ${after} ORDER BY last LIMIT ${FEW_BATCHES}
    ) AS batch HAVING pg_catalog.sum(pg_catalog.octet_length(body)) <= ${FEW_BYTES}
  ) END AS events`;
}

/** No body has a tab of its own. */
function inOneText(position: string): string {
  return `pg_catalog.string_agg(pg_catalog.concat(${position}, E'\\t', crc32, E'\\t', ${BODY}), E'\\t' ORDER BY ${position})`;
}

function rowsIn(text: string): RecordRow[] {
  const fields = text.split("\t");
  return Array.from({ length: fields.length / 3 }, (_, index) => {
    const [seq = "", crc32 = "", body = ""] = fields.slice(3 * index, 3 * index + 3);
    return { seq, crc32, body };
  });
}

export interface Wanted {
  readonly runId: string;
  readonly since: ReadSoFar | undefined;
}

const WANTED: Columns<Wanted> = {
  wanted_id: [TEXT, ({ runId }) => escapeText(runId)],
  since: ["integer", ({ since }) => since?.length],
  after: ["bigint", ({ since }) => since?.lastEvent],
};

/** Gives a row for each run that exists. */
export async function readEntries(db: Database, wanted: readonly Wanted[]): Promise<(EntryRow | undefined)[]> {
  const { runs } = db.names;
  const values: unknown[] = [];
  const rows = await db.query<EntryRow & { place: string }>(
    `SELECT ${asText("place")}, ${ENTRY}, ${fewRecords(db.names, "since")}, ${fewBatches(db.names, "after")}
     FROM ${tableOf("wanted", WANTED, wanted, values)}, LATERAL (SELECT * FROM ${runs} WHERE id = wanted_id LIMIT 1) AS found`,
    values,
    PREPARED,
  );
  return byPlace(rows);
}

/** Whether the graphs in the first three values serve a run whose fingerprint is known. */
export const IS_SERVED = `(fingerprint || ' ' || graph = ANY ($2::${TEXT}[])
  OR graph_version < ($3::bigint[])[pg_catalog.array_position($1::${TEXT}[], graph)])`;

export function servedValues(serves: readonly ServedGraph[]): unknown[] {
  const widest = serves.toSorted((a, b) => b.adoptsBelow - a.adoptsBelow);
  return [
    widest.map(({ graph }) => escapeText(graph)),
    widest.map(({ graph, fingerprint }) => `${fingerprint} ${escapeText(graph)}`),
    widest.map(({ adoptsBelow }) => adoptsBelow),
  ];
}

/**
 * `skip` is where the row's records begin. It never rejects, so that one damaged run hides no other: it brings nothing
 * along unless all is sound. Reading that in the usual way then says what is wrong.
 */
export async function entryOf(db: Database, row: EntryRow, skip = 0): Promise<QueueEntry> {
  const entry = fromRows.entry(row);
  const { runId, length } = entry;
  try {
    const records = row.records && (await recordsIn(db, rowsIn(row.records), { runId, length, skip, limit: Infinity }));
    const events = row.events && rowsIn(row.events).map((batch) => batchOf(batch, batch.seq, runId));
    return { ...entry, ...(records && { records }), ...(events && { events }) };
  } catch {
    return entry;
  }
}
