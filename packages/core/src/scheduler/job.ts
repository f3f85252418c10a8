// What the scheduler asks of a driver, and what the driver reports back.
import type { Usage } from "../capability/model.ts";
import { changesOutside } from "../graph/plan.ts";
import type { Command, JobAt } from "./activity.ts";
import type { Frame } from "./frame.ts";
import type { Change, StoredError, Transition, TransitionOf } from "./transition.ts";

export type Job = JobAt<Frame>;

export function jobFor(command: Command, frame: Frame): Job {
  const isEffect = command === "visit" && frame.type === "visit" && changesOutside(frame.node);
  return { command, frame, isEffect, stopped: false, aborted: false, handle: undefined };
}

/** How a visit ended. */
export interface VisitEnd {
  /** Nothing if the visit was stopped and has left no trace, so that it may start again. */
  readonly transition: TransitionOf<"finished" | "failed" | "doubted"> | undefined;
  /** Whether the code of a node that changes something outside was called. */
  readonly effectStarted: boolean;
  /** The words of a reply that was cut short, if its user may have seen them. */
  readonly said?: string | undefined;
  /** For those words: see the transition's field of this name. */
  readonly took?: readonly string[] | undefined;
  /** Where its edge conditions lead, if they were asked already. The visit and its route then share a commit. */
  readonly choice?: number | undefined;
  /** Tokens that have not been recorded yet. */
  readonly usage?: Usage;
  /** A failure of the whole run. */
  readonly fatal?: StoredError | undefined;
}

/** What a wait begins with, where that takes the user's code. */
export interface WaitOpening {
  readonly prompt?: string;
  readonly data?: unknown;
  readonly dueAt?: number;
}

/** What came of a job. */
export type JobResult =
  | { readonly visit: VisitEnd }
  | { readonly opening: WaitOpening }
  | { readonly answer: Transition }
  | { readonly choice: number }
  | { readonly changes: readonly Change[] }
  | { readonly error: StoredError }
  /** The worker of an effect was lost, for this reason. */
  | { readonly lost: string }
  /** Nothing came of it. The job is handed out again if it is still due. */
  | undefined;
