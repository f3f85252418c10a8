// For tools that act for a person, such as the command and the inspector. They have a run's code, but must not run its
// nodes on the wrong machine, or keep its events from those who watch it, while a worker is there to do so.
import { RESUME, type ResumeOptions, type Run, type RunOptions } from "../../driver/options.ts";
import { hasCode } from "../../errors.ts";
import { programOf, type Sealed } from "../../graph/seal.ts";
import { shouldWake } from "../../lifecycle/commands.ts";
import { checkOptions } from "../../options.ts";
import { STORED_RUN } from "../../stored/run-rules.ts";
import { entryOf, lookAsOwner } from "../current-run.ts";
import { goOn } from "../go-on.ts";
import { leaseIfFree } from "../lease.ts";
import { until } from "../poll.ts";
import { resumeByWorkers } from "../requeue.ts";
import { serviceOf } from "../service.ts";
import { workersOf } from "../workers.ts";
import { resume } from "./resume.ts";

/**
 * As `resume`, unless the run is another process's to drive. Then it checks and stores the decisions for that process,
 * and gives nothing. Decisions are left to an owner, and to workers that serve the run or were ever given it. A resume
 * without any is left only to a worker that is up. With `takeOver`, `migrate` or new bounds it always drives here.
 *
 * @example
 * const run = await resumeOrHandOver(sealed, { journal, runId, registry, answers });
 * console.log(run?.status ?? "Another process goes on with it.");
 * @throws What `resume` throws.
 */
export async function resumeOrHandOver<I, O, E extends string>(
  sealed: Sealed<I, O, E>,
  options: ResumeOptions,
): Promise<Run<O, E> | undefined> {
  programOf(sealed);
  checkOptions(options, RESUME, ["runId", "journal"]);
  const { journal, runId, takeOver, migrate, maxSteps, maxTokens, limits, answers, resolutions } = options;
  const service = serviceOf(journal, options);
  const isCompleted = (await entryOf(service, runId)).status === "completed";
  if (isCompleted || takeOver || migrate || maxSteps || maxTokens || limits) return resume(sealed, options);
  const decides = Object.keys({ ...answers, ...resolutions }).length > 0;
  const workers = await workersOf(journal, runId);
  try {
    // Workers that are away may be in the middle of a deploy. Only a resume that asks for nothing else overrules them.
    if (decides ? workers === "none" : workers !== "serving") return await resume(sealed, options);
  } catch (error) {
    if (!hasCode(error, "run_busy") || !decides) throw error;
  }
  await resumeByWorkers(service, sealed, options);
  return undefined;
}

/**
 * Does for one run what a worker would, if it has no workers. It waits until the run has no owner, and then takes what was
 * sent to it or has fallen due. It gives nothing if it did not drive the run, and never revives one that has stopped.
 *
 * @example
 * await journalRuns(journal).cancel(runId, { final: true });
 * await wake(sealed, { journal, runId, registry });
 * @throws What `resume` throws, or the reason of the signal while it waits.
 */
export async function wake<I, O, E extends string>(
  sealed: Sealed<I, O, E>,
  options: RunOptions & Pick<ResumeOptions, "journal" | "runId">,
): Promise<Run<O, E> | undefined> {
  programOf(sealed);
  checkOptions(options, STORED_RUN, ["runId", "journal"]);
  const { journal, runId, signal } = options;
  const service = serviceOf(journal, options);
  const lease = await until(service, runId, signal, async ({ owned }) => {
    if ((await workersOf(journal, runId)) !== "none") return "served";
    return owned ? undefined : leaseIfFree(service, runId);
  });
  if (lease === "served") return undefined;
  try {
    const run = await lookAsOwner(service, runId, sealed);
    const { scheduler, phase, entry, mail } = run;
    const now = service.clock.now();
    if (!shouldWake(scheduler, phase, { now, dueAt: entry.dueAt, cancel: mail.cancel })) return undefined;
    return (await goOn(service, sealed, lease, run, options, { wakes: true })) as Run<O, E>;
  } finally {
    await lease.release();
  }
}
