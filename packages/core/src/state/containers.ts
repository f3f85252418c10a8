import { freeze } from "immer";

export type Fields = Record<string, unknown>;

/**
 * Whether a value is an object of no class, as a literal or JSON makes.
 *
 * @example
 * const fields = isPlainObject(args) ? args : {};
 */
export function isPlainObject(value: unknown): value is Fields {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** An empty object with the same prototype, which is either the usual one or none. */
export function emptyLike(object: object): Fields {
  return Object.getPrototypeOf(object) === null ? Object.create(null) : {};
}

/** Plain assignment to `__proto__` would swap the prototype instead of adding a field. */
export function setField(object: Fields, name: string, value: unknown): void {
  if (name !== "__proto__") object[name] = value;
  else Object.defineProperty(object, name, { value, enumerable: true, writable: true, configurable: true });
}

/** The frozen containers with a Date or a typed array somewhere inside. */
const holders = new WeakSet<object>();

export function isUnfreezable(value: unknown): value is Date | ArrayBufferView {
  return value instanceof Date || ArrayBuffer.isView(value);
}

/** Whether a stored value is or has a Date or a typed array. It was noted on freezing, so nothing is searched. */
export function holdsUnfreezable(value: unknown): boolean {
  return typeof value === "object" && value !== null && (holders.has(value) || isUnfreezable(value));
}

/** Freezes one level. immer also disables the methods that change a Map or Set. */
export function freezeShallow<T extends object>(container: T): T {
  return container instanceof Map || container instanceof Set ? freeze(container) : Object.freeze(container);
}

/** Freezes a container whose parts are frozen. */
export function freezeContainer<T extends object>(
  container: T,
  holds = contentsOf(container)?.some(holdsUnfreezable),
): T {
  return freezeShallow(noted(container, holds));
}

/** For a container that is about to be frozen: notes whether there is a Date or a typed array in it. */
export function noted<T extends object>(container: T, holds: boolean | undefined): T {
  if (holds) holders.add(container);
  return container;
}

/** The values inside a container, or nothing for anything else. */
export function contentsOf(value: unknown): readonly unknown[] | undefined {
  if (Array.isArray(value)) return value;
  if (isPlainObject(value)) return Object.values(value);
  if (value instanceof Map) return [...value.keys(), ...value.values()];
  return value instanceof Set ? [...value] : undefined;
}

/** Freezes in place, and stops at whatever is frozen already. Only for data that the runtime owns. */
export function freezeDeep<T>(value: T): T {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  let holds = false;
  if (isPlainObject(value)) {
    for (const name in value) holds = holdsUnfreezable(freezeDeep(value[name])) || holds;
    return Object.freeze(noted(value, holds));
  }
  const contents = contentsOf(value);
  if (contents === undefined) return value;
  for (const item of contents) holds = holdsUnfreezable(freezeDeep(item)) || holds;
  return freezeContainer(value, holds);
}

type Copy = (value: unknown) => unknown;

/** A deep copy that can be changed. A Map keeps its very keys, so that a reducer still finds its entries by them. */
export function thaw(value: unknown): unknown {
  return typeof value === "object" && value !== null ? copyParts(value, thaw, (key) => key) : value;
}

/** A deep copy that shares nothing with the original, not even a Map's keys. */
export function copyWhole(value: unknown): unknown {
  return typeof value === "object" && value !== null ? copyParts(value, copyWhole) : value;
}

/** A copy of one level. What the state would refuse is left as it is, so that it is still refused. */
export function copyParts(value: object, copy: Copy, copyKey: Copy = copy): object {
  if (ArrayBuffer.isView(value)) {
    // A Buffer's own `slice` would share its bytes.
    if (value instanceof Uint8Array) return Uint8Array.prototype.slice.call(value);
    return value instanceof DataView ? value : (value as Uint8Array).slice();
  }
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Array.prototype) return [...(value as unknown[])].map((item) => copy(item));
  if (prototype === Map.prototype) {
    return new Map([...(value as Map<unknown, unknown>)].map(([key, item]) => [copyKey(key), copy(item)]));
  }
  if (prototype === Set.prototype) return new Set([...(value as Set<unknown>)].map((item) => copy(item)));
  if (prototype === Date.prototype) return new Date(value as Date);
  if (!isPlainObject(value)) return value;
  const fields = emptyLike(value);
  for (const name of Object.keys(value)) setField(fields, name, copy(value[name]));
  return fields;
}

/** An array with the same items that is not frozen. V8 makes one in less time than it loses on reading a frozen one. */
export function unfrozen(items: readonly unknown[]): readonly unknown[] {
  return Object.isFrozen(items) ? [...items] : items;
}

/** How many items at the start of two arrays are the very same. */
export function sharedStart(one: readonly unknown[], other: readonly unknown[]): number {
  const [left, right] = [unfrozen(one), unfrozen(other)];
  const shorter = Math.min(left.length, right.length);
  let index = 0;
  for (; index < shorter; index++) {
    const item = left[index];
    // The same as `Object.is`, which V8 does not inline.
    if ((item !== right[index] || item === 0) && !Object.is(item, right[index])) break;
  }
  return index;
}

/** The bytes behind a typed array. They are not copied. */
export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
