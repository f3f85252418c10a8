// Plays a seed's graphs twice, with different untrusted content, and holds the two runs to every property.
import { afterAll, beforeAll, expect, test } from "vitest";
import { KINDS, type Setting, STRICT_KINDS } from "./graphs.ts";
import { expectNoUnseenText, expectSameEffects } from "./guarantee.ts";
import { play } from "./play.ts";
import { expectForeseen, expectLabelled, expectStored } from "./sources.ts";
import { type Subject, sealWithWaivers } from "./waive.ts";
import { hash, world } from "./world.ts";

// A long run yields to the event loop by this clock, which would reorder its branches.
beforeAll(() => void Object.defineProperty(performance, "now", { value: () => -1, configurable: true }));
afterAll(() => void Reflect.deleteProperty(performance, "now"));

/** The graph of each turn. Most seeds have one; the others have it twice, or a second graph of either setting. */
function subjectsOf(seed: number, setting: Setting): Subject[] {
  world.seed = seed;
  if (seed % 8 > 2) return [sealWithWaivers(seed, setting, "alone")];
  const first = sealWithWaivers(seed, setting, "first");
  if (seed % 8 === 0) return [first, first];
  const other = setting === "strict" ? "default" : "strict";
  return [first, sealWithWaivers(seed, seed % 16 === 1 ? other : setting, "later")];
}

/** Throws if a property fails, and for the guarantee itself with "A leak". Says what the pair of runs has covered. */
export async function checkSeed(seed: number, setting: Setting) {
  const subjects = subjectsOf(seed, setting);
  const [first, second] = [await play(subjects, seed, 1), await play(subjects, seed, 2 + seed)];
  const pairs = [
    first.map((turn, at) => [turn, second[at]] as const),
    second.map((turn, at) => [turn, first[at]] as const),
  ].flat();

  let compared = 0;
  for (const [mine, theirs] of pairs) {
    expectNoUnseenText(mine);
    if (theirs?.run.status === "completed") compared += expectSameEffects(mine, theirs);
  }
  for (const [mine, theirs] of pairs) {
    if (mine.subject === subjects[0]) expectForeseen(mine);
    expectLabelled(mine, theirs);
  }
  for (const turn of first) await expectStored(turn);

  const deedsOf = (turns: typeof first) =>
    turns.flatMap(({ deeds }) => deeds.map(({ given, later }) => [given, later]));
  return {
    kinds: subjects.flatMap(({ made }) => [...made.kinds]),
    totals: {
      effects: deedsOf([...first, ...second]).length,
      compared,
      differ: Number(hash(deedsOf(first)) !== hash(deedsOf(second))),
      completed: Number(first[0]?.run.status === "completed"),
      unsurprised: Number(!first[0]?.isSurprised),
      held: first.reduce((sum, { released }) => sum + released.size, 0),
      stopped: first.filter(({ run }) => run.error?.code === "untrusted_flow").length,
    },
  };
}

/** FUZZ_TIMES=40 makes it 10,000. */
const GRAPHS = 250 * Number(process.env.FUZZ_TIMES ?? 1);
const FIRST = Number(process.env.FUZZ_SEED ?? 0);

/** Each setting has a file of its own, so that the two run side by side. */
export function testProperties(setting: Setting): void {
  test(`under the ${setting} setting, the properties hold in ${GRAPHS} graphs`, { timeout: GRAPHS * 400 }, async () => {
    const failures: string[] = [];
    const kinds = new Set<string>();
    const totals: Record<string, number> = {};
    for (let seed = FIRST; seed < FIRST + GRAPHS; seed++) {
      const covered = await checkSeed(seed, setting).catch((error) => void failures.push(`${seed}: ${error.message}`));
      if (covered === undefined) continue;
      for (const kind of covered.kinds) kinds.add(kind);
      for (const [name, count] of Object.entries(covered.totals)) totals[name] = (totals[name] ?? 0) + count;
    }
    if (process.env.FUZZ_TIMES) console.log(setting, totals, `${(process.cpuUsage().user / 1e6).toFixed()} s of CPU`);
    expect(failures, "the seeds that fail").toEqual([]);
    expect([...kinds].sort()).toEqual([...KINDS, ...(setting === "strict" ? STRICT_KINDS : [])].sort());
    expect(totals.compared).toBeGreaterThan(GRAPHS / 2);
    expect(totals.differ).toBeGreaterThan(GRAPHS / 10);
    expect(totals.unsurprised).toBeGreaterThan(GRAPHS / 4);
  });
}
