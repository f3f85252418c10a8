// The bodies of records, events and turns. PostgreSQL compresses only rows of several kilobytes, and nearly all of a
// chat's are smaller, so those are compressed here. Such a body travels as text, and is stored in the column `deflated`.
import { crc32, deflateRawSync, inflateRawSync } from "node:zlib";
import { type BodyRow, escapeText, journalErrors, unescapeText } from "pactgraph/store";
import { DICTIONARY } from "./dictionary.ts";
import { quoteText } from "./sql.ts";

/** The lengths of the texts that are compressed. A shorter one gains too little, and the server sees to a longer one. */
const LEAST_COMPRESSED = 256;
export const MOST_COMPRESSED = 16_384;
/** Base64 follows this. Neither JSON nor escaped text begins so. */
const MARK = "\\z";
/** The tables that zlib would clear for a large file take longer than all its work on a small text. */
const ZLIB = { dictionary: DICTIONARY, memLevel: 5, windowBits: 13, chunkSize: 1024 };

export interface Packed {
  readonly body: string;
  readonly crc32: number;
  /** The length of the text, if that is compressed. */
  readonly bytes: number | undefined;
}

/** For JSON, or lines of it, which any column can hold as it is. */
export function packJson(text: string): Packed {
  return compressed(text) ?? withChecksum(text, undefined);
}

export function packText(text: string): Packed {
  return compressed(text) ?? withChecksum(escapeText(text), undefined);
}

/** Nothing if the row is damaged. */
export function unpackJson({ body, crc32: checksum }: BodyRow): string | undefined {
  if (Number(checksum) !== crc32(body)) return undefined;
  if (!body.startsWith(MARK)) return body;
  try {
    const options = { dictionary: DICTIONARY, maxOutputLength: 3 * MOST_COMPRESSED };
    return inflateRawSync(Buffer.from(body.slice(MARK.length), "base64"), options).toString();
  } catch {
    return undefined;
  }
}

/** `what` names the row in the error. Throws `journal_unreadable`. */
export function unpackText(row: BodyRow, what: string): string {
  const text = unpackJson(row);
  if (text === undefined) throw journalErrors.unreadable(`${what} is damaged.`);
  return row.body.startsWith(MARK) ? text : unescapeText(text);
}

/** SQL for the values of the columns `body` and `deflated`, from a packed body. */
export function storedBody(packed: string): string {
  const isCompressed = `pg_catalog.starts_with(${packed}, ${quoteText(MARK)})`;
  const bytes = `pg_catalog.decode(pg_catalog.substr(${packed}, ${MARK.length + 1}), 'base64')`;
  return `CASE WHEN ${isCompressed} THEN '' ELSE ${packed} END, CASE WHEN ${isCompressed} THEN ${bytes} END`;
}

/** SQL for the reverse of `storedBody`. */
export const BODY = `(body || coalesce(${quoteText(MARK)} || pg_catalog.replace(pg_catalog.encode(deflated, 'base64'), E'\\n', ''), ''))`;

/** SQL for how much a row of `records` holds. `octet_length` does not read the text that it measures. */
export function bytesIn(row: string): string {
  return `coalesce(${row}.bytes, pg_catalog.octet_length(${row}.body))`;
}

function compressed(text: string): Packed | undefined {
  if (text.length < LEAST_COMPRESSED || text.length > MOST_COMPRESSED || !text.isWellFormed()) return undefined;
  const body = MARK + deflateRawSync(text, ZLIB).toString("base64");
  return body.length < Buffer.byteLength(text) ? withChecksum(body, text.length) : undefined;
}

function withChecksum(body: string, bytes: number | undefined): Packed {
  return { body, crc32: crc32(body), bytes };
}
