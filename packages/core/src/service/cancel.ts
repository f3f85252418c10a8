// The command that cancels a run, for now or for good.
import { ignoring } from "../errors.ts";
import type { Lease } from "../journal/journal.ts";
import { announceMail } from "../journal/queue.ts";
import { withJournal } from "../journal/recorder.ts";
import { admit } from "../lifecycle/commands.ts";
import type { CancelRequest } from "../lifecycle/phase.ts";
import { cancelledAtOnce } from "../lifecycle/records.ts";
import { hasLooseEnds } from "../scheduler/ending.ts";
import { cancelMail } from "../stored/mail.ts";
import { Turn } from "../stored/thread/turn.ts";
import { type CurrentRun, look } from "./current-run.ts";
import { endRun, ifFree } from "./lease.ts";
import type { Service } from "./service.ts";

/** The request goes by mail, which reaches any owner. A run that has none is then stopped here, unless that takes code. */
export async function cancel(service: Service, runId: string, request: CancelRequest): Promise<void> {
  const { journal } = service;
  const run = await look(service, runId);
  if (admit(run, request.final ? "cancelForGood" : "cancel")) {
    const posting = withJournal(() => journal.mailbox.post(runId, [cancelMail(run.scheduler, request)], run.entry));
    // It may have completed since it was looked at.
    if ((await posting.catch(ignoring("run_ended"))) === undefined) return;
  } else if (!awaitsCancel(run)) return;

  await ifFree(service, runId, (lease, now) => stopHere(service, lease, now, request));
  announceMail(journal.queue, runId);
  journal.queue.notify(runId);
}

/** Whether a request lies in the run's mail that no owner has taken yet. */
function awaitsCancel({ phase, mail }: CurrentRun): boolean {
  return mail.cancel !== undefined && (phase === "stopping" || phase === "undoing");
}

async function stopHere(service: Service, lease: Lease, run: CurrentRun, { inTurn }: CancelRequest): Promise<void> {
  const { scheduler, entry } = run;
  // One that has reached its last edge is left to complete, and a turn in line to take its thread's values first.
  if (!awaitsCancel(run) || scheduler.root.exit !== undefined || (inTurn && !scheduler.carried)) return;
  const request = run.mail.cancel as CancelRequest;
  // Undoing takes the run's code, and so a worker. A turn that has ended gets back in line for that.
  if (request.final && hasLooseEnds(scheduler)) return Turn.of(service.journal, lease, entry)?.open(scheduler, true);
  await endRun(service, lease, run, cancelledAtOnce(request, service.clock.now()), "cancelled");
}
