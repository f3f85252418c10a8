import { expect, test, vi } from "vitest";
import { simulate } from "./simulation.ts";

// The runtime yields to the event loop by the clock, which would make a seed give another order each time.
vi.mock("../../core/src/runtime/pace.ts", async (original) => ({ ...(await original<object>()), breather() {} }));

test.each([
  { seed: 10_000, journal: "sync", powerCuts: false },
  { seed: 20_000, journal: "sync", powerCuts: true },
  { seed: 30_000, journal: "async", powerCuts: false },
  { seed: 40_000, journal: "async", powerCuts: true },
] as const)(
  "2,500 crashes repeat no effect and change no result ($journal journal, power cuts: $powerCuts)",
  async (conditions) => {
    const tally = await simulate({ ...conditions, crashes: 2500 });
    expect(tally.crashes).toBeGreaterThanOrEqual(2500);
    expect(tally).not.toHaveProperty("suspended");
    for (const tried of [
      "graphs",
      "completed",
      "failed",
      "forked",
      "crashedAgain",
      "answers",
      "retry",
      "complete",
      "fail",
    ]) {
      expect(tally[tried], tried).toBeGreaterThan(0);
    }
  },
);
