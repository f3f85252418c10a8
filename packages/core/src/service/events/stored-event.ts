// Events as plain data, and the text that a batch of them is stored as.
import { inspect } from "node:util";
import type { Capability } from "../../capability/capability.ts";
import { decodeValue, encodeValue } from "../../journal/codec.ts";
import { journalErrors } from "../../journal/journal.ts";
import type { EventBatch } from "../../journal/queue.ts";
import { storeError } from "../../scheduler/stored-error.ts";
import type { StoredError } from "../../scheduler/transition.ts";
import type { RunEvent } from "../../visit/events.ts";
import type { RequestChange, RequestMark } from "./requests.ts";

type Plain<Event> = {
  [Field in keyof Event as Exclude<Field, "around" | "keepTrace" | "executionId" | "request">]: Field extends "error"
    ? StoredError
    : Field extends "capability"
      ? Pick<Capability, "id" | "kind" | "name" | "provider" | "modelId">
      : Event[Field];
} & (Event extends { type: "call-start" } ? { hasRequest?: true } : unknown);

/**
 * A `RunEvent` as it is stored, with its time in epoch milliseconds. A call's `callId` is the position of its start.
 * `void` says that the chunks of these calls belong to a try that died or was given up.
 */
export type StoredEvent = { at: number } & (
  | (RunEvent extends infer Event ? (Event extends unknown ? Plain<Event> : never) : never)
  | { type: "void"; runId: string; node: string; callIds: readonly number[] }
);

/** An event and its place among the run's events, from 1. */
export interface WatchedEvent {
  readonly position: number;
  readonly event: StoredEvent;
}

/** An event as it stands in a batch. */
export type EventLine = { type: string; at: number; request?: RequestChange; [field: string]: unknown };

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

const PAYLOADS = ["args", "result", "data", "chunk", "request"];

/** It never throws: a value that cannot be stored stands as text. */
export function encodeEvent(line: EventLine): string {
  const plain: EventLine = line.error ? { ...line, error: storeError(line.error as StoredError) } : line;
  try {
    return encodeValue(plain);
  } catch {
    const { request, hasRequest, chunk, ...rest } = plain;
    for (const field of PAYLOADS) if (field in rest) rest[field] = asText(rest[field]);
    const parts = Object.entries(chunk ?? {}).map(([name, part]) => [
      name,
      typeof part === "string" ? part : asText(part),
    ]);
    return encodeValue({ ...rest, ...(chunk !== undefined && { chunk: Object.fromEntries(parts) }) });
  }
}

function asText(value: unknown): string {
  return inspect(value, { depth: 4, maxStringLength: 200, maxArrayLength: 20 }).slice(0, 10_000);
}

/** The first line is the note. An encoded value has no line break of its own. */
export function batchOf(note: Note, lines: readonly string[], last: number): EventBatch {
  return { last, body: `${encodeValue(note)}\n${lines.join("\n")}` };
}

export function noteOf({ body }: EventBatch): Note {
  return decodeValue(body.slice(0, body.indexOf("\n"))) as Note;
}

/** The batch's events from the one after `after`. Throws `journal_unreadable`, also if those before it are missing. */
export function linesOf({ last, body }: EventBatch, after: number): EventLine[] {
  const lines = body.split("\n").slice(1);
  if (last - lines.length > after) throw journalErrors.unreadable(`event ${after + 1} of a run is missing.`);
  return lines.slice(after - last).map((line) => decodeValue(line) as EventLine);
}
