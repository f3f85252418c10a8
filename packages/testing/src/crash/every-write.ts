import { AssertionError } from "node:assert";
import type { Run, RunOptions } from "pactgraph";
import { checkOptions, type Rules, rule } from "pactgraph/authoring";
import { RUN_OPTIONS } from "../run-options.ts";
import { type Crash, Machine } from "./machine.ts";
import { StoppedTurn, WAYS } from "./stopped-turn.ts";
import { conversationsIn, untold } from "./told.ts";
import { type CrashScenario, runTrial, type Trial } from "./trial.ts";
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

type SetUp<I, O, E extends string> = () => CrashScenario<I, O, E> | Promise<CrashScenario<I, O, E>>;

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

  const crashed = await crashEverywhere(setUp, unbroken, powerCut);
  const hasConversation = conversationsIn(first.graph, (key) => unbroken.run.envelope.get(key)?.value).length > 0;
  const stoppedTurns = hasConversation ? await stopEverywhere(setUp, unbroken.run, powerCut) : 0;
  return { unbroken: unbroken.run, ...crashed, stoppedTurns };
}

async function crashEverywhere<I, O, E extends string>(
  setUp: SetUp<I, O, E>,
  unbroken: Trial,
  powerCut: boolean,
): Promise<Pick<CrashReport, "crashes" | "inDoubt">> {
  const report = { crashes: 0, inDoubt: 0 };
  for (let number = 1; ; number++) {
    for (const moment of ["before", "after"] as const) {
      const crash: Crash = powerCut ? { moment, keep: () => 0 } : { moment };
      const machine = new Machine({ crashAt: (write) => (write.number === number ? crash : undefined) });
      const scenario = await setUp();
      const cause = (): string | undefined => machine.crashes.map(describeCrash)[0];
      await blaming(cause, async () => {
        const trial = await runTrial(scenario, machine);
        const { run } = trial;
        const isComparable = !endsInDoubt(run) && hasSameWinners(unbroken, trial);
        const problems = [...repeatedEffects(machine.history), ...(isComparable ? differences(unbroken, run) : [])];
        if (problems.length > 0) throw new Error(problems.join("\n"));
        await scenario.check?.(run);
        if (endsInDoubt(run)) report.inDoubt += machine.crashes.length;
      });
      if (machine.crashes.length === 0) return report;
      report.crashes++;
    }
  }
}

/** Gives the number of turns that it has stopped. */
async function stopEverywhere<I, O, E extends string>(
  setUp: SetUp<I, O, E>,
  unbroken: Run,
  powerCut: boolean,
): Promise<number> {
  let stopped = 0;
  for (const way of WAYS) {
    for (let point = 1; ; point++) {
      // `resolve` was written for a run that goes on. So a doubt that the stop causes stays, and must be told as one.
      const { resolve, ...scenario } = await setUp();
      const turn: StoppedTurn = new StoppedTurn(
        { ...scenario, resolve: (doubt) => (turn.cause ? undefined : resolve?.(doubt)) } as CrashScenario,
        { way, point, powerCut },
      );
      await blaming(
        () => turn.cause,
        async () => {
          const problems = untold(await turn.runWithNext(), unbroken);
          if (problems.length > 0) throw new Error(problems.join("\n"));
        },
      );
      if (turn.cause === undefined) break;
      stopped++;
    }
  }
  return stopped;
}

/** Puts the crash or the stop at the head of whatever goes wrong. */
async function blaming(describe: () => string | undefined, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (cause) {
    const fault = describe();
    const heading = fault ? `After a ${fault}` : "In a second run with no crash";
    const message = `${heading}:\n${cause instanceof Error ? cause.message : String(cause)}`;
    throw Object.assign(new AssertionError({ message }), { cause });
  }
}
