// A join often only appends what its branches or its subgraph wrote, such as an agent's reply. Their records hold that
// already, so the join's record names the key and nothing more.
import type { ForkFrame, Frame, GraphFrame } from "../scheduler/frame.ts";
import type { Change } from "../scheduler/transition.ts";
import { pendingWrites } from "../scheduler/writes.ts";
import { freezeContainer } from "../state/containers.ts";
import { diff } from "../state/diff.ts";
import type { Patch } from "../state/patch.ts";
import type { JournalRecord } from "./record.ts";

/** Whether the patches do no more than append these items to a list. */
export function onlyAppends(patches: readonly Patch[] | undefined, items: () => unknown): boolean {
  const first = patches?.length === 1 ? patches[0] : undefined;
  if (first?.op !== "append" || first.path.length > 0 || !Array.isArray(first.value)) return false;
  return diff(items(), first.value)?.length === 0;
}

export function withoutHandedItems(join: Frame, change: Change): Change {
  return onlyAppends(change.patches, () => handedItems(join, change.key)) ? { key: change.key } : change;
}

/** The reverse of `withoutHandedItems`, for any record that is about to be applied. */
export function restoreHandedItems(record: JournalRecord, frame: Frame): JournalRecord {
  if (record.type !== "merged") return record;
  const changes = record.changes.map((change): Change => {
    if ("value" in change || "patches" in change) return change;
    return { ...change, patches: [{ op: "append", path: [], value: handedItems(frame, change.key) }] };
  });
  return { ...record, changes };
}

function handedItems(join: Frame, key: string): readonly unknown[] {
  const writes = pendingWrites(join as GraphFrame | ForkFrame);
  return freezeContainer(writes.flatMap((write) => (write.key === key ? write.value : [])));
}
