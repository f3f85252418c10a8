import { current, isDraft, isDraftable, original } from "immer";
import { copyWhole, holdsUnfreezable, thaw } from "./containers.ts";
import { immer } from "./edit.ts";
import type { View } from "./envelope.ts";
import type { Reducer } from "./key.ts";
import { ListMirror, startsWith } from "./list-mirror.ts";
import { lend, unlend } from "./loan.ts";
import type { WorkingCopy } from "./patch.ts";

/** What a reducer made of a key's updates: a new value, or only more items at the end of its list. */
export type Reduced = { readonly value: unknown } | { readonly appended: readonly unknown[] };

/** How a reducer that does more than push has treated its lists. It decides speed, and never a result. */
interface Habit {
  /** How many times in a row it only made its list longer. */
  streak: number;
  /** The streak that earns it a mirror. It grows each time one is built in vain. */
  needed: number;
}

const LONGEST_NEEDED = 256;
const habits = new WeakMap<Reducer, Habit>();
const mirrors = new WeakMap<WorkingCopy, ListMirror>();

/**
 * Folds updates into a key's value, all in one go, so that a join of n branches copies the value once and not n times.
 * The reducer is called once for each update.
 */
export function reduceAll(reduce: Reducer, view: View, key: string, updates: readonly unknown[]): Reduced {
  const list = view.list?.(key);
  if (list === undefined) return reduceDraft(reduce, view.get(key)?.value, updates);
  const habit = habits.get(reduce);
  if (habit === undefined) return reduceTail(reduce, list, updates);
  if (habit.streak >= habit.needed) return reduceMirror(reduce, list, updates, habit);
  const before = list.freeze() as readonly unknown[];
  const { value: reduced } = reduceDraft(reduce, before, updates);
  const value = holdsUnfreezable(before) && Array.isArray(reduced) ? reduced.map(unlend) : reduced;
  const grew = startsWith(value, before);
  habit.streak = grew ? habit.streak + 1 : 0;
  return grew ? { appended: value.slice(before.length) } : { value };
}

function reduceDraft(reduce: Reducer, value: unknown, updates: readonly unknown[]): { value: unknown } {
  return immer.produce({ value: lend(value) }, (holder) => {
    const reduced = foldInto(holder.value, reduce, updates, wasChanged);
    if (reduced !== holder.value) holder.value = reduced;
  });
}

function reduceMirror(reduce: Reducer, list: WorkingCopy, updates: readonly unknown[], habit: Habit): Reduced {
  const kept = mirrors.get(list);
  const mirror = kept?.isCurrent ? kept : new ListMirror(list);
  // A reducer that throws may have left it in any state.
  mirrors.delete(list);
  const lent = mirror.lend();
  const value = foldInto(lent, reduce, updates, () => mirror.addedIn(lent)?.length !== 0);
  const appended = mirror.addedIn(value);
  if (appended) {
    mirrors.set(list, mirror);
    return { appended };
  }
  habit.streak = 0;
  habit.needed = Math.min(habit.needed * 4, LONGEST_NEEDED);
  return { value };
}

/**
 * Most reducers only push, and a draft would copy the whole list for that on every step. This stand-in holds just
 * the new items, and becomes a draft only if the reducer reaches for the others.
 */
function reduceTail(reduce: Reducer, list: WorkingCopy, updates: readonly unknown[]): Reduced {
  const { length } = list.value as readonly unknown[];
  const added: unknown[] = [];
  let holder: { value: unknown[] } | undefined;
  let draft: unknown[] | undefined;
  const push = (...more: unknown[]): number => (draft ? draft.push(...more) : length + added.push(...more));
  function all(): unknown[] {
    if (draft) return draft;
    habits.set(reduce, { streak: 0, needed: 1 });
    holder = immer.createDraft({ value: lend(list.freeze()) as unknown[] });
    draft = holder.value;
    for (const item of added) draft.push(item);
    return draft;
  }
  const standIn = new Proxy([], {
    get: (_, name) => (name === "push" ? push : name === "length" ? push() : Reflect.get(all(), name)),
    set: (_, name, value) => Reflect.set(all(), name, value),
    has: (_, name) => Reflect.has(all(), name),
    ownKeys: () => Reflect.ownKeys(all()),
    deleteProperty: (_, name) => Reflect.deleteProperty(all(), name),
    defineProperty: (_, name, descriptor) => Reflect.set(all(), name, descriptor.value),
    getOwnPropertyDescriptor: (_, name) => Reflect.getOwnPropertyDescriptor(all(), name),
  });

  const value = foldInto(standIn, reduce, updates, () => (draft ? wasChanged(draft) : added.length > 0));
  if (holder === undefined) return value === standIn ? { appended: added } : { value };
  if (value !== standIn) holder.value = value as unknown[];
  return immer.finishDraft(holder);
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
