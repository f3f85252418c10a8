// Two texts as rows of a diff: changed lines, the changed words in them, and a little context.
import { diffLines, diffWordsWithSpace } from "diff";

const CONTEXT = 3;
/** Past this, the two texts are shown whole, one after the other. */
const EFFORT = { timeout: 100 };

export interface Row {
  kind: "same" | "added" | "removed" | "skipped";
  parts: { text: string; marked?: boolean }[];
}

export function rowOf(kind: Row["kind"], text: string): Row {
  return { kind, parts: [{ text }] };
}

export function difference(before: string, after: string): Row[] {
  const blocks = diffLines(`${before}\n`, `${after}\n`, EFFORT);
  if (blocks === undefined) return [rowOf("removed", before), rowOf("added", after)];
  return blocks.flatMap(({ added, removed, value }, index) => {
    const [previous, next] = [blocks[index - 1], blocks[index + 1]];
    if (removed) return next?.added ? replacement(value, next.value) : rowOf("removed", value);
    if (added) return previous?.removed ? [] : rowOf("added", value);
    return context(value, previous ? CONTEXT : 0, next || !previous ? CONTEXT : 0);
  });
}

function replacement(before: string, after: string): Row[] {
  const words = diffWordsWithSpace(before, after, EFFORT);
  if (words === undefined) return [rowOf("removed", before), rowOf("added", after)];
  return (["removed", "added"] as const).map((kind) => ({
    kind,
    parts: words
      .filter((word) => word[kind] || !(word.added || word.removed))
      .map((word) => ({ text: word.value, marked: word[kind] })),
  }));
}

function context(text: string, head: number, tail: number): Row[] {
  const lines = text.split(/(?<=\n)/);
  const skipped = lines.length - head - tail;
  if (skipped < CONTEXT) return [rowOf("same", text)];
  return [
    rowOf("same", lines.slice(0, head).join("")),
    rowOf("skipped", `${skipped} unchanged lines`),
    rowOf("same", lines.slice(head + skipped).join("")),
  ].filter(({ parts }) => parts[0]?.text);
}
