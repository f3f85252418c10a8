import type { ModelChunk, Usage } from "../../capability/model.ts";
import { ignoring } from "../../errors.ts";
import type { NewEvents } from "../../journal/events.ts";
import type { Journal } from "../../journal/journal.ts";
import { despiteOutage, type Waiter } from "../../journal/outage.ts";
import type { Claim, QueueEntry } from "../../journal/queue.ts";
import { withJournal } from "../../journal/recorder.ts";
import type { End } from "../../scheduler/scheduler.ts";
import type { RunEvent } from "../../visit/events.ts";
import { type Note, noteOf, type Streaming, type TextChunk, type Unstored } from "./batch.ts";
import { Discretion, withoutEvidence } from "./discretion.ts";
import type { Feed } from "./feed.ts";
import { Outbox } from "./outbox.ts";
import { changeFor, type RequestMark } from "./requests.ts";
import { type EventLine, encodeEvent } from "./stored-event.ts";

/** How long an event may wait for others to share its batch. The store is in no hurry while a feed serves the reader. */
const BATCH_MS = { usual: 25, whenFed: 250 };

/** The `run-end` of a run that has ended, for when no worker was there to store one. */
export function endLine({ status, error }: End, usage: Usage, at: number): EventLine {
  return { type: "run-end", at, status, usage, ...(error && { error: withoutEvidence(error) }) };
}

/** What the last batch of a run's events says. Damage there must not keep the run itself from going on. */
export async function readNote(journal: Journal, { runId, lastEvent, events }: QueueEntry): Promise<Note | undefined> {
  if (lastEvent === 0) return undefined;
  const read = async (): Promise<Note | undefined> =>
    (events ?? (await journal.events.read(runId, lastEvent - 1, 1))).map(noteOf)[0];
  return withJournal(read).catch(ignoring("journal_unreadable"));
}

/** What a writer needs of its claim. */
export interface WriterParts {
  readonly journal: Journal;
  readonly claim: Claim;
  readonly waiter: Waiter;
  readonly feed: Feed | undefined;
  readonly storeRequests: boolean;
}

/** Turns the events of one claim into those that are stored. */
export class EventWriter {
  readonly #parts: WriterParts;
  readonly #outbox: Outbox;
  /** Absent with `storeRequests`, where everything is stored. */
  readonly #discretion: Discretion | undefined;
  readonly #streaming: Map<string, Streaming>;
  /** From a call's id in this process to the position of its start. */
  readonly #calls = new Map<number, number>();
  /** The positions of those that have sent text. */
  readonly #speaking = new Set<number>();
  #requests: readonly RequestMark[];
  #endedAs: string | undefined;
  /** The position of the latest chunk. */
  #lastChunk = 0;

