// What sets a worker's execution apart: it can be handed over, and the journal's trouble does not fail the run.
import { hasEffect } from "../graph/plan.ts";
import { abortReason } from "../scheduler/abort-reason.ts";
import type { Ending } from "../scheduler/ending.ts";
import type { Job } from "../scheduler/job.ts";

export const HANDED_OVER: Error = abortReason("The worker is shutting down, and another will go on with the run.");

/** A handover sees every effect through, even one that could be repeated. */
export function outlastsHandover({ command, frame }: Job): boolean {
  return command === "visit" && frame.type === "visit" && hasEffect(frame.node);
}

/** Whether the execution ended for a reason that is not the run's own, so that another must follow. */
export function isCutShort(ending: Ending, handedOver: boolean, stoppedByFailure: boolean): boolean {
  if (ending.status === "completed") return false;
  if (ending.status === "failed" && stoppedByFailure) return ending.error.code === "journal_failed";
  return handedOver;
}
