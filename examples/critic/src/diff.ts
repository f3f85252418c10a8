import { diffArrays, FILE_HEADERS_ONLY, formatPatch, type StructuredPatchHunk } from "diff";

const CONTEXT = 3;
// The search for a shortest diff takes time by the square of the edits. Past this many, lines are paired by number.
const MOST_EDITS = 1000;

/** A unified diff for `patch -p1` or `git apply`; empty when the texts are equal. */
export function unifiedDiff(path: string, before: string, after: string): string {
  if (before === after) return "";
  // Without a tab after it, `patch` ends a name at its first space. The header's field supplies that tab.
  const header = path.includes(" ") ? "\t" : undefined;
  const hunks = hunksOf(markLines(linesOf(before), linesOf(after)));
  return formatPatch(
    { oldFileName: `a/${path}`, newFileName: `b/${path}`, oldHeader: header, newHeader: header, hunks },
    FILE_HEADERS_ONLY,
  );
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Every line of both texts, behind a " ", "-" or "+". */
function markLines(before: string[], after: string[]): string[] {
  const changes = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (changes) {
    return changes.flatMap(({ added, removed, value }) =>
      value.map((line) => (added ? "+" : removed ? "-" : " ") + line),
    );
  }
  return (before.length > after.length ? before : after).flatMap((_, at) => {
    if (before[at] === after[at]) return ` ${before[at]}`;
    return [...(at < before.length ? [`-${before[at]}`] : []), ...(at < after.length ? [`+${after[at]}`] : [])];
  });
}

function hunksOf(marked: readonly string[]): StructuredPatchHunk[] {
  const shown = new Uint8Array(marked.length);
  marked.forEach((line, at) => {
    if (line[0] !== " ") shown.fill(1, Math.max(0, at - CONTEXT), at + CONTEXT + 1);
  });

  const hunks: StructuredPatchHunk[] = [];
  let [oldStart, newStart] = [1, 1];
  marked.forEach((line, at) => {
    if (shown[at] && !shown[at - 1]) hunks.push({ oldStart, newStart, oldLines: 0, newLines: 0, lines: [] });
    const [inOld, inNew] = [Number(line[0] !== "+"), Number(line[0] !== "-")];
    oldStart += inOld;
    newStart += inNew;
    const hunk = hunks.at(-1);
    if (!shown[at] || !hunk) return;
    hunk.oldLines += inOld;
    hunk.newLines += inNew;
    hunk.lines.push(...(line.endsWith("\n") ? [line.slice(0, -1)] : [line, "\\ No newline at end of file"]));
  });
  return hunks;
}
