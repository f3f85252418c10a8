import { PactError } from "pactgraph";
import { encodeValue, type Message, MOST_UNREAD, type Scheduler } from "pactgraph/internal";
import { sizeOf } from "./payload.ts";
import type { SavedInbox, SendRequest } from "./protocol.ts";

/** The inbox travels with the run's state into each new history, and all of that must fit in one payload. */
const MOST_UNREAD_BYTES = 1_000_000;
const REMEMBERED_IDS = 10_000;

/** What a run has been sent. */
export class Inbox {
  readonly #scheduler: Scheduler;
  readonly #ids: Set<string>;
  readonly #sizes = new WeakMap<Message, number>();
  #unread: Message[];
  #sent: number;

  constructor(scheduler: Scheduler, { unread, ids, sent }: SavedInbox = { unread: [], ids: [], sent: 0 }) {
    this.#scheduler = scheduler;
    this.#ids = new Set(ids);
    this.#unread = [...unread];
    this.#sent = sent;
  }

  get unread(): readonly Message[] {
    return this.#unread.filter(({ topic, seq }) => seq > (this.#scheduler.taken?.get(topic)?.seq ?? 0));
  }

  has({ id }: SendRequest): boolean {
    return id !== undefined && this.#ids.has(id);
  }

  /** Throws `limit_exceeded`. */
  checkRoom(request: SendRequest): void {
    const { unread } = this;
    const bytes = unread.reduce((sum, message) => sum + this.#sizeOf(message), sizeOf(encodeValue(request)));
    if (unread.length < MOST_UNREAD && bytes <= MOST_UNREAD_BYTES) return;
    const limits = `${MOST_UNREAD} unread messages, or ${MOST_UNREAD_BYTES} bytes of them`;
    throw new PactError("limit_exceeded", `A run on Temporal keeps at most ${limits}. Let it take some first.`);
  }

  add({ topic, payload, id, sentAt }: SendRequest, now: number): void {
    if (id !== undefined) this.#ids.add(id);
    this.#unread = [...this.unread, { topic, payload, seq: ++this.#sent, sentAt: Math.min(sentAt, now) }];
  }

  save(): SavedInbox {
    return { unread: this.unread, ids: [...this.#ids].slice(-REMEMBERED_IDS), sent: this.#sent };
  }

  #sizeOf(message: Message): number {
    const size = this.#sizes.get(message) ?? sizeOf(encodeValue(message));
    this.#sizes.set(message, size);
    return size;
  }
}
