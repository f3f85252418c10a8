// The simulation proves something only if it fails on a runtime that lacks a rule which it guards.
import { expect, test, vi } from "vitest";
import { simulateWaiting } from "./simulation.ts";

const broken = vi.hoisted(() => ({ rule: "" }));

/** Has one function of a module give something else, while its rule is the broken one. */
const breaking = vi.hoisted(() => (name: string, instead: unknown) => async (load: () => Promise<unknown>) => {
  const original = (await load()) as Record<string, (...args: unknown[]) => unknown>;
  return { ...original, [name]: (...args: unknown[]) => (broken.rule === name ? instead : original[name]?.(...args)) };
});
vi.mock("../../../core/src/driver/pace.ts", async (original) => ({ ...(await original<object>()), nextTurn() {} }));
vi.mock("../../../core/src/scheduler/taking.ts", breaking("returnMessagesIn", undefined));
vi.mock("../../../core/src/scheduler/undo.ts", breaking("undoablesOfLosers", []));
vi.mock("../../../core/src/scheduler/status.ts", breaking("isInDoubt", false));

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
