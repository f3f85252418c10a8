// The command that resumes a run, for a caller that leaves the driving to the workers.
import type { Sealed } from "../graph/seal.ts";
import type { Lease } from "../journal/journal.ts";
import { admit } from "../lifecycle/commands.ts";
import { hasEnded } from "../lifecycle/phase.ts";
import { requeued } from "../lifecycle/records.ts";
import { openItems, pendingItems } from "../scheduler/status.ts";
import { Turn } from "../stored/thread/turn.ts";
import { type CurrentRun, look, refuseGraph } from "./current-run.ts";
import { decide, takesDecisions } from "./decide.ts";
import type { GoOnOptions } from "./doors/runs-types.ts";
import { ifFree } from "./lease.ts";
import type { Service } from "./service.ts";
import { untilAtRest } from "./wait.ts";

/** Stores any decisions, and puts the run back in the queue if no worker would take it otherwise. */
export async function resumeByWorkers(service: Service, sealed: Sealed, options: GoOnOptions): Promise<void> {
  const { runId } = options;
  let run = await look(service, runId, sealed);
  if (run.stored.plan.graph !== sealed.plan.graph) refuseGraph(sealed, run);
  await takesDecisions(service, run, options, true);
  // Its owner has died, so a worker first finishes the cancel, as `resume` would.
  if (run.phase === "stopping" && run.status === "interrupted") return;
  // A cancel that came before this call has its effect first.
  if (run.phase === "stopping" || run.mail.cancel?.final) run = await untilAtRest(service, runId);
  if (run.phase !== "running") admit(run, "resume");
  await decide(service, sealed, run, options, true);

  const changesBounds = Boolean(options.maxSteps || options.maxTokens);
  if (!hasEnded(run.status) && !changesBounds && !waitsForNothing(run)) return;
  const { length } = run;
  const requeueOnce = async (lease: Lease, now: CurrentRun): Promise<void> => {
    // Of calls that race, only one revives the run, even if it has failed again by now.
    if (now.length === length || changesBounds) await requeue(service, lease, now, options);
  };
  while (run.phase !== "completed" && !(await ifFree(service, runId, requeueOnce)))
    run = await untilAtRest(service, runId);
  service.journal.queue.notify();
}

/** A new copy of a run is suspended, although nothing will ever fall due for it. */
function waitsForNothing({ phase, scheduler: { root } }: CurrentRun): boolean {
  return phase === "waiting" && openItems(root).length + pendingItems(root).length === 0;
}

async function requeue(service: Service, lease: Lease, run: CurrentRun, options: GoOnOptions): Promise<void> {
  const { entry, scheduler } = run;
  if (!admit(run, "resume")) return;
  if (hasEnded(run.status)) await Turn.of(service.journal, lease, entry)?.open(scheduler, run.mail.cancel?.final);
  const at = service.clock.now();
  const dueAt = scheduler.end?.queued ? entry.dueAt : at;
  await lease.append(requeued(scheduler, options, at), { sync: true, status: "suspended", dueAt });
}
