// The simulation proves something only if it fails on a runtime that lacks a rule which it guards.
import { expect, test, vi } from "vitest";
import { breaking, broken } from "../breaking.ts";
import { simulateWaiting } from "./simulation.ts";

vi.mock("../../../core/src/driver/pace.ts", async (original) => ({ ...(await original<object>()), pauseIfDue() {} }));
vi.mock("../../../core/src/scheduler/taking.ts", (load) => breaking(load, { returnMessagesIn: undefined }));
vi.mock("../../../core/src/scheduler/undo.ts", (load) => breaking(load, { undoablesOfLosers: [] }));
vi.mock("../../../core/src/scheduler/status.ts", (load) => breaking(load, { isInDoubt: false }));

test.each([
  ["returnMessagesIn", /was taken 0 times/],
  ["undoablesOfLosers", /was not undone/],
  ["isInDoubt", /happened twice|ran again/],
])("without %s, the simulation fails", async (rule, problem) => {
  broken.rule = rule;
  await expect(simulateWaiting({ seed: 30_000, crashes: 2500, journal: "async", powerCuts: false })).rejects.toThrow(
    problem,
  );
});
