import type { Frame } from "../scheduler/frame.ts";
import { storeError } from "../scheduler/stored-error.ts";
import type { Change, Transition } from "../scheduler/transition.ts";
import { handsUp } from "../scheduler/writes.ts";
import { diff } from "../state/diff.ts";
import { onlyAppends, withoutHandedItems } from "./joined-lists.ts";
import { withoutPassedResult } from "./passed-results.ts";
import type { JournalRecord } from "./record.ts";
import { shareBytes } from "./shared-bytes.ts";

/** The record of a transition that is about to be applied: patches for values, and plain data for errors. */
export function toRecord(frame: Frame, transition: Transition, at: number): JournalRecord {
  const node = frame.path;
  switch (transition.type) {
    case "finished": {
      const { type, outcome, checkpoints, took } = transition;
      const changes = transition.changes.map((change) => compact(frame, change));
      const extras = { ...(checkpoints && { checkpoints }), ...(took && { took }) };
      return shareBytes(withoutPassedResult({ type, at, node, outcome, changes, ...extras }, frame), frame);
    }
    case "merged": {
      const changes = transition.changes.map((change) => withoutHandedItems(frame, compact(frame, change)));
      const { took } = transition;
      return shareBytes({ type: "merged", at, node, changes, ...(took && { took }) }, frame);
    }
    case "called":
      return shareBytes({ at, node, ...transition }, frame);
    case "doubted":
      return { type: "doubted", at, node, cause: storeError(transition.cause) };
    case "failed":
    case "caught":
    case "undoing": {
      const { error } = transition;
      return { ...transition, at, ...(frame.parent && { node }), ...(error && { error: storeError(error) }) };
    }
    case "cancelled":
      return { at, ...transition };
    default:
      return { at, node, ...transition };
  }
}

function compact(frame: Frame, change: Change): Change {
  if (!("value" in change || "patches" in change)) return change;
  const { key, value } = change;
  const patches = change.patches ?? diff(frame.view.get(key)?.value, value);
  const stored: Change = patches ? { key, patches } : { key, value };
  if (change.edited) return { ...stored, edited: true };
  // Once it is folded, an update matters only to a parent graph that will fold it again.
  const keepsUpdate = "update" in change && frame.parent?.type === "graph" && handsUp(frame.parent, key);
  if (!keepsUpdate) return stored;
  const { update } = change;
  return onlyAppends(patches, () => update) ? { key, update } : { ...stored, update };
}
