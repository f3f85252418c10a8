// Crashes random graphs at random writes. The nodes keep their own account of what ran, apart from the journal.
import fc from "fast-check";
import { DefiniteError, type JournalRecord, journalErrors, PURE, SINGLE_SHOT } from "pactgraph";
import { z } from "zod";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { js, type Loose } from "../../core/test/plain.ts";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { buildGraph, graphInputs, graphShapes, type LeafParts } from "../../core/test/random-graphs.ts";
import { type Faults, Machine } from "../src/crash/machine.ts";
import { type CrashScenario, runTrial } from "../src/crash/trial.ts";
import { describeCrash, differences, repeatedEffects } from "../src/crash/verdict.ts";
import { type Dice, dice, World } from "./world.ts";

const MOST_RECORDS = 120;
const MOST_CRASHES_IN_A_RUN = 8;

/** A fifth of the leaves ask, two fifths are single-shot, and the rest are replay-safe. */
export function leafIn(world: () => World, { dawdle }: Dice) {
  return (parts: LeafParts) => {
    const { leaf, state, boundary, finish } = parts;
    const role = leaf.id % 5;
    const singleShot = role >= 3;
    async function visit(context: Loose) {
      context.emit(context.idempotencyKey);
      if (singleShot) world().affect(context.idempotencyKey, parts, context.state);
      await dawdle();
      try {
        return finish(context);
      } catch (error) {
        throw role === 3 ? new DefiniteError("Refused.") : error;
      }
    }
    if (role > 0) {
      const contract = singleShot ? SINGLE_SHOT : PURE;
      return js.node(state, { ...boundary, contract, run: (_, context) => visit(context) });
    }
    const ask = (seen: unknown) => JSON.stringify([leaf.id, seen]);
    function apply(answer: string, context: Loose) {
      if (answer !== ask(context.state)) world().problems.push(`leaf ${leaf.id} got the answer to another question`);
      context.emit(context.idempotencyKey);
      return finish(context);
    }
    return js.human(state, { ...boundary, ask, answer: z.string(), apply });
  };
}

function scenarioIn(world: World, graph: Loose, input: unknown, { below }: Dice): CrashScenario {
  function answer({ prompt }: { prompt: string }) {
    world.answers++;
    return { value: prompt };
  }
  return {
    graph,
    input,
    answer,
    onQuestion: (question) => (below(2) ? answer(question) : undefined),
    resolve: (doubt) => world.resolve(doubt, below(4) === 0),
    onEvent: (event) => world.observe(event),
  };
}

export interface Conditions {
  seed: number;
  crashes: number;
  journal: "sync" | "async" | "write-behind";
  powerCuts: boolean;
  /** The store is also away now and then, before an append is stored or just after. */
  outages?: boolean;
}

export const ALL_CONDITIONS = [
  { seed: 10_000, journal: "sync", powerCuts: false },
  { seed: 20_000, journal: "sync", powerCuts: true },
  { seed: 30_000, journal: "async", powerCuts: false },
  { seed: 40_000, journal: "async", powerCuts: true },
  { seed: 60_000, journal: "write-behind", powerCuts: false },
  { seed: 70_000, journal: "write-behind", powerCuts: true },
] as const;

export function faultsOf(
  { journal, powerCuts }: Pick<Conditions, "journal" | "powerCuts">,
  records: number,
  world: World,
  { below, dawdle }: Dice,
): Faults {
  let left = 1 + below(MOST_CRASHES_IN_A_RUN);
  const odds = 2 + Math.floor(records / (left + 1));
  const keep = (unsynced: number) => below(2) * below(unsynced + 1);
  // Often long enough for a run to get several steps ahead.
  const lag = async () => {
    for (let times = 1 + below(12); times > 0; times--) await dawdle();
  };
  return {
    delay: { sync: undefined, async: dawdle, "write-behind": lag }[journal],
    writesBehind: journal === "write-behind",
    crashAt(write) {
      // A run whose very start was lost begins again as a new one, with new keys.
      if (write.records[0]?.type === "started") world.pathOfKey.clear();
      if (below(odds) > 0 || left-- <= 0) return undefined;
      return { moment: below(2) ? "before" : "after", ...(powerCuts && { keep }) };
    },
  };
}

