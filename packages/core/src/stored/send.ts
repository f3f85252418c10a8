import { PactError } from "../errors.ts";
import { allVisits } from "../graph/plan.ts";
import { programOf, type Sealed } from "../graph/seal.ts";
import { type Journal, journalErrors } from "../journal/journal.ts";
import type { Mailbox } from "../journal/mailbox.ts";
import { announceMail } from "../journal/queue.ts";
import { withJournal } from "../journal/recorder.ts";
import { RUN_LIMITS, type RunLimits, withLimits } from "../limits.ts";
import { checkOptions } from "../options.ts";
import { MOST_UNREAD } from "../scheduler/taking.ts";
import { type Clock, SYSTEM_CLOCK } from "../time.ts";
import { checkMessage, MESSAGE, type MessageFor } from "../visit/messages.ts";
import { type LoadedRun, loadWithoutLease } from "./load.ts";
import { mailQuery, messageMail, openMail } from "./mail.ts";
import { graphChanged } from "./migrate.ts";
import { refuseOtherRun, STORED_RUN } from "./run-rules.ts";

/** Where a message goes. */
export interface SendOptions {
  journal: Journal;
  runId: string;
  /** Gives the time at which it counts as sent. */
  clock?: Clock;
  limits?: Partial<RunLimits>;
}

/** It runs no node, so the options that `execute` and `resume` are given do no harm here. */
const SEND = { ...STORED_RUN, ...MESSAGE };

/**
 * Stores a message for a run, whose next `receive` node of that topic takes it. It runs no node and needs no lease.
 *
 * @example
 * await send(order, { journal, runId: "order-7", topic: "delivered", payload: { by: "Ana" }, id: "evt_81" });
 * @throws `options_invalid`, `topic_unknown`, `payload_invalid`, `run_not_found`, `run_ended`, `mailbox_required`,
 * `graph_changed` if the run's own graph lacks the topic, or `limit_exceeded` past 10,000 unread messages. Nothing is
 * stored then.
 */
export async function send<I, O, E extends string, Messages>(
  sealed: Sealed<I, O, E, Messages>,
  options: SendOptions & MessageFor<NoInfer<Messages>>,
): Promise<void> {
  checkOptions(options as unknown as SendOptions & MessageFor<unknown>, SEND, ["runId", "journal"]);
  const given = { ...options } as unknown as SendOptions &
    MessageFor<unknown> & { thread?: string; signal?: AbortSignal };
  const { journal, runId } = given;
  if (!journal.mailbox)
    throw new PactError("mailbox_required", "This journal has no mailbox, so its runs cannot be sent messages.");
  const payload = await checkMessage(programOf(sealed), given, withLimits(RUN_LIMITS, given.limits));

  const run = await loadWithoutLease(journal, runId);
  refuseOtherRun(run.summary, given);
  given.signal?.throwIfAborted();
  await postMessage(sealed, { ...given, payload }, run, run.summary);
}

/** Stores a message whose payload has been checked, for a run that has been loaded. */
export async function postMessage(
  sealed: Sealed,
  { journal, runId, topic, payload, id, clock = SYSTEM_CLOCK }: SendOptions & MessageFor<unknown>,
  { scheduler, stored }: LoadedRun,
  { createdAt, mailLength }: { createdAt: number; mailLength?: number },
): Promise<void> {
  const mailbox = journal.mailbox as Mailbox;
  // During a deploy the sender may have a newer graph than the run, which does no harm while both have the topic.
  if (!allVisits(stored.plan).some((node) => node.topic === topic)) throw graphChanged(stored, sealed);
  const mail = messageMail(topic, payload, clock.now(), id);
  const { ids } = mailQuery(scheduler, []);
  const known =
    mailLength === 0 ? [] : await withJournal(() => mailbox.read(runId, { topics: [], ids: [mail.id, ...ids] }));
  if (known.some((item) => item.id === mail.id)) return;
  if (scheduler.root.cancelled || openMail(known).cancel?.final) throw journalErrors.ended(runId);

  const taken = [...(scheduler.taken?.values() ?? [])].reduce((sum, { count }) => sum + count, 0);
  await withJournal(() => mailbox.post(runId, [mail], { createdAt, most: taken + MOST_UNREAD }));
  announceMail(journal.queue, runId);
}
