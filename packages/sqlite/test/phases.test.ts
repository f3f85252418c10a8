// The runs that the release of format 2 has stored, one in each phase, each named after its phase.
import { copyFileSync } from "node:fs";
import { readRun, resume, send } from "pactgraph";
import { expect, test } from "vitest";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { APPROVAL, MESSAGE, payout } from "../../core/test/lifecycle/graph.ts";
import { site } from "./support/site.ts";

const ALL = ["charge", "pay", "thank"];

test.each([
  ["queued", "completed", ALL],
  ["interrupted", "completed", ALL],
  ["waiting", "completed", ALL],
  ["stopping", "completed", ALL],
  ["failed", "completed", ALL],
  ["aborted", "completed", ALL],
  ["cancelled", "completed", ALL],
  ["undoing", "closed", ["refund"]],
  ["undo-failed", "closed", ["refund"]],
  ["closed", "closed", []],
  ["completed", "completed", []],
])("a run that was stored as %s is read so, and goes on until it is %s", async (runId, end, effects) => {
  const { db, open } = site();
  copyFileSync(new URL("fixtures/phases-2.db", import.meta.url), db);
  const { graph, takeEffects } = payout();
  const place = { journal: open(), runId };
  const read = () => readRun(place.journal, runId);
  expect((await read()).phase).toBe(runId);

  if ((await read()).accepts.includes("send")) await send(graph, { ...place, ...MESSAGE } as never);
  // Its first resume only carries out the cancel.
  if (runId === "stopping") await resume(graph, place);
  if ((await read()).accepts.includes("resume")) await resume(graph, place);
  for (const { kind, id } of (await read()).waiting) {
    const decision =
      kind === "question"
        ? { answers: { [id]: { value: APPROVAL } } }
        : { resolutions: { [id]: { action: "retry" as const } } };
    await resume(graph, { ...place, ...decision });
  }
  expect({ phase: (await read()).phase, effects: takeEffects(runId) }).toEqual({ phase: end, effects });
});
