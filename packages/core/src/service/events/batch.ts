// The text of a batch of events: a note on the first line, and then a line for each event. But the chunks of one reply's
// text share a line, since each would take many times its own size.
import type { EventBatch } from "../../journal/events.ts";
import { journalErrors } from "../../journal/journal.ts";
import type { RequestMark } from "./requests.ts";
import { decodeEvent, type EventLine } from "./stored-event.ts";

/** The model calls of a visit that has sent chunks. `since` is how many records the run had at the first. */
export interface Streaming {
  readonly since: number;
  readonly callIds: number[];
}

/** What the next writer must know, once the events of a batch have happened. */
export interface Note {
  /** By the path of the node. */
  readonly streaming: readonly (readonly [string, Streaming])[];
  readonly requests: readonly RequestMark[];
  /** The status in the last event, if that is a `run-end`. */
  readonly endedAs: string | undefined;
}

/** The event for a piece of a reply's text or reasoning. */
export type TextChunk = {
  readonly type: "chunk";
  readonly at: number;
  readonly runId: string;
  readonly node: string;
  readonly callId: number;
  readonly chunk: { readonly type: "text" | "reasoning"; readonly text: string };
};

/** An event on its way into a batch. Any but a `TextChunk` is text already, so that nothing can change it meanwhile. */
export type Unstored = TextChunk | string;

/** The chunks of one type that one call has in a batch. The line stands in the place of the first. */
type Joined = {
  readonly type: "chunks";
  readonly at: number;
  readonly node: string;
  readonly callId: number;
  readonly of: string;
  text: string;
  /** For each chunk: its length, the milliseconds since the one before, and how many other events came since that. */
  readonly lengths: number[];
  readonly pauses: number[];
  readonly skips?: number[];
};

export function bodyOf(note: Note, events: readonly Unstored[]): string {
  const lines: (string | Required<Joined>)[] = [];
  const calls = new Map<string, { line: Required<Joined>; at: number; index: number }>();
  for (const [index, event] of events.entries()) {
    if (typeof event === "string") {
      lines.push(event);
      continue;
    }
    const { at, node, callId, chunk } = event;
    const key = `${callId} ${chunk.type}`;
    const before = calls.get(key);
    const line = before?.line ?? { type: "chunks", at, node, callId, of: chunk.type, ...noChunks() };
    if (before === undefined) lines.push(line);
    line.text += chunk.text;
    line.lengths.push(chunk.text.length);
    line.pauses.push(at - (before?.at ?? at));
    line.skips.push(before ? index - before.index - 1 : 0);
    calls.set(key, { line, at, index });
  }
  return [JSON.stringify(note), ...lines.map((line) => (typeof line === "string" ? line : textOf(line)))].join("\n");
}

function noChunks(): Pick<Required<Joined>, "text" | "lengths" | "pauses" | "skips"> {
  return { text: "", lengths: [], pauses: [], skips: [] };
}

function textOf({ skips, ...line }: Required<Joined>): string {
  return JSON.stringify(skips.some(Boolean) ? { ...line, skips } : line);
}

export function noteOf({ body }: EventBatch): Note {
  return decodeEvent(body.slice(0, body.indexOf("\n"))) as unknown as Note;
}

/** The batch's events from the one after `after`. Throws `journal_unreadable`, also if those before it are missing. */
export function linesOf({ last, body }: EventBatch, after: number): EventLine[] {
  const events: EventLine[] = [];
  let free = 0;
  for (const line of body.split("\n").slice(1).map(decodeEvent)) {
    while (events[free]) free++;
    if (line.type === "chunks") spread(line as Joined, events, free);
    else events[free] = line;
  }
  if (last - events.length > after) throw journalErrors.unreadable(`event ${after + 1} of a run is missing.`);
  return events.slice(after - last);
}

function spread(
  { at, node, callId, of: type, text, lengths, pauses, skips }: Joined,
  into: EventLine[],
  first: number,
): void {
  let [time, index, start] = [at, first - 1, 0];
  for (const [number, length] of lengths.entries()) {
    time += pauses[number] ?? 0;
    index += 1 + (skips?.[number] ?? 0);
    into[index] = { type: "chunk", node, callId, chunk: { type, text: text.slice(start, start + length) }, at: time };
    start += length;
  }
}
