import { expect, test, vi } from "vitest";
import { breaking, broken } from "../breaking.ts";
import { simulateTurns } from "./simulation.ts";

vi.mock("../../../core/src/driver/pace.ts", async (original) => ({ ...(await original<object>()), pauseIfDue() {} }));
vi.mock("../../../core/src/scheduler/conversation.ts", (load) => breaking(load, { keptAtEnd: [], keptOfDropped: [] }));
vi.mock("../../../core/src/scheduler/same-keys.ts", (load) => breaking(load, { findRepeated: undefined }));
vi.mock("../../../core/src/scheduler/undo.ts", (load) => breaking(load, { owesUndo: false }));

test.each([
  ["keptAtEnd", /the next turn is not told of it/],
  ["keptOfDropped", /the next turn is not told of it/],
  ["findRepeated", /was paid twice/],
  ["owesUndo", /has left no trace/],
])("without %s, the simulation fails", async (rule, problem) => {
  broken.rule = rule;
  await expect(simulateTurns({ seed: 30_000, turns: 1000, journal: "async", powerCuts: false })).rejects.toThrow(
    problem,
  );
});
