// Records as a journal stores them.

import { type Fields, freezeDeep, isPlainObject } from "../state/containers.ts";
import { damaged, encodeValue, revive } from "./codec.ts";
import { journalErrors } from "./journal.ts";
import { decodePlan, encodePlan } from "./plan-codec.ts";
import type { JournalRecord } from "./record.ts";

/** The version of the records and their encoding. A durable journal stores it, and refuses a newer one. */
export const JOURNAL_FORMAT = 3;

/** A string of this length is worth storing only once in a record, which JSON cannot do. */
const LONG_TEXT = 128;

/**
 * A record as text, for a journal to store.
 *
 * @example
 * const rows = records.map((record) => ({ runId, body: encodeRecord(record) }));
 */
export function encodeRecord(record: JournalRecord): string {
  // A journal that shares one plan between runs may have put a number in its place.
  if (!("plan" in record) || typeof record.plan !== "object") {
    return `{"format":${JOURNAL_FORMAT},"record":${encodeFields(record)}}`;
  }
  const { plan, ...rest } = record;
  return `{"format":${JOURNAL_FORMAT},"record":${encodeFields(rest)},"plan":${encodePlan(plan)}}`;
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
    const fields = (Array.isArray(body) ? revive(body, text.length) : freezeDeep(body)) as JournalRecord;
    const record =
      json.plan === undefined ? fields : Object.freeze({ ...fields, plan: decodePlan(JSON.stringify(json.plan)) });
    if (typeof record?.type !== "string" || typeof record.at !== "number")
      throw new TypeError("it has no type or no time");
    if ("plan" in record && !(Array.isArray(record.choices) && [...record.choices].every(isPlainObject))) {
      throw new TypeError("its choices are not a list of objects");
    }
    return record;
  } catch (cause) {
    if (format <= JOURNAL_FORMAT) throw damaged("a record", cause);
    const problem = `a record has format ${format}, and this version reads ${JOURNAL_FORMAT}`;
    throw journalErrors.unreadable(`${problem}. Upgrade pactgraph.`);
  }
}

function encodeFields(record: object): string {
  return suitsJson(record) ? JSON.stringify(record) : encodeValue(record);
}

/** Whether JSON gives a record back exactly, and in no more room. */
function suitsJson(record: object): boolean {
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