  constructor(parts: WriterParts, note: Note | undefined) {
    const { claim, waiter, storeRequests } = parts;
    this.#parts = parts;
    this.#outbox = new Outbox({
      position: claim.entry.lastEvent,
      note: () => this.#note(),
      isStreaming: () => this.#speaking.size > 0,
      waitMs: (isAwaited) => (parts.feed?.hasReader ? BATCH_MS.whenFed : isAwaited ? 0 : BATCH_MS.usual),
      async send(batch) {
        await despiteOutage(waiter, () => claim.appendEvents(batch));
        announce(parts);
      },
    });
    this.#discretion = storeRequests ? undefined : new Discretion();
    this.#streaming = new Map(note?.streaming);
    this.#requests = note?.requests ?? [];
    this.#endedAs = note?.endedAs;
  }

  get areAllStored(): boolean {
    return this.#outbox.storedUntil === this.#outbox.position;
  }

  /** Readers were given this event although it was not stored, so it must keep its position. */
  addEnd(end: End, usage: Usage, at: number): void {
    if (this.#endedAs !== end.status) this.#push(endLine(end, usage, at));
  }

  /** Voids the chunks of earlier executions, but for those of visits that the journal knows to have finished. */
  async voidUnfinished(at: number): Promise<void> {
    if (this.#streaming.size === 0) return;
    const from = [...this.#streaming.values()].reduce((first, { since }) => Math.min(first, since), Infinity);
    const records = await withJournal(() => this.#parts.journal.read(this.#parts.waiter.runId, from));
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
    const callId = "callId" in event ? this.#calls.get(event.callId) : undefined;
    if (event.type === "chunk") {
      const { runId, node, chunk } = event;
      this.#noteChunk(node, callId as number, length);
      if (isText(chunk))
        return this.#pushText({ type: "chunk", runId, node, callId: callId as number, chunk: { ...chunk }, at });
    }
    const { runId, executionId, ...fields } = event;
    const line: EventLine = { ...(fields as object), type: event.type, at, ...(callId && { callId }) };
    if (event.type === "node-start" || event.type === "retry") this.#void(event.node, at);
    if (event.type === "node-end" && event.status === "completed") this.#streaming.delete(event.node);
    if (event.type === "call-start") {
      line.callId = this.#outbox.position + 1;
      this.#calls.set(event.callId, this.#outbox.position + 1);
      delete line.request;
      if (event.request) this.#addRequest(line, event.request);
    }
    if ("capability" in event) {
      const { id, kind, name, provider, modelId } = event.capability;
      line.capability = { id, kind, name, ...(provider && { provider }), ...(modelId && { modelId }) };
    }
    if (event.type === "call-end") {
      this.#calls.delete(event.callId);
      this.#speaking.delete(callId as number);
    }
    this.#push(line);
    if (event.type === "chunk") this.#lastChunk = this.#outbox.position;
  }

  /**
   * Has an append store the events that must not come after it, or that nothing would store after it. A reply's chunks are
   * such: once their visit is on record as finished, nothing would say them again, and a reader would take them for a
   * later visit's. `end` is the `run-end`, if it ends the claim.
   */
  async withAppend(
    append: (events: NewEvents | undefined) => Promise<void>,
    end: EventLine | undefined,
  ): Promise<void> {
    this.#outbox.open();
    if (end === undefined && this.#lastChunk <= this.#outbox.storedUntil) return append(undefined);
    const last = end && { event: encodeEvent(end), note: { ...this.#note(), endedAs: end.status as string } };
    await this.#outbox.sendWith(append, last);
    if (end === undefined) announce(this.#parts);
  }

  /** Has the end of the claim store the last batch. */
  async withEnd(end: (events: NewEvents | undefined) => Promise<void>): Promise<void> {
    await this.#outbox.sendWith(end);
  }

  /** For a run whose first records are stored already. Otherwise no event is stored before its first append. */
  open(): void {
    this.#outbox.open();
  }

  /** Stores no more events. */
  giveUp(): void {
    this.#outbox.giveUp();
  }

  #addRequest(line: EventLine, request: Parameters<typeof changeFor>[1]): void {
    try {
      const { change, marks } = changeFor(this.#requests, request, this.#outbox.position + 1);
      this.#requests = marks;
      Object.assign(line, { request: change, hasRequest: true });
    } catch {
      // The call is still worth its event.
    }
  }

  #noteChunk(node: string, callId: number, length: number): void {
    const { since = length, callIds = [] } = this.#streaming.get(node) ?? {};
    if (!callIds.includes(callId)) this.#streaming.set(node, { since, callIds: [...callIds, callId] });
  }

  #void(node: string, at: number): void {
    const callIds = this.#streaming.get(node)?.callIds;
    if (this.#streaming.delete(node)) this.#push({ type: "void", at, node, callIds });
  }

  #push(line: EventLine): void {
    this.#endedAs = line.type === "run-end" ? (line.status as string) : undefined;
    this.#send(encodeEvent(line), false);
  }

  /** Someone is waiting for the first word of a reply, so that goes out at once. */
  #pushText(event: TextChunk): void {
    const isFirst = !this.#speaking.has(event.callId);
    this.#speaking.add(event.callId);
    this.#endedAs = undefined;
    this.#send(event, isFirst);
    this.#lastChunk = this.#outbox.position;
  }

  #send(event: Unstored, isAwaited: boolean): void {
    this.#parts.feed?.addEvent(event, isAwaited);
    this.#outbox.add(event, isAwaited);
  }

  #note(): Note {
    return { streaming: [...this.#streaming], requests: this.#requests, endedAs: this.#endedAs };
  }
}

/** Tells the run's readers of news. Where a feed serves one, any in other processes are left to their polls. */
export function announce({ journal, claim, feed }: Pick<WriterParts, "journal" | "claim" | "feed">): void {
  journal.queue.notify(claim.entry.runId, { isLocal: feed?.hasReader ?? false });
}

/** A model's code may send anything, and only a chunk that is nothing but text can be joined to others. */
function isText(chunk: ModelChunk): chunk is ModelChunk & TextChunk["chunk"] {
  return (
    (chunk.type === "text" || chunk.type === "reasoning") &&
    typeof chunk.text === "string" &&
    Object.keys(chunk).length === 2
  );
}
