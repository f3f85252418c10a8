import {
  type Answer,
  execute,
  type InDoubt,
  type Journal,
  type JournalRecord,
  PactError,
  type Question,
  type Resolution,
  type ResumeOptions,
  type Run,
  type RunEvent,
  type RunOptions,
  readRun,
  resume,
  type Sealed,
  type Waiting,
} from "pactgraph";
import type { Machine } from "./machine.ts";

const RUN_ID = "crash-test";
const MOST_SUSPENSIONS = 1000;

/** A run to be crashed, and the people around it. The other options go to `execute` and `resume`. */
export interface CrashScenario<Input = unknown, Output = unknown, Outcome extends string = string>
  extends Omit<RunOptions, "journal" | "runId" | "signal"> {
  graph: Sealed<Input, Output, Outcome>;
  input: NoInfer<Input>;
  /** Answers a question once the run has suspended. Nothing leaves it open. */
  answer?: (question: Question) => Answer | undefined | Promise<Answer | undefined>;
  /** Settles a doubt. Nothing leaves the run in doubt. */
  resolve?: (doubt: InDoubt) => Resolution | undefined | Promise<Resolution | undefined>;
  /** Your own assertions, once the run has gone as far as it can. */
  check?: (run: Run<NoInfer<Output>, NoInfer<Outcome>>) => unknown;
}

type Decisions = Required<Pick<ResumeOptions, "answers" | "resolutions">>;

export interface Trial<Output = unknown, Outcome = string> {
  readonly run: Run<Output, Outcome>;
  /** The paths of the forks that it entered. */
  readonly forks: ReadonlySet<string>;
  readonly history: readonly JournalRecord[];
}

/** Takes a run through the machine's crashes, until it ends or waits for something that nobody gives it. */
export async function runTrial<I, O, E extends string>(
  scenario: CrashScenario<I, O, E>,
  machine: Machine,
): Promise<Trial<O, E>> {
  const { graph, input, answer, resolve, check, ...rest } = scenario;
  const { history } = machine;
  const forks = new Set<string>();
  function onEvent(event: RunEvent): unknown {
    if (event.type === "node-start" && (event.kind === "parallel" || event.kind === "map")) forks.add(event.node);
    return rest.onEvent?.(event);
  }

  let process = await machine.boot();
  let decisions: Decisions | undefined;
  for (let suspensions = 0; suspensions < MOST_SUSPENSIONS; ) {
    const options = { ...rest, ...process, ...decisions, runId: RUN_ID, onEvent };
    const call = machine.status === undefined ? execute(graph, input, options) : resume(graph, options);
    const run = await call.catch((error: unknown) => {
      if (!options.signal.aborted) throw error;
    });
    if (!run || options.signal.aborted) {
      process = await machine.boot();
      decisions = undefined;
      // To resume a run that is on record as failed would be to try it again, which the unbroken run never did.
      if (machine.status === "failed") return { run: await storedFailure(process.journal), forks, history };
    } else {
      decisions = run.status === "suspended" ? await decide(run.waiting, { answer, resolve }) : undefined;
      if (decisions === undefined) return { run, forks, history };
      suspensions++;
    }
  }
  throw new Error(
    `The run has suspended ${MOST_SUSPENSIONS} times. Have \`answer\` and \`resolve\` lead it to an end.`,
  );
}

async function decide(
  waiting: readonly Waiting[],
  { answer, resolve }: { [Name in "answer" | "resolve"]: CrashScenario[Name] },
): Promise<Decisions | undefined> {
  const decisions: Decisions = { answers: {}, resolutions: {} };
  for (const item of waiting) {
    const given = item.kind === "question" ? await answer?.(item) : await resolve?.(item);
    if (given) decisions[item.kind === "question" ? "answers" : "resolutions"][item.id] = given;
  }
  return Object.keys({ ...decisions.answers, ...decisions.resolutions }).length > 0 ? decisions : undefined;
}

async function storedFailure(journal: Journal): Promise<Run<never, never>> {
  const { runId, envelope, visits, checkpoints, usage, error } = await readRun(journal, RUN_ID);
  const { code, message, ...more } = error as NonNullable<typeof error>;
  return { runId, envelope, visits, checkpoints, usage, status: "failed", error: new PactError(code, message, more) };
}
