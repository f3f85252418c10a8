import { contentsOf, isPlainObject } from "./containers.ts";

/** What a scalar counts, and the least that a container inside a value does. */
export const SCALAR_BYTES = 8;
/** The least that a Map, a Set or binary data counts inside a value. */
export const COLLECTION_BYTES = 32;

/**
 * A value's size: text and field names in UTF-8, binary data as it is, and 8 bytes for any other scalar. Nothing is
 * free: an empty string counts as a scalar, and so does a container whose own names and scalars come to less.
 * Counting stops once it is past `limit`. An object that appears again counts as a scalar, so cycles end.
 */
export function byteSize(value: unknown, limit: number): number {
  if (typeof value === "string") return Buffer.byteLength(value);
  if (!isContainer(value)) return scalarSize(value);
  const seen = new Set([value]);
  let bytes = 0;
  // A Set's iterator also visits what is added on the way.
  for (const container of seen) {
    let own = ArrayBuffer.isView(container) || container instanceof ArrayBuffer ? container.byteLength : 0;
    for (const part of partsOf(container)) {
      if (isContainer(part) && !seen.has(part)) seen.add(part);
      else own += typeof part === "string" ? Buffer.byteLength(part) || SCALAR_BYTES : scalarSize(part);
      if (bytes + own > limit) return bytes + own;
      if ((seen.size - 1) * SCALAR_BYTES > limit) return (seen.size - 1) * SCALAR_BYTES;
    }
    const isLight = Array.isArray(container) || isPlainObject(container);
    bytes += Math.max(own, container === value ? 0 : isLight ? SCALAR_BYTES : COLLECTION_BYTES);
    if (bytes > limit) break;
  }
  return Math.max(bytes, 1);
}

/** The size of anything but a string or a container. */
export function scalarSize(value: unknown): number {
  return typeof value === "bigint" ? Math.max(SCALAR_BYTES, value.toString(16).length >> 1) : SCALAR_BYTES;
}

function isContainer(value: unknown): value is object {
  return typeof value === "object" && value !== null && !(value instanceof Date);
}

function partsOf(container: object): readonly unknown[] {
  if (isPlainObject(container)) return [...Object.keys(container), ...Object.values(container)];
  if (ArrayBuffer.isView(container)) return [];
  // A tool's result may be an instance of any class. Its getters are not called.
  return contentsOf(container) ?? Object.values(Object.getOwnPropertyDescriptors(container)).map(({ value }) => value);
}

/** The length of the longest array, Map or Set at any depth. */
export function largestCollection(value: unknown): number {
  let largest = Array.isArray(value) ? value.length : value instanceof Map || value instanceof Set ? value.size : 0;
  for (const inner of contentsOf(value) ?? []) largest = Math.max(largest, largestCollection(inner));
  return largest;
}
