import { stringify, unflatten } from "devalue";
import { messageOf } from "../errors.ts";
import {
  contentsOf,
  emptyLike,
  type Fields,
  freezeContainer,
  freezeDeep,
  isPlainObject,
  setField,
} from "../state/containers.ts";
import { journalErrors } from "./journal.ts";
import type { JournalRecord } from "./record.ts";

/** The version of the records and their encoding. A durable journal stores it, and refuses a newer one. */
export const JOURNAL_FORMAT = 2;

/** A string of this length is worth storing only once in a record, which JSON cannot do. */
const LONG_TEXT = 128;

// A text can refer to one part many times over, and so stand for far more than it holds. These bound how much more,
// well above what a write within the limit of size can come to.
const FREE_PARTS = 2 ** 24;
const PARTS_PER_CHARACTER = 256;
const PARTS_PER_HOLE = 8;

// devalue refuses a field named __proto__, which JSON from a model or a user may well have.
const REDUCERS = {
  Fields: (value: unknown) =>
    isPlainObject(value) &&
    Object.hasOwn(value, "__proto__") && [Object.getPrototypeOf(value) === null, Object.entries(value)],
};
const REVIVERS = {
  Fields([bare, entries]: [boolean, [string, unknown][]]): Fields {
    const fields = emptyLike(bare ? Object.create(null) : {});
    for (const [name, value] of entries) {
      if (typeof name !== "string") throw new TypeError("a field has no name");
      setField(fields, name, value);
    }
    return fields;
  },
};

/** Any stored value as JSON text that keeps its type, and that any UTF-8 store can hold. */
export function encodeValue(value: unknown): string {
  const text = stringify(value, REDUCERS);
  if (text.isWellFormed()) return text;
  return text.replace(/\p{Surrogate}/gu, (half) => `\\u${half.charCodeAt(0).toString(16)}`);
}

/** The frozen value. Throws `journal_unreadable`. */
export function decodeValue(text: string): unknown {
  try {
    return revive(JSON.parse(text), text.length);
  } catch (cause) {
    throw damaged("a stored value", cause);
  }
}

/**
 * A record as text, for a journal to store.
 *
 * @example
 * const rows = records.map((record) => ({ runId, body: encodeRecord(record) }));
 * @throws Nothing, for a record that the runtime has made.
 */
export function encodeRecord(record: JournalRecord): string {
  // A plan names the same things over and over, and devalue stores each once.
  const text = !("plan" in record) && suitsJson(record) ? JSON.stringify(record) : encodeValue(record);
  return `{"format":${JOURNAL_FORMAT},"record":${text}}`;
}

/**
 * The reverse of `encodeRecord`.
 *
 * @example
 * const records = rows.map(({ body }) => decodeRecord(body));
 * @throws `journal_unreadable` if the text is damaged, or has a newer format.
 */
export function decodeRecord(text: string): JournalRecord {
  let format = 1;
  try {
    // Format 1 has no wrapper, and its readers refuse one. So they cannot misread what a later format added.
    const json = JSON.parse(text);
    if (!Array.isArray(json)) format = typeof json.format === "number" ? json.format : 1;
    if (format > JOURNAL_FORMAT) throw new RangeError("it is newer");
    const body = Array.isArray(json) ? json : json.record;
    const record = (Array.isArray(body) ? revive(body, text.length) : freezeDeep(body)) as JournalRecord;
    if (typeof record?.type !== "string" || typeof record.at !== "number")
      throw new TypeError("it has no type or no time");
    if ("plan" in record && !(Array.isArray(record.choices) && [...record.choices].every(isPlainObject))) {
      throw new TypeError("its choices are not a list of objects");
    }
    return record;
  } catch (cause) {
    if (format > JOURNAL_FORMAT) {
      throw journalErrors.unreadable(
        `a record has format ${format}, and this version reads ${JOURNAL_FORMAT}. Upgrade pactgraph.`,
      );
    }
    throw damaged("a record", cause);
  }
}

function damaged(what: string, cause: unknown): Error {
  const reason = cause instanceof SyntaxError ? "it is not JSON" : messageOf(cause);
  return journalErrors.unreadable(`${what} is damaged (${reason}).`, cause);
}

/** Whether JSON gives a record back exactly, and in no more room. */
function suitsJson(record: JournalRecord): boolean {
  const long: string[] = [];
  // A Set reads each text to its end.
  return isJson(record, long) && (long.length < 2 || new Set(long).size === long.length);
}

/** `long` gathers the long strings that it has met. */
function isJson(value: unknown, long: string[]): boolean {
  if (typeof value === "string") {
    if (value.length >= LONG_TEXT) long.push(value);
    return true;
  }
  if (typeof value === "number") return Number.isFinite(value) && !Object.is(value, -0);
  if (typeof value !== "object" || value === null) return value === null || typeof value === "boolean";
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Array.prototype) {
    for (const item of value as unknown[]) if (!isJson(item, long)) return false;
    return true;
  }
  if (prototype !== Object.prototype) return false;
  for (const name in value) if (!isJson((value as Fields)[name], long)) return false;
  return true;
}

/** The frozen value of devalue's flat form. Throws where going through that value would not end in good time. */
function revive(flat: number | unknown[], textLength: number): unknown {
  const most = FREE_PARTS + PARTS_PER_CHARACTER * textLength;
  const sizes = new Map<object, number>();
  let total = 0;
  function count(parts: number): void {
    total += parts;
    if (total > most) throw new RangeError("it contains itself, or unfolds into too many parts");
  }
  function freeze(value: unknown): void {
    count(1);
    if (typeof value !== "object" || value === null) return;
    const size = sizes.get(value);
    const contents = size === undefined ? contentsOf(value) : undefined;
    if (contents === undefined) {
      count(size ?? 0);
      return;
    }
    const start = total;
    sizes.set(value, Infinity);
    // An array can claim a length that the text has no items for.
    if (contents.length > textLength) count(contents.length * PARTS_PER_HOLE);
    for (const item of contents) freeze(item);
    sizes.set(freezeContainer(value), total - start);
  }
  const value = unflatten(flat, REVIVERS);
  freeze(value);
  return value;
}
