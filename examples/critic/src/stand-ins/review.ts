import type { Finding, Review } from "../findings.ts";
import { isOtherLanguage } from "./exceptions.ts";
import { proseOf } from "./prose.ts";
import { adviser, apostrophes, articles, doubledWords, type Slip } from "./rules.ts";

/** Proofreads the prose of a text. Of two slips that overlap, the second is left for the next review. */
export function review(draft: string): Review {
  const findings: Finding[] = [];
  let line = 1;
  let lineStart = 0;
  let lineEnd = draft.indexOf("\n");
  let covered = 0;
  for (const { start, end, replacement, reason } of slipsIn(proseOf(draft))) {
    if (start < covered) continue;
    covered = end;
    for (; lineEnd !== -1 && lineEnd < start; line++) {
      lineStart = lineEnd + 1;
      lineEnd = draft.indexOf("\n", lineStart);
    }
    findings.push({ line, column: start - lineStart + 1, quote: draft.slice(start, end), replacement, reason });
  }
  return { verdict: findings.length > 0 ? "issues" : "clean", findings };
}

function* slipsIn(prose: string): Iterable<Slip> {
  const advise = adviser();
  const apostrophe = prose.split(/’(?=\p{L})/u).length > prose.split(/'(?=\p{L})/u).length ? "’" : "'";
  let offset = 0;
  // The capture keeps the blank lines, so the lengths of the parts add up to offsets.
  for (const part of prose.split(/(\n\s*\n)/)) {
    const slips = [...doubledWords(part, advise), ...articles(part, advise), ...apostrophes(part, advise, apostrophe)];
    if (slips.length > 0 && !isOtherLanguage(part)) {
      slips.sort((one, other) => one.start - other.start);
      for (const slip of slips) yield { ...slip, start: offset + slip.start, end: offset + slip.end };
    }
    offset += part.length;
  }
}
