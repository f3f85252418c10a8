import { PactError } from "../errors.ts";
import { limitExceeded, type RunLimits } from "../limits.ts";
import { quote } from "../wording.ts";
import {
  emptyLike,
  type Fields,
  freezeContainer,
  holdsUnfreezable,
  isPlainObject,
  noted,
  setField,
  sharedStart,
  unfrozen,
} from "./containers.ts";
import { unlend } from "./loan.ts";
import { byteSize, COLLECTION_BYTES, SCALAR_BYTES, scalarSize } from "./measure.ts";

export type ValueLimits = Pick<RunLimits, "valueDepth" | "valueBytes">;

/** No UTF-16 unit takes more bytes than this in UTF-8, so smaller values need no exact count. */
const BYTES_PER_UNIT = 3;

/** How many items of a list are looked for in its previous version. Each search may go through all of that. */
const MOST_SEARCHES = 8;

const TYPED_ARRAYS: ReadonlySet<unknown> = new Set(
  [Uint8Array, Uint8ClampedArray, Uint16Array, Uint32Array, BigUint64Array, Float32Array]
    .concat([Int8Array, Int16Array, Int32Array, BigInt64Array, Float64Array] as never[])
    .map((type) => type.prototype),
);

/**
 * Takes a value into the state: a frozen copy that a journal can give back exactly. The original is left alone.
 * Whatever it shares with `previous`, a value adopted earlier, is kept without a second look. Nothing else is:
 * an object that is frozen already may still have getters, hidden fields or a proxy's traps.
 * `what` and `name` describe it in errors: `the write to` `"draft"`.
 */
export function adopt(value: unknown, limits: ValueLimits, what: string, name: string, previous?: unknown): unknown {
  if (typeof value === "number" || typeof value === "boolean") return value;
  const { valueBytes } = limits;
  if (typeof value === "string" && value.length * BYTES_PER_UNIT <= valueBytes) return value;
  const adoption = new Adoption(limits, what, name, holdsUnfreezable(previous));
  const adopted = adoption.take(value, previous);
  if (adoption.leastBytes * BYTES_PER_UNIT > valueBytes && byteSize(adopted, valueBytes) > valueBytes) {
    throw adoption.tooLarge();
  }
  return adopted;
}

class Adoption {
  /** What `byteSize` would give for the new parts, if all their text were ASCII. */
  leastBytes = 0;
  /** How much of that belongs to the container in hand itself. */
  #ownBytes = 0;
  /** Whether the container in hand has a Date or a typed array in it. */
  #holds = false;
  /** Whether the previous value has one. Its parts then come back as loans. */
  readonly #wasLent: boolean;
  readonly #limits: ValueLimits;
  readonly #what: string;
  readonly #name: string;
  readonly #path: (string | number)[] = [];

  constructor(limits: ValueLimits, what: string, name: string, wasLent: boolean) {
    this.#wasLent = wasLent;
    this.#limits = limits;
    this.#what = what;
    this.#name = name;
  }

