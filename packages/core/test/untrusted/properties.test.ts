import { afterAll, beforeAll, expect, test } from "vitest";
import { checkSeed } from "./properties.ts";

/** FUZZ_TIMES=40 makes it 10,000. */
const GRAPHS = 250 * Number(process.env.FUZZ_TIMES ?? 1);
const FIRST = Number(process.env.FUZZ_SEED ?? 0);

// A long run yields to the event loop by this clock, which would reorder its branches.
beforeAll(() => void Object.defineProperty(performance, "now", { value: () => -1, configurable: true }));
afterAll(() => void Reflect.deleteProperty(performance, "now"));

test(`untrusted content changes no unseen effect, and seal predicts every source, in ${GRAPHS} graphs`, {
  timeout: GRAPHS * 400,
}, async () => {
  const kinds = new Set<string>();
  const totals = { compared: 0, differ: 0, completed: 0 };
  for (let seed = FIRST; seed < FIRST + GRAPHS; seed++) {
    const covered = await checkSeed(seed).catch((cause) =>
      Promise.reject(new Error(`The seed ${seed} fails.`, { cause })),
    );
    for (const kind of covered.kinds) kinds.add(kind);
    for (const total of ["compared", "differ", "completed"] as const) totals[total] += Number(covered[total]);
  }
  if (process.env.FUZZ_TIMES) console.log(totals);
  expect([...kinds].sort().join(" ")).toBe(
    "clears code condition conditional effect graph human loop map model onError parallel race receive sleep tool undo within",
  );
  expect(totals.compared).toBeGreaterThan(GRAPHS / 2);
  expect(totals.differ).toBeGreaterThan(GRAPHS / 4);
});
