// A join often only appends what its branches or its subgraph wrote, such as an agent's reply. Their records hold that
// already, so the join's record names the key and nothing more. Likewise, a visit that must keep its update for such a
// join has no patches beside it, if they would only append it.
import type { ForkFrame, Frame, GraphFrame } from "../scheduler/frame.ts";
import type { Change } from "../scheduler/transition.ts";
import { pendingWrites } from "../scheduler/writes.ts";
import { freezeContainer } from "../state/containers.ts";
import { diff } from "../state/diff.ts";
import type { Patch } from "../state/patch.ts";
import type { JournalRecord } from "./record.ts";

/** The items that the patches append to a list, if they do no more than that. */
export function appendedBy(patches: readonly Patch[] | undefined): readonly unknown[] | undefined {
  const first = patches?.length === 1 ? patches[0] : undefined;
  return first?.op === "append" && first.path.length === 0 && Array.isArray(first.value) ? first.value : undefined;
}

/** Whether the patches do no more than append these items to a list. */
export function onlyAppends(patches: readonly Patch[] | undefined, items: () => unknown): boolean {
  const appended = appendedBy(patches);
  return appended !== undefined && diff(items(), appended)?.length === 0;
}

export function withoutHandedItems(join: Frame, change: Change): Change {
  return onlyAppends(change.patches, () => handedItems(join, change.key)) ? { key: change.key } : change;
}

/** For a record that is about to be applied: puts back the patches that were left out because they only append. */
export function restoreAppends(record: JournalRecord, frame: Frame): JournalRecord {
  // A branch's update is not folded until the join, so it never had patches.
  const isFolded = record.type === "merged" || (record.type === "finished" && frame.parent?.type === "graph");
  if (!isFolded || record.changes.every(isWhole)) return record;
  const changes = record.changes.map((change): Change => {
    if (isWhole(change)) return change;
    const value = record.type === "merged" ? handedItems(frame, change.key) : (change.update as unknown[]);
    return { ...change, patches: [{ op: "append", path: [], value }] };
  });
  return { ...record, changes };
}

function isWhole(change: Change): boolean {
  return "value" in change || "patches" in change;
}

function handedItems(join: Frame, key: string): readonly unknown[] {
  const writes = pendingWrites(join as GraphFrame | ForkFrame);
  return freezeContainer(writes.flatMap((write) => (write.key === key ? write.value : [])));
}
