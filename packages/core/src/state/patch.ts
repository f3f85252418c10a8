import {
  bytesOf,
  copyParts,
  emptyLike,
  type Fields,
  freezeContainer,
  freezeDeep,
  holdsUnfreezable,
  isPlainObject,
  setField,
} from "./containers.ts";

/** A field name, an array index or a Map key. */
export type PathStep = string | number;

/** `count` units at `index` give way to `value`. In a list of splices, every index is one from before them all. */
export type Splice<Part = unknown> = readonly [index: number, count: number, value: Part];

/** One small change inside a value. `path` leads from the value to the place. */
export type Patch =
  | { op: "set"; path: readonly PathStep[]; value: unknown }
  | { op: "delete"; path: readonly PathStep[] }
  /** Adds to the end of a string, an array or a Set. */
  | { op: "append"; path: readonly PathStep[]; value: string | readonly unknown[] }
  /** Takes `count` items out of an array at `index`, and puts `value` in their place. */
  | { op: "splice"; path: readonly PathStep[]; index: number; count: number; value: readonly unknown[] }
  /** Replaces parts of a string, of a typed array's bytes, of a Set's members or of a Map's entries. */
  | { op: "splices"; path: readonly PathStep[]; value: readonly Splice[] }
  /** Puts the keys of an object or a Map in another order, by splices on the list of them. */
  | { op: "reorder"; path: readonly PathStep[]; value: readonly Splice[] };

/** More arguments than this in one call could overflow the stack. */
const MOST_ARGUMENTS = 10_000;

/** Applies patches to a frozen value. Throws a RangeError for one that does not fit it. */
export function applyPatches(value: unknown, patches: readonly Patch[]): unknown {
  const copy = new WorkingCopy(value);
  copy.apply(patches);
  return copy.freeze();
}

/**
 * A frozen value under patches. A container is copied the first time a patch reaches it and changed in place until
 * the next `freeze`, so a long history is applied in linear time, and nothing of it is kept but its result.
 */
export class WorkingCopy {
  readonly #root: Fields;
  #unfrozen: "nothing" | "top" | "parts" = "nothing";
  /** Whether a Date or a typed array has been in it. This spares a search of a long list after each append. */
  #holds: boolean;

  constructor(value: unknown) {
    this.#root = { value };
    this.#holds = holdsUnfreezable(value);
  }

  /** The value as it stands. The next patch may change it in place. */
  get value(): unknown {
    return this.#root.value;
  }

