import { AsyncResource } from "node:async_hooks";
import { hasCode } from "../errors.ts";
import type { Journal } from "../journal/journal.ts";
import { despiteOutage, type Waiter } from "../journal/outage.ts";
import { announceMail, mailTopic } from "../journal/queue.ts";
import { withJournal } from "../journal/recorder.ts";
import { isDeepStrictEqual } from "../platform.ts";
import type { Dispatcher } from "../scheduler/dispatcher.ts";
import type { Transition } from "../scheduler/transition.ts";
import type { Poll } from "../scheduler/waking.ts";
import type { Decided } from "../stored/decide.ts";
import { type Delivery, decisionMail, decisionMailId, mailQuery, readMail } from "../stored/mail.ts";
import { forLog } from "../thrown.ts";
import { onEveryTick } from "../ticks.ts";

/** How often a run that is busy sees whether anything has come in. */
const POLL_MS = 250;

type Decision = Pick<Decided, "id" | "transitions">;

/** The owner's side of a run's mailbox. */
export class MailReader {
  readonly #journal: Journal;
  readonly #waiter: Waiter;
  readonly #createdAt: number;
  readonly #dispatcher: Dispatcher;
  #stopTicking: (() => void) | undefined;
  #polling = false;
  /** How much mail the run had been sent when a tick last looked into it. */
  #mailLength = 0;

  constructor(journal: Journal, waiter: Waiter, createdAt: number, dispatcher: Dispatcher) {
    this.#journal = journal;
    this.#waiter = waiter;
    this.#createdAt = createdAt;
    this.#dispatcher = dispatcher;
  }

  startPolling(): void {
    this.#stopTicking ??= onEveryTick(
      POLL_MS,
      AsyncResource.bind(() => void this.#poll(false)),
    );
  }

  /** Looks at once whenever the queue hints at mail, until the function that it returns is called. */
  listen(isLocal: boolean): () => void {
    // A hint comes in the async context of the mail's sender, which the run must not take on.
    const poll = AsyncResource.bind(() => void this.#poll(true));
    return this.#journal.queue.listen(mailTopic(this.#waiter.runId), poll, { isLocal });
  }

  stopPolling(): void {
    this.#stopTicking?.();
  }

  read(topics: Poll["topics"]): Promise<Delivery> {
    const query = mailQuery(this.#dispatcher.scheduler, topics);
    // A run that has stopped for any reason has no more use for its mail.
    const waiter = { ...this.#waiter, isStopping: () => this.#dispatcher.stopped };
    return despiteOutage(waiter, () => readMail(this.#journal, waiter.runId, query));
  }

  /** Hands over what has come in besides messages. */
  deliver({ decisions, cancel }: Delivery): void {
    if (cancel) this.#dispatcher.cancelFromOutside(cancel);
    if (decisions.size > 0) this.#dispatcher.decide(decisions);
  }

  /** Claims a person's decisions. It is no conflict that an earlier try, which was cut short, has left the same. */
  async claimAgain(decisions: readonly Decided[], { decisions: left }: Delivery): Promise<boolean> {
    const fresh = decisions.filter(({ id, transitions }) => !isSameDecision(left.get(id), transitions));
    return fresh.length === 0 || this.#post(fresh, true);
  }

  /** The decision that counts for a question: this one, or one that was there before it. */
  first(id: string, transitions: readonly Transition[]): Promise<readonly Transition[]> {
    return despiteOutage(this.#waiter, async () => {
      if (await this.#post([{ id, transitions }], true)) return transitions;
      const query = { topics: [], ids: [decisionMailId(id)] };
      return (await readMail(this.#journal, this.#waiter.runId, query)).decisions.get(id) ?? transitions;
    });
  }

  /** For an owner that has lost its lease: settles a doubt as a person would, unless someone has already. */
  async sendLate(resolution: Decision): Promise<void> {
    const { runId, logger } = this.#waiter;
    try {
      await despiteOutage(this.#waiter, () => this.#post([resolution], false));
      announceMail(this.#journal.queue, runId);
    } catch (err) {
      if (!hasCode(err, "run_ended")) logger?.warn({ runId, err: forLog(err) }, "A late result could not be stored");
    }
  }

  /**
   * Makes these the decisions that count, all or none. Says whether they do; if not, someone else was first.
   * With `syncFollows`, they must be recorded with a sync before anything is done about them.
   */
  #post(decisions: readonly Decision[], syncFollows: boolean): Promise<boolean> {
    const mail = decisions.map(({ id, transitions }) => decisionMail(id, transitions));
    const options = { createdAt: this.#createdAt, syncFollows };
    return withJournal(() => this.#journal.mailbox.post(this.#waiter.runId, mail, options));
  }

  /** Without a hint it asks first for the run's entry, which a store can give for many runs at once. */
  async #poll(isHinted: boolean): Promise<void> {
    if (this.#polling) return;
    this.#polling = true;
    try {
      const { runId } = this.#waiter;
      const { mailLength = this.#mailLength } = isHinted ? {} : await this.#journal.queue.entry(runId);
      if (isHinted || mailLength > this.#mailLength) {
        const query = mailQuery(this.#dispatcher.scheduler, this.#dispatcher.beginPoll().topics);
        if ((await this.#journal.mailbox.read(runId, query)).length > 0) this.#dispatcher.nudge();
        this.#mailLength = mailLength;
      }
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
