import { expect, test, vi } from "vitest";
import { ALL_CONDITIONS, simulate } from "./simulation.ts";

// The runtime yields to the event loop by the clock, which would make a seed give another order each time.
vi.mock("../../core/src/driver/pace.ts", async (original) => ({ ...(await original<object>()), pauseIfDue() {} }));

/** For each set of conditions. FUZZ_TIMES=4 makes it 15,000 in all. */
const CRASHES = 625 * Number(process.env.FUZZ_TIMES ?? 1);

test.each(ALL_CONDITIONS)(
  "crashes repeat no effect and change no result ($journal journal, power cuts: $powerCuts)",
  async (conditions) => {
    const tally = await simulate({ ...conditions, crashes: CRASHES });
    expect(tally.crashes).toBeGreaterThanOrEqual(CRASHES);
    if (conditions.journal === "write-behind") expect(tally.crashesAhead).toBeGreaterThan(0);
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

// An owner waits for its store in real time, so there are fewer of these.
test.each(ALL_CONDITIONS.filter(({ powerCuts }) => powerCuts))(
  "outages among the crashes repeat no effect and change no result ($journal journal)",
  async (conditions) => {
    const tally = await simulate({ ...conditions, crashes: CRASHES / 5, outages: true });
    for (const tried of ["lostReplies", "lostAppends", "completed"]) expect(tally[tried], tried).toBeGreaterThan(0);
  },
);
