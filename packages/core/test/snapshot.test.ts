import fc from "fast-check";
import { execute, type JournalRecord, memoryJournal, type Resolution, resume } from "pactgraph";
import { expect, test } from "vitest";
import { z } from "zod";
import { decodeValue, encodeValue } from "../src/journal/codec.ts";
import { locate, replay } from "../src/journal/replay.ts";
import { allFrames } from "../src/scheduler/frame.ts";
import type { Scheduler } from "../src/scheduler/scheduler.ts";
import { restore, type Snapshot, snapshotOf } from "../src/scheduler/snapshot.ts";
import type { Transition } from "../src/scheduler/transition.ts";
import { js } from "./plain.ts";
import { buildGraph, graphInputs, graphShapes, type LeafParts, plainLeaf } from "./random-graphs.ts";

/** Makes some leaves questions and some effects, so that snapshots hold answers and doubts. */
function variedLeaf(parts: LeafParts) {
  const { leaf, state, boundary, finish } = parts;
  if (leaf.id % 4 === 0)
    return js.human(state, { ...boundary, ask: () => "?", answer: z.null(), apply: (_, context) => finish(context) });
  if (leaf.id % 4 !== 1) return plainLeaf(parts);
  return js.node(state, {
    ...boundary,
    contract: { sideEffectClass: "external" },
    run: (_, context) => finish(context),
  });
}

/** Every field of every frame, found without the snapshot's own list of them. */
function everything({ root, ...counters }: Scheduler) {
  const keys = root.node.keys.map(({ name }) => name);
  const frames = allFrames(root).map((frame) => {
    const { node, parent, view, scope, current, open, ...fields } = frame as unknown as Record<string, unknown>;
    const own = frame.type === "graph" && frame.scope.keys().map((key) => [key, frame.scope.get(key)]);
    return { ...fields, node: frame.node.path, own, seen: keys.map((key) => frame.view.get(key)) };
  });
  return { ...counters, frames };
}

test("a scheduler that is saved as text and restored, at any point of a run, goes on as the original does", async () => {
  const met = new Set<string>();
  await fc.assert(
    fc.asyncProperty(graphShapes, graphInputs, fc.nat(), async (shape, input, pick) => {
      const sealed = buildGraph(shape, variedLeaf);
      const options = { journal: memoryJournal(), runId: "r", onQuestion: () => ({ value: null }) };
      let run = await execute(sealed, input, options);
      while (run.status === "suspended") {
        const resolutions = Object.fromEntries(
          run.waiting
            .filter(({ kind }) => kind === "in-doubt")
            .map(({ id }): [string, Resolution] => [id, { action: "fail" }]),
        );
        run = await resume(sealed, { ...options, resolutions });
      }
      const records = (await options.journal.read("r")).slice(0, -1) as JournalRecord[];
      const cut = 1 + (pick % records.length);
      met.add(records[cut - 1]?.type as string);

      const original = replay(records.slice(0, cut)).scheduler;
      const { node: plan } = original.root;
      const restored = restore(plan, decodeValue(encodeValue(snapshotOf(original))) as Snapshot);
      expect(everything(restored)).toEqual(everything(original));

      for (const record of records.slice(cut)) {
        if (record.type !== "ended" && record.type !== "resumed")
          restored.apply(locate(restored, record), record as Transition);
      }
      expect(everything(restored)).toEqual(everything(replay(records).scheduler));
    }),
    { seed: 8, numRuns: 150, endOnFailure: true },
  );
  expect([...met]).toEqual(
    expect.arrayContaining(["asked", "answered", "intended", "doubted", "finished", "merged", "routed"]),
  );
});
