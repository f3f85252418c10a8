// A run that kills its worker would kill every worker in turn, so the deaths are counted.

import { PactError } from "../../errors.ts";
import type { Journal } from "../../journal/journal.ts";
import type { QueueEntry } from "../../journal/queue.ts";
import type { JournalRecord } from "../../journal/record.ts";
import { withJournal } from "../../journal/recorder.ts";

export const MOST_DEATHS = 5;
/** From here on a worker drives only one such run at a time, so that a run which merely died beside it gets away. */
export const SUSPECT_DEATHS = 3;

const TAIL = 256;
const PROGRESS: ReadonlySet<JournalRecord["type"]> = new Set(["finished", "merged", "routed", "caught", "started"]);

/** How many executions in a row have been cut off since the run last got anywhere. */
export async function deathsOf(journal: Journal, { runId, status, length }: QueueEntry): Promise<number> {
  if (status !== "running") return 0;
  let deaths = 0;
  for (const { type } of (await withJournal(() => journal.read(runId, Math.max(0, length - TAIL)))).toReversed()) {
    if (type === "ended") break;
    if (PROGRESS.has(type)) return deaths + 1;
    if (type === "resumed") deaths++;
  }
  return deaths;
}

export function workerLost(): PactError {
  const problem = `The run has lost its worker ${MOST_DEATHS} times in a row without finishing a step.`;
  return new PactError("worker_lost", `${problem} Find what kills the process, such as lack of memory, and resume it.`);
}
