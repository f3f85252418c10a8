// Crashes random graphs that sleep, receive, expire, race and undo, and audits what each run has left behind.
import { isDeepStrictEqual } from "node:util";
import { type JournalRecord, type Run, readRun, type StoredRun } from "pactgraph";
import { nodeAt } from "pactgraph/explain";
import { type Faults, Machine } from "../../src/crash/machine.ts";
import { type CrashScenario, RUN_ID, runTrial, type Trial } from "../../src/crash/trial.ts";
import { describeCrash, differences, hasSameWinners, repeatedEffects } from "../../src/crash/verdict.ts";
import { type Conditions, crashesAhead, faultsOf } from "../simulation.ts";
import { dice } from "../world.ts";
import { auditMessages, auditTimers, auditUndos, auditWinners } from "./audit.ts";
import { drawScenario, WaitingWorld } from "./scenario.ts";

const MOST_WRITES = 150;

const isSleep = (node: ReturnType<typeof nodeAt>) => node?.type === "visit" && node.kind === "sleep";

/** Lets the world send through whichever process is alive. */
class WorldMachine extends Machine {
  constructor(
    readonly world: WaitingWorld,
    faults: Faults,
  ) {
    super(faults);
  }

  override async boot() {
    const process = await super.boot();
    this.world.journal = process.journal;
    return process;
  }
}

async function runToEnd(scenario: CrashScenario, machine: Machine): Promise<Trial> {
  const trial = await runTrial(scenario, machine);
  return trial.run.status === "failed" && trial.run.error.code === "undo_failed" ? runToEnd(scenario, machine) : trial;
}

function liveAgainstStored(live: Run, stored: StoredRun): string[] {
  const factsOf = ({ status, undone, envelope }: Run | StoredRun) => [
    status,
    undone,
    envelope.keys().map((key) => [key, envelope.get(key)]),
  ];
  return isDeepStrictEqual(factsOf(live), factsOf(stored)) ? [] : ["the run's result differs from its records"];
}

/**
 * Throws at the first run that goes wrong. Otherwise counts what was tried. `inspect` is given each run's records.
 * Some cases are rare, so it makes up to four times the crashes while one of `wanted` is missing.
 */
export async function simulateWaiting(
  { wanted = [], ...conditions }: Conditions & { wanted?: string[] },
  inspect = (_: JournalRecord[]) => {},
) {
  const tally: Record<string, number> = { crashes: 0 };
  const count = (what: string, more = 1) => {
    tally[what] = (tally[what] ?? 0) + more;
  };
  const mostCrashes = () => conditions.crashes * (wanted.every((what) => tally[what]) ? 1 : 4);

  for (let seed = conditions.seed; (tally.crashes as number) < mostCrashes(); seed++) {
    const random = dice(Math.imul(seed, 2_654_435_761));
    let world = new WaitingWorld(false, random);
    const { scenario } = drawScenario(seed, () => world);
    const crashAt = ({ number }: { number: number }) => {
      if (number > MOST_WRITES) throw new RangeError("This run is too long for a quick test.");
      return undefined;
    };
    const first = new WorldMachine(world, { crashAt });
    // The write past the limit fails the run, or is thrown if it is the one that opens a resume.
    const unbroken = await runTrial(scenario(), first).catch((error) => {
      if (!(error.cause instanceof RangeError)) throw error;
    });
    if (!unbroken || (unbroken.run.status === "failed" && unbroken.run.error.cause instanceof RangeError)) continue;
    count("graphs");

    for (let round = 0; round < Math.min(8, unbroken.history.length / 6); round++) {
      world = new WaitingWorld(round % 3 > 0, random);
      const machine = new WorldMachine(world, faultsOf(conditions, unbroken.history.length, world, random));
      const problems: string[] = [];
      try {
        const trial = await runToEnd(scenario(), machine);
        const { records, history } = machine;
        const stored = await readRun((await machine.boot()).journal, RUN_ID);
        const isComparable = !world.isWild && hasSameWinners(unbroken, trial);
        problems.push(
          ...(stored.visits.last ? [] : [`the run has stopped short: ${stored.error?.message ?? stored.status}`]),
          ...world.problems,
          ...repeatedEffects(history),
          ...auditTimers(history, stored),
          ...auditMessages(records, world.sent),
          ...auditWinners(world.winners, stored),
          ...auditUndos(records, stored),
          ...liveAgainstStored(trial.run, stored),
          // How many messages are left over depends on how far the branches got that were stopped.
          ...(isComparable ? differences(unbroken, trial.run) : []).filter(
            (fact) => !fact.startsWith("visits of 'drain"),
          ),
        );
        inspect(records);
        count("crashes", machine.crashes.length);
        count("compared", Number(isComparable));
        count("crashesAhead", crashesAhead(machine));
        count("sleeps", stored.steps.filter(({ node }) => isSleep(nodeAt(stored.plan, node))).length);
        count("races", [...trial.races.values()].flat().length);
        count("undos", stored.undone.length);
        count("messages", world.sent.size);
        for (const what of [stored.status, ...world.resolutions]) count(what);
        for (const { node, outcome } of stored.steps)
          if (node.startsWith("main/") && outcome === "expired") count("expired");
        for (const { records: cut } of machine.crashes) for (const { type } of cut) count(`crash at ${type}`);
      } catch (error) {
        problems.push(String((error as Error).stack));
      }
      if (problems.length > 0) {
        const lines = [`Seed ${seed}, round ${round}`, ...machine.crashes.map(describeCrash), ...problems];
        throw Object.assign(new Error(lines.join("\n")), { records: machine.records });
      }
    }
  }
  return tally;
}
