import { type Draft, enableMapSet, Immer } from "immer";
import type { types } from "../phantom.ts";

enableMapSet();
// `adopt` freezes a copy of the result. Left to immer, objects that a recipe only borrowed would be frozen too.
export const immer: Immer = new Immer({ autoFreeze: false });

/** A write that changes part of a key's present value. */
export interface Edit<T> {
  readonly [types]: (value: T) => T;
}

export class EditRecipe {
  readonly applyTo: (value: unknown) => unknown;

  constructor(recipe: (draft: unknown) => void) {
    this.applyTo = (value) => immer.produce(value, (draft: unknown) => void recipe(draft));
  }
}

/**
 * A write made by an immer recipe. The journal stores its patches, not the whole value.
 * If the recipe throws, its visit fails.
 *
 * @example
 * exit.done({ notes: edit<string[]>((notes) => void notes.push("checked")) });
 */
export function edit<T>(recipe: (draft: Draft<T>) => void): Edit<T> {
  return new EditRecipe(recipe as (draft: unknown) => void) as unknown as Edit<T>;
}
