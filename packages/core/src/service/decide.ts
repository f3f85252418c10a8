// The commands that answer a question and resolve a doubt. A run's mail takes only the first decision for each.
import { hasCode, PactError } from "../errors.ts";
import { programOf, type Sealed } from "../graph/seal.ts";
import { announceMail } from "../journal/queue.ts";
import { withJournal } from "../journal/recorder.ts";
import { admitDecisions } from "../lifecycle/commands.ts";
import { limitsOf } from "../lifecycle/records.ts";
import type { Decisions } from "../scheduler/decisions.ts";
import type { Transition } from "../scheduler/transition.ts";
import { checkDecisions } from "../stored/decide.ts";
import { decisionMail, decisionMailId, hasMail } from "../stored/mail.ts";
import { type CurrentRun, ownGraph, refuseGraph } from "./current-run.ts";
import type { Service } from "./service.ts";

/** Checks the decisions and leaves them in the run's mail, all or none, for its next owner to act on. */
export async function decide(
  service: Service,
  sealed: Sealed,
  run: CurrentRun,
  decisions: Decisions,
  withResume = false,
): Promise<void> {
  const { journal, clock } = service;
  const { runId, scheduler, entry } = run;
  if (!(await takesDecisions(service, run, decisions, withResume))) return;
  const program = programOf(ownGraph(service, sealed, run) ?? refuseGraph(sealed, run));
  const now = clock.now();
  const decided = await checkDecisions(program, scheduler, decisions, now, limitsOf(scheduler));
  // The run's history is to show when a person decided, not when an owner came to read it.
  const timed = (made: Transition): Transition & { at: number } => ({ at: now, ...made });
  const mail = decided.map(({ id, transitions }) => decisionMail(id, transitions.map(timed)));
  const isFirst = await withJournal(() => journal.mailbox.post(runId, mail, entry)).catch((error: unknown) => {
    // It has completed since it was looked at.
    if (hasCode(error, "run_ended")) admitDecisions({ runId, phase: "completed" }, decisions);
    throw error;
  });
  if (!isFirst) throw someoneWasFirst();
  announceMail(journal.queue, runId);
}

/** Says whether there are any decisions, and throws if the run's phase refuses them. */
export async function takesDecisions(
  { journal }: Service,
  run: CurrentRun,
  decisions: Decisions,
  withResume: boolean,
): Promise<boolean> {
  try {
    return admitDecisions(run, decisions, withResume);
  } catch (refusal) {
    // The loser of a race may come so late that the winner's decision has ended the run.
    const ids = Object.keys({ ...decisions.answers, ...decisions.resolutions }).map(decisionMailId);
    throw (await hasMail(journal, run.runId, ids)) ? someoneWasFirst() : refusal;
  }
}

export function someoneWasFirst(): PactError {
  return new PactError("answer_stale", "Someone else has answered or resolved this first. Nothing was recorded.");
}
