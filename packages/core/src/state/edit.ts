import { type Draft, enableMapSet, Immer, isDraftable } from "immer";
import type { types } from "../phantom.ts";
import { thaw } from "./containers.ts";
import type { Reducer } from "./key.ts";

enableMapSet();
// `adopt` freezes a copy of the result. Left to immer, objects that a recipe only borrowed would be frozen too.
const immer = new Immer({ autoFreeze: false });

/** A write that changes part of a key's present value. */
export interface Edit<T> {
  readonly [types]: (value: T) => T;
}

export class EditRecipe {
  readonly #recipe: (draft: unknown) => void;

  constructor(recipe: (draft: unknown) => void) {
    this.#recipe = recipe;
  }

  /** Whether there is anything inside the value to change. */
  static suits(value: unknown): boolean {
    return isDraftable(value);
  }

  applyTo(value: unknown): unknown {
    return immer.produce(value, (draft: unknown) => void this.#recipe(draft));
  }
}

/** A write made by an immer recipe. The journal stores its patches, not the whole value. */
export function edit<T>(recipe: (draft: Draft<T>) => void): Edit<T> {
  return new EditRecipe(recipe as (draft: unknown) => void) as unknown as Edit<T>;
}

/**
 * Folds updates into a value, all in one draft, so that a join of n branches copies the value once and not n times.
 * immer does not draft what a recipe has added, and the next update may change just that; hence the thawed copies.
 */
export function reduceAll(reduce: Reducer, current: unknown, updates: readonly unknown[]): unknown {
  const holder = immer.produce({ value: current }, (draft) => {
    for (const update of updates) {
      const returned = reduce(draft.value, thaw(update));
      if (returned !== undefined) draft.value = Object.isFrozen(returned) ? thaw(returned) : returned;
    }
  });
  return holder.value;
}