  apply(patches: readonly Patch[]): void {
    mustFit(Array.isArray(patches));
    for (const patch of patches) {
      mustFit(Array.isArray(patch?.path));
      if (this.#unfrozen !== "parts") this.#unfrozen = patch.path.length > 0 ? "parts" : "top";
      let holder: object = this.#root;
      let step: PathStep = "value";
      for (const next of patch.path) {
        holder = writableAt(holder, step);
        mustFit(Array.isArray(holder) ? isIndex(next, holder.length - 1) : isKey(next, holder));
        step = next;
      }
      applyAt(holder, step, patch);
      this.#holds ||= "value" in patch && holdsUnfreezable(patch.value);
    }
  }

  freeze(): unknown {
    const { value } = this;
    if (this.#unfrozen === "top" && Array.isArray(value)) freezeContainer(value, this.#holds);
    else if (this.#unfrozen !== "nothing") freezeDeep(value);
    this.#unfrozen = "nothing";
    return value;
  }
}

function applyAt(holder: object, step: PathStep, patch: Patch): void {
  if (patch.op === "delete") {
    mustFit(patch.path.length > 0 && !Array.isArray(holder));
    if (holder instanceof Map) holder.delete(step);
    else delete (holder as Fields)[step];
    return;
  }
  // Frozen first, so that a later patch copies it and the record stays as it was.
  freezeDeep(patch.value);
  const target = get(holder, step);
  if (patch.op === "set") {
    put(holder, step, patch.value);
  } else if (patch.op === "splices") {
    put(holder, step, spliced(target, patch.value));
  } else if (patch.op === "reorder") {
    put(holder, step, reordered(target, patch.value));
  } else if (patch.op === "splice") {
    const { index, count, value } = patch;
    mustFit(Array.isArray(target) && Array.isArray(value));
    mustFit(isIndex(index, target.length) && isIndex(count, target.length - index));
    const items = writableAt(holder, step) as unknown[];
    if (value.length <= MOST_ARGUMENTS) items.splice(index, count, ...value);
    else put(holder, step, splicedList(items, [[index, count, value]]));
  } else if (typeof target === "string") {
    mustFit(patch.op === "append" && typeof patch.value === "string");
    put(holder, step, target + patch.value);
  } else {
    mustFit(patch.op === "append" && Array.isArray(patch.value) && (Array.isArray(target) || target instanceof Set));
    const items = writableAt(holder, step) as unknown[] | Set<unknown>;
    for (const item of patch.value) items instanceof Set ? items.add(item) : items.push(item);
  }
}

function spliced(target: unknown, splices: readonly Splice[]): unknown {
  // `join` makes one flat string. Adding slices together would keep each earlier version of the text alive.
  if (typeof target === "string") return piecesOf(target, splices, (part) => typeof part === "string").join("");
  if (target instanceof Set) return new Set(splicedList([...target], splices));
  if (target instanceof Map) {
    const entries = splicedList([...target], splices);
    mustFit(entries.every(Array.isArray));
    return new Map(entries as [unknown, unknown][]);
  }
  mustFit(ArrayBuffer.isView(target));
  const pieces = piecesOf(bytesOf(target), splices, (part) => part instanceof Uint8Array);
  const bytes = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    bytes.set(piece, offset);
    offset += piece.length;
  }
  return new (target.constructor as Uint8ArrayConstructor)(bytes.buffer);
}

function reordered(target: unknown, splices: readonly Splice[]): object {
  mustFit(target instanceof Map || isPlainObject(target));
  const keys = target instanceof Map ? [...target.keys()] : Object.keys(target);
  const order = splicedList(keys, splices) as PathStep[];
  const left = new Set(keys);
  mustFit(order.every((key) => left.delete(key)) && left.size === 0);
  const copy = target instanceof Map ? new Map() : emptyLike(target);
  for (const key of order) put(copy, key, get(target, key));
  return copy;
}

function splicedList(items: readonly unknown[], splices: readonly Splice[]): unknown[] {
  return piecesOf(items, splices, Array.isArray).flat();
}

/** What the splices leave of a sequence and what they put in, in order. */
function piecesOf<Whole extends string | Uint8Array | readonly unknown[]>(
  whole: Whole,
  splices: readonly Splice[],
  suits: (part: unknown) => boolean,
): Whole[] {
  mustFit(Array.isArray(splices) && [...splices].every(Array.isArray));
  const pieces: unknown[] = [];
  let done = 0;
  for (const [index, count, part] of splices) {
    mustFit(isIndex(index, whole.length) && index >= done && isIndex(count, whole.length - index) && suits(part));
    pieces.push(whole.slice(done, index), part);
    done = index + count;
  }
  return [...pieces, whole.slice(done)] as Whole[];
}

function writableAt(holder: object, step: PathStep): object {
  const container = get(holder, step);
  mustFit(Array.isArray(container) || isPlainObject(container) || container instanceof Map || container instanceof Set);
  if (!Object.isFrozen(container)) return container;
  const copy = Array.isArray(container) ? [...container] : copyParts(container, (part) => part);
  put(holder, step, copy);
  return copy;
}

function get(holder: object, step: PathStep): unknown {
  if (holder instanceof Map) return holder.get(step);
  return Object.hasOwn(holder, step) ? (holder as Fields)[step] : undefined;
}

function put(holder: object, step: PathStep, value: unknown): void {
  if (holder instanceof Map) holder.set(step, value);
  else setField(holder as Fields, step as string, value);
}

function isIndex(index: unknown, highest: number): boolean {
  return Number.isInteger(index) && (index as number) >= 0 && (index as number) <= highest;
}

function isKey(step: unknown, holder: object): boolean {
  return !(holder instanceof Set) && (typeof step === "string" || typeof step === "number");
}

function mustFit(fits: boolean): asserts fits {
  if (!fits) throw new RangeError("a patch does not fit the value that it changes");
}
