import { expect, test, vi } from "vitest";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { checkSnapshotAt } from "../../../core/test/snapshot-check.ts";
import { ALL_CONDITIONS } from "../simulation.ts";
import { dice } from "../world.ts";
import { simulateWaiting } from "./simulation.ts";

// The runtime yields to the event loop by the clock, which would make a seed give another order each time.
vi.mock("../../../core/src/driver/pace.ts", async (original) => ({ ...(await original<object>()), pauseIfDue() {} }));

const RECORDS = ["waited", "asked", "received", "answered", "intended", "finished", "merged", "undoing"];
const ENDS = ["completed", "failed", "compared", "retry", "complete", "fail"];
const WANTED = [
  "sleeps",
  "races",
  "undos",
  "messages",
  "expired",
  ...ENDS,
  ...RECORDS.map((type) => `crash at ${type}`),
];

/** For each set of conditions. FUZZ_TIMES=4 makes it 15,000 in all. */
const CRASHES = 625 * Number(process.env.FUZZ_TIMES ?? 1);

test.each(ALL_CONDITIONS)(
  "crashes keep every rule of time, messages, races and undo ($journal journal, power cuts: $powerCuts)",
  async (conditions) => {
    const tally = await simulateWaiting({ ...conditions, crashes: CRASHES, wanted: WANTED });
    expect(tally.crashes).toBeGreaterThanOrEqual(CRASHES);
    if (conditions.journal === "write-behind") expect(tally.crashesAhead).toBeGreaterThan(0);
    for (const tried of WANTED) expect(tally[tried], tried).toBeGreaterThan(0);
  },
  600_000,
);

test("a snapshot at any point of such a run, with the records after it, gives what all of the records give", async () => {
  const { below } = dice(1);
  const met = new Set<string | undefined>();
  await simulateWaiting({ seed: 50_000, journal: "async", powerCuts: false, crashes: 500 }, (records) => {
    for (let tries = 0; tries < 6; tries++) {
      const cut = 1 + below(records.length);
      met.add(records[cut - 1]?.type);
      checkSnapshotAt(records, cut);
    }
  });
  expect([...met]).toEqual(expect.arrayContaining(RECORDS));
});
