import type { Awaitable } from "../awaitable.ts";
import type { Frame, GraphFrame, VisitFrame } from "./frame.ts";
import type { Job } from "./job.ts";
import type { Transition } from "./transition.ts";

/** Carries out the dispatcher's commands, and decides nothing. */
export interface Driver {
  /** Whether the run can be put aside while it waits. */
  readonly canSuspend: boolean;
  /** Whether it takes "listen" jobs. */
  readonly listens: boolean;
  readonly maxSteps: number;
  readonly maxMapItems: number;
  readonly observer: Observer | undefined;

  /**
   * Whether it is replaying decisions that were taken before format 3, which must come out as they did then.
   * Asking may leave a mark in the run's history, so ask only where the answer makes a difference.
   */
  replaysFormat2(): boolean;

  now(): number;
  /** An id for a wait or a doubt. It is random, so that a decision for one run fits no other, not even a copy. */
  newId(prefix: "q" | "w" | "d"): string;
  /** The idempotency key of the visit with this identity. */
  keyOf(identity: string): string;

  /** Whether it can take one more job, or this one. If not, it calls `advance` again once it can. */
  hasRoom(job?: Job): boolean;
  /** Starts the job, and calls the dispatcher's `finish` with what came of it. */
  start(job: Job): void;
  /** An effect that has begun is seen through. Its signal is aborted only if `job.aborted` says so. */
  stop(job: Job, reason: unknown): void;
  /** Stores the transitions, all or none, and only then applies them. */
  record(frame: Frame, transitions: readonly Transition[], sync: boolean): Awaitable<void>;
  /** Where others can decide too: makes this the one decision for a question, or gives the one that came first. */
  claim?(id: string, transitions: readonly Transition[]): Awaitable<readonly Transition[]>;

  /** Calls the dispatcher's `beginPoll`, finds the messages that it asks for, and calls its `wake`. */
  poll(): void;
  /** Calls the dispatcher's `nudge` at that time. It replaces any earlier alarm; `Infinity` is none. */
  setAlarm(at: number): void;
  /** Something has happened. The driver calls `advance`, at once or after a batch of such calls. */
  changed(): void;
}

/** Is told how the run moves. */
export interface Observer {
  started(frame: Frame): void;
  /** The frame has finished, failed, been stopped, or can only wait. */
  ended(frame: Frame): void;
  routed(graph: GraphFrame, from: Frame): void;
  waits(frame: VisitFrame): void;
}
