// Gets the events of one claim into the store: with the run's records where it can, and otherwise after a short while.
import type { NewEvents } from "../../journal/events.ts";
import { bodyOf, type Note, type Unstored } from "./batch.ts";

/** While replies go on streaming, the batches of so many events become one all the same, so that memory stays bounded. */
const MOST_LOOSE = 8192;

export interface OutboxParts {
  /** The position of the run's last stored event. */
  readonly position: number;
  /** What holds after the latest event. */
  note(): Note;
  /** Whether a reply is under way, so that a later batch is to replace this one. */
  isStreaming(): boolean;
  /** How long an event may wait for others to share its batch. It is asked again when that time is up. */
  waitMs(isAwaited: boolean): number;
  /** Stores a batch by itself. */
  send(batch: NewEvents): Promise<void>;
}

export class Outbox {
  /** That of the latest event. */
  position: number;
  /** That of the latest event that is known to be stored. */
  storedUntil: number;
  readonly #parts: OutboxParts;
  /** The latest events: those that are not stored, and before them those whose batches are to be replaced. */
  #loose: Unstored[] = [];
  /** Set while a batch is on its way. They go one at a time, since each must know where the one before has ended. */
  #sending: Promise<unknown> | undefined;
  #timer: NodeJS.Timeout | undefined;
  /** Since when events have waited for a batch, and whether someone is waiting for one of them. */
  #since: number | undefined;
  #isAwaited = false;
  #state: "shut" | "open" | "over" = "shut";

  constructor(parts: OutboxParts) {
    this.#parts = parts;
    this.position = this.storedUntil = parts.position;
  }

  add(event: Unstored, isAwaited: boolean): void {
    this.position++;
    if (this.#state === "over") return;
    this.#loose.push(event);
    if (this.#since !== undefined && !isAwaited) return;
    this.#since ??= performance.now();
    this.#isAwaited = isAwaited;
    this.#schedule();
  }

  /** Until this, nothing is stored, so a look at a run that finds nothing to do leaves no trace. */
  open(): void {
    if (this.#state !== "shut") return;
    this.#state = "open";
    this.#schedule();
  }

  /**
   * Has `store` store all that is waiting, along with something else. `last` is one more event, which counts only if
   * that succeeds. If it fails, the events go with the next batch.
   */
  async sendWith(
    store: (batch: NewEvents | undefined) => Promise<void>,
    last?: { event: Unstored; note: Note },
  ): Promise<void> {
    while (this.#sending) await this.#sending;
    clearTimeout(this.#timer);
    this.#since = undefined;
    const events = last ? [...this.#loose, last.event] : this.#loose;
    const position = this.position + (last ? 1 : 0);
    if (this.#state !== "open" || position === this.storedUntil) return store(undefined);

    const isFinal = !this.#parts.isStreaming() || events.length > MOST_LOOSE;
    const start = position - events.length;
    // A batch that has failed may be stored all the same. So the next begins where it did, and replaces it.
    if (isFinal) this.storedUntil = start;
    const after = this.storedUntil;
    const body = bodyOf(last?.note ?? this.#parts.note(), events.slice(after - start));
    const sending = store({ after, last: position, body });
    this.#sending = sending.catch(() => {});
    try {
      await sending;
      if (this.#state !== "open") return;
      this.storedUntil = position;
      if (last) this.position++;
      if (isFinal) this.#loose = this.#loose.slice(position - start);
    } finally {
      this.#sending = undefined;
    }
  }

  /** For when the claim has ended, or a batch was refused, after which later ones would leave a gap in the positions. */
  giveUp(): void {
    clearTimeout(this.#timer);
    this.#state = "over";
    this.#loose = [];
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    const since = this.#since;
    if (this.#state !== "open" || since === undefined) return;
    const waitMs = this.#parts.waitMs(this.#isAwaited);
    const whenDue = (): unknown => (this.#parts.waitMs(this.#isAwaited) > waitMs ? this.#schedule() : this.#flush());
    this.#timer = setTimeout(whenDue, Math.max(0, since + waitMs - performance.now()));
  }

  /** It never rejects, since no run depends on its events. */
  #flush(): Promise<void> {
    return this.sendWith(async (batch) => batch && this.#parts.send(batch)).catch(() => this.giveUp());
  }
}
