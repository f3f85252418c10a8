import { hasCode, PactError } from "../../errors.ts";
import { programOf, type Sealed } from "../../graph/seal.ts";
import { journalErrors } from "../../journal/journal.ts";
import { announceMail } from "../../journal/queue.ts";
import { withJournal } from "../../journal/recorder.ts";
import { RUN_LIMITS, withLimits } from "../../limits.ts";
import type { Waiting } from "../../scheduler/status.ts";
import { checkDecisions } from "../../stored/decide.ts";
import { decisionMail, decisionMailId } from "../../stored/mail.ts";
import { waitingIn } from "../../stored/read-run.ts";
import { quote } from "../../wording.ts";
import type { AnswerOptions } from "../types.ts";
import { type Client, graphFor, isOpen, look, type Standing } from "./client.ts";

export async function answer(client: Client, sealed: Sealed, options: AnswerOptions): Promise<void> {
  const standing = await look(client, options.runId, sealed);
  const { entry, scheduler, mail } = standing;
  const hasAnswers = Object.keys(options.answers ?? {}).length > 0;
  // A run that is cancelled for good still needs its doubts settled.
  const takesNone = scheduler.root.cancelled || mail.cancel?.final ? hasAnswers : scheduler.stopping || mail.cancel;
  if (entry.status !== "completed" && (takesNone || !isOpen(entry))) {
    const ids = Object.keys({ ...options.answers, ...options.resolutions }).map(decisionMailId);
    const earlier = await withJournal(() => client.journal.mailbox.read(entry.runId, { topics: [], ids }));
    throw earlier.length > 0 ? someoneWasFirst() : journalErrors.ended(entry.runId);
  }
  await postDecisions(client, sealed, standing, options);
}

/** Checks the decisions, and stores them in the run's mail, which takes only the first for each question or doubt. */
export async function postDecisions(
  client: Client,
  sealed: Sealed,
  standing: Standing,
  options: AnswerOptions,
): Promise<void> {
  const { journal, clock } = client;
  const { scheduler, entry } = standing;
  if (Object.keys({ ...options.answers, ...options.resolutions }).length === 0) return;
  if (entry.status === "completed") throw hasCompleted(entry.runId);
  const program = programOf(graphFor(client, sealed, standing));
  const limits = withLimits(RUN_LIMITS, scheduler.bounds?.limits);
  const decided = await checkDecisions(program, scheduler, options, clock.now(), limits);
  const mail = decided.map(({ id, transitions }) => decisionMail(id, transitions));
  const posted = await withJournal(() => journal.mailbox.post(entry.runId, mail, { createdAt: entry.createdAt })).catch(
    (error: unknown) => {
      throw hasCode(error, "run_ended") ? hasCompleted(entry.runId) : error;
    },
  );
  if (!posted) throw someoneWasFirst();
  announceMail(journal.queue, entry.runId);
}

/** Leaves out what has been decided, although no worker has seen that yet. */
export function stillWaiting({ scheduler, entry, mail }: Standing): Waiting[] {
  const status = entry.status === "running" && !entry.owned ? "interrupted" : entry.status;
  return waitingIn(scheduler, { status }).filter(
    ({ id, kind }) => !mail.decisions.has(id) && !(mail.cancel?.final && kind === "question"),
  );
}

function someoneWasFirst(): PactError {
  return new PactError("answer_stale", "Someone else has answered or resolved this first. Nothing was recorded.");
}

function hasCompleted(runId: string): PactError {
  return new PactError("answer_stale", `The run ${quote(runId)} has completed. Nothing was recorded.`);
}
