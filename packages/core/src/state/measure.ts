import { contentsOf, isPlainObject } from "./containers.ts";

export const SCALAR_BYTES = 8;

/**
 * A value's size: text and field names in UTF-8, binary data as it is, and 8 bytes for any other scalar.
 * Counting stops once it is past `limit`. An object that appears twice counts once, so cycles end.
 */
export function byteSize(value: unknown, limit: number): number {
  if (typeof value === "string") return Buffer.byteLength(value);
  if (typeof value !== "object") return SCALAR_BYTES;
  const seen = new Set<object>();
  const pending: unknown[] = [value];
  let bytes = 0;
  while (pending.length > 0 && bytes <= limit) {
    const item = pending.pop();
    const contents = contentsOf(item);
    if (typeof item === "string") bytes += Buffer.byteLength(item);
    else if (ArrayBuffer.isView(item)) bytes += item.byteLength;
    else if (contents === undefined) bytes += SCALAR_BYTES;
    else if (!seen.has(item as object)) {
      seen.add(item as object);
      if (isPlainObject(item)) for (const name of Object.keys(item)) pending.push(name);
      for (const inner of contents) pending.push(inner);
    }
  }
  return bytes;
}

/** The length of the longest array, Map or Set at any depth. */
export function largestCollection(value: unknown): number {
  let largest = Array.isArray(value) ? value.length : value instanceof Map || value instanceof Set ? value.size : 0;
  for (const inner of contentsOf(value) ?? []) largest = Math.max(largest, largestCollection(inner));
  return largest;
}
