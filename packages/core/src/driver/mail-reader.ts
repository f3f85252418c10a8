import { AsyncResource } from "node:async_hooks";
import { hasCode } from "../errors.ts";
import type { Journal } from "../journal/journal.ts";
import type { Mailbox } from "../journal/mailbox.ts";
import { despiteOutage, type Waiter } from "../journal/outage.ts";
import { announceMail, mailTopic, type RunQueue } from "../journal/queue.ts";
import { withJournal } from "../journal/recorder.ts";
import { isDeepStrictEqual } from "../platform.ts";
import type { Dispatcher } from "../scheduler/dispatcher.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import type { Transition } from "../scheduler/transition.ts";
import type { Poll } from "../scheduler/waking.ts";
import type { Decided } from "../stored/decide.ts";
import { type Delivery, decisionMail, decisionMailId, mailQuery, readMail } from "../stored/mail.ts";
import { forLog } from "../thrown.ts";

/** How often a run that is busy sees whether anything has come in. */
const POLL_MS = 250;

/** The owner's side of a run's mailbox. */
export class MailReader {
  readonly #mailbox: Mailbox;
  readonly #queue: RunQueue;
  readonly #waiter: Waiter;
  readonly #runId: string;
  readonly #createdAt: number;
  readonly #scheduler: Scheduler;
  readonly #dispatcher: Dispatcher;
  #timer: NodeJS.Timeout | undefined;
  #polling = false;

  constructor(
    { mailbox, queue }: Journal,
    waiter: Waiter,
    createdAt: number,
    scheduler: Scheduler,
    dispatcher: Dispatcher,
  ) {
    this.#mailbox = mailbox;
    this.#queue = queue;
    this.#waiter = waiter;
    this.#runId = waiter.runId;
    this.#createdAt = createdAt;
    this.#scheduler = scheduler;
    this.#dispatcher = dispatcher;
  }

  startPolling(): void {
    this.#timer ??= setInterval(() => void this.#poll(), POLL_MS).unref();
  }

  /** Looks at once whenever the queue hints at mail, until the function that it returns is called. */
  listen(isLocal: boolean): () => void {
    // A hint comes in the async context of the mail's sender, which the run must not take on.
    const poll = AsyncResource.bind(() => void this.#poll());
    return this.#queue.listen(mailTopic(this.#runId), poll, { isLocal });
  }

  stopPolling(): void {
    clearInterval(this.#timer);
  }

  async read(topics: Poll["topics"]): Promise<Delivery> {
    const query = mailQuery(this.#scheduler, topics);
    // A run that has stopped for any reason has no more use for its mail.
    const waiter = { ...this.#waiter, isStopping: () => this.#dispatcher.stopped };
    return despiteOutage(waiter, () => readMail(this.#mailbox, this.#runId, query));
  }

  /** Hands over what has come in besides messages. */
  deliver({ decisions, cancel }: Delivery): void {
    if (cancel) this.#dispatcher.cancelFromOutside(cancel);
    if (decisions.size > 0) this.#dispatcher.decide(decisions);
  }

  /**
   * Makes these the decisions that count, all or none. Says whether they do; if not, someone else was first.
   * They must be recorded with a sync before anything is done about them.
   */
  async claim(decisions: readonly (readonly [id: string, transitions: readonly Transition[]])[]): Promise<boolean> {
    const mail = decisions.map(([id, transitions]) => decisionMail(id, transitions));
    const options = { createdAt: this.#createdAt, syncFollows: true };
    return withJournal(() => this.#mailbox.post(this.#runId, mail, options));
  }

  /** Claims a person's decisions. It is no conflict that an earlier try, which was cut short, has left the same. */
  async claimAgain(decisions: readonly Decided[], { decisions: left }: Delivery): Promise<boolean> {
    const fresh = decisions.filter(({ id, transitions }) => !isSameDecision(left.get(id), transitions));
    return fresh.length === 0 || this.claim(fresh.map(({ id, transitions }) => [id, transitions]));
  }

  /** The decision that counts for a question: this one, or one that was there before it. */
  async first(id: string, transitions: readonly Transition[]): Promise<readonly Transition[]> {
    return despiteOutage(this.#waiter, async () => {
      if (await this.claim([[id, transitions]])) return transitions;
      const query = { topics: [], ids: [decisionMailId(id)] };
      return (await readMail(this.#mailbox, this.#runId, query)).decisions.get(id) ?? transitions;
    });
  }

  /** For an owner that has lost its lease: settles a doubt as a person would, unless someone has already. */
  async sendLate(id: string, transitions: readonly Transition[]): Promise<void> {
    const { runId, logger } = this.#waiter;
    try {
      const mail = [decisionMail(id, transitions)];
      await despiteOutage(this.#waiter, () => this.#mailbox.post(runId, mail, { createdAt: this.#createdAt }));
      announceMail(this.#queue, runId);
    } catch (err) {
      if (!hasCode(err, "run_ended")) logger?.warn({ runId, err: forLog(err) }, "A late result could not be stored");
    }
  }

  async #poll(): Promise<void> {
    if (this.#polling) return;
    this.#polling = true;
    try {
      const mail = await this.#mailbox.read(
        this.#runId,
        mailQuery(this.#scheduler, this.#dispatcher.beginPoll().topics),
      );
      if (mail.length > 0) this.#dispatcher.nudge();
    } catch {
      // The next poll may succeed, and an append will report any trouble that lasts.
    }
    this.#polling = false;
  }
}

function isSameDecision(earlier: readonly Transition[] | undefined, later: readonly Transition[]): boolean {
  const timeless = (transition: Transition): object => ({ ...transition, at: 0 });
  return isDeepStrictEqual(earlier?.map(timeless), later.map(timeless));
}
