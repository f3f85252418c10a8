// What the journals on SQL databases share: how text is stored, and how rows become what the interfaces give.
// The columns are those of packages/sqlite/src/schema.ts.

import { crc32 } from "node:zlib";
import { parseJson } from "../json.ts";
import { journalErrors, type Page, type RunQuery, type RunSummary } from "./journal.ts";
import type { StoredMail } from "./mailbox.ts";
import type { Note } from "./notes.ts";
import type { QueueEntry } from "./queue.ts";
import type { JournalRecord } from "./record.ts";
import { decodeWithPart } from "./record-codec.ts";

/** A whole number, or its digits: some drivers give a 64-bit column as text. */
type Whole = number | string;

/** A run's row. `id`, `graph` and `thread` are escaped, and `labels` is JSON. */
export interface SummaryRow {
  readonly serial: Whole;
  readonly id: string;
  readonly graph: string;
  readonly thread: string | null;
  readonly labels: string;
  /** As it was last appended, so never `interrupted`. */
  readonly status: string;
  /** 1 while a lease lasts, and otherwise 0. */
  readonly owned: Whole;
  readonly created_at: Whole;
  readonly updated_at: Whole;
  readonly length: Whole;
}

/** A run's row, as the queue reads it. `problem` is escaped. */
export interface EntryRow extends Omit<SummaryRow, "labels" | "updated_at"> {
  readonly fingerprint: string | null;
  readonly due_at: Whole | null;
  readonly mail_length: Whole | null;
  readonly mail_seen: Whole | null;
  readonly last_event: Whole | null;
  readonly problem: string | null;
}

/** Stored text, with the checksum that shows whether it was damaged. */
export interface BodyRow {
  readonly body: string;
  readonly crc32: Whole;
}

/**
 * Text as it stands between JSON's quotes. Ordinary names stay as they are, and a column can hold any of the rest,
 * such as NUL or half of a surrogate pair.
 *
 * @example
 * select("SELECT * FROM runs WHERE id = ?", escapeText(runId));
 */
