import { randomUUID } from "node:crypto";
import type { Client } from "@temporalio/client";
import {
  type Duration,
  PactError,
  type ResumeOptions,
  type Run,
  type RunOptions,
  type Sealed,
  type Waiting,
} from "pactgraph";
import { quote } from "pactgraph/internal/scheduler";
import {
  checkInput,
  checkOptions,
  DEFAULT_MAX_STEPS,
  type MessageFor,
  programOf,
  RUN_LIMITS,
  refuseOptions,
  toMilliseconds,
  unknownFields,
  withLimits,
} from "pactgraph/internal/visit";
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

/** Options of an in-process run that would silently do nothing here. */
const ELSEWHERE = [
  "registry",
  "logger",
  "onEvent",
  "clock",
  "journal",
  "labels",
  "thread",
  "whenBusy",
  "migrate",
  "takeOver",
];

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
  const taskQueue = options?.taskQueue;
  refuseOptions(
    typeof taskQueue === "string" && taskQueue ? [] : ["invalid taskQueue. Use the name that the workers poll."],
  );

  async function start(
    sealed: Sealed,
    given: unknown,
    options: TemporalRunOptions & { delay?: Duration } = {},
  ): Promise<string> {
    const program = programOf(sealed);
    check(options, ELSEWHERE);
    const token = randomUUID();
    const { runId = token, maxSteps = DEFAULT_MAX_STEPS, maxTokens, signal, delay } = options;
    const delayMs = delay === undefined ? undefined : toMilliseconds(delay, "The delay");
    const { plan, fingerprint } = sealed;
    const limits = withLimits(RUN_LIMITS, options.limits);
    const input = await checkInput(program, given, limits);
    const settings = { plan, fingerprint, token, limits, maxSteps, maxTokens, listsCalls: true } as const;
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

  async function execute(sealed: Sealed, input: unknown, options: TemporalRunOptions = {}): Promise<Run> {
    return watch(new RemoteRun(client, await start(sealed, input, options)), options);
  }

  async function resume(sealed: Sealed, options: TemporalResumeOptions): Promise<Run> {
    programOf(sealed);
    check(options ?? {}, [...ELSEWHERE, "limits"]);
    return steer.resume(remoteRun(options?.runId), sealed, options);
  }

  async function answer(sealed: Sealed, options: AnswerOptions): Promise<void> {
    programOf(sealed);
    check(options ?? {}, [...ELSEWHERE, "limits", "maxSteps", "maxTokens"]);
    const { runId, answers = {}, resolutions = {} } = { ...options };
    await steer.answer(remoteRun(runId), sealed, { answers, resolutions });
  }

  async function send(sealed: Sealed, message: { runId: string } & MessageFor<unknown>): Promise<void> {
    await steer.send(remoteRun(message?.runId), sealed, message);
  }

  async function cancel(runId: string, options: CancelOptions = {}): Promise<void> {
    const { final = false, by } = options;
    refuseOptions([
      ...unknownFields("option", options, ["final", "by"]),
      ...(typeof final === "boolean" ? [] : ["invalid final option. Use true or false."]),
      ...(by === undefined || typeof by === "string" ? [] : ["invalid by option. Use a string."]),
    ]);
    await steer.cancel(remoteRun(runId), { final, ...(by !== undefined && { by }) });
  }

  async function result(sealed: Sealed, runId: string, options: { signal?: AbortSignal } = {}): Promise<Run> {
    programOf(sealed);
    check(options, ELSEWHERE);
    options.signal?.throwIfAborted();
    const remote = remoteRun(runId);
    await remote.expect(sealed, "any version");
    return remote.toRun(await remote.finalReport(options.signal));
  }

  function remoteRun(runId: string): RemoteRun {
    refuseOptions(typeof runId === "string" && runId ? [] : ["invalid runId. Use the id of a run."]);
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

function check(options: RunOptions, unusable: readonly string[]): void {
  checkOptions(options);
  const given = unusable.filter((name) => options[name as keyof RunOptions] !== undefined);
  const remedy =
    "A worker takes registry, logger and onEvent, labels and threads need a journal, and a run keeps its limits.";
  refuseOptions(given.map((name) => `option ${quote(name)} that this call cannot use on Temporal. ${remedy}`));
}
