import fc from "fast-check";
import { execute, type JournalRecord, memoryJournal, type Resolution, resume } from "pactgraph";
import { expect, test } from "vitest";
import { z } from "zod";
import { js } from "./plain.ts";
import { buildGraph, graphInputs, graphShapes, type LeafParts, plainLeaf } from "./random-graphs.ts";
import { checkSnapshotAt } from "./snapshot-check.ts";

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
      checkSnapshotAt(records, cut);
    }),
    { seed: 8, numRuns: 150, endOnFailure: true },
  );
  expect([...met]).toEqual(
    expect.arrayContaining(["asked", "answered", "intended", "doubted", "finished", "merged", "routed"]),
  );
});
