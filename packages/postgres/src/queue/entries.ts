// A run's row, as the queue sees it.
import { crc32 } from "node:zlib";
import { decodeRecord, type JournalRecord } from "pactgraph";
import type { QueueEntry, ServedGraph } from "pactgraph/internal/journal";
import type { TableNames } from "../database.ts";
import { escapeText, unescapeText } from "../text.ts";

/** A run of up to this many records brings them along, which saves the round trips for a snapshot and for them. */
const FEW_RECORDS = 48;

export type EntryRow = Record<
  "serial" | "id" | "graph" | "status" | "owned" | "created_at" | "length" | "mail_length" | "mail_seen" | "last_event",
  string
> &
  Record<"thread" | "fingerprint" | "due_at" | "problem", string | null> & { records?: string | null };

export const ENTRY = `serial::text, id, graph, thread, fingerprint, status, (lease_until > now())::text AS owned,
  created_at::text, length::text, due_at::text, mail_length::text, mail_seen::text, last_event::text, problem`;

/** One line for each. An encoded record has no line break of its own. */
export function fewRecords({ records }: TableNames): string {
  return `CASE WHEN length <= ${FEW_RECORDS} THEN (
    SELECT string_agg(crc32 || ' ' || body, E'\\n' ORDER BY seq) FROM ${records} WHERE run = serial AND seq < length
  ) END AS records`;
}

/** Whether the graphs in the first three values serve a run whose fingerprint is known. */
export const IS_SERVED = `(fingerprint || ' ' || graph = ANY ($2::text[])
  OR graph_version < ($3::bigint[])[array_position($1::text[], graph)])`;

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
  return {
    runId: nameOf(row.id),
    graph: nameOf(row.graph),
    ...(row.thread !== null && { thread: nameOf(row.thread) }),
    fingerprint: row.fingerprint ?? undefined,
    status: row.status as QueueEntry["status"],
    owned: row.owned === "true",
    createdAt: Number(row.created_at),
    length: Number(row.length),
    dueAt: row.due_at === null ? undefined : Number(row.due_at),
    mailLength: Number(row.mail_length),
    hasMail: Number(row.mail_length) > Number(row.mail_seen),
    lastEvent: Number(row.last_event),
    problem: row.problem === null ? undefined : nameOf(row.problem),
    ...(records && { records }),
  };
}

function nameOf(stored: string): string {
  try {
    return unescapeText(stored);
  } catch {
    return stored;
  }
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
