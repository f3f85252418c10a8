import { AssertionError } from "node:assert";
import type { Run, RunOptions } from "pactgraph";
import { checkOptions, type Rules, rule } from "pactgraph/authoring";
import { RUN_OPTIONS } from "../run-options.ts";
import { type Crash, crashOf, Machine } from "./machine.ts";
import { type Stop, StoppedTurn, WAYS } from "./stopped-turn.ts";
import { conversationsIn, untold } from "./told.ts";
import { type CrashScenario, runTrial } from "./trial.ts";
import { describeCrash, differences, endsInDoubt, hasSameWinners, repeatedEffects } from "./verdict.ts";

/** What `crashAtEveryWrite` tried. */
export interface CrashReport<Output = unknown, Outcome = string> {
  /** The run that all others were compared with. */
  readonly unbroken: Run<Output, Outcome>;
  readonly crashes: number;
  /** How many of the crashed runs were left in doubt. The others ended as the unbroken one, or had another winner in a race. */
  readonly inDoubt: number;
  /** How many turns were stopped, cancelled or failed, and then followed by another. None without a conversation in a thread key. */
  readonly stoppedTurns: number;
}

const perCrash = rule.unusable("Each crashed run gets its own.");
const SCENARIO: Rules<CrashScenario & Pick<RunOptions, "journal" | "runId" | "signal">> = {
  ...RUN_OPTIONS,
  journal: perCrash,
  runId: perCrash,
  signal: perCrash,
  graph: rule.any,
  input: rule.any,
  resolve: rule.function,
  answer: rule.function,
  message: rule.function,
  check: rule.function,
};

/**
 * Runs a graph unbroken, and then crashes and resumes it just before and just after each journal write. Rejects unless
 * each run ends as the unbroken one or in doubt, and repeats no effect without a resolution. `setUp` is called for
 * each run, to make its fakes anew. With `powerCut`, a crash also loses all that was not synced to disk.
 *
 * Where a thread key holds a conversation, it also stops, cancels and fails the turn at each write, and runs the next
 * turn. It rejects unless that one's conversation is valid, and tells of every call whose effect may have happened.
 *
 * @example
 * const report = await crashAtEveryWrite(() => ({ graph: order, input, message: () => ({ payload: { amount: 40 } }) }));
 * @throws An `AssertionError` that names the crash and what went wrong after it, or `options_invalid`.
 */
export async function crashAtEveryWrite<I, O, E extends string>(
  setUp: () => CrashScenario<I, O, E> | Promise<CrashScenario<I, O, E>>,
  options: { powerCut?: boolean } = {},
): Promise<CrashReport<O, E>> {
  checkOptions(options, { powerCut: rule.flag });
  const { powerCut = false } = options;
  const first = await setUp();
  checkOptions(first, SCENARIO);
  const unbroken = await runTrial(first, new Machine({ crashAt: () => undefined }));
  await first.check?.(unbroken.run);
  const report = { unbroken: unbroken.run, crashes: 0, inDoubt: 0, stoppedTurns: 0 };

  /** Says whether the run has a write with this number. */
  async function crashAt(number: number, moment: Crash["moment"]): Promise<boolean> {
    const crash = crashOf(moment, powerCut);
    const machine = new Machine({ crashAt: (write) => (write.number === number ? crash : undefined) });
    const scenario = await setUp();
    try {
      const trial = await runTrial(scenario, machine);
      const isComparable = !endsInDoubt(trial.run) && hasSameWinners(unbroken, trial);
      refuse([...repeatedEffects(machine.history), ...(isComparable ? differences(unbroken, trial.run) : [])]);
      await scenario.check?.(trial.run);
      report.crashes += machine.crashes.length;
      if (endsInDoubt(trial.run)) report.inDoubt += machine.crashes.length;
      return machine.crashes.length > 0;
    } catch (error) {
      throw blame(machine.crashes.map(describeCrash)[0], error);
    }
  }

  /** Says whether the turn has a point with this number. */
  async function stopAt(point: number, way: Stop["way"]): Promise<boolean> {
    const scenario = await setUp();
    // `resolve` was written for a run that goes on. So a doubt that the stop causes stays, and must be told as one.
    const resolve: CrashScenario["resolve"] = (doubt) => (turn.cause ? undefined : scenario.resolve?.(doubt));
    const turn = new StoppedTurn({ ...scenario, resolve } as CrashScenario, { way, point, powerCut });
    try {
      refuse(untold(await turn.runWithNext(), unbroken.run));
      return turn.cause !== undefined;
    } catch (error) {
      throw blame(turn.cause, error);
    }
  }

  for (let number = 1; (await crashAt(number, "before")) && (await crashAt(number, "after")); ) number++;
  if (conversationsIn(first.graph, (key) => unbroken.run.envelope.get(key)?.value).length === 0) return report;
  for (const way of WAYS) for (let point = 1; await stopAt(point, way); point++) report.stoppedTurns++;
  return report;
}

function refuse(problems: readonly string[]): void {
  if (problems.length > 0) throw new Error(problems.join("\n"));
}

/** Puts the crash or the stop at the head of whatever has gone wrong. */
function blame(fault: string | undefined, cause: unknown): AssertionError {
  const heading = fault ? `After a ${fault}` : "In a second run with no crash";
  const message = `${heading}:\n${cause instanceof Error ? cause.message : String(cause)}`;
  return Object.assign(new AssertionError({ message }), { cause });
}
