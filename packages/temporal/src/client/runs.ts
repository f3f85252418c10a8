import { randomUUID } from "node:crypto";
import type { Client } from "@temporalio/client";
import { PactError, type ResumeOptions, type Run, type RunOptions, type Sealed, type Waiting } from "pactgraph";
import { quote } from "pactgraph/internal/scheduler";
import {
  checkInput,
  checkOptions,
  DEFAULT_MAX_STEPS,
  programOf,
  RUN_LIMITS,
  refuseOptions,
  withLimits,
} from "pactgraph/internal/visit";
import { pack } from "../payload.ts";
import { type Opening, WORKFLOW } from "../protocol.ts";
import { sdk } from "../sdk.ts";
import { checkDecisions } from "./decisions.ts";
import { RemoteRun } from "./remote.ts";
import { watch } from "./watch.ts";

/** What a run on Temporal is given besides its input. Its `runId` is the id of its workflow. */
export type TemporalRunOptions = Pick<
  RunOptions,
  "runId" | "signal" | "maxSteps" | "maxTokens" | "limits" | "onQuestion"
>;

/** What `resume` is given. */
export type TemporalResumeOptions = Pick<
  ResumeOptions,
  "runId" | "answers" | "resolutions" | "maxSteps" | "maxTokens" | "signal" | "onQuestion"
>;

/** Starts and steers runs on Temporal. A run goes on whether or not a caller waits for it. */
export interface TemporalRuns {
  /** Starts a run, and waits until it has ended or nothing is left of it but waiting. */
  execute<I, O, E extends string>(
    sealed: Sealed<I, O, E>,
    input: NoInfer<I>,
    options?: TemporalRunOptions,
  ): Promise<Run<O, E>>;
  /** Starts a run and gives its id, without waiting for a worker. */
  start<I, O, E extends string>(
    sealed: Sealed<I, O, E>,
    input: NoInfer<I>,
    options?: Omit<TemporalRunOptions, "signal" | "onQuestion">,
  ): Promise<string>;
  /** Hands over any answers and resolutions, all or none, and waits as `execute` does. A failed or cancelled run goes on. */
  resume<I, O, E extends string>(sealed: Sealed<I, O, E>, options: TemporalResumeOptions): Promise<Run<O, E>>;
  /** Asks a run to stop, and does not wait for that. It does nothing to a run that has ended. */
  cancel(runId: string): Promise<void>;
  /** The run's open questions and doubts, also while other branches are running. */
  waiting(runId: string): Promise<Waiting[]>;
}

/** Options of an in-process run that would silently do nothing here. */
const ELSEWHERE = ["registry", "logger", "onEvent", "journal", "labels", "migrate", "takeOver"];

/** Runs graphs on the workers that poll `taskQueue`. */
export function temporalRuns(client: Client, options: { taskQueue: string }): TemporalRuns {
  const taskQueue = options?.taskQueue;
  refuseOptions(
    typeof taskQueue === "string" && taskQueue ? [] : ["invalid taskQueue. Use the name that the workers poll."],
  );

  async function start(sealed: Sealed, given: unknown, options: TemporalRunOptions = {}): Promise<string> {
    const program = programOf(sealed);
    check(options, ELSEWHERE);
    const token = randomUUID();
    const { runId = token, maxSteps = DEFAULT_MAX_STEPS, maxTokens, signal } = options;
    const { plan, fingerprint } = sealed;
    const limits = withLimits(RUN_LIMITS, options.limits);
    const input = await checkInput(program, given, limits);
    const charter = { plan, fingerprint, token, limits, maxSteps, maxTokens };
    const opening = pack<Opening>(
      { charter, input, cancelled: signal?.aborted === true },
      "The input, with the graph's plan,",
    );
    try {
      await client.workflow.start(WORKFLOW, {
        taskQueue,
        workflowId: runId,
        workflowIdReusePolicy: "REJECT_DUPLICATE",
        args: [opening],
        memo: { graph: plan.graph, fingerprint },
      });
    } catch (cause) {
      if (!(cause instanceof sdk.WorkflowExecutionAlreadyStartedError)) throw cause;
      throw new PactError("run_exists", `There is a run ${quote(runId)} already. Resume it, or use another id.`, {
        cause,
      });
    }
    return runId;
  }

  async function execute(sealed: Sealed, input: unknown, options: TemporalRunOptions = {}): Promise<Run> {
    return watch(new RemoteRun(client, await start(sealed, input, options)), options);
  }

  async function resume(sealed: Sealed, options: TemporalResumeOptions): Promise<Run> {
    const program = programOf(sealed);
    check(options ?? {}, [...ELSEWHERE, "limits"]);
    const remote = remoteRun(options?.runId);
    const latest = await remote.expect(sealed);
    const { answers = {}, resolutions = {}, maxSteps, maxTokens, signal } = options;
    const decides = Object.keys({ ...answers, ...resolutions }).length > 0;
    const bounds = { ...(maxSteps && { maxSteps }), ...(maxTokens && { maxTokens }) };
    if (latest.closeTime === undefined || latest.status.name === "CONTINUED_AS_NEW") {
      if (decides || maxSteps || maxTokens) await remote.decide({ answers, resolutions, bounds });
      return watch(remote, options);
    }

    const ended = new RemoteRun(client, remote.runId, latest.runId);
    const report = await ended.finalReport();
    if (report.ending.status === "completed") {
      if (!decides) return ended.toRun(report);
      throw new PactError("answer_stale", `The run ${quote(remote.runId)} has completed. Nothing was recorded.`);
    }
    const remains = await ended.remains();
    const decided = await checkDecisions(program, remains, { answers, resolutions });
    const charter = { ...remains.charter, ...bounds };
    await remote.succeed(latest, { ...remains, charter, decided, cancelled: signal?.aborted === true });
    return watch(remote, options);
  }

  function remoteRun(runId: string): RemoteRun {
    refuseOptions(typeof runId === "string" && runId ? [] : ["invalid runId. Use the id of a run."]);
    return new RemoteRun(client, runId);
  }

  async function found(runId: string): Promise<RemoteRun> {
    const remote = remoteRun(runId);
    await remote.find();
    return remote;
  }

  return {
    start,
    execute: execute as TemporalRuns["execute"],
    resume: resume as TemporalRuns["resume"],
    cancel: async (runId) => (await found(runId)).cancel(),
    waiting: async (runId) => (await found(runId)).waiting(),
  };
}

function check(options: RunOptions, unusable: readonly string[]): void {
  checkOptions(options);
  const given = unusable.filter((name) => options[name as keyof RunOptions] !== undefined);
  const remedy = "A worker takes registry, logger and onEvent, and a run keeps the limits that it started with.";
  refuseOptions(given.map((name) => `option ${quote(name)} that this call cannot use on Temporal. ${remedy}`));
}
