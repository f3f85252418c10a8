// A run that kills its worker would kill every worker in turn. So the queue counts each claim as it is made, and a worker
// that lives takes that back. What remains in a claim's `attempts` is deaths.
import type { JournalRecord } from "../../journal/record.ts";
import type { End } from "../../scheduler/scheduler.ts";

/** From here on a run is tried alone, so that one which merely died beside the culprit gets away. */
export const SUSPECT_DEATHS = 3;
export const MOST_DEATHS = 5;

const STEPS: ReadonlySet<JournalRecord["type"]> = new Set(["finished", "merged", "routed", "caught"]);

/** Whether a run has got anywhere with this record, so that its deaths are counted anew. */
export function isProgress({ type }: JournalRecord): boolean {
  return STEPS.has(type);
}

/** How a run ends that is given up. */
export function lostWorkers(): End {
  const problem = `The run has lost its worker ${MOST_DEATHS} times in a row without finishing a step.`;
  const message = `${problem} Find what kills the process, such as lack of memory, and resume it.`;
  return { status: "failed", error: { code: "worker_lost", message } };
}
