// Nothing can freeze a Date or a typed array, so each reader of a stored value is lent copies of them. A loan shares
// every part that holds none with the stored value, and is frozen like it.
import {
  bytesOf,
  contentsOf,
  copyParts,
  emptyLike,
  type Fields,
  freezeShallow,
  holdsUnfreezable,
  isPlainObject,
  isUnfreezable,
  setField,
} from "./containers.ts";

/** A field with this many bytes is copied only when it is read. Most readers of a conversation open no attachment. */
const LEAST_DEFERRED = 4096;
/** `detach` shares what lies deeper, which no state can hold by default. */
const DEEPEST = 200;

/** From each copy that was lent to its stored original. */
const originals = new WeakMap<object, unknown>();
/** The loans of which no deferred field has been read. */
const unopened = new WeakSet<object>();

/** A stored value for one reader. One that freezing protects is given as it is. */
export function lend<Value>(stored: Value): Value {
  if (!holdsUnfreezable(stored)) return stored;
  const loan = isPlainObject(stored) ? fieldsOnLoan(stored) : copyParts(stored as object, lend);
  originals.set(loan, stored);
  return (isUnfreezable(loan) ? loan : freezeShallow(loan)) as Value;
}

/** Stored values by key, frozen, for one reader. `isPutOff` picks those that are copied only when they are used. */
export function lendAll(values: Fields, isPutOff = isDeferred): Fields {
  for (const key in values) {
    if (!holdsUnfreezable(values[key])) continue;
    const loan = Object.freeze(fieldsOnLoan(values, isPutOff));
    originals.set(loan, values);
    return loan;
  }
  return Object.freeze(values);
}

/** The values that `lendAll` was given, whatever their reader has done since. */
export function storedValues(lent: Fields): Fields {
  return (originals.get(lent) as Fields | undefined) ?? lent;
}

/** The stored value, for a loan that its reader has left as it was. Anything else is given as it is. */
export function unlend(value: unknown): unknown {
  const stored = originals.get(value as object);
  return stored !== undefined && isIntact(value, stored) ? stored : value;
}

/**
 * A value of the user's, for a second reader. Its Dates and typed arrays are copied, and with `wholly` also each plain
 * container that is not frozen. An instance of a class is shared.
 */
export function detach<Value>(value: Value, wholly: boolean): Value {
  if (typeof value !== "object" || value === null) return value;
  const copies = new Map<object, unknown>();
  function copy(given: unknown, depth: number): unknown {
    if (typeof given !== "object" || given === null || depth > DEEPEST) return given;
    const part = unlend(given) as object;
    if (holdsUnfreezable(part)) return lend(part);
    if (Object.isFrozen(part) && !originals.has(part)) return part;
    if (copies.has(part)) return copies.get(part);
    copies.set(part, part);
    let differs = wholly;
    const made = copyParts(part, (inner) => {
      const copied = copy(inner, depth + 1);
      differs ||= !Object.is(copied, inner);
      return copied;
    });
    if (differs) copies.set(part, made);
    return copies.get(part);
  }
  try {
    return copy(value, 0) as Value;
  } catch {
    // A getter has thrown. Its reader will meet that as it would have.
    return value;
  }
}

function fieldsOnLoan(stored: Fields, isPutOff = isDeferred): Fields {
  const loan = emptyLike(stored);
  for (const name of Object.keys(stored)) {
    const part = stored[name];
    if (isPutOff(part)) defer(loan, name, part);
    else setField(loan, name, lend(part));
  }
  return loan;
}

function isDeferred(part: unknown): boolean {
  return ArrayBuffer.isView(part) && part.byteLength >= LEAST_DEFERRED;
}

function defer(loan: Fields, name: string, stored: unknown): void {
  let copy: unknown;
  unopened.add(loan);
  Object.defineProperty(loan, name, {
    enumerable: true,
    get() {
      unopened.delete(loan);
      copy ??= lend(stored);
      return copy;
    },
  });
}

function isIntact(loan: unknown, stored: unknown): boolean {
  if (Object.is(loan, stored)) return true;
  if (stored instanceof Date) return Object.is(+(loan as Date), +stored);
  if (ArrayBuffer.isView(stored)) {
    // A buffer that was transferred to another thread has no length, and cannot be read.
    const bytes = loan as Uint8Array;
    return bytes.byteLength === stored.byteLength && Buffer.compare(bytesOf(bytes), bytesOf(stored)) === 0;
  }
  if (isPlainObject(stored)) {
    const isUnopened = unopened.has(loan as object);
    return Object.keys(stored).every(
      (name) => (isUnopened && isDeferred(stored[name])) || isIntact((loan as Fields)[name], stored[name]),
    );
  }
  const [parts, storedParts] = [contentsOf(loan), contentsOf(stored)];
  if (parts === undefined || parts.length !== storedParts?.length) return false;
  return parts.every((part, index) => isIntact(part, storedParts[index]));
}
