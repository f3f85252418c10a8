import { current, isDraft, isDraftable, original } from "immer";
import { copyWhole, thaw } from "./containers.ts";
import { immer } from "./edit.ts";
import type { View } from "./envelope.ts";
import type { Reducer } from "./key.ts";
import { LazyDraft, standInFor } from "./lazy-draft.ts";
import { lend } from "./loan.ts";
import type { WorkingCopy } from "./patch.ts";

/** What a reducer made of a key's updates: a new value, or only more items at the end of its list. */
export type Reduced = { readonly value: unknown } | { readonly appended: readonly unknown[] };

/**
 * Folds updates into a key's value, all in one go, so that a join of n branches copies the value once and not n times.
 * The reducer is called once for each update.
 */
export function reduceAll(reduce: Reducer, view: View, key: string, updates: readonly unknown[]): Reduced {
  const list = view.list?.(key);
  return list ? reduceList(reduce, list, updates) : reduceDraft(reduce, view.get(key)?.value, updates);
}

function reduceDraft(reduce: Reducer, value: unknown, updates: readonly unknown[]): { value: unknown } {
  return immer.produce({ value: lend(value) }, (holder) => {
    const reduced = foldInto(holder.value, reduce, updates, wasChanged);
    if (reduced !== holder.value) holder.value = reduced;
  });
}

function reduceList(reduce: Reducer, stored: WorkingCopy, updates: readonly unknown[]): Reduced {
  const list = new LazyDraft(stored);
  const standIn = standInFor(list);
  const value = foldInto(standIn, reduce, updates, () =>
    list.holder ? wasChanged(list.draft) : list.pushed.length > 0,
  );
  if (list.holder === undefined) return value === standIn ? { appended: list.pushed } : { value };
  if (value !== standIn) list.holder.value = value as unknown[];
  return immer.finishDraft(list.holder);
}

/** What one update adds, the next may change; so the reducer gets thawed copies of them. */
function foldInto(
  first: unknown,
  reduce: Reducer,
  updates: readonly unknown[],
  changedInPlace: (first: unknown) => boolean,
): unknown {
  let value = first;
  for (const update of updates) {
    const returned = reduce(value, copyWhole(update));
    if (returned === undefined || returned === value) continue;
    // `(list, more) => list.push(...more)` would otherwise replace the list with its length.
    if (typeof returned !== "object" && (value === first ? changedInPlace(first) : isDraftable(value))) {
      throw new TypeError(`it changed its value and also returned a ${typeof returned}. Do one or the other`);
    }
    value = Object.isExtensible(returned) ? returned : thaw(returned);
  }
  return value;
}

function wasChanged(value: unknown): boolean {
  return isDraft(value) ? current(value) !== original(value) : isDraftable(value);
}
