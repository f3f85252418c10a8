// Values as text for a person who must judge them.

/** Characters that JSON leaves bare, though they hide or reorder text, or steer a terminal. */
const UNSEEN = /[\x7f-\x9f\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/**
 * Writes each character of a JSON text that hides or reorders text as its escape, so that a person sees all of it.
 *
 * @example
 * const prompt = `Send ${escapeInvisible(JSON.stringify(args))}?`;
 */
export function escapeInvisible(json: string): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return json.replace(UNSEEN, (character) => character.split("").map(escaped).join(""));
}

/** Nobody can judge more bytes than these by reading them as numbers. */
const MOST_BYTES = 256;

/** A value of the state on one line, with nothing left out but the bytes of a file. */
export function visibleValue(value: unknown): string {
  return escapeInvisible(JSON.stringify(value, (_, part) => jsonForm(part)) ?? "null");
}

function jsonForm(part: unknown): unknown {
  if (part instanceof Uint8Array && part.length > MOST_BYTES) return `[a file of ${part.length} bytes]`;
  if (part instanceof Map || part instanceof Set || ArrayBuffer.isView(part)) return [...(part as Iterable<unknown>)];
  return typeof part === "bigint" || (typeof part === "number" && !Number.isFinite(part)) ? String(part) : part;
}
