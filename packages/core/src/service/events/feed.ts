// Hands a turn's records and events straight to readers in its worker's process, which spares them the way through the
// store. A reader gets a record once it is stored, but an event at once, so it may see some that never are.
import { onAbort } from "../../driver/abort.ts";
import type { Journal } from "../../journal/journal.ts";
import type { QueueEntry, ReadSoFar } from "../../journal/queue.ts";
import type { JournalRecord } from "../../journal/record.ts";
import type { Unstored } from "./batch.ts";

/** A reader may join until the claim has given so many items. A later one reads the store. */
const MOST_KEPT = 256;

/** How long readers may wait for what is not text. A turn's steps follow each other closely, and few of them show. */
const LATEST_MS = 20;

/** Each reader holds its own place in this list, so what all have read is garbage. */
interface Link {
  readonly event?: Unstored;
  readonly record?: JournalRecord;
  next?: Link;
}

/** What has come since a reader last looked. */
export interface Fed {
  readonly entry: QueueEntry;
  readonly records: JournalRecord[];
  readonly events: Unstored[];
}

const feeds = new WeakMap<Journal, Map<string, Feed>>();

/** The feed of the run's present claim, if that is this process's and a reader may still join it. */
export function feedOf(journal: Journal, runId: string): Feed | undefined {
  return feeds.get(journal)?.get(runId);
}

export class Feed {
  /** Where its first record and its first event follow. */
  readonly start: Required<ReadSoFar>;
  /** The run as of the last record. It shows as owned to the end. */
  entry: QueueEntry;
  /** Set once the claim has ended: whether all that the feed gave is stored. */
  isStored: boolean | undefined;
  readonly #joinable: Map<string, Feed>;
  /** For each reader, what wakes it. */
  readonly #readers = new Set<{ wake?: () => void }>();
  #first: Link | undefined = {};
  #last = this.#first as Link;
  #count = 0;
  /** When readers are to be woken: after this turn of the event loop, or at the latest. */
  #soon: NodeJS.Immediate | undefined;
  #latest: NodeJS.Timeout | undefined;

  constructor(journal: Journal, { records = [], events: _, ...entry }: QueueEntry) {
    this.start = { length: entry.length - records.length, lastEvent: entry.lastEvent };
    this.entry = { ...entry, owned: true };
    this.#joinable = feeds.get(journal) ?? new Map();
    feeds.set(journal, this.#joinable.set(entry.runId, this));
    for (const record of records) this.#add({ record });
  }

  get hasReader(): boolean {
    return this.#readers.size > 0;
  }

  /** Readers get the text of one turn of the event loop together, unless a chunk `isAwaited`. */
  addEvent(event: Unstored, isAwaited: boolean): void {
    this.#add({ event });
    if (isAwaited) this.#wake();
    else if (this.hasReader && typeof event !== "string") this.#soon ??= setImmediate(() => this.#wake());
  }

  addRecords(records: readonly JournalRecord[], { status, dueAt }: Pick<QueueEntry, "status" | "dueAt">): void {
    this.entry = { ...this.entry, status, dueAt, length: this.entry.length + records.length };
    for (const record of records) this.#add({ record });
  }

  close(isStored: boolean): void {
    this.isStored ??= isStored;
    this.#refuseReaders();
    this.#wake();
  }

  /** All from the start, and then more as it comes, until the claim ends. Call it on a feed that `feedOf` has just given. */
  async *read(signal: AbortSignal | undefined): AsyncGenerator<Fed> {
    const reader: { wake?: () => void } = {};
    let place = this.#first as Link;
    const forget = signal && onAbort(signal, () => reader.wake?.());
    this.#readers.add(reader);
    try {
      do {
        if (!place.next && !signal?.aborted) await new Promise<void>((resolve) => (reader.wake = resolve));
        signal?.throwIfAborted();
        const fed: Fed = { entry: this.entry, records: [], events: [] };
        while (place.next) {
          place = place.next;
          if (place.record) fed.records.push(place.record);
          else fed.events.push(place.event as Unstored);
        }
        yield fed;
      } while (place.next || this.isStored === undefined);
    } finally {
      this.#readers.delete(reader);
      forget?.();
    }
  }

  #add(link: Link): void {
    this.#last = this.#last.next = link;
    if (++this.#count === MOST_KEPT) this.#refuseReaders();
    if (this.hasReader) this.#latest ??= setTimeout(() => this.#wake(), LATEST_MS);
  }

  #wake(): void {
    clearImmediate(this.#soon);
    clearTimeout(this.#latest);
    this.#soon = this.#latest = undefined;
    for (const reader of this.#readers) reader.wake?.();
  }

  #refuseReaders(): void {
    this.#first = undefined;
    if (this.#joinable.get(this.entry.runId) === this) this.#joinable.delete(this.entry.runId);
  }
}
