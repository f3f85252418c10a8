// Events as plain data, and as text.
import { inspect } from "node:util";
import type { Capability } from "../../capability/capability.ts";
import { damaged } from "../../journal/codec.ts";
import { encodeFields, reviveFields } from "../../journal/fields-codec.ts";
import { storeError } from "../../scheduler/stored-error.ts";
import type { StoredError } from "../../scheduler/transition.ts";
import type { RunEvent } from "../../visit/events.ts";
import type { RequestChange } from "./requests.ts";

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

const PAYLOADS = ["args", "result", "data", "chunk", "request"];

/** It never throws: a value that cannot be stored stands as text. */
export function encodeEvent(line: EventLine): string {
  const plain: EventLine = line.error ? { ...line, error: storeError(line.error as StoredError) } : line;
  try {
    return encodeFields(plain);
  } catch {
    const { request, hasRequest, chunk, ...rest } = plain;
    for (const field of PAYLOADS) if (field in rest) rest[field] = asText(rest[field]);
    const parts = Object.entries(chunk ?? {}).map(([name, part]) => [
      name,
      typeof part === "string" ? part : asText(part),
    ]);
    return encodeFields({ ...rest, ...(chunk !== undefined && { chunk: Object.fromEntries(parts) }) });
  }
}

/** Throws `journal_unreadable`. */
export function decodeEvent(text: string): EventLine {
  try {
    return reviveFields(JSON.parse(text), text.length) as EventLine;
  } catch (cause) {
    throw damaged("an event", cause);
  }
}

function asText(value: unknown): string {
  return inspect(value, { depth: 4, maxStringLength: 200, maxArrayLength: 20 }).slice(0, 10_000);
}
