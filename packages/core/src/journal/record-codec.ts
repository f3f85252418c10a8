// Records as a journal stores them.

import { isPlainObject } from "../state/containers.ts";
import { damaged } from "./codec.ts";
import { encodeFields, reviveFields } from "./fields-codec.ts";
import { journalErrors } from "./journal.ts";
import { fieldsOf, type Part, partOf } from "./parts.ts";
import { decodePlan, encodePlan } from "./plan-codec.ts";
import type { JournalRecord } from "./record.ts";

/** The version of the records and their encoding. A durable journal stores it, and refuses a newer one. */
export const JOURNAL_FORMAT = 3;

/**
 * A record as text, for a journal to store.
 *
 * @example
 * const rows = records.map((record) => ({ runId, body: encodeRecord(record) }));
 */
export function encodeRecord(record: JournalRecord): string {
  if (!("plan" in record)) return `{"format":${JOURNAL_FORMAT},"record":${encodeFields(record)}}`;
  const { plan, ...rest } = record;
  return `{"format":${JOURNAL_FORMAT},"record":${encodeFields(rest)},"plan":${encodePlan(plan)}}`;
}

/** Records as text, without the parts that they have in common with other runs. */
export interface SplitRecords {
  readonly bodies: readonly string[];
  /** The plan and the choices of the run's first record. */
  readonly startPart?: Part | undefined;
  /** The choices of its third, which is where the first worker records those of a queued run. */
  readonly resumePart?: Part | undefined;
}

/**
 * As `encodeRecord`, for a journal that keeps one copy of each part for as long as a run refers to it. `first` is the
 * number of records before these.
 *
 * @example
 * const { bodies, startPart, resumePart } = splitRecords(records, run.length);
 */
export function splitRecords(records: readonly JournalRecord[], first: number): SplitRecords {
  let startPart: Part | undefined;
  let resumePart: Part | undefined;
  const bodies = records.map((record, index) => {
    if (record.type === "started" && first + index === 0) {
      const { plan, choices, ...rest } = record;
      startPart = partOf({ plan, choices });
      return withPart(rest, startPart);
    }
    if (record.type !== "resumed" || first + index !== 2 || !record.choices) return encodeRecord(record);
    const { choices, ...rest } = record;
    resumePart = partOf({ choices });
    return withPart(rest, resumePart);
  });
  return { bodies, startPart, resumePart };
}

function withPart(fields: object, { id }: Part): string {
  return `{"format":${JOURNAL_FORMAT},"part":"${id}","record":${encodeFields(fields)}}`;
}

/**
 * The id of the part that a body of `splitRecords` refers to, if it does.
 *
 * @example
 * const wanted = bodies.flatMap((body) => partNamedBy(body) ?? []);
 */
export function partNamedBy(body: string): string | undefined {
  return /^\{"format":\d+,"part":"([\da-f]{32})"/.exec(body)?.[1];
}

/**
 * The reverse of `encodeRecord`.
 *
 * @example
 * const records = rows.map(({ body }) => decodeRecord(body));
 * @throws `journal_unreadable` if the text is damaged, or has a newer format.
 */
export function decodeRecord(text: string): JournalRecord {
  return decodeWithPart(text, () => undefined);
}

/** Also for a body of `splitRecords`. `textOfPart` gives a part's text by its id. */
export function decodeWithPart(text: string, textOfPart: (id: string) => string | undefined): JournalRecord {
  let format = 1;
  try {
    // Format 1 has no wrapper, and its readers refuse one. So they cannot misread what a later format added.
    const json = JSON.parse(text);
    if (!Array.isArray(json)) format = typeof json.format === "number" ? json.format : 1;
    if (format > JOURNAL_FORMAT) throw new RangeError("it is newer");
    const fields = reviveFields(Array.isArray(json) ? json : json.record, text.length) as JournalRecord;
    const apart = json.part
      ? fieldsOf(json.part, textOfPart(json.part))
      : json.plan && { plan: decodePlan(JSON.stringify(json.plan)) };
    const record: JournalRecord = apart ? Object.freeze({ ...fields, ...apart }) : fields;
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