function outagesOf({ below }: Dice, count: (what: string) => void): Partial<Faults> {
  function happens(what: string) {
    const isNow = below(20) === 0;
    if (isNow) count(what);
    return isNow;
  }
  return {
    losesReply: () => happens("lostReplies"),
    // Whoever starts a run is told of an outage, and does not wait.
    meddle: ({ records }) =>
      records[0]?.type !== "started" && happens("lostAppends")
        ? Promise.reject(journalErrors.unavailable(new Error("simulated outage")))
        : undefined,
  };
}

/** How many crashes hit a write that spans several nodes of one graph, which means that the run was ahead of its journal. */
export function crashesAhead({ crashes }: Machine): number {
  const nodeOf = (record: JournalRecord) => ("node" in record && record.node?.match(/^(main\/)?n\d+/)?.[0]) || [];
  return crashes.filter(({ records }) => new Set(records.flatMap(nodeOf)).size > 1).length;
}

/** Throws at the first run that goes wrong. Otherwise counts what was tried. */
export async function simulate(conditions: Conditions): Promise<Record<string, number>> {
  const tally: Record<string, number> = { crashes: 0 };
  const count = (what: string, more = 1) => {
    tally[what] = (tally[what] ?? 0) + more;
  };

  for (let seed = conditions.seed; (tally.crashes as number) < conditions.crashes; seed++) {
    const [[shape, input]] = fc.sample(fc.tuple(graphShapes, graphInputs), { seed, numRuns: 1 }) as Loose;
    const random = dice(Math.imul(seed, 2_654_435_761));
    let world = new World();
    const graph = buildGraph(
      shape,
      leafIn(() => world, random),
    );
    const tooLong = ({ number }: { number: number }) => {
      if (number > MOST_RECORDS) throw new RangeError("This run is too long for a quick test.");
      return undefined;
    };
    const unbroken = await runTrial(scenarioIn(world, graph, input, random), new Machine({ crashAt: tooLong })).catch(
      (error) => (error.cause instanceof RangeError ? undefined : Promise.reject(error)),
    );
    if (!unbroken || unbroken.history.length >= MOST_RECORDS) continue;
    count("graphs");

    for (let round = 0; round < Math.min(8, unbroken.history.length / 4); round++) {
      world = new World();
      const faults = faultsOf(conditions, unbroken.history.length, world, random);
      const machine = new Machine({ ...faults, ...(conditions.outages && outagesOf(random, count)) });
      const trial = await runTrial(scenarioIn(world, graph, input, random), machine).catch((cause: unknown) => {
        const error = new Error([`Seed ${seed}, round ${round}`, ...machine.crashes.map(describeCrash)].join("\n"), {
          cause,
        });
        throw Object.assign(error, { records: machine.records });
      });
      const failures = trial.history.some(({ type }) => type === "caught") || trial.run.status === "failed";
      const problems = [
        ...world.problems,
        ...repeatedEffects(trial.history),
        ...world.miscountedKeys(trial, failures),
        ...differences(unbroken, trial.run),
      ];
      if (problems.length > 0) {
        throw new Error(
          [`Seed ${seed}, round ${round}`, ...machine.crashes.map(describeCrash), ...problems].join("\n"),
        );
      }
      count("crashes", machine.crashes.length);
      count("answers", world.answers);
      for (const what of [trial.run.status, ...world.resolutions]) count(what);
      count("crashesAhead", crashesAhead(machine));
      if (machine.crashes.length > 1) count("crashedAgain");
      if (trial.forks.size > 0) count("forked");
    }
  }
  return tally;
}
