// Stored values as text.

import { createHash } from "node:crypto";
import { inspect, isDeepStrictEqual } from "node:util";
import { isPlainObject } from "pactgraph/authoring";

export const LONGEST = 50_000;
const MOST_BYTES = 64;
const WHOLE = { depth: null, breakLength: 64, maxArrayLength: null, maxStringLength: null };

/** All of a value. Text stands as it is. */
export function textOf(value: unknown): string {
  return typeof value === "string" ? value : inspect(withShortBytes(value), { ...WHOLE, compact: 1 });
}

/** One item or field on each line, and no commas after them, so that a change to one touches no other line. */
export function linesOf(value: unknown): string {
  return inspect(withShortBytes(value), { ...WHOLE, compact: false }).replace(/,$/gm, "");
}

/** A file's bytes tell a reader nothing, but their hash still tells two files apart. */
function withShortBytes(value: unknown): unknown {
  if (value instanceof Uint8Array && value.length > MOST_BYTES) {
    const text = `<${value.length} bytes, SHA-256 ${createHash("sha256").update(value).digest("hex").slice(0, 16)}…>`;
    return { [inspect.custom]: () => text };
  }
  if (Array.isArray(value)) return value.map(withShortBytes);
  if (value instanceof Map) return new Map([...value].map(([key, part]) => [key, withShortBytes(part)]));
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, withShortBytes(part)]));
}

export function typeOf(value: unknown): string {
  if (typeof value === "string") return "text";
  if (typeof value === "bigint") return "BigInt";
  if (value === null) return "null";
  if (Array.isArray(value)) return "list";
  if (value instanceof Uint8Array) return "bytes";
  return [Date, Map, Set].find((type) => value instanceof type)?.name ?? typeof value;
}

export function clip(text: string, length: number = LONGEST): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

/** A value within a line. */
export function brief(value: unknown): string {
  return clip(inspect(value, { breakLength: Infinity, compact: true, maxStringLength: 80, maxArrayLength: 10 }), 60);
}

/** Nothing for a value that is too long, or that JSON would alter. */
export function exactJson(value: unknown, longest: number = LONGEST): string | undefined {
  const json = JSON.stringify(withShortBytes(value), (_, part) => (typeof part === "bigint" ? null : part), 2);
  return json !== undefined && json.length <= longest && isDeepStrictEqual(JSON.parse(json), value) ? json : undefined;
}
