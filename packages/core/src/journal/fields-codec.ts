// An object as text: as plain JSON where that loses nothing, since it is the quickest and the shortest.
import { type Fields, freezeDeep } from "../state/containers.ts";
import { encodeValue, revive } from "./codec.ts";

/** A string of this length is worth storing only once in an object, which JSON cannot do. */
const LONG_TEXT = 128;

/** The text is a JSON object, or else the list that `encodeValue` gives. It has no line break. */
export function encodeFields(fields: object): string {
  return suitsJson(fields) ? JSON.stringify(fields) : encodeValue(fields);
}

/** The frozen object, from the parsed text of `encodeFields`. */
export function reviveFields(parsed: unknown, textLength: number): unknown {
  return Array.isArray(parsed) ? revive(parsed, textLength) : freezeDeep(parsed);
}

/** Whether JSON gives an object back exactly, and in no more room. */
function suitsJson(fields: object): boolean {
  const long: string[] = [];
  // A Set reads each text to its end.
  return isJson(fields, long) && (long.length < 2 || new Set(long).size === long.length);
}

/** `long` gathers the long strings that it has met. */
function isJson(value: unknown, long: string[]): boolean {
  if (typeof value === "string") {
    if (value.length >= LONG_TEXT) long.push(value);
    return true;
  }
  if (typeof value === "number") return Number.isFinite(value) && !Object.is(value, -0);
  if (typeof value !== "object" || value === null) return value === null || typeof value === "boolean";
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Array.prototype) {
    for (const item of value as unknown[]) if (!isJson(item, long)) return false;
    return true;
  }
  if (prototype !== Object.prototype) return false;
  for (const name in value) if (!isJson((value as Fields)[name], long)) return false;
  return true;
}