export function escapeText(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

/**
 * The reverse of `escapeText`. Text that is too damaged for that is given as it is, so that its row can still be listed.
 *
 * @example
 * const runId = unescapeText(row.id);
 */
export function unescapeText(escaped: string): string {
  return unescaped(escaped) ?? escaped;
}

/**
 * Any text as it is stored: escaped, with its checksum.
 *
 * @example
 * const { body, crc32 } = packBody(mail.body);
 */
export function packBody(text: string): { body: string; crc32: number } {
  const body = escapeText(text);
  return { body, crc32: crc32(body) };
}

/**
 * The reverse of `packBody`. `what` names the row in the error.
 *
 * @example
 * const text = unpackBody(row, `the thread "${thread}"`);
 *
 * @throws `journal_unreadable` if the checksum is wrong.
 */
export function unpackBody(row: BodyRow, what: string): string {
  if (Number(row.crc32) !== crc32(row.body)) throw journalErrors.unreadable(`${what} is damaged.`);
  return unescapeText(row.body);
}

/**
 * Checks the rows that a method has selected, and makes of them what it gives.
 *
 * @example
 * return fromRows.records(rows, { runId, length: run.length, skip, limit });
 */
export const fromRows = {
  records: recordsOfRows,
  mail: mailOfRows,
  note: noteOfRow,
  summary: summaryOfRow,
  entry: entryOfRow,
  runs: pageOfRuns,
  /** A page of the queue's entries, for the rows within `pageBounds`. */
  entries: (rows: readonly EntryRow[], limit: number): Page<QueueEntry> => pageOf(rows, limit, entryOfRow),
};

/** What `Journal.read` was asked for, of a run with `length` records. */
interface RecordRange {
  readonly runId: string;
  readonly length: number;
  readonly skip: number;
  readonly limit: number;
}

/**
 * Decodes the rows that `Journal.read` selected, each of which holds a record's text and its CRC-32. Throws
 * `journal_unreadable` if a record is missing or altered. It could have been an intent, whose effect would then be
 * repeated. `textOfPart` is for a journal that uses `splitRecords`.
 */
function recordsOfRows(
  rows: readonly (BodyRow & { readonly seq: Whole })[],
  { runId, length, skip, limit }: RecordRange,
  textOfPart: (id: string) => string | undefined = () => undefined,
): JournalRecord[] {
  const run = `the run ${JSON.stringify(runId)}`;
  if (rows.length !== Math.min(limit, Math.max(0, length - skip))) {
    throw journalErrors.unreadable(`${run} should have ${length} records, but has ${skip + rows.length}.`);
  }
  return rows.map(({ seq, crc32: checksum, body }, index) => {
    if (Number(seq) === skip + index && Number(checksum) === crc32(body)) return decodeWithPart(body, textOfPart);
    throw journalErrors.unreadable(`record ${skip + index + 1} of ${run} is damaged.`);
  });
}

/**
 * What `Mailbox.read` gives for the rows that it selected, which may repeat and come in any order. Throws
 * `journal_unreadable` if a checksum is wrong.
 */
function mailOfRows(
  rows: readonly (BodyRow & { readonly seq: Whole; readonly id: string; readonly topic: string })[],
  runId: string,
): StoredMail[] {
  return [...new Map(rows.map((row) => [Number(row.seq), row]))]
    .sort(([a], [b]) => a - b)
    .map(([seq, row]) => ({
      seq,
      id: unescapeText(row.id),
      topic: unescapeText(row.topic),
      body: unpackBody(row, `mail ${seq} of the run ${JSON.stringify(runId)}`),
    }));
}

/** A note from its escaped columns. */
function noteOfRow(row: { readonly name: string; readonly text: string; readonly run_id: string | null }): Note {
  const note = { name: unescapeText(row.name), text: unescapeText(row.text) };
  return row.run_id === null ? note : { ...note, runId: unescapeText(row.run_id) };
}

/** What `Journal.summary` gives. Throws `journal_unreadable` if its names or labels are damaged. */
function summaryOfRow(row: SummaryRow): RunSummary {
  const damaged = (["id", "graph", "thread"] as const).find((column) => unescaped(row[column] ?? "") === undefined);
  const labels = labelsOf(row);
  if (labels && !damaged) return summarize(row, labels);
  throw journalErrors.unreadable(`the run "${row.id}" has damage in its ${damaged ?? "labels"}.`);
}

/**
 * What `RunQueue.entry` gives. It takes damaged names as they are, so that one row cannot spoil a worker's claim of
 * others.
 */
function entryOfRow(row: EntryRow): QueueEntry {
  return {
    ...namesOf(row),
    fingerprint: row.fingerprint ?? undefined,
    status: row.status as QueueEntry["status"],
    owned: Number(row.owned) === 1,
    createdAt: Number(row.created_at),
    length: Number(row.length),
    dueAt: row.due_at === null ? undefined : Number(row.due_at),
    mailLength: Number(row.mail_length),
    hasMail: Number(row.mail_length) > Number(row.mail_seen),
    lastEvent: Number(row.last_event),
    problem: row.problem === null ? undefined : unescapeText(row.problem),
  };
}

/**
 * What to select for a page of runs: the `count` newest rows whose `serial` is at most `from`, and whose `labels` hold
 * each of `labelTexts`. Labels are searched as text because a JSON function would fail on a damaged row.
 *
 * @example
 * const { from, count, labelTexts } = pageBounds(query);
 */
export function pageBounds(query: Pick<RunQuery, "cursor" | "limit" | "labels">): {
  from: number;
  count: number;
  labelTexts: string[];
} {
  return {
    from: Math.min(Number(query.cursor ?? Infinity), Number.MAX_SAFE_INTEGER),
    // The row after the page's last is where the next page starts.
    count: query.limit + 1,
    labelTexts: Object.entries(query.labels ?? {}).map((pair) => pair.map((text) => JSON.stringify(text)).join(":")),
  };
}

/**
 * What `Journal.list` gives for the rows within `pageBounds`. A damaged run is listed too, so that it can be deleted.
 */
function pageOfRuns(rows: readonly SummaryRow[], query: RunQuery): Page<RunSummary> {
  const page = pageOf(rows, query.limit, (row) => summarize(row, labelsOf(row) ?? {}));
  // The search for text also finds a label whose name only ends with the one that was asked for.
  const wanted = Object.entries(query.labels ?? {});
  return { ...page, items: page.items.filter(({ labels }) => wanted.every(([name, value]) => labels[name] === value)) };
}

function pageOf<Row extends { readonly serial: Whole }, Item>(
  rows: readonly Row[],
  limit: number,
  itemOf: (row: Row) => Item,
): Page<Item> {
  const items = rows.slice(0, limit).map(itemOf);
  return rows[limit] ? { items, next: String(rows[limit].serial) } : { items };
}

function summarize(row: SummaryRow, labels: RunSummary["labels"]): RunSummary {
  const { runId, graph, thread } = namesOf(row);
  return {
    runId,
    graph,
    labels,
    status: row.status === "running" && Number(row.owned) === 0 ? "interrupted" : (row.status as RunSummary["status"]),
    createdAt: Number(row.created_at),
    updatedAt: Number(row.updated_at),
    length: Number(row.length),
    ...(thread !== undefined && { thread }),
  };
}

function namesOf({ id, graph, thread }: SummaryRow | EntryRow): Pick<RunSummary, "runId" | "graph" | "thread"> {
  const names = { runId: unescapeText(id), graph: unescapeText(graph) };
  return thread === null ? names : { ...names, thread: unescapeText(thread) };
}

function labelsOf({ labels }: SummaryRow): RunSummary["labels"] | undefined {
  return labels.startsWith("{") ? (parseJson(labels)?.value as RunSummary["labels"]) : undefined;
}

function unescaped(escaped: string): string | undefined {
  // Few names have anything in them that JSON escapes, and parsing them all would slow a listing down.
  return /^[\w .:/-]*$/.test(escaped) ? escaped : (parseJson(`"${escaped}"`)?.value as string | undefined);
}
