// Follows a run from outside. It only reads, so any number of clients may do so at once.
import { onAbort } from "../driver/abort.ts";
import { hasCode } from "../errors.ts";
import { journalErrors } from "../journal/journal.ts";
import type { QueueEntry, ReadSoFar } from "../journal/queue.ts";
import { Alarm } from "./alarm.ts";
import { entryOf } from "./current-run.ts";
import type { Service } from "./service.ts";

const FIRST_PAUSE_MS = 10;

/**
 * Gives the run's entry now, and again whenever it may have changed. After the first, it sits out the journal's trouble.
 * `since` says how far the caller has read, so that an entry can bring along what is new.
 */
export async function* entries(
  service: Service,
  runId: string,
  signal?: AbortSignal,
  since?: () => ReadSoFar,
): AsyncGenerator<QueueEntry> {
  signal?.throwIfAborted();
  const alarm = new Alarm();
  const { queue } = service.journal;
  let stopListening = queue.listen(runId, alarm.ring, { isLocal: true });
  const forget = signal && onAbort(signal, alarm.ring);
  try {
    let last = await entryOf(service, runId, since?.());
    yield last;
    // To hear other processes may take a connection, which is wasted on a caller who leaves after one look.
    stopListening();
    stopListening = queue.listen(runId, alarm.ring);
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs *= 2) {
      await alarm.sleep(Math.min(pauseMs, service.pollMs));
      signal?.throwIfAborted();
      const entry = await entryOf(service, runId, since?.()).catch(unlessOutage);
      if (entry === undefined) continue;
      if (entry.createdAt !== last.createdAt) throw journalErrors.notFound(runId);
      if (entry.length !== last.length || entry.lastEvent !== last.lastEvent) pauseMs = FIRST_PAUSE_MS;
      last = entry;
      yield entry;
    }
  } finally {
    stopListening();
    forget?.();
  }
}

/** The first thing that `find` makes of one of the run's entries. */
export async function until<Found>(
  service: Service,
  runId: string,
  signal: AbortSignal | undefined,
  find: (entry: QueueEntry) => Promise<Found | undefined>,
): Promise<Found> {
  for await (const entry of entries(service, runId, signal)) {
    const found = await find(entry).catch(unlessOutage);
    if (found) return found;
  }
  throw new RangeError("A run's entries never end.");
}

/** An outage may pass, but a pool or a file that its user has closed will not come back. */
export function unlessOutage(error: unknown): undefined {
  if (!hasCode(error, "journal_failed") || error.details?.closed) throw error;
}
