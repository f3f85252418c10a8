import type { ResumeOptions, Run, RunOptions } from "../../driver/options.ts";
import type { Sealed } from "../../graph/seal.ts";
import type { Journal } from "../../journal/journal.ts";
import type { Waiting } from "../../scheduler/status.ts";
import type { Duration } from "../../time.ts";
import type { MessageFor } from "../../visit/messages.ts";
import type { Attending } from "../attend.ts";
import type { WatchedEvent } from "../events/stored-event.ts";

/** What a run is started with wherever it runs. It keeps its `maxSteps`, `maxTokens` and `limits`. */
export interface BaseStartOptions extends Pick<RunOptions, "runId" | "maxSteps" | "maxTokens" | "limits"> {
  /** No worker takes the run before this much time has passed. */
  delay?: Duration;
}

/** What a run in a journal is started with, besides its input. */
export interface StartOptions extends BaseStartOptions, Pick<RunOptions, "labels" | "thread"> {
  /**
   * What to do if the thread has an open turn: throw `thread_busy` (the default), wait in line, or cancel for good the
   * turns before this one.
   */
  whenBusy?: "reject" | "queue" | "interrupt";
  /**
   * Is given what the thread's ended turns have left, and says whether this turn has been taken before. Then it throws
   * `run_exists`. Unlike a `runId`, this holds after the earlier run was pruned. It may be called twice.
   */
  isRepeat?: (values: Readonly<Record<string, unknown>>) => boolean;
}

/** Answers by the id of their question, and resolutions by the id of their doubt. */
export type AnswerOptions = Pick<ResumeOptions, "runId" | "answers" | "resolutions">;

export type GoOnOptions = AnswerOptions & Attending & Pick<RunOptions, "maxSteps" | "maxTokens">;

/** How a run is cancelled. */
export interface CancelOptions {
  /** Withdraws its waits and undoes its finished visits. Nothing revives it after that. */
  final?: boolean;
  /** Recorded as given, so take it from your own sign-in. */
  by?: string;
}

/** Starts and steers runs that workers drive, in a journal or on Temporal. A run goes on whether or not a caller waits. */
export interface BaseRuns<Start = BaseStartOptions> {
  /**
   * Checks and stores a run, and gives its id. It runs no node.
   *
   * @example
   * const runId = await runs.start(desk, { ticket }, { delay: "1h" });
   * @throws `input_invalid`, `options_invalid`, `duration_invalid`, `run_exists` or `thread_busy`. Nothing is stored then.
   */
  start<I, O, E extends string>(sealed: Sealed<I, O, E>, input: NoInfer<I>, options?: Start): Promise<string>;
  /**
   * Starts a run, and waits until it has ended or nothing is left of it but waiting.
   *
   * @example
   * const run = await runs.execute(desk, { ticket });
   * @throws What `start` throws, or the reason why the workers refuse the run, which then stays queued.
   */
  execute<I, O, E extends string>(
    sealed: Sealed<I, O, E>,
    input: NoInfer<I>,
    options?: Start & Attending,
  ): Promise<Run<O, E>>;
  /**
   * Hands over any answers and resolutions, and waits as `execute` does. A failed or cancelled run goes on, but
   * takes answers only after that.
   *
   * @example
   * const run = await runs.resume(desk, { runId });
   * @throws What `answer` throws, and `run_ended` for a run that was cancelled for good.
   */
  resume<I, O, E extends string>(sealed: Sealed<I, O, E>, options: GoOnOptions): Promise<Run<O, E>>;
  /**
   * Checks and stores answers and resolutions, all or none, and does not wait for the run.
   *
   * @example
   * await runs.answer(desk, { runId, answers: { [question.id]: { value: true, by: "ana" } } });
   * @throws `answer_invalid`, `graph_changed`, `run_not_found`, `answer_stale` if someone else was first, or
   * `run_ended` if the run has failed or was cancelled.
   */
  answer<I, O, E extends string>(sealed: Sealed<I, O, E>, options: AnswerOptions): Promise<void>;
  /**
   * Stores a message for the run's next `receive` node of that topic.
   *
   * @example
   * await runs.send(order, { runId, topic: "delivered", payload: { by: "Ana" }, id: "evt_81" });
   * @throws What `send` from `pactgraph` throws.
   */
  send<I, O, E extends string, Messages>(
    sealed: Sealed<I, O, E, Messages>,
    options: { runId: string } & MessageFor<NoInfer<Messages>>,
  ): Promise<void>;
  /**
   * Asks a run to stop, and does not wait for that. It does nothing to a run that has completed.
   *
   * @example
   * await runs.cancel(runId, { final: true, by: "ana" });
   * @throws `run_not_found`.
   */
  cancel(runId: string, options?: CancelOptions): Promise<void>;
  /**
   * Waits until the run has completed, failed or been cancelled. The signal ends only the waiting.
   *
   * @example
   * const run = await runs.result(desk, runId, { signal: AbortSignal.timeout(60_000) });
   * @throws `run_not_found`, `graph_changed` for a run of another graph, or the reason of the signal.
   */
  result<I, O, E extends string>(
    sealed: Sealed<I, O, E>,
    runId: string,
    options?: { signal?: AbortSignal },
  ): Promise<Run<O, E>>;
  /**
   * The run's open questions and doubts, also while other branches are running.
   *
   * @example
   * const [question] = await runs.waiting(runId);
   * @throws `run_not_found`.
   */
  waiting(runId: string): Promise<Waiting[]>;
}

/** The client of a journal's runs. */
export interface Runs extends BaseRuns<StartOptions> {
  /** The journal that it was made with, for `readRun`, `readThread` and the like. */
  readonly journal: Journal;
  /**
   * The run's events after a position, by default all of them, and then live until the run has ended.
   *
   * @example
   * for await (const { position, event } of runs.watch(runId, { after: lastSeen })) forward(position, event);
   * @throws `run_not_found`, `options_invalid`, or the reason of the signal.
   */
  watch(runId: string, options?: { after?: number; signal?: AbortSignal }): AsyncGenerator<WatchedEvent, void>;
}
