import { AssertionError } from "node:assert";
import type { Run, RunOptions } from "pactgraph";
import { checkOptions, NEW_RUN, type Rules, rule } from "pactgraph/internal/visit";
import { type Crash, Machine } from "./machine.ts";
import { type CrashScenario, runTrial } from "./trial.ts";
import { describeCrash, differences, endsInDoubt, hasSameWinners, repeatedEffects } from "./verdict.ts";

/** What `crashAtEveryWrite` tried. */
export interface CrashReport<Output = unknown, Outcome = string> {
  /** The run that all others were compared with. */
  readonly unbroken: Run<Output, Outcome>;
  readonly crashes: number;
  /** How many of the crashed runs were left in doubt. The others ended as the unbroken one, or had another winner in a race. */
  readonly inDoubt: number;
}

const perCrash = rule.unusable("Each crashed run gets its own.");
const SCENARIO: Rules<CrashScenario & Pick<RunOptions, "journal" | "runId" | "signal">> = {
  ...NEW_RUN,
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

  const report = { unbroken: unbroken.run, crashes: 0, inDoubt: 0 };
  for (let number = 1; ; number++) {
    for (const moment of ["before", "after"] as const) {
      const crash: Crash = powerCut ? { moment, keep: () => 0 } : { moment };
      const machine = new Machine({ crashAt: (write) => (write.number === number ? crash : undefined) });
      const scenario = await setUp();
      await blaming(machine, async () => {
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

/** Puts the crash point at the head of whatever goes wrong. */
async function blaming(machine: Machine, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (cause) {
    const [crash] = machine.crashes;
    const heading = crash ? `After a ${describeCrash(crash)}` : "In a second run with no crash";
    const message = `${heading}:\n${cause instanceof Error ? cause.message : String(cause)}`;
    throw Object.assign(new AssertionError({ message }), { cause });
  }
}
