import { safe } from "./text.ts";

/** One JSON document, safe for a terminal, with a plain form for each value that JSON lacks. */
export function toJson(document: unknown): string {
  return JSON.stringify(document, plain, 2).split("\n").map(safe).join("\n");
}

function plain(_: string, value: unknown): unknown {
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  if (value instanceof Map || value instanceof Set) return [...value];
  if (value instanceof Uint8Array) return Buffer.from(value).toString("base64");
  if (!(value instanceof Error)) return value;
  const { code, message, node, issues, details } = value as Error & Record<string, unknown>;
  return { code, message, node, issues, details };
}
