// How values are put into words, for a model and for the person who approves a call.
import { inspect } from "node:util";
import { escapeInvisible } from "pactgraph/authoring";
import { clip } from "../clip.ts";

/** Never throws. */
export function resultText(result: unknown): string {
  if (result === undefined) return "Done.";
  return typeof result === "string" ? result : toJson(result);
}

export function shortened(text: string, maxBytes: number): string {
  const kept = clip(text, maxBytes);
  return kept === text ? text : `${kept}\n[Cut to ${Buffer.byteLength(kept)} of ${Buffer.byteLength(text)} bytes.]`;
}

/** JSON in which a person sees every character. */
export function visibleJson(value: unknown): string {
  return escapeInvisible(toJson(value, 2));
}

function toJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, (_, part) => jsonForm(part), indent) ?? "null";
  } catch {
    return inspected(value);
  }
}

/** For what JSON would drop, empty or refuse. */
export function jsonForm(part: unknown): unknown {
  if (part instanceof Map || part instanceof Set) return [...part];
  if (part instanceof Uint8Array) return Array.from(part);
  if (typeof part === "function") return inspect(part);
  const unwritable = typeof part === "number" ? !Number.isFinite(part) : ["bigint", "symbol"].includes(typeof part);
  return unwritable || part instanceof Error || part instanceof RegExp ? String(part) : part;
}

/** A value that contains itself, or throws when it is read. */
function inspected(value: unknown): string {
  try {
    return inspect(value, { depth: 16, maxArrayLength: null, maxStringLength: null, customInspect: false });
  } catch {
    return "[A value that cannot be read.]";
  }
}
