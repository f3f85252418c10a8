import type { JournalRecord } from "pactgraph";
import { expect } from "vitest";
import { decodeValue, encodeValue } from "../src/journal/codec.ts";
import { Replay, replay } from "../src/journal/replay.ts";
import { allFrames } from "../src/scheduler/frame.ts";
import type { Scheduler } from "../src/scheduler/scheduler.ts";
import { type RunSnapshot, restore, snapshotOf } from "../src/scheduler/snapshot.ts";

/** Every field of every frame, found without the snapshot's own list of them. */
function everything(scheduler: Scheduler) {
  const { root, end, beginning, ...counters } = scheduler;
  const keys = root.node.keys.map(({ name }) => name);
  const frames = allFrames(root).map((frame) => {
    const { node, parent, view, scope, current, open, activity, ...fields } = frame as unknown as Record<
      string,
      unknown
    >;
    const own = frame.type === "graph" && frame.scope.keys().map((key) => [key, frame.scope.get(key)]);
    return { ...fields, node: frame.node.path, own, seen: keys.map((key) => frame.view.get(key)) };
  });
  return { ...counters, visits: scheduler.visits, frames };
}

/** A snapshot after `cut` records, saved as text and given the rest of them, must equal a replay of all. */
export function checkSnapshotAt(records: readonly JournalRecord[], cut: number) {
  const original = replay(records.slice(0, cut)).scheduler;
  const saved = decodeValue(encodeValue(snapshotOf(original))) as RunSnapshot;
  const restored = new Replay();
  restored.skipTo(cut, { plan: original.root.node, fingerprint: "" }, (plan) => restore(saved, plan));
  expect(everything(restored.scheduler)).toEqual(everything(original));
  expect(everything(restored.apply(records.slice(cut)).scheduler)).toEqual(everything(replay(records).scheduler));
}
