import type { ModelRequest } from "../../capability/model.ts";
import { withOpenJournal } from "../../journal/complete.ts";
import type { EventBatch } from "../../journal/events.ts";
import type { Journal } from "../../journal/journal.ts";
import { checkOptions, type Rule, rule } from "../../options.ts";
import { checkRunId } from "../current-run.ts";
import { linesOf } from "./batch.ts";
import { type RequestChange, requestOf } from "./requests.ts";
import type { EventLine, StoredEvent, WatchedEvent } from "./stored-event.ts";

const BATCHES_PER_PAGE = 64;

export const POSITION: Rule = rule.whole(0);

export function watched(runId: string, position: number, { request, ...line }: EventLine): WatchedEvent {
  return { position, event: { ...line, runId } as StoredEvent };
}

/**
 * The next stored events of a run, without waiting for any. Ask again after the last position until none is left.
 * Only a run that a worker has driven has events.
 *
 * @example
 * const events = await readEvents(journal, runId, { after: 0 });
 * @throws `options_invalid`, `journal_unreadable` or `journal_failed`.
 */
export async function readEvents(
  journal: Journal,
  runId: string,
  options: { after?: number } = {},
): Promise<WatchedEvent[]> {
  checkRunId(runId);
  checkOptions(options, { after: POSITION });
  const { after = 0 } = options;
  return eventsIn(
    await withOpenJournal(journal, () => journal.events.read(runId, after, BATCHES_PER_PAGE)),
    runId,
    after,
  );
}

/** The events of batches that follow each other, from the position after `after`. */
export function eventsIn(batches: readonly EventBatch[], runId: string, after: number): WatchedEvent[] {
  const events: WatchedEvent[] = [];
  for (const batch of batches) {
    for (const line of linesOf(batch, after + events.length))
      events.push(watched(runId, after + events.length + 1, line));
  }
  return events;
}

/**
 * The whole request of a model call, if its worker had `storeRequests`. Its `call-start` event then has `hasRequest`.
 *
 * @example
 * const request = await readRequest(journal, runId, event.callId);
 * @throws `options_invalid`, `journal_unreadable` or `journal_failed`.
 */
export async function readRequest(journal: Journal, runId: string, callId: number): Promise<ModelRequest | undefined> {
  checkRunId(runId);
  checkOptions({ callId }, { callId: POSITION }, ["callId"]);
  const changes: RequestChange[] = [];
  for (let position = callId; position > 0; ) {
    const after = position - 1;
    const [batch] = await withOpenJournal(journal, () => journal.events.read(runId, after, 1));
    const change = batch && linesOf(batch, after)[0]?.request;
    if (change === undefined) return undefined;
    changes.push(change);
    position = Math.min(change.base ?? 0, after);
  }
  return changes.length > 0 ? requestOf(changes) : undefined;
}
