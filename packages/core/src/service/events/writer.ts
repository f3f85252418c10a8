import type { Usage } from "../../capability/model.ts";
import { ignoring } from "../../errors.ts";
import type { Journal } from "../../journal/journal.ts";
import { despiteOutage, type Waiter } from "../../journal/outage.ts";
import type { Claim, EventBatch } from "../../journal/queue.ts";
import { withJournal } from "../../journal/recorder.ts";
import type { End } from "../../scheduler/scheduler.ts";
import type { RunEvent } from "../../visit/events.ts";
import { Discretion, withoutEvidence } from "./discretion.ts";
import { changeFor, type RequestMark } from "./requests.ts";
import { batchOf, type EventLine, encodeEvent, type Note, noteOf, type Streaming } from "./stored-event.ts";

/** How long an event may wait for others to share its batch. */
const BATCH_MS = 25;

/** The `run-end` of a run that has ended, for when no worker was there to store one. */
export function endLine({ status, error }: End, usage: Usage, at: number): EventLine {
  return { type: "run-end", at, status, usage, ...(error && { error: withoutEvidence(error) }) };
}

/** What the last batch of a run's events says. Damage there must not keep the run itself from going on. */
export async function readNote(journal: Journal, runId: string, lastEvent: number): Promise<Note | undefined> {
  if (lastEvent === 0) return undefined;
  const read = async (): Promise<Note | undefined> =>
    (await journal.events.read(runId, lastEvent - 1, 1)).map(noteOf)[0];
  return withJournal(read).catch(ignoring("journal_unreadable"));
}

/** Stores the events of one claim, in batches. */
export class EventWriter {
  readonly #journal: Journal;
  readonly #claim: Claim;
  readonly #waiter: Waiter;
  /** Absent with `storeRequests`, where everything is stored. */
  readonly #discretion: Discretion | undefined;
  readonly #streaming: Map<string, Streaming>;
  /** From a call's id in this process to the position of its start. */
  readonly #calls = new Map<number, number>();
  #requests: readonly RequestMark[];
  #endedAs: string | undefined;
  #position: number;
  readonly #lines: string[] = [];
  #hasChunks = false;
  /** A batch was lost. To store later ones would leave a gap in the positions. */
  #hasFailed = false;
  #flushing: Promise<void> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;
  #open = false;

  constructor(journal: Journal, claim: Claim, waiter: Waiter, note: Note | undefined, storeRequests: boolean) {
    this.#journal = journal;
    this.#claim = claim;
    this.#waiter = waiter;
    this.#discretion = storeRequests ? undefined : new Discretion();
    this.#position = claim.entry.lastEvent;
    this.#streaming = new Map(note?.streaming);
    this.#requests = note?.requests ?? [];
    this.#endedAs = note?.endedAs;
  }

  /** Readers were given this event although it was not stored, so it must keep its position. */
  addEnd(end: End, usage: Usage, at: number): void {
    if (this.#endedAs !== end.status) this.#push(endLine(end, usage, at));
  }

  /** Voids the chunks of earlier executions, but for those of visits that the journal knows to have finished. */
  async voidUnfinished(at: number): Promise<void> {
    if (this.#streaming.size === 0) return;
    const from = [...this.#streaming.values()].reduce((first, { since }) => Math.min(first, since), Infinity);
    const records = await withJournal(() => this.#journal.read(this.#claim.entry.runId, from));
    for (const [node, { since }] of this.#streaming) {
      const finished = records.slice(since - from).some((record) => record.type === "finished" && record.node === node);
      if (finished) this.#streaming.delete(node);
      else this.#void(node, at);
    }
  }

  /** `length` is how many records the run has. */
  add(whole: RunEvent, at: number, length: number): void {
    const event = this.#discretion ? this.#discretion.storable(whole) : whole;
    if (event === undefined) return;
    const { runId, executionId, ...fields } = event;
    const line: EventLine = { ...(fields as object), type: event.type, at };
    if (event.type === "node-start" || event.type === "retry") this.#void(event.node, at);
    if (event.type === "node-end" && event.status === "completed") this.#streaming.delete(event.node);
    if (event.type === "call-start") {
      this.#calls.set(event.callId, this.#position + 1);
      delete line.request;
      if (event.request) this.#addRequest(line, event.request);
    }
    if ("callId" in event) line.callId = this.#calls.get(event.callId);
    if ("capability" in event) {
      const { id, kind, name, provider, modelId } = event.capability;
      line.capability = { id, kind, name, ...(provider && { provider }), ...(modelId && { modelId }) };
    }
    if (event.type === "call-end") this.#calls.delete(event.callId);
    if (event.type === "chunk") this.#noteChunk(event.node, line.callId as number, length);
    this.#push(line);
  }

  /**
   * Called before records are stored. Until then no event is, so a look that finds nothing to do leaves no trace.
   * Chunks go first: once a visit is on record as finished, nothing would send them again.
   */
  beforeAppend(): Promise<void> | undefined {
    this.#open = true;
    this.#flushLater();
    return this.#hasChunks ? this.#flush() : undefined;
  }

  /** Stops writing, and gives the last batch, which is stored with the end of the claim. */
  async close(): Promise<EventBatch | undefined> {
    if (!this.#open) return undefined;
    this.#open = false;
    clearTimeout(this.#timer);
    await this.#flushing;
    return this.#takeBatch();
  }

  #addRequest(line: EventLine, request: Parameters<typeof changeFor>[1]): void {
    try {
      const { change, marks } = changeFor(this.#requests, request, this.#position + 1);
      this.#requests = marks;
      Object.assign(line, { request: change, hasRequest: true });
    } catch {
      // The call is still worth its event.
    }
  }

  #noteChunk(node: string, callId: number, length: number): void {
    const { since = length, callIds = [] } = this.#streaming.get(node) ?? {};
    if (!callIds.includes(callId)) this.#streaming.set(node, { since, callIds: [...callIds, callId] });
    this.#hasChunks = true;
  }

  #void(node: string, at: number): void {
    const callIds = this.#streaming.get(node)?.callIds;
    if (this.#streaming.delete(node)) this.#push({ type: "void", at, node, callIds });
  }

  #push(line: EventLine): void {
    this.#lines.push(encodeEvent(line));
    this.#position++;
    this.#endedAs = line.type === "run-end" ? (line.status as string) : undefined;
    this.#flushLater();
  }

  #flushLater(): void {
    if (!this.#open || this.#timer) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      void this.#flush();
    }, BATCH_MS);
  }

  /** It never rejects, since no run depends on its events. */
  #flush(): Promise<void> {
    this.#flushing = this.#flushing.then(async () => {
      const batch = this.#open && this.#takeBatch();
      if (!batch) return;
      try {
        await despiteOutage(this.#waiter, () => this.#claim.appendEvents(batch));
        this.#journal.queue.notify(this.#waiter.runId);
      } catch {
        this.#hasFailed = true;
      }
    });
    return this.#flushing;
  }

  #takeBatch(): EventBatch | undefined {
    const lines = this.#lines.splice(0);
    this.#hasChunks = false;
    if (lines.length === 0 || this.#hasFailed) return undefined;
    const note = { streaming: [...this.#streaming], requests: this.#requests, endedAs: this.#endedAs };
    return batchOf(note, lines, this.#position);
  }
}
