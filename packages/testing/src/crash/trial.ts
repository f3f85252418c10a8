import type { Journal, JournalRecord, ResumeOptions, Run, RunEvent, RunOptions, Sealed } from "pactgraph";
import { execute, PactError, readRun, resume } from "pactgraph";
import type { FakeClock } from "../fake-clock.ts";
import type { Machine, Process } from "./machine.ts";
import { type Decisions, moveOn, type Outside, runningClock } from "./outside.ts";

export const RUN_ID = "crash-test";
const MOST_SUSPENSIONS = 1000;

/** A run to be crashed, and the people around it. The other options go to `execute` and `resume`. */
export interface CrashScenario<Input = unknown, Output = unknown, Outcome extends string = string>
  extends Omit<RunOptions, "journal" | "runId" | "signal" | "clock">,
    Outside {
  graph: Sealed<Input, Output, Outcome>;
  input: NoInfer<Input>;
  /** It is moved on whenever the run waits only for time. By default each run has one of its own. */
  clock?: FakeClock;
  /** Your own assertions, once the run has gone as far as it can. */
  check?: (run: Run<NoInfer<Output>, NoInfer<Outcome>>) => unknown;
}

export interface Trial<Output = unknown, Outcome = string> {
  readonly run: Run<Output, Outcome>;
  /** The paths of the forks that it entered. */
  readonly forks: ReadonlySet<string>;
  /** The paths of the races that it entered, each with its winners in order. */
  readonly races: ReadonlyMap<string, readonly string[]>;
  readonly history: readonly JournalRecord[];
}

/** What one call of `execute` or `resume` is given. */
export type CallOptions = ResumeOptions & Process;

/** Starts the run, or goes on with it if the machine has it. */
export function startOrResume<I, O, E extends string>(
  { graph, input }: CrashScenario<I, O, E>,
  machine: Machine,
  options: CallOptions,
): Promise<Run<O, E>> {
  return machine.status === undefined ? execute(graph, input, options) : resume(graph, options);
}

/** Takes a run through the machine's crashes, until it ends or waits for something that nobody gives it. */
export async function runTrial<I, O, E extends string>(
  scenario: CrashScenario<I, O, E>,
  machine: Machine,
  call = (options: CallOptions): Promise<Run<O, E>> => startOrResume(scenario, machine, options),
): Promise<Trial<O, E>> {
  const { graph, input, answer, resolve, message, check, clock = runningClock(), ...rest } = scenario;
  const { history } = machine;
  const forks = new Set<string>();
  const races = new Map<string, string[]>();
  function onEvent(event: RunEvent): unknown {
    if (event.type === "node-start" && (event.kind === "parallel" || event.kind === "map")) forks.add(event.node);
    if (event.type === "node-start" && event.kind === "race") races.set(event.node, []);
    return rest.onEvent?.(event);
  }
  async function endWith(run: Run<O, E>): Promise<Trial<O, E>> {
    const { steps = [] } = races.size > 0 ? await readRun(process.journal, RUN_ID) : {};
    for (const { node, outcome } of steps) races.get(node)?.push(outcome);
    return { run, forks, races, history };
  }

  let process = await machine.boot();
  let decisions: Decisions | undefined;
  for (let suspensions = 0; suspensions < MOST_SUSPENSIONS; ) {
    const options = { ...rest, ...process, ...decisions, runId: RUN_ID, clock, onEvent };
    const run = await call(options).catch((error: unknown) => {
      if (!options.signal.aborted) throw error;
    });
    if (!run || options.signal.aborted) {
      process = await machine.boot();
      decisions = undefined;
      // To resume a run that is on record as failed would be to try it again, which the unbroken run never did.
      if (machine.status === "failed") return endWith(await failedRun(process.journal));
    } else {
      const target = { journal: process.journal, runId: RUN_ID, clock };
      decisions = run.status === "suspended" ? await moveOn(run, scenario, graph, target) : undefined;
      if (decisions === undefined) return endWith(run);
      suspensions++;
    }
  }
  throw new Error(
    `The run has suspended ${MOST_SUSPENSIONS} times. Have \`answer\`, \`message\` and \`resolve\` lead it to an end.`,
  );
}

/** The run on disk as one that has failed: with this error, or else with the one that it has stored. */
export async function failedRun(journal: Journal, thrown?: PactError): Promise<Run<never, never>> {
  const { runId, envelope, visits, checkpoints, usage, undone, error: stored } = await readRun(journal, RUN_ID);
  const error = stored && !thrown ? new PactError(stored.code, stored.message, { ...stored }) : (thrown as PactError);
  return { runId, envelope, visits, checkpoints, usage, undone, pending: [], status: "failed", error };
}
