import { current, isDraft, isDraftable, original } from "immer";
import { thaw } from "./containers.ts";
import { immer } from "./edit.ts";
import type { View } from "./envelope.ts";
import type { Reducer } from "./key.ts";

/** What a reducer made of a key's updates: a new value, or only more items at the end of its list. */
export type Reduced = { readonly value: unknown } | { readonly appended: readonly unknown[] };

/** The reducers that have been seen to do more with a list than push onto it. */
const looksInside = new WeakSet<Reducer>();

/**
 * Folds updates into a key's value, all in one go, so that a join of n branches copies the value once and not n times.
 * What one update adds, the next may change; so reducers get thawed copies of them.
 */
export function reduceAll(reduce: Reducer, view: View, key: string, updates: readonly unknown[]): Reduced {
  const read = (): unknown => view.get(key)?.value;
  const length = looksInside.has(reduce) ? undefined : view.listLength?.(key);
  return (length !== undefined && reduceTail(reduce, length, read, updates)) || reduceDraft(reduce, read(), updates);
}

function reduceDraft(reduce: Reducer, value: unknown, updates: readonly unknown[]): Reduced {
  return immer.produce({ value }, (holder) => {
    for (const update of updates) {
      const before = holder.value;
      const returned = reduce(before, thaw(update));
      if (returned !== undefined) holder.value = replacement(returned, () => wasChanged(before));
    }
  });
}

/**
 * Most reducers only push, and a draft would copy the whole list for that on every step. This stand-in holds just
 * the new items, and fetches the others only if the reducer reaches for them.
 */
function reduceTail(
  reduce: Reducer,
  length: number,
  read: () => unknown,
  updates: readonly unknown[],
): Reduced | undefined {
  const items: unknown[] = [];
  let skipped = length;
  let whole = false;
  const push = (...more: unknown[]): number => skipped + items.push(...more);
  const all = (): unknown[] => {
    if (whole) return items;
    [whole, skipped] = [true, 0];
    looksInside.add(reduce);
    for (const item of [...(thaw(read()) as unknown[]), ...items.splice(0)]) items.push(item);
    return items;
  };
  const list = new Proxy(items, {
    get: (_, name) => (name === "push" ? push : name === "length" ? skipped + items.length : Reflect.get(all(), name)),
    set: (_, name, value) => Reflect.set(all(), name, value),
    has: (_, name) => Reflect.has(all(), name),
    ownKeys: () => Reflect.ownKeys(all()),
    deleteProperty: (_, name) => Reflect.deleteProperty(all(), name),
    defineProperty: (_, name, descriptor) => Reflect.defineProperty(all(), name, descriptor),
    getOwnPropertyDescriptor: (_, name) => Reflect.getOwnPropertyDescriptor(all(), name),
  });

  let value: unknown = list;
  try {
    for (const update of updates) {
      const returned = reduce(value, thaw(update));
      if (returned !== undefined && returned !== value) value = replacement(returned, () => whole || items.length > 0);
    }
  } catch (thrown) {
    // It may have needed a real draft, as immer's `current` does.
    if (whole) return undefined;
    throw thrown;
  }
  return value !== list ? { value } : whole ? { value: items } : { appended: items };
}

/** `(list, more) => list.push(...more)` would otherwise replace the list with its length. */
function replacement(returned: unknown, changedInPlace: () => boolean): unknown {
  if (typeof returned === "object") return Object.isFrozen(returned) ? thaw(returned) : returned;
  if (!changedInPlace()) return returned;
  throw new TypeError(`it changed its value and also returned a ${typeof returned}. Do one or the other`);
}

function wasChanged(value: unknown): boolean {
  return isDraft(value) ? current(value) !== original(value) : isDraftable(value);
}
