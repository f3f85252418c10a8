// An agent's call leaves its result under a key, and the next visit makes a message of that. The text is stored once:
// the second record names the key in its place. Other messages stay whole, since a chat shows them from the records.
import type { Frame } from "../scheduler/frame.ts";
import type { Change } from "../scheduler/transition.ts";
import { type Fields, freezeDeep, isPlainObject } from "../state/containers.ts";
import { appendedBy } from "./joined-lists.ts";
import type { JournalRecord } from "./record.ts";

/** A shorter text costs no more to store again than to refer to. */
const LEAST_PASSED = 32;

/** The record of a visit that is about to be applied, less the text of a result that the visit has only passed on. */
export function withoutPassedResult(record: JournalRecord, frame: Frame): JournalRecord {
  const content = resultIn(record)?.content;
  if (typeof content !== "string" || content.length < LEAST_PASSED) return record;
  const read = frame.node.reads.find(({ key }) => textUnder(key, frame) === content);
  return read ? { ...withContent(record, ""), resultFrom: read.key } : record;
}

/** The reverse of `withoutPassedResult`. */
export function restorePassedResult(stored: JournalRecord, frame: Frame): JournalRecord {
  if (stored.resultFrom === undefined) return stored;
  const { resultFrom, ...record } = stored;
  const content = textUnder(resultFrom, frame);
  if (typeof content !== "string" || !resultIn(record))
    throw new RangeError("it refers to a result that the run does not have");
  return withContent(record, content);
}

/** The message of a tool, if adding that to a list is all that a visit has done. */
function resultIn(record: JournalRecord): Fields | undefined {
  const change = record.type === "finished" && record.changes.length === 1 ? record.changes[0] : undefined;
  if (change === undefined || "value" in change || (change.patches && "update" in change)) return undefined;
  const added = change.patches ? appendedBy(change.patches) : change.update;
  const message = Array.isArray(added) && added.length === 1 ? added[0] : undefined;
  return isPlainObject(message) && message.role === "tool" ? message : undefined;
}

function withContent(record: JournalRecord, content: string): JournalRecord {
  const [change] = (record as { changes: readonly Change[] }).changes as [Change];
  const added = freezeDeep([{ ...resultIn(record), content }]);
  const how = change.patches ? { patches: [{ op: "append", path: [], value: added }] } : { update: added };
  return { ...record, changes: [{ ...change, ...how }] } as JournalRecord;
}

function textUnder(key: string, { view }: Frame): unknown {
  const value = view.get(key)?.value;
  return isPlainObject(value) ? value.content : value;
}
