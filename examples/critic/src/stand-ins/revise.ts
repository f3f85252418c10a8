import type { Finding } from "../findings.ts";
import { proseOf } from "./prose.ts";

/** Makes each finding's replacement. `skipped` says why for each that it could not make. */
export function revise(
  draft: string,
  findings: readonly Finding[],
): { revised: string; skipped: Map<Finding, string> } {
  const skipped = new Map<Finding, string>();
  const prose = proseOf(draft);
  const lineStarts = [0, ...Array.from(draft.matchAll(/\n/g), ({ index }) => index + 1)];

  const edits = findings.flatMap((finding) => {
    const lineStart = lineStarts[finding.line - 1] ?? draft.length;
    const at = locate(finding, prose.slice(lineStart, lineStarts[finding.line]));
    if (at !== undefined) return [{ finding, start: lineStart + at }];
    skipped.set(finding, `The quoted words are not in the prose of line ${finding.line}.`);
    return [];
  });

  let revised = "";
  let end = 0;
  for (const { start, finding } of edits.sort((one, other) => one.start - other.start)) {
    if (start < end) {
      skipped.set(finding, "It overlaps another replacement.");
      continue;
    }
    revised += draft.slice(end, start) + finding.replacement;
    end = start + finding.quote.length;
  }
  return { revised: revised + draft.slice(end), skipped };
}

/** The given column if the quote is there, or else the quote's first appearance as whole words. */
function locate({ column, quote }: Finding, line: string): number | undefined {
  if (column !== undefined && line.startsWith(quote, column - 1)) return column - 1;
  const splitsWord = (at: number): boolean => at > 0 && /^\p{L}{2}$/u.test(line.slice(at - 1, at + 1));
  for (let at = line.indexOf(quote); at !== -1; at = line.indexOf(quote, at + 1)) {
    if (!splitsWord(at) && !splitsWord(at + quote.length)) return at;
  }
  return undefined;
}
