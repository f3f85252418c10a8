// Stored values as text, with their types kept.

import { stringify, unflatten } from "devalue";
import { messageOf } from "../errors.ts";
import {
  contentsOf,
  emptyLike,
  type Fields,
  freezeContainer,
  holdsUnfreezable,
  isPlainObject,
  setField,
} from "../state/containers.ts";
import { journalErrors } from "./journal.ts";

// A text can refer to one part many times over, and so stand for far more than it holds. These bound how much more,
// well above what a write within the limit of size can come to.
const FREE_PARTS = 2 ** 24;
const PARTS_PER_CHARACTER = 256;
const PARTS_PER_HOLE = 8;

// devalue refuses a field named __proto__, which JSON from a model or a user may well have.
const REDUCERS = {
  Fields: (value: unknown) =>
    isPlainObject(value) &&
    Object.hasOwn(value, "__proto__") && [Object.getPrototypeOf(value) === null, Object.entries(value)],
};
const REVIVERS = {
  Fields([bare, entries]: [boolean, [string, unknown][]]): Fields {
    const fields = emptyLike(bare ? Object.create(null) : {});
    for (const [name, value] of entries) {
      if (typeof name !== "string") throw new TypeError("a field has no name");
      setField(fields, name, value);
    }
    return fields;
  },
};

/**
 * Any stored value as JSON text that keeps its type, and that any UTF-8 store can hold.
 *
 * @example
 * const text = encodeValue({ due: new Date(), cents: 10n });
 */
export function encodeValue(value: unknown): string {
  const text = stringify(value, REDUCERS);
  if (text.isWellFormed()) return text;
  return text.replace(/\p{Surrogate}/gu, (half) => `\\u${half.charCodeAt(0).toString(16)}`);
}

/**
 * The frozen value of what `encodeValue` gave. `what` names it in the error.
 *
 * @example
 * const value = decodeValue(text);
 * @throws `journal_unreadable`.
 */
export function decodeValue(text: string, what = "a stored value"): unknown {
  try {
    return revive(JSON.parse(text), text.length);
  } catch (cause) {
    throw damaged(what, cause);
  }
}

export function damaged(what: string, cause: unknown): Error {
  const reason = cause instanceof SyntaxError ? "it is not JSON" : messageOf(cause);
  return journalErrors.unreadable(`${what} is damaged (${reason}).`, cause);
}

/** The frozen value of devalue's flat form. Throws where going through that value would not end in good time. */
export function revive(flat: number | unknown[], textLength: number): unknown {
  const most = FREE_PARTS + PARTS_PER_CHARACTER * textLength;
  const sizes = new Map<object, number>();
  let total = 0;
  function count(parts: number): void {
    total += parts;
    if (total > most) throw new RangeError("it contains itself, or unfolds into too many parts");
  }
  function freeze(value: unknown): void {
    count(1);
    if (typeof value !== "object" || value === null) return;
    const size = sizes.get(value);
    const contents = size === undefined ? contentsOf(value) : undefined;
    if (contents === undefined) {
      count(size ?? 0);
      return;
    }
    const start = total;
    sizes.set(value, Infinity);
    // An array can claim a length that the text has no items for.
    if (contents.length > textLength) count(contents.length * PARTS_PER_HOLE);
    for (const item of contents) freeze(item);
    sizes.set(freezeContainer(value, contents.some(holdsUnfreezable)), total - start);
  }
  const value = unflatten(flat, REVIVERS);
  freeze(value);
  return value;
}
