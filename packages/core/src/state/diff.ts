import { findGaps, type Gap } from "./align.ts";
import { bytesOf, contentsOf, type Fields, isPlainObject, sharedStart, thaw, unfrozen } from "./containers.ts";
import type { Patch, PathStep, Splice } from "./patch.ts";

type Path = readonly PathStep[];
type List = readonly unknown[];

/** A string shorter than this costs less to store again than to patch. */
const SHORT_TEXT = 64;
/** About what it takes to store a splice, apart from its content. */
const SPLICE_BYTES = 20;
/** In a list longer than this, single items have the same hash by chance too often to align by. */
const LONG_LIST = 256;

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

function compare(before: unknown, after: unknown, path: Path, patches: Patch[]): void {
  if (Object.is(before, after)) return;
  if (!comparePiecewise(before, after, path, patches)) patches.push({ op: "set", path, value: after });
}

function comparePiecewise(before: unknown, after: unknown, path: Path, patches: Patch[]): boolean {
  if (typeof before === "string" && typeof after === "string") return compareTexts(before, after, path, patches);
  if (!areAlike(before, after)) return false;
  if (Array.isArray(before)) return compareArrays(unfrozen(before), unfrozen(after as List), path, patches);
  if (ArrayBuffer.isView(before)) return compareBytes(bytesOf(before), bytesOf(after as Uint8Array), path, patches);
  if (before instanceof Date) return same(before, after);
  if (isPlainObject(before)) return compareEntries(before, after as Fields, path, patches);
  const [old, now] = [before, after] as [Map<unknown, unknown>, Map<unknown, unknown>];
  if (old instanceof Map && [...old.keys(), ...now.keys()].every(isStep))
    return compareEntries(old, now, path, patches);
  return compareMembers([...old], [...now], before instanceof Set, path, patches);
}

function compareTexts(before: string, after: string, path: Path, patches: Patch[]): boolean {
  if (before.length < SHORT_TEXT) return false;
  const gaps = findGaps(before, after, SPLICE_BYTES);
  // A slice would keep the whole text that it was cut from in memory, for as long as the record lives.
  const cut = (from: number, to: number): string => structuredClone(after.slice(from, to));
  if (gaps[0]?.start === before.length) patches.push({ op: "append", path, value: cut(before.length, after.length) });
  else if (savesRoom(gaps, after.length)) patches.push({ op: "splices", path, value: toSplices(gaps, cut) });
  else return false;
  return true;
}

function compareBytes(before: Uint8Array, after: Uint8Array, path: Path, patches: Patch[]): boolean {
  if (Buffer.compare(before, after) === 0) return true;
  const gaps = findGaps(asText(before), asText(after), SPLICE_BYTES);
  if (!savesRoom(gaps, after.length)) return false;
  patches.push({ op: "splices", path, value: toSplices(gaps, (from, to) => after.slice(from, to)) });
  return true;
}

function asText({ buffer, byteOffset, length }: Uint8Array): string {
  return Buffer.from(buffer, byteOffset, length).toString("latin1");
}

function savesRoom(gaps: readonly Gap[], length: number): boolean {
  return gaps.reduce((bytes, { from, to }) => bytes + SPLICE_BYTES + to - from, SPLICE_BYTES) < length;
}

function toSplices<Part>(gaps: readonly Gap[], cut: (from: number, to: number) => Part): Splice<Part>[] {
  return gaps.map(({ start, end, from, to }) => [start, end - start, cut(from, to)]);
}

function compareArrays(before: List, after: List, path: Path, patches: Patch[]): boolean {
  // The gaps before this one have been patched, so it stands at its place in `after`.
  for (const { start, end, from, to } of findListGaps(before, after)) {
    const added = after.slice(from, to);
    const shorter = Math.min(end - start, to - from);
    const paired = shorter === 1 || added.some(hasParts) ? shorter : 0;
    for (let index = 0; index < paired; index++) {
      compare(before[start + index], added[index], [...path, from + index], patches);
    }
    const [count, value] = [end - start - paired, added.slice(paired)];
    if (count > 0 || (value.length > 0 && end < before.length)) {
      patches.push({ op: "splice", path, index: from + paired, count, value });
    } else if (value.length > 0) patches.push({ op: "append", path, value });
  }
  return true;
}

function hasParts(value: unknown): boolean {
  return typeof value === "string" ? value.length >= SHORT_TEXT : typeof value === "object" && value !== null;
}

/** For a Set, and for a Map whose keys cannot stand in a path. */
function compareMembers(before: List, after: List, isSet: boolean, path: Path, patches: Patch[]): boolean {
  const gaps = findListGaps(before, after);
  // Copies, since a member that has moved could otherwise meet itself where an equal one was kept.
  const cut = (from: number, to: number): List => after.slice(from, to).map(thaw);
  if (isSet && gaps[0]?.start === before.length) {
    patches.push({ op: "append", path, value: cut(before.length, after.length) });
  } else if (gaps.length > 0) patches.push({ op: "splices", path, value: toSplices(gaps, cut) });
  return true;
}

