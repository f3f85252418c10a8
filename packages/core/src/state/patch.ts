import { emptyLike, type Fields, freezeContainer, freezeDeep, setField } from "./containers.ts";

/** A field name, an array index or a Map key. */
export type PathStep = string | number;

/** One small change inside a value. `path` leads from the value to the place. */
export type Patch =
  | { op: "set"; path: readonly PathStep[]; value: unknown }
  | { op: "delete"; path: readonly PathStep[] }
  /** Adds to the end of a string, an array or a Set. */
  | { op: "append"; path: readonly PathStep[]; value: string | readonly unknown[] }
  /** Takes `count` items out of an array at `index`, and puts `value` in their place. */
  | { op: "splice"; path: readonly PathStep[]; index: number; count: number; value: readonly unknown[] };

/**
 * Applies patches to a frozen value. A container is copied the first time a patch reaches it and changed in place
 * from then on, so a long history is applied in linear time.
 */
export function applyPatches(value: unknown, patches: readonly Patch[]): unknown {
  const root: Fields = { value };
  const copies: object[] = [];
  for (const patch of patches) {
    let holder: object = root;
    let step: PathStep = "value";
    for (const next of patch.path) {
      holder = writableAt(holder, step, copies);
      step = next;
    }
    applyAt(holder, step, patch, copies);
  }
  for (const copy of copies) freezeContainer(copy);
  return root.value;
}

/** How many items a patch adds to the value, where that is a list. */
export function growthOf(patch: Patch): number {
  if (patch.path.length > 0) return 0;
  return patch.op === "append" ? patch.value.length : patch.op === "splice" ? patch.value.length - patch.count : 0;
}

function applyAt(holder: object, step: PathStep, patch: Patch, copies: object[]): void {
  if (patch.op === "delete") {
    if (holder instanceof Map) holder.delete(step);
    else delete (holder as Fields)[step];
    return;
  }
  // Frozen first, so that a later patch copies it and the record stays as it was.
  freezeDeep(patch.value);
  if (patch.op === "set") {
    put(holder, step, patch.value);
  } else if (typeof patch.value === "string") {
    put(holder, step, get(holder, step) + patch.value);
  } else if (patch.op === "splice") {
    const items = writableAt(holder, step, copies) as unknown[];
    const tail = items.splice(patch.index).slice(patch.count);
    for (const item of [...patch.value, ...tail]) items.push(item);
  } else {
    const items = writableAt(holder, step, copies) as unknown[] | Set<unknown>;
    for (const item of patch.value) items instanceof Set ? items.add(item) : items.push(item);
  }
}

function writableAt(holder: object, step: PathStep, copies: object[]): object {
  const container = get(holder, step) as object;
  if (!Object.isFrozen(container)) return container;
  const copy = shallowCopy(container);
  copies.push(copy);
  put(holder, step, copy);
  return copy;
}

function shallowCopy(container: object): object {
  if (Array.isArray(container)) return [...container];
  if (container instanceof Map) return new Map(container);
  if (container instanceof Set) return new Set(container);
  const copy = emptyLike(container);
  for (const [name, value] of Object.entries(container)) setField(copy, name, value);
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
