// The crash tests prove something only if they fail on a runtime that lacks the rule they guard.
import { graph, node, seal } from "pactgraph";
import { crashAtEveryWrite } from "pactgraph/testing";
import { expect, test, vi } from "vitest";
import { simulate } from "./simulation.ts";

vi.mock("../../core/src/scheduler/status.ts", async (original) => ({
  ...(await original<object>()),
  isInDoubt: () => false,
}));

test("without the in-doubt rule, the simulation sees an effect happen twice", async () => {
  // A simulation stops at its first fault, which may be a crash between an intent and its effect.
  const faults = [];
  for (let seed = 10_000; seed <= 80_000; seed += 10_000) {
    faults.push(await simulate({ seed, crashes: 2500, journal: "sync", powerCuts: false }).then(() => "none", String));
  }
  for (const fault of faults) expect(fault).toMatch(/ran again without a resolution|happened twice/);
  expect(faults.join("\n")).toMatch(/the effect of \S+ happened twice/);
});

test("without the in-doubt rule, crashAtEveryWrite names the node that ran again", async () => {
  const pay = node({}, { contract: { sideEffectClass: "external" }, run: (_, { exit }) => exit.done() });
  const sealed = seal(graph({}, { name: "one", nodes: { pay }, start: "pay", edges: { pay: "done" } }));
  await expect(crashAtEveryWrite(() => ({ graph: sealed, input: {} }))).rejects.toThrow(
    "After a crash just after write 2 (intended 'pay'):\nnode 'pay' ran again without a resolution",
  );
});
