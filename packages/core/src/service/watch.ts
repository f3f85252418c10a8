import type { QueueEntry } from "../journal/queue.ts";
import { withJournal } from "../journal/recorder.ts";
import { checkOptions, rule } from "../options.ts";
import { POSITION, readEvents, watched } from "./events/read.ts";
import type { WatchedEvent } from "./events/stored-event.ts";
import { endLine, readNote } from "./events/writer.ts";
import { entries, unlessOutage } from "./poll.ts";
import type { Service } from "./service.ts";
import { ifEnded } from "./wait.ts";

export async function* watch(
  service: Service,
  runId: string,
  options: { after?: number; signal?: AbortSignal } = {},
): AsyncGenerator<WatchedEvent, void> {
  checkOptions(options, { after: POSITION, signal: rule.signal });
  const { after = 0, signal } = options;
  let position = after;
  for await (const entry of entries(service, runId, signal)) {
    while (position < entry.lastEvent) {
      const events = await readEvents(service.journal, runId, { after: position }).catch(unlessOutage);
      if (!events?.length) break;
      for (const event of events) {
        signal?.throwIfAborted();
        yield event;
      }
      position += events.length;
    }
    if (position < entry.lastEvent) continue;
    const last = await closingEvents(service, entry).catch(unlessOutage);
    if (last === undefined) continue;
    yield* last.filter((event) => event.position > position);
    return;
  }
}

/** Nothing while the run can go on. A run that was cancelled while it had no worker, for one, has no stored `run-end`. */
async function closingEvents(service: Service, entry: QueueEntry): Promise<WatchedEvent[] | undefined> {
  const { journal } = service;
  const { runId, lastEvent, status, length } = entry;
  const { end, usage } = (await ifEnded(service, entry))?.scheduler ?? {};
  if (end === undefined || usage === undefined) return undefined;
  if ((await readNote(journal, entry))?.endedAs === status) return [];
  const [ended] = await withJournal(() => journal.read(runId, length - 1, 1));
  return [watched(runId, lastEvent + 1, endLine(end, usage, ended?.at ?? 0))];
}
