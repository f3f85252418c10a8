// Stored values as text of a bounded length.
import { inspect, isDeepStrictEqual } from "node:util";
import type { Entry, KeyChange } from "pactgraph";
import type { ChangeView, Shown, ShownEntry } from "./api.ts";

const LONGEST = 50_000;
const CONTEXT = 400;
const FORMAT = { depth: null, compact: 1, breakLength: 64, maxArrayLength: 10_000, maxStringLength: null };

export function textOf(value: unknown): string {
  return typeof value === "string" ? value : inspect(value, FORMAT);
}

function typeOf(value: unknown): string {
  if (typeof value === "string") return "text";
  if (typeof value === "bigint") return "BigInt";
  if (value === null) return "null";
  if (Array.isArray(value)) return "list";
  if (value instanceof Uint8Array) return "bytes";
  return [Date, Map, Set].find((type) => value instanceof type)?.name ?? typeof value;
}

export function clip(text: string, length = LONGEST): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

function show(value: unknown, whole: string, from: number): Shown {
  const part = whole.slice(from, from + LONGEST);
  const text = `${from > 0 ? "…" : ""}${part}${from + LONGEST < whole.length ? "…" : ""}`;
  return { type: typeOf(value), text, omitted: whole.length - part.length };
}

export function showEntry(key: string, { value, origin, writer }: Entry, whole = textOf(value), from = 0): ShownEntry {
  return { key, origin, writer, ...show(value, whole, from) };
}

/** Of a long value, the part where it first differs. */
export function showChange({ key, before, after, isUpdate }: KeyChange): ChangeView {
  if (before === undefined || isUpdate) return { before: undefined, after: showEntry(key, after), isUpdate };
  const [old, now] = [textOf(before.value), textOf(after.value)];
  const from = Math.max(old.length, now.length) > LONGEST ? Math.max(0, sharedStart(old, now) - CONTEXT) : 0;
  return { before: showEntry(key, before, old, from), after: showEntry(key, after, now, from), isUpdate };
}

function sharedStart(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/** Nothing for a value that is too long for a form, or that JSON would alter. */
export function exactJson(value: unknown): string | undefined {
  const json = JSON.stringify(value, (_, part) => (typeof part === "bigint" ? null : part), 2);
  return json !== undefined && json.length <= LONGEST && isDeepStrictEqual(JSON.parse(json), value) ? json : undefined;
}
