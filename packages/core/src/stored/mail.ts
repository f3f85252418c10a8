// What a run's mail holds: messages, the decisions about its questions and doubts, and requests to cancel it.

import { decodeValue, encodeValue } from "../journal/codec.ts";
import type { Journal } from "../journal/journal.ts";
import type { Mail, MailQuery } from "../journal/mailbox.ts";
import { withJournal } from "../journal/recorder.ts";
import type { CancelRequest } from "../lifecycle/phase.ts";
import { randomUUID } from "../platform.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { openItems } from "../scheduler/status.ts";
import type { Message, Transition } from "../scheduler/transition.ts";
import type { Poll } from "../scheduler/waking.ts";

/** The topic of all that is no message. No receive node can have it. */
const CONTROL = "";
const DECISION = "decision:";
export const FINAL_CANCEL = "cancel:final";

export function messageMail(topic: string, payload: unknown, sentAt: number, id: string = randomUUID()): Mail {
  return { id: `message:${id}`, topic, body: encodeValue({ sentAt, payload }) };
}

/** A decision's mail is named after the question or doubt that it settles, so the mailbox takes only the first. */
export function decisionMailId(id: string): string {
  return DECISION + id;
}

export function decisionMail(id: string, transitions: readonly Transition[]): Mail {
  return { id: decisionMailId(id), topic: CONTROL, body: encodeValue(transitions) };
}

/** It is numbered by the cancellations before it, so that it stops the run once. */
export function cancelMail({ cancellations }: Scheduler, request: CancelRequest): Mail {
  return { id: request.final ? FINAL_CANCEL : `cancel:${cancellations}`, topic: CONTROL, body: encodeValue(request) };
}

/** Asks for all that could move the run on. */
export function mailQuery(scheduler: Scheduler, topics: Poll["topics"]): MailQuery {
  const decisions = openItems(scheduler.root).map(({ item }) => decisionMailId(item.id));
  const cancels = scheduler.root.cancelled ? [] : [FINAL_CANCEL, `cancel:${scheduler.cancellations}`];
  return { topics, ids: [...cancels, ...decisions] };
}

export interface Delivery {
  readonly messages: readonly Message[];
  /** By the id of the question or doubt. */
  readonly decisions: ReadonlyMap<string, readonly Transition[]>;
  readonly cancel: CancelRequest | undefined;
}

export const NO_MAIL: Delivery = { messages: [], decisions: new Map(), cancel: undefined };

/** The decisions and the cancel that the run has yet to take. */
export function readOrders(journal: Journal, runId: string, scheduler: Scheduler): Promise<Delivery> {
  return readMail(journal, runId, mailQuery(scheduler, []));
}

/** Whether the run was ever sent mail with one of these ids. */
export async function hasMail({ mailbox }: Journal, runId: string, ids: readonly string[]): Promise<boolean> {
  return (await withJournal(() => mailbox.read(runId, { topics: [], ids }))).length > 0;
}

/** Throws `journal_failed` or `journal_unreadable`. */
export async function readMail({ mailbox }: Journal, runId: string, query: MailQuery): Promise<Delivery> {
  const mail = await withJournal(() => mailbox.read(runId, query));
  const messages: Message[] = [];
  const decisions = new Map<string, readonly Transition[]>();
  let cancel: CancelRequest | undefined;
  for (const { id, topic, seq, body } of mail) {
    const value = decodeValue(body, `item ${seq} of a run's mail`);
    if (topic !== CONTROL) messages.push({ topic, seq, ...(value as Pick<Message, "sentAt" | "payload">) });
    else if (id.startsWith(DECISION)) decisions.set(id.slice(DECISION.length), value as Transition[]);
    else if (!cancel?.final) cancel = value as CancelRequest;
  }
  return { messages, decisions, cancel };
}
