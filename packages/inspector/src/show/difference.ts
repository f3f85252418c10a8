// Two texts as the rows of a diff. They are compared whole, and only then cut to what a page has room for.
import { diffLines, diffWordsWithSpace } from "diff";
import type { DiffRow } from "../api.ts";
import { LONGEST } from "./text.ts";

const CONTEXT_LINES = 3;
const CONTEXT_CHARACTERS = 240;
const MOST_ROWS = 600;
/** Past this many differences, the stretch that holds them is shown as replaced. */
const EFFORT = { maxEditLength: 1500, timeout: 1000 };

type Part = DiffRow["parts"][number];

export function difference(before: string, after: string): DiffRow[] {
  const [old, now] = [linesIn(before), linesIn(after)];
  const [head, tail] = sharedEnds(old, now);
  const between = (lines: string[]): string => lines.slice(head, lines.length - tail).join("");
  const blocks = diffLines(between(old), between(now), EFFORT) ?? replaced(between(old), between(now));
  const middle = blocks.flatMap(({ added, removed, value }, index): DiffRow[] => {
    const next = blocks[index + 1];
    if (removed) return next?.added ? replacement(value, next.value) : [rowOf("removed", value)];
    if (added) return blocks[index - 1]?.removed ? [] : [rowOf("added", value)];
    return context(linesIn(value.slice(0, -1)), CONTEXT_LINES, CONTEXT_LINES);
  });
  return withinRoom([
    ...context(old.slice(0, head), middle.length === 0 ? CONTEXT_LINES : 0, CONTEXT_LINES),
    ...middle,
    ...context(old.slice(old.length - tail), CONTEXT_LINES, 0),
  ]);
}

export function rowOf(kind: DiffRow["kind"], text: string): DiffRow {
  return { kind, parts: [{ text }] };
}

function replaced(old: string, now: string): { removed: boolean; added: boolean; value: string }[] {
  return [old, now].map((value, index) => ({ removed: index === 0, added: index === 1, value }));
}

function linesIn(text: string): string[] {
  return text.split("\n").map((line) => `${line}\n`);
}

/** How much two sequences have in common at their start, and then at their end. */
function sharedEnds(one: ArrayLike<string>, other: ArrayLike<string>): [head: number, tail: number] {
  const most = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && one[head] === other[head]) head++;
  while (head + tail < most && one[one.length - 1 - tail] === other[other.length - 1 - tail]) tail++;
  return [head, tail];
}

function replacement(before: string, after: string): DiffRow[] {
  // Words are compared as wholes, unless they are too long to be read as such.
  const [head, tail] = sharedEnds(before, after).map((length) => Math.max(0, length - 40)) as [number, number];
  const [old, now] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  const words = diffWordsWithSpace(old, now, EFFORT) ?? replaced(old, now);
  return (["removed", "added"] as const).map((kind) => {
    const own = words.filter((word) => word[kind] || !(word.added || word.removed));
    const parts: Part[] = [
      { text: before.slice(0, head) },
      ...own.map((word) => ({ text: word.value, marked: word[kind] })),
      { text: before.slice(before.length - tail) },
    ];
    return { kind, parts: joined(parts).flatMap((part) => (part.marked ? part : shortened(part.text))) };
  });
}

function joined(parts: readonly Part[]): Part[] {
  const runs: Part[] = [];
  for (const { text, marked = false } of parts) {
    const last = runs.at(-1);
    if (last?.marked === marked) last.text += text;
    else if (text !== "") runs.push({ text, marked });
  }
  return runs;
}

function shortened(text: string): Part[] {
  const skipped = text.length - 2 * CONTEXT_CHARACTERS;
  if (skipped < CONTEXT_CHARACTERS) return [{ text }];
  return [
    { text: text.slice(0, CONTEXT_CHARACTERS).toWellFormed() },
    { text: `${skipped.toLocaleString("en")} unchanged characters`, skipped: true },
    { text: text.slice(-CONTEXT_CHARACTERS).toWellFormed() },
  ];
}

function context(lines: readonly string[], head: number, tail: number): DiffRow[] {
  const same = (some: readonly string[]): DiffRow[] =>
    some.length === 0 ? [] : [{ kind: "same", parts: shortened(some.join("")) }];
  const skipped = lines.length - head - tail;
  if (skipped < CONTEXT_LINES) return same(lines);
  const gap = rowOf("skipped", `${skipped.toLocaleString("en")} unchanged lines`);
  return [...same(lines.slice(0, head)), gap, ...same(lines.slice(head + skipped))];
}

/** What was removed and what was added have room of their own, so that neither can push the other out. */
function withinRoom(rows: readonly DiffRow[]): DiffRow[] {
  const room = { removed: LONGEST, added: LONGEST, same: Infinity, skipped: Infinity };
  const kept: DiffRow[] = [];
  for (const { kind, parts } of rows) {
    if (room[kind] <= 0 || kept.length === MOST_ROWS) return [...kept, rowOf("skipped", "More changes follow")];
    const shown: Part[] = [];
    for (const part of parts) {
      if (room[kind] > 0) shown.push({ ...part, text: part.text.slice(0, room[kind]) });
      room[kind] -= part.text.length;
    }
    if (room[kind] < 0) shown.push({ text: `${(-room[kind]).toLocaleString("en")} more characters`, skipped: true });
    kept.push({ kind, parts: shown });
  }
  return kept;
}
