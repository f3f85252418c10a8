// A run's row, as the queue sees it.

import { crc32 } from "node:zlib";
import type { JournalRecord, QueueEntry, ServedGraph, EntryRow as SharedRow } from "pactgraph/store";
import { decodeRecord, escapeText, fromRows } from "pactgraph/store";
import { RUN } from "../runs.ts";
import type { Names } from "../schema.ts";
import { asText, TEXT } from "../sql.ts";

/** A run of up to this many records brings them along, which saves the round trips for a snapshot and for them. */
const FEW_RECORDS = 48;
/** Larger ones come only when asked for: a worker must be able to claim a run that it could not load. */
const FEW_BYTES = 256_000;

export type EntryRow = SharedRow & { readonly serial: string; readonly records?: string | null };

export const ENTRY = `${RUN}, fingerprint, problem, ${asText("due_at", "mail_length", "mail_seen", "last_event")}`;

/** The size of the run's records from a position on. */
export function recordBytes({ records }: Names, from: string): string {
  return `(SELECT coalesce(pg_catalog.sum(pg_catalog.octet_length(body)), 0) FROM ${records} WHERE run = serial AND seq >= ${from})`;
}

/** One line for each. An encoded record has no line break of its own. */
export function fewRecords(names: Names): string {
  return `CASE WHEN length > ${FEW_RECORDS} THEN NULL WHEN ${recordBytes(names, "0")} <= ${FEW_BYTES} THEN (
    SELECT pg_catalog.string_agg(pg_catalog.concat(crc32, ' ', body), E'\\n' ORDER BY seq)
    FROM ${names.records} WHERE run = serial AND seq < length
  ) END AS records`;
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

/** It never throws, so that one damaged row hides no other. */
export function entryOf(row: EntryRow): QueueEntry {
  const records = row.records ? recordsOf(row.records, Number(row.length)) : undefined;
  return { ...fromRows.entry(row), ...(records && { records }) };
}

/** Nothing unless all are sound. Reading them in the usual way then says what is wrong. */
function recordsOf(text: string, length: number): JournalRecord[] | undefined {
  const lines = text.split("\n");
  const bodies = lines.map((line) => line.slice(line.indexOf(" ") + 1));
  const areSound = bodies.every((body, index) => lines[index]?.startsWith(`${crc32(body)} `));
  try {
    return areSound && bodies.length === length ? bodies.map((body) => decodeRecord(body)) : undefined;
  } catch {
    return undefined;
  }
}
