import { expect, test, vi } from "vitest";
import { ALL_CONDITIONS } from "../simulation.ts";
import { simulateTurns } from "./simulation.ts";

// The runtime yields to the event loop by the clock, which would make a seed give another order each time.
vi.mock("../../../core/src/driver/pace.ts", async (original) => ({ ...(await original<object>()), pauseIfDue() {} }));

const WANTED = [
  ...["subgraph", "parallel", "map", "race", "calls made together", "approval"],
  ...["stop", "final cancel", "model failure", "journal failure", "completed", "failed", "cancelled", "suspended"],
  ...["told as unknown", "kept by a route or a race", "resolved as made", "resolved as not made", "undone"],
  ...["a tool repeats a key", "a node repeats a key"],
];

/** For each set of conditions. FUZZ_TIMES=4 makes it 6,000 in all. */
const TURNS = 250 * Number(process.env.FUZZ_TIMES ?? 1);

test.each(ALL_CONDITIONS)(
  "whatever ends a turn, no payment is repeated or lost ($journal journal, power cuts: $powerCuts)",
  async (conditions) => {
    const tally = await simulateTurns({ ...conditions, turns: TURNS });
    expect([...tally.keys()]).toEqual(
      expect.arrayContaining([...WANTED, conditions.powerCuts ? "power cut" : "crash"]),
    );
  },
  600_000,
);
