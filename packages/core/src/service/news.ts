// Follows a run's records and events together, for a reader that shows the run as it stands.
import type { Journal } from "../journal/journal.ts";
import type { QueueEntry, ReadSoFar } from "../journal/queue.ts";
import type { JournalRecord } from "../journal/record.ts";
import { withJournal } from "../journal/recorder.ts";
import { type Feed, feedOf } from "./events/feed.ts";
import { eventsIn, readEvents, watched } from "./events/read.ts";
import { decodeEvent, type StoredEvent } from "./events/stored-event.ts";
import { entries } from "./poll.ts";
import { type Service, serviceOf } from "./service.ts";

/** Hints cut this short, where the journal has them. */
const POLL_MS = 100;

/** What has happened to a run since its reader last looked. */
export interface RunNews {
  /** The run as of these records. */
  readonly entry: QueueEntry;
  readonly records: readonly JournalRecord[];
  /** They include all that a model said before the last of the records. */
  readonly events: readonly StoredEvent[];
  /** These are the run's first. Forget any earlier news, which had events that their worker could not store. */
  readonly isFromStart: boolean;
}

/**
 * All of a run so far, and then what is new whenever it may have changed, until the caller leaves. Unlike `runs.watch`,
 * it gets a turn's events before they are stored if a worker with the same journal object drives that.
 *
 * @example
 * for await (const { entry, records } of followNews(journal, runId)) if (entry.status === "completed") break;
 * @throws `run_not_found`, `journal_unreadable`, `journal_failed`, or the reason of the signal.
 */
export async function* followNews(
  journal: Journal,
  runId: string,
  signal?: AbortSignal,
): AsyncGenerator<RunNews, never> {
  const reader = new NewsReader(serviceOf(journal, { pollMs: POLL_MS }), runId);
  for (;;) {
    const feed = feedOf(journal, runId);
    yield* feed ? reader.fromFeed(feed, signal) : reader.fromStore(signal);
  }
}

class NewsReader {
  readonly #service: Service;
  readonly #runId: string;
  #read: Required<ReadSoFar> = { length: 0, lastEvent: 0 };

  constructor(service: Service, runId: string) {
    this.#service = service;
    this.#runId = runId;
  }

  /** Until there is a feed. */
  async *fromStore(signal: AbortSignal | undefined): AsyncGenerator<RunNews, void> {
    for await (const entry of entries(this.#service, this.#runId, signal, () => this.#read)) {
      if (feedOf(this.#service.journal, this.#runId)) return;
      const { records, events } = await this.#stored(entry, entry);
      yield this.#give(entry, records, events);
    }
  }

  /** Until its claim ends. */
  async *fromFeed(feed: Feed, signal: AbortSignal | undefined): AsyncGenerator<RunNews, void> {
    let { length, lastEvent } = feed.start;
    for await (const fed of feed.read(signal)) {
      // The reader may be behind the start of the claim, or have read some of the claim from the store.
      const { records, events } = await this.#stored({ length, lastEvent }, {});
      records.push(...fed.records.slice(Math.max(0, this.#read.length - length)));
      for (const event of fed.events.slice(Math.max(0, this.#read.lastEvent - lastEvent)))
        events.push(typeof event === "string" ? watched(this.#runId, 0, decodeEvent(event)).event : event);
      length += fed.records.length;
      lastEvent += fed.events.length;
      yield this.#give(fed.entry, records, events);
    }
    if (!feed.isStored) this.#read = { length: 0, lastEvent: 0 };
  }

  /** What is stored between the reader's position and a later one. The store may have brought that along. */
  async #stored(
    until: Required<ReadSoFar>,
    brought: Pick<QueueEntry, "records" | "events">,
  ): Promise<{ records: JournalRecord[]; events: StoredEvent[] }> {
    const { journal } = this.#service;
    const runId = this.#runId;
    const { length, lastEvent } = this.#read;
    const [recordCount, eventCount] = [until.length - length, until.lastEvent - lastEvent];
    const records =
      recordCount > 0 ? (brought.records ?? (await withJournal(() => journal.read(runId, length, recordCount)))) : [];
    let events = eventsIn(brought.events ?? [], runId, lastEvent);
    while (events.length < eventCount) {
      const page = await readEvents(journal, runId, { after: lastEvent + events.length });
      if (page.length === 0) break;
      events = events.concat(page);
    }
    return { records: records.slice(0, recordCount), events: events.slice(0, eventCount).map(({ event }) => event) };
  }

  #give(entry: QueueEntry, records: readonly JournalRecord[], events: readonly StoredEvent[]): RunNews {
    const { length, lastEvent } = this.#read;
    this.#read = { length: length + records.length, lastEvent: lastEvent + events.length };
    return { entry, records, events, isFromStart: length === 0 };
  }
}
