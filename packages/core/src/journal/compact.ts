import { RUN_LIMITS } from "../limits.ts";
import type { Frame } from "../scheduler/frame.ts";
import type { Change, StoredError, Transition } from "../scheduler/transition.ts";
import { handsUp } from "../scheduler/writes.ts";
import { adopt } from "../state/adopt.ts";
import { diff } from "../state/diff.ts";
import type { JournalRecord } from "./record.ts";

/** The record of a transition that is about to be applied: patches for values, and plain data for errors. */
export function toRecord(frame: Frame, transition: Transition): JournalRecord {
  const at = Date.now();
  const node = frame.path;
  switch (transition.type) {
    case "finished": {
      const { type, outcome, checkpoints } = transition;
      const changes = transition.changes.map((change) => compact(frame, change));
      return checkpoints ? { type, at, node, outcome, changes, checkpoints } : { type, at, node, outcome, changes };
    }
    case "merged":
      return { type: "merged", at, node, changes: transition.changes.map((change) => compact(frame, change)) };
    case "doubted":
      return { type: "doubted", at, node, cause: storeError(transition.cause) };
    case "failed":
    case "caught":
      return { type: transition.type, at, ...(frame.parent && { node }), error: storeError(transition.error) };
    default:
      return { at, node, ...transition };
  }
}

function compact(frame: Frame, change: Change): Change {
  if (!("value" in change || "patches" in change)) return change;
  const { key, value } = change;
  const patches = change.patches ?? diff(frame.view.get(key)?.value, value);
  const stored = patches ? { key, patches } : { key, value };
  // Once it is folded, an update matters only to a parent graph that will fold it again.
  const keepsUpdate = "update" in change && frame.parent?.type === "graph" && handsUp(frame.parent, key);
  return keepsUpdate ? { ...stored, update: change.update } : stored;
}

export function storeError({ code, message, node, details }: StoredError): StoredError {
  return { code, message, ...(node !== undefined && { node }), ...storableDetails(details) };
}

function storableDetails(details: StoredError["details"]): Pick<StoredError, "details"> {
  try {
    return details ? { details: adopt(details, RUN_LIMITS, "the details of", "error") as typeof details } : {};
  } catch {
    // The failure must be recorded even where its evidence cannot be. The live error still has it.
    return {};
  }
}
