import { isPlainObject } from "./containers.ts";
import type { Patch, PathStep } from "./patch.ts";

/** A string shorter than this costs less to store again than to patch. */
const SHORT_TEXT = 64;
/** How far ahead to look for the new start of an array that lost its first items. */
const LONGEST_SHIFT = 32;

/**
 * The patches that turn one adopted value into another, or nothing where the new value is best stored whole.
 * immer's own patches would not do: for a recipe that returns its result they hold a full copy.
 */
export function diff(before: unknown, after: unknown): Patch[] | undefined {
  if (typeof after !== typeof before || (typeof after !== "object" && typeof after !== "string")) return undefined;
  const patches: Patch[] = [];
  compare(before, after, [], patches);
  return patches[0]?.op === "set" && patches[0].path.length === 0 ? undefined : patches;
}

function compare(before: unknown, after: unknown, path: readonly PathStep[], patches: Patch[]): void {
  if (Object.is(before, after)) return;
  if (!comparePiecewise(before, after, path, patches)) patches.push({ op: "set", path, value: after });
}

function comparePiecewise(before: unknown, after: unknown, path: readonly PathStep[], patches: Patch[]): boolean {
  if (typeof before === "string" && typeof after === "string") {
    if (before.length < SHORT_TEXT || !after.startsWith(before)) return false;
    patches.push({ op: "append", path, value: after.slice(before.length) });
    return true;
  }
  if (typeof before !== "object" || typeof after !== "object" || before === null || after === null) return false;
  if (Object.getPrototypeOf(before) !== Object.getPrototypeOf(after)) return false;
  if (Array.isArray(before)) return compareArrays(before, after as unknown[], path, patches);
  if (before instanceof Set) return compareSets([...before], [...(after as Set<unknown>)], path, patches);
  if (before instanceof Map) return compareEntries(before, after as Map<unknown, unknown>, path, patches);
  if (isPlainObject(before)) {
    return compareEntries(new Map(Object.entries(before)), new Map(Object.entries(after)), path, patches);
  }
  if (before instanceof Date) return Object.is(+before, +(after as Date));
  const [old, now] = [before as Uint8Array, after as Uint8Array];
  return old.length === now.length && old.every((item, index) => Object.is(item, now[index]));
}

function same(before: unknown, after: unknown): boolean {
  if (Object.is(before, after)) return true;
  const patches: Patch[] = [];
  return comparePiecewise(before, after, [], patches) && patches.length === 0;
}

function compareArrays(
  before: readonly unknown[],
  after: readonly unknown[],
  path: readonly PathStep[],
  patches: Patch[],
): boolean {
  const shared = Math.min(before.length, after.length);
  let start = 0;
  while (start < shared && same(before[start], after[start])) start++;
  if (start === before.length) {
    if (after.length > start) patches.push({ op: "append", path, value: after.slice(start) });
    return true;
  }

  const shift = findShift(before, after, start);
  if (shift > 0) {
    patches.push({ op: "splice", path, index: start, count: shift, value: [] });
    const added = after.slice(before.length - shift);
    if (added.length > 0) patches.push({ op: "append", path, value: added });
    return true;
  }

  let end = 0;
  while (end < shared - start && same(before.at(-1 - end), after.at(-1 - end))) end++;
  const paired = shared - end;
  for (let index = start; index < paired; index++) compare(before[index], after[index], [...path, index], patches);
  if (before.length !== after.length) {
    const count = before.length - end - paired;
    patches.push({ op: "splice", path, index: paired, count, value: after.slice(paired, after.length - end) });
  }
  return true;
}

/** A sliding window drops a few items at `start` and keeps all the rest. Gives how many it dropped, or 0. */
function findShift(before: readonly unknown[], after: readonly unknown[], start: number): number {
  const furthest = Math.min(LONGEST_SHIFT, before.length - start - 1);
  for (let shift = Math.max(1, before.length - after.length); shift <= furthest; shift++) {
    let index = start;
    while (index + shift < before.length && same(before[index + shift], after[index])) index++;
    if (index + shift === before.length) return shift;
  }
  return 0;
}

function compareSets(before: unknown[], after: unknown[], path: readonly PathStep[], patches: Patch[]): boolean {
  if (before.length > after.length || !before.every((item, index) => same(item, after[index]))) return false;
  if (after.length > before.length) patches.push({ op: "append", path, value: after.slice(before.length) });
  return true;
}

function compareEntries(
  before: ReadonlyMap<unknown, unknown>,
  after: ReadonlyMap<unknown, unknown>,
  path: readonly PathStep[],
  patches: Patch[],
): boolean {
  const [old, now] = [[...before.keys()], [...after.keys()]];
  if (!old.every(isStep) || !now.every(isStep)) return false;
  // Patches add at the end, so they can rebuild only an order in which the kept entries come first.
  const kept = old.filter((step) => after.has(step));
  if (kept.length === 0 ? old.length + now.length > 0 : kept.some((step, index) => step !== now[index])) return false;

  for (const step of old) if (!after.has(step)) patches.push({ op: "delete", path: [...path, step] });
  for (const step of now) {
    const [was, value] = [before.get(step), after.get(step)];
    if (!before.has(step)) patches.push({ op: "set", path: [...path, step], value });
    else if (!Object.is(was, value)) compare(was, value, [...path, step], patches);
  }
  return true;
}

function isStep(key: unknown): key is PathStep {
  return typeof key === "string" || typeof key === "number";
}
