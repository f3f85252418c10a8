import { PactError } from "../errors.ts";
import { limitExceeded, type RunLimits } from "../limits.ts";
import { quote } from "../wording.ts";
import { emptyLike, type Fields, freezeContainer, isPlainObject, setField } from "./containers.ts";
import { byteSize, SCALAR_BYTES } from "./measure.ts";

export type ValueLimits = Pick<RunLimits, "valueDepth" | "valueBytes">;

/** No UTF-16 unit takes more bytes than this in UTF-8, so smaller values need no exact count. */
const BYTES_PER_UNIT = 3;

const TYPED_ARRAYS: ReadonlySet<unknown> = new Set(
  [Uint8Array, Uint8ClampedArray, Uint16Array, Uint32Array, BigUint64Array, Float32Array]
    .concat([Int8Array, Int16Array, Int32Array, BigInt64Array, Float64Array] as never[])
    .map((type) => type.prototype),
);

/**
 * Takes a value into the state: a frozen copy that a journal can give back exactly. The original is left alone.
 * Whatever it shares with `previous`, a value adopted earlier, is kept without a second look.
 * `what` and `name` describe it in errors: `the write to` `"draft"`.
 */
export function adopt(value: unknown, limits: ValueLimits, what: string, name: string, previous?: unknown): unknown {
  if (typeof value === "number" || typeof value === "boolean") return value;
  const { valueBytes } = limits;
  if (typeof value === "string" && value.length * BYTES_PER_UNIT <= valueBytes) return value;
  const adoption = new Adoption(limits, what, name);
  const adopted = adoption.take(value, previous);
  if (adoption.leastBytes * BYTES_PER_UNIT > valueBytes && byteSize(adopted, valueBytes) > valueBytes) {
    throw adoption.tooLarge();
  }
  return adopted;
}

class Adoption {
  leastBytes = 0;
  readonly #limits: ValueLimits;
  readonly #what: string;
  readonly #name: string;
  readonly #path: (string | number)[] = [];

  constructor(limits: ValueLimits, what: string, name: string) {
    this.#limits = limits;
    this.#what = what;
    this.#name = name;
  }

  take(value: unknown, previous: unknown): unknown {
    if (typeof value === "function" || typeof value === "symbol") throw this.#notStorable(`a ${typeof value}`);
    if (typeof value !== "object" || value === null) {
      this.#count(typeof value === "string" ? value.length : SCALAR_BYTES);
      return value;
    }
    if (value === previous) return value;
    this.#count(1);
    const prototype = Object.getPrototypeOf(value);
    if (prototype === Date.prototype) return new Date(value as Date);
    if (TYPED_ARRAYS.has(prototype)) {
      this.#count((value as Uint8Array).byteLength);
      return (value as Uint8Array).slice();
    }
    if (this.#path.length >= this.#limits.valueDepth) {
      throw limitExceeded(`the depth of ${this.#subject()} (does it contain itself?)`, "valueDepth", this.#path.length);
    }
    if (prototype === Array.prototype) return this.#array(value as unknown[], previous);
    if (prototype === Object.prototype || prototype === null) return this.#object(value as Fields, previous);
    if (prototype === Map.prototype) return this.#map(value as Map<unknown, unknown>, previous);
    if (prototype === Set.prototype) {
      return freezeContainer(new Set(this.#array([...(value as Set<unknown>)], undefined)));
    }
    throw this.#notStorable(`an instance of ${prototype.constructor?.name || "a class"}`);
  }

  tooLarge(): PactError {
    return limitExceeded(`the size in bytes of ${this.#subject()}`, "valueBytes", this.#limits.valueBytes);
  }

  #array(items: readonly unknown[], previous: unknown): readonly unknown[] {
    const before: readonly unknown[] = Array.isArray(previous) ? previous : [];
    const copy = [];
    let reusable = Object.isFrozen(items);
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      const kept = index < before.length && item === before[index];
      const taken = kept ? item : this.#inside(index, item, before[index]);
      reusable &&= taken === item;
      copy.push(taken);
    }
    return reusable ? items : Object.freeze(copy);
  }

  #object(fields: Fields, previous: unknown): Fields {
    const before = isPlainObject(previous) ? previous : undefined;
    const copy = emptyLike(fields);
    let reusable = Object.isFrozen(fields);
    for (const name of Object.keys(fields)) {
      const item = fields[name];
      const taken = this.#inside(name, item, before && Object.hasOwn(before, name) ? before[name] : undefined);
      this.leastBytes += name.length;
      // A getter can change its answer, even on a frozen object.
      reusable &&= taken === item && Object.getOwnPropertyDescriptor(fields, name)?.get === undefined;
      setField(copy, name, taken);
    }
    return reusable ? fields : Object.freeze(copy);
  }

  #map(entries: ReadonlyMap<unknown, unknown>, previous: unknown): Map<unknown, unknown> {
    const before = previous instanceof Map ? previous : undefined;
    const copy = new Map<unknown, unknown>();
    for (const [key, item] of entries) {
      const step = typeof key === "string" ? key : copy.size;
      copy.set(this.#inside(step, key, undefined), this.#inside(step, item, before?.get(key)));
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