  take(given: unknown, previous: unknown): unknown {
    const value = this.#wasLent ? unlend(given) : given;
    if (typeof value === "function" || typeof value === "symbol") throw this.#notStorable(`a ${typeof value}`);
    if (typeof value !== "object" || value === null) {
      this.#count(typeof value === "string" ? value.length || SCALAR_BYTES : scalarSize(value));
      return value;
    }
    if (value === previous) return value;
    const prototype = Object.getPrototypeOf(value);
    if (prototype === Date.prototype) {
      this.#count(SCALAR_BYTES);
      this.#holds = true;
      return new Date(value as Date);
    }
    const outerBytes = this.#ownBytes;
    const outerHolds = this.#holds;
    this.#ownBytes = 0;
    this.#holds = false;
    const copy = this.#container(value, prototype, previous);
    const least = Array.isArray(copy) || isPlainObject(copy) ? SCALAR_BYTES : COLLECTION_BYTES;
    if (this.#path.length > 0 && this.#ownBytes < least) this.#count(least - this.#ownBytes);
    this.#ownBytes = outerBytes;
    this.#holds ||= outerHolds;
    return copy;
  }

  tooLarge(): PactError {
    return limitExceeded(`the size in bytes of ${this.#subject()}`, "valueBytes", this.#limits.valueBytes);
  }

  #container(value: object, prototype: object | null, previous: unknown): object {
    const isPlain = prototype === Array.prototype || prototype === Object.prototype;
    const isBuffer = !isPlain && value instanceof Uint8Array && Buffer.isBuffer(value);
    if (!isPlain && (isBuffer || TYPED_ARRAYS.has(prototype))) {
      if (!ArrayBuffer.isView(value)) throw this.#notStorable("a proxy of a typed array");
      this.#count(value.byteLength);
      this.#holds = true;
      return isBuffer ? new Uint8Array(value as Uint8Array) : (value as Uint8Array).slice();
    }
    if (this.#path.length >= this.#limits.valueDepth) {
      throw limitExceeded(`the depth of ${this.#subject()} (does it contain itself?)`, "valueDepth", this.#path.length);
    }
    if (prototype === Array.prototype) return this.#freeze(this.#array(value as unknown[], previous));
    if (prototype === Object.prototype || prototype === null) return this.#object(value as Fields, previous);
    if (prototype === Map.prototype) return this.#map(value as Map<unknown, unknown>, previous);
    if (prototype === Set.prototype) {
      const before = previous instanceof Set ? [...previous] : undefined;
      return freezeContainer(new Set(this.#array([...(value as Set<unknown>)], before)));
    }
    throw this.#notStorable(`an instance of ${prototype.constructor?.name || "a class"}`);
  }

  #freeze<Container extends object>(copy: Container): Container {
    // The parts that were kept from the previous value have not been looked at.
    return this.#wasLent ? freezeContainer(copy) : Object.freeze(noted(copy, this.#holds));
  }

  #array(items: readonly unknown[], previous: unknown): readonly unknown[] {
    const before = Array.isArray(previous) ? unfrozen(previous) : [];
    // An array with holes can be of any length, at no cost until it is copied.
    if (items.length - before.length > this.#limits.valueBytes) throw this.tooLarge();
    const copy =
      items[Symbol.iterator] === Array.prototype.values ? [...items] : [...Array.prototype.values.call(items)];
    if (this.#wasLent) for (let index = 0; index < copy.length; index++) copy[index] = unlend(copy[index]);
    // How far the items have moved, as they do when one is put in or taken out.
    let shift = 0;
    let searches = before.length > 0 ? MOST_SEARCHES : 0;
    for (let index = before.length > 0 ? sharedStart(copy, before) : 0; index < copy.length; index++) {
      const item = copy[index];
      if (index + shift < before.length && item === before[index + shift]) continue;
      const mayHaveMoved = searches > 0 && typeof item === "object" && item !== null && Object.isFrozen(item);
      const found = mayHaveMoved && searches-- ? before.indexOf(item) : -1;
      if (found >= 0) shift = found - index;
      copy[index] = this.#inside(index, item, before[index + shift]);
    }
    return copy;
  }

  #object(fields: Fields, previous: unknown): Fields {
    const before = isPlainObject(previous) ? previous : undefined;
    const copy = emptyLike(fields);
    for (const name of Object.keys(fields)) {
      this.#count(name.length || SCALAR_BYTES);
      const was = before && Object.hasOwn(before, name) ? before[name] : undefined;
      setField(copy, name, this.#inside(name, fields[name], was));
    }
    return this.#freeze(copy);
  }

  #map(entries: ReadonlyMap<unknown, unknown>, previous: unknown): Map<unknown, unknown> {
    const before = previous instanceof Map ? previous : undefined;
    const copy = new Map<unknown, unknown>();
    for (const [given, item] of entries) {
      const key = unlend(given);
      const step = typeof key === "string" ? key : copy.size;
      const keptKey = before?.has(key) ? key : undefined;
      copy.set(this.#inside(step, key, keptKey), this.#inside(step, item, before?.get(key)));
    }
    return freezeContainer(copy);
  }

  #inside(step: string | number, value: unknown, previous: unknown): unknown {
    if (typeof value === "number" || typeof value === "string") return this.take(value, undefined);
    this.#path.push(step);
    const taken = this.take(value, previous);
    this.#path.pop();
    return taken;
  }

  #count(bytes: number): void {
    this.leastBytes += bytes;
    this.#ownBytes += bytes;
    if (this.leastBytes > this.#limits.valueBytes) throw this.tooLarge();
  }

  #subject(): string {
    return `${this.#what} ${quote(this.#name)}`;
  }

  #notStorable(found: string): PactError {
    const place = this.#path.length > 0 ? ` at ${quote(this.#path.join("."))}` : "";
    return new PactError(
      "value_not_storable",
      `${this.#subject()} holds ${found}${place}, which could not be stored and restored. ` +
        "Use plain objects, arrays, scalars, Date, Map, Set or a typed array such as Uint8Array.",
      { details: { path: [...this.#path] } },
    );
  }
}
