import { randomUUID } from "node:crypto";
import type { Client } from "@temporalio/client";
import { PactError, type ResumeOptions, type Run, type RunOptions, type Sealed, type Waiting } from "pactgraph";
import { checkOptions, rule } from "pactgraph/authoring";
import {
  CLIENT,
  checkInput,
  DEFAULT_MAX_STEPS,
  type MessageFor,
  programOf,
  quote,
  RUN_LIMITS,
  toMilliseconds,
  trustOf,
  withLimits,
} from "pactgraph/internal";
import type { AnswerOptions, BaseRuns, CancelOptions } from "pactgraph/runs";
import { packInput } from "../input.ts";
import { WORKFLOW } from "../protocol.ts";
import { sdk } from "../sdk.ts";
import { RemoteRun } from "./remote.ts";
import * as steer from "./steer.ts";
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

/** The client of runs on Temporal. It has the calls of `Runs`, but for `watch`, labels and threads. */
export interface TemporalRuns extends BaseRuns {}

type StartOptions = NonNullable<Parameters<BaseRuns["start"]>[2]>;

const needsJournal = rule.unusable("It is for runs in a journal, and Temporal has none.");
const NO_JOURNAL = { journal: needsJournal, labels: needsJournal, thread: needsJournal, whenBusy: needsJournal };

/**
 * Makes a client that runs graphs on the workers that poll `taskQueue`.
 *
 * @example
 * const runs = temporalRuns(new Client({ connection }), { taskQueue: "reviews" });
 * const runId = await runs.start(review, { draft });
 * const run = await runs.result(review, runId);
 * @throws `options_invalid` without a `taskQueue`.
 */
export function temporalRuns(client: Client, options: { taskQueue: string }): TemporalRuns {
  checkOptions(options, { taskQueue: rule.name }, ["taskQueue"]);
  const { taskQueue } = options;

  async function start(sealed: Sealed, input: unknown, options: StartOptions = {}): Promise<string> {
    checkOptions(options, { ...CLIENT.start, ...NO_JOURNAL });
    return startWorkflow(sealed, input, options);
  }

  async function startWorkflow(
    sealed: Sealed,
    given: unknown,
    options: StartOptions & TemporalRunOptions,
  ): Promise<string> {
    const program = programOf(sealed);
    const token = randomUUID();
    const { runId = token, maxSteps = DEFAULT_MAX_STEPS, maxTokens, signal, delay } = options;
    const delayMs = delay === undefined ? undefined : toMilliseconds(delay, "The delay");
    const { plan, fingerprint } = sealed;
    const limits = withLimits(RUN_LIMITS, options.limits);
    const input = await checkInput(program, given, limits);
    const settings = {
      plan,
      fingerprint,
      trust: trustOf(plan),
      token,
      limits,
      maxSteps,
      maxTokens,
      listsCalls: true,
    } as const;
    const packed = packInput(
      { charter: settings, input, delayMs, cancelled: signal?.aborted === true },
      "The input, with the graph's plan,",
    );
    try {
      await client.workflow.start(WORKFLOW, {
        taskQueue,
        workflowId: runId,
        workflowIdReusePolicy: "REJECT_DUPLICATE",
        args: [packed],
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

  async function execute(
    sealed: Sealed,
    input: unknown,
    options: StartOptions & TemporalRunOptions = {},
  ): Promise<Run> {
    checkOptions(options, { ...CLIENT.execute, ...NO_JOURNAL });
    return watch(new RemoteRun(client, await startWorkflow(sealed, input, options)), options);
  }

  async function resume(sealed: Sealed, options: TemporalResumeOptions): Promise<Run> {
    programOf(sealed);
    checkOptions(options, { ...CLIENT.resume, ...NO_JOURNAL }, ["runId"]);
    return steer.resume(remoteRun(options.runId), sealed, options);
  }

  async function answer(sealed: Sealed, options: AnswerOptions): Promise<void> {
    programOf(sealed);
    checkOptions(options, { ...CLIENT.answer, ...NO_JOURNAL }, ["runId"]);
    const { runId, answers = {}, resolutions = {} } = options;
    await steer.answer(remoteRun(runId), sealed, { answers, resolutions });
  }

  async function send(sealed: Sealed, message: { runId: string } & MessageFor<unknown>): Promise<void> {
    checkOptions(message, CLIENT.send, ["runId"]);
    await steer.send(remoteRun(message.runId), sealed, message);
  }

  async function cancel(runId: string, options: CancelOptions = {}): Promise<void> {
    checkOptions(options, CLIENT.cancel);
    const { final = false, by } = options;
    await steer.cancel(remoteRun(runId), { final, ...(by !== undefined && { by }) });
  }

  async function result(sealed: Sealed, runId: string, options: { signal?: AbortSignal } = {}): Promise<Run> {
    programOf(sealed);
    checkOptions(options, CLIENT.result);
    options.signal?.throwIfAborted();
    const remote = remoteRun(runId);
    await remote.expect(sealed, "any version");
    return remote.toRun(await remote.finalReport(options.signal));
  }

  function remoteRun(runId: string): RemoteRun {
    checkOptions({ runId }, { runId: rule.name }, ["runId"]);
    return new RemoteRun(client, runId);
  }

  async function waiting(runId: string): Promise<Waiting[]> {
    const remote = remoteRun(runId);
    await remote.find();
    return remote.waiting();
  }

  return {
    start,
    execute: execute as TemporalRuns["execute"],
    resume: resume as TemporalRuns["resume"],
    send: send as TemporalRuns["send"],
    answer,
    cancel,
    result: result as TemporalRuns["result"],
    waiting,
  };
}
