// JavaScript can throw anything. This puts whatever was thrown into words, within a bound.
import { withoutCredentials } from "./credentials.ts";

const LONGEST_DETAIL = 1000;
const MOST_CAUSES = 4;
const MOST_ITEMS = 20;
const DEEPEST = 4;
export const CAUSE = " (cause: ";
const SECRET = /authorization|api.?key|secret|password|cookie|credential|token$/i;

/** Its message, or for an object without one, its fields. */
export function messageOf(thrown: unknown): string {
  if (typeof thrown !== "object" || thrown === null) return withoutCredentials(String(thrown));
  return "message" in thrown && typeof thrown.message === "string"
    ? withoutCredentials(thrown.message)
    : fieldsOf(thrown);
}

/** Its message and what its causes add, since "fetch failed" alone tells nobody what to do. */
export function explain(thrown: unknown): string {
  let text = detailOf(thrown);
  let inner = thrown;
  for (let depth = 0; depth < MOST_CAUSES && isObject(inner) && inner.cause !== undefined; depth++) {
    inner = inner.cause;
    const cause = bounded(detailOf(inner));
    if (!text.includes(cause)) text += `${CAUSE}${cause})`;
  }
  return text;
}

/**
 * An error that is safe to log. A logger would print the original's fields and causes, with any credentials in them.
 *
 * @example
 * context.log.warn({ err: forLog(thrown) }, "The search failed.");
 */
export function forLog(thrown: unknown): Error {
  const { stack, code } = Object(thrown);
  const error = Object.assign(new Error(explain(thrown)), code !== undefined && { code });
  if (typeof stack === "string") error.stack = withoutCredentials(stack);
  return error;
}

function detailOf(thrown: unknown): string {
  const message = messageOf(thrown);
  if (!isObject(thrown) || typeof thrown.message !== "string") return message;
  if (thrown instanceof AggregateError) {
    return [message, bounded(thrown.errors.slice(0, MOST_CAUSES).map(messageOf).join("; "))].filter(Boolean).join(": ");
  }
  if (Object.getPrototypeOf(thrown) !== Object.prototype) return message;
  const { message: _, cause: __, ...rest } = thrown;
  return Object.keys(rest).length > 0 ? `${message} ${fieldsOf(rest)}` : message;
}

function fieldsOf(object: object): string {
  const depths = new Map<unknown, number>();
  let room = LONGEST_DETAIL;
  function shown(this: unknown, name: string, value: unknown): unknown {
    if (room-- <= 0) throw new RangeError("too large");
    if (SECRET.test(name)) return "[redacted]";
    if (value instanceof Error) return messageOf(value);
    if (typeof value === "bigint" || typeof value === "string") return bounded(withoutCredentials(String(value)));
    if (!isObject(value)) return value;
    const depth = (depths.get(this) ?? 0) + 1;
    if (depth > DEEPEST || depths.has(value) || ArrayBuffer.isView(value)) return "…";
    const part = Array.isArray(value) ? value.slice(0, MOST_ITEMS) : value;
    depths.set(value, depth).set(part, depth);
    return part;
  }
  try {
    const text = JSON.stringify(object, shown);
    if (text !== undefined && text !== "{}") return bounded(text);
  } catch {
    // It is too large, or throws when it is read.
  }
  return "an object that is not an Error";
}

function bounded(text: string): string {
  return text.length > LONGEST_DETAIL ? `${text.slice(0, LONGEST_DETAIL).toWellFormed()}…` : text;
}

function isObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null;
}
