import type { RunStatus } from "../journal/journal.ts";
import { hasLooseEnds } from "../scheduler/ending.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";

/** Where a run is in its life. It refines the run's `status`, and decides which commands the run takes. */
export type Phase =
  /** It waits for a worker, for its `delay`, or for the turns before it in its thread. */
  | "queued"
  | "running"
  /** It was running when its owner's lease ran out. */
  | "interrupted"
  /** It waits for an answer, a resolution, a timer or a message. */
  | "waiting"
  /** Someone has cancelled it, and its owner has yet to bring it to rest. */
  | "stopping"
  | "failed"
  /** The `signal` of the call that drove it was aborted. */
  | "aborted"
  /** Someone has cancelled it. */
  | "cancelled"
  /** It is cancelled for good, and has yet to settle its doubts and undo its visits. */
  | "undoing"
  /** It is cancelled for good, and its undoing has failed or was aborted. */
  | "undo-failed"
  /** It is cancelled for good, and nothing is left to do. */
  | "closed"
  | "completed";

/** What someone who cancels a run leaves in its mail. */
export interface CancelRequest {
  readonly final: boolean;
  readonly by?: string;
  /** A turn of a thread keeps its place in line, and stops once its input has reached the thread. */
  readonly inTurn?: true;
}

/** `cancel` is a request that waits in the run's mail. It counts from when it was stored, not from when it is read. */
export function phaseOf(scheduler: Scheduler, status: RunStatus, cancel?: CancelRequest): Phase {
  const { root, stopping, end } = scheduler;
  if (status === "completed") return status;
  if (root.cancelled && status === "cancelled" && !hasLooseEnds(scheduler)) return "closed";
  if (root.cancelled && hasEnded(status)) return "undo-failed";
  if (root.cancelled || cancel?.final) return "undoing";
  if (status === "failed") return status;
  if (status === "cancelled") return stopping ? "cancelled" : "aborted";
  if (stopping || cancel) return "stopping";
  if (status === "suspended") return end?.queued ? "queued" : "waiting";
  return status;
}

/** Whether the run has completed, failed or been cancelled. */
export function hasEnded(status: RunStatus): boolean {
  return status === "completed" || status === "failed" || status === "cancelled";
}

/** Its owner had taken a cancel, and died before it could end the run. Whoever wakes it ends it, and runs nothing. */
export function diedWhileStopping({ stopping, end }: Scheduler): boolean {
  return stopping && end === undefined;
}
