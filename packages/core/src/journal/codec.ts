import { parse, stringify } from "devalue";
import { messageOf } from "../errors.ts";
import { emptyLike, type Fields, freezeDeep, isPlainObject, setField } from "../state/containers.ts";
import { journalErrors } from "./journal.ts";
import type { JournalRecord } from "./record.ts";

/** The version of the records and their encoding. A durable journal stores it, and refuses a newer one. */
export const JOURNAL_FORMAT = 1;

// devalue refuses a field named __proto__, which JSON from a model or a user may well have.
const REDUCERS = {
  Fields: (value: unknown) =>
    isPlainObject(value) &&
    Object.hasOwn(value, "__proto__") && [Object.getPrototypeOf(value) === null, Object.entries(value)],
};
const REVIVERS = {
  Fields([bare, entries]: [boolean, [string, unknown][]]): Fields {
    const fields = emptyLike(bare ? Object.create(null) : {});
    for (const [name, value] of entries) setField(fields, name, value);
    return fields;
  },
};

/** Any stored value as JSON text that keeps its type, and that any UTF-8 store can hold. */
export function encodeValue(value: unknown): string {
  const text = stringify(value, REDUCERS);
  if (text.isWellFormed()) return text;
  return text.replace(/\p{Surrogate}/gu, (half) => `\\u${half.charCodeAt(0).toString(16)}`);
}

/** The frozen value. */
export function decodeValue(text: string): unknown {
  return freezeDeep(parse(text, REVIVERS));
}

/** A record as text, for a journal to store. */
export function encodeRecord(record: JournalRecord): string {
  return encodeValue(record);
}

/** The reverse of `encodeRecord`. Throws `journal_unreadable`. */
export function decodeRecord(text: string): JournalRecord {
  try {
    const record = decodeValue(text) as JournalRecord;
    if (typeof record.type === "string" && typeof record.at === "number") return record;
    throw new TypeError("it has no type or no time");
  } catch (cause) {
    const reason = cause instanceof SyntaxError ? "it is not JSON" : messageOf(cause);
    throw journalErrors.unreadable(`a record is damaged (${reason}).`, cause);
  }
}