function compareEntries<Keyed extends Fields | Map<unknown, unknown>>(
  before: Keyed,
  after: Keyed,
  path: Path,
  patches: Patch[],
): boolean {
  const [old, now] = [entriesOf(before), entriesOf(after)];
  const kept = [...old.keys()].filter((step) => now.has(step));
  if (kept.length === 0) return old.size + now.size === 0;

  for (const step of old.keys()) if (!now.has(step)) patches.push({ op: "delete", path: [...path, step] });
  for (const [step, value] of now) {
    if (!old.has(step)) {
      patches.push({ op: "set", path: [...path, step], value });
      kept.push(step);
    } else if (!Object.is(old.get(step), value)) compare(old.get(step), value, [...path, step], patches);
  }

  const wanted = [...now.keys()];
  if (kept.every((step, index) => step === wanted[index])) return true;
  // New entries come last, but an object puts names that are whole numbers first.
  const order = after instanceof Map ? kept : Object.keys(Object.fromEntries(kept.map((step) => [step, true])));
  const moves = toSplices(findListGaps(order, wanted), (from, to) => wanted.slice(from, to));
  if (moves.length > 0) patches.push({ op: "reorder", path, value: moves });
  return true;
}

function entriesOf(keyed: Fields | Map<unknown, unknown>): ReadonlyMap<PathStep, unknown> {
  return keyed instanceof Map ? (keyed as Map<PathStep, unknown>) : new Map(Object.entries(keyed));
}

function isStep(key: unknown): key is PathStep {
  return typeof key === "string" || typeof key === "number";
}

function findListGaps(before: List, after: List): Gap[] {
  let [head, end, to] = [sharedStart(before, after), before.length, after.length];
  for (const shorter = Math.min(end, to); head < shorter && same(before[head], after[head]); ) head++;
  while (head < end && head < to && same(before[end - 1], after[to - 1])) [end, to] = [end - 1, to - 1];
  if (head === end && head === to) return [];
  if (head === end || head === to || end + to === 2 * head + 2) return [{ start: head, end, from: head, to }];

  const hashes = (list: List, stop: number): string =>
    Buffer.from(Uint16Array.from(list.slice(head, stop), (item) => hashOf(item) >>> 16).buffer).toString("utf16le");
  const found = findGaps(hashes(before, end), hashes(after, to), end - head > LONG_LIST ? 3 : 1);
  const gaps: Gap[] = [];
  let [start, from] = [head, head];
  for (const gap of [...found, undefined]) {
    // Items with the same hash may still differ.
    for (const stop = gap ? head + gap.start : end; start < stop; start++, from++) {
      if (!same(before[start], after[from])) gaps.push({ start, end: start + 1, from, to: from + 1 });
    }
    if (gap) gaps.push({ start, end: head + gap.end, from, to: head + gap.to });
    if (gap) [start, from] = [head + gap.end, head + gap.to];
  }
  return gaps;
}

/** Equal for values that are the `same`. */
function hashOf(value: unknown): number {
  const mix = (hash: number, part: number): number => Math.imul(hash ^ (hash >>> 15) ^ part, 0x9e3779b1);
  if (Number.isInteger(value)) return mix(mix(1, value as number), 0);
  if (ArrayBuffer.isView(value)) return bytesOf(value).reduce(mix, 2);
  const contents = contentsOf(value);
  if (contents) return contents.reduce<number>((hash, item) => mix(hash, hashOf(item)), 3);
  const text = String(value instanceof Date ? +value : value);
  let hash = 4;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

/** Whether nothing that a journal keeps tells two values apart, not even the order of their fields. */
function same(one: unknown, other: unknown): boolean {
  if (Object.is(one, other)) return true;
  if (!areAlike(one, other)) return false;
  if (Array.isArray(one)) {
    return one.length === (other as List).length && one.every((item, index) => same(item, (other as List)[index]));
  }
  if (isPlainObject(one) && !same(Object.keys(one), Object.keys(other as Fields))) return false;
  if (one instanceof Date) return Object.is(+one, +(other as Date));
  if (ArrayBuffer.isView(one)) return Buffer.compare(bytesOf(one), bytesOf(other as Uint8Array)) === 0;
  return same(contentsOf(one), contentsOf(other));
}

function areAlike(one: unknown, other: unknown): one is object {
  if (typeof one !== "object" || typeof other !== "object" || one === null || other === null) return false;
  return Object.getPrototypeOf(one) === Object.getPrototypeOf(other);
}
