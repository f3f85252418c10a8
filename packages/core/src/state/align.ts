// Finds what two texts have in common. Bytes and lists are aligned as texts too, with a character for each item.

/** `before` from `start` up to `end` became `after` from `from` up to `to`. */
export interface Gap {
  readonly start: number;
  readonly end: number;
  readonly from: number;
  readonly to: number;
}

/** A stretch that both texts have: at `start` in `before`, and at `from` in `after`. */
interface Match {
  readonly start: number;
  readonly from: number;
  readonly length: number;
}

/** Where in a gap to look for a match. Splitting near the middle keeps the whole search at n log n. */
const PROBES = [1 / 2, 1 / 4, 3 / 4, 3 / 8, 5 / 8, 1 / 8, 7 / 8];

/** The places where two texts differ, in order. A match shorter than `least` does not part two of them. */
export function findGaps(before: string, after: string, least: number): Gap[] {
  const gaps: Gap[] = [];
  function split({ start, end, from, to }: Gap): void {
    const shorter = Math.min(end - start, to - from);
    const head = agreement(before, start, after, from, shorter, 1);
    const tail = agreement(before, end, after, to, shorter - head, -1);
    const gap = { start: start + head, end: end - tail, from: from + head, to: to - tail };
    const match = shorter - head - tail >= least && findMatch(before, after, gap, least);
    if (match) {
      split({ ...gap, end: match.start, to: match.from });
      split({ ...gap, start: match.start + match.length, from: match.from + match.length });
    } else if (gap.start < gap.end || gap.from < gap.to) gaps.push(gap);
  }
  split({ start: 0, end: before.length, from: 0, to: after.length });
  return gaps;
}

function findMatch(before: string, after: string, gap: Gap, least: number): Match | undefined {
  const [old, now] = [before.slice(gap.start, gap.end), after.slice(gap.from, gap.to)];
  let best: Match = { start: 0, from: 0, length: 0 };
  function consider(start: number, from: number): void {
    if (start < 0 || from < 0 || start > old.length || from > now.length) return;
    const back = agreement(old, start, now, from, Math.min(start, from), -1);
    const length = back + agreement(old, start, now, from, Math.min(old.length - start, now.length - from), 1);
    if (length > best.length) best = { start: start - back, from: from - back, length };
  }
  for (const share of PROBES) {
    const from = Math.floor((now.length - least) * share);
    consider(from, from);
    consider(from + old.length - now.length, from);
    consider(nearest(old, now.slice(from, from + least), Math.floor(old.length * share)), from);
    if (best.length < least) continue;
    // A text that repeats itself matches in many places. What ends a match is rarer, and tells which place is right.
    for (const edge of [-1, best.length + 1 - least]) {
      const [start, from] = [best.start + edge, best.from + edge];
      if (start < 0 || from < 0) continue;
      consider(nearest(old, now.slice(from, from + least), start), from);
      consider(start, nearest(now, old.slice(start, start + least), from));
    }
    if (best.length * PROBES.length >= now.length) break;
  }
  return best.length < least ? undefined : { ...best, start: gap.start + best.start, from: gap.from + best.from };
}

/** Where `part` stands closest to a position, or -1. */
function nearest(text: string, part: string, position: number): number {
  const next = text.indexOf(part, position);
  const lowest = next < 0 ? 0 : Math.max(0, 2 * position - next);
  const earlier = text.slice(lowest, position + part.length);
  // Searching forwards is much the quicker, and mostly finds nothing.
  return earlier.includes(part) ? lowest + earlier.lastIndexOf(part) : next;
}

/** How many characters agree, up to `most`, going forwards or backwards from a position in each text. */
function agreement(one: string, at: number, other: string, otherAt: number, most: number, way: 1 | -1): number {
  let length = 0;
  let growing = true;
  // Comparing slices is many times quicker than comparing characters.
  for (let size = 1; size > 0; size = growing ? size * 2 : size >> 1) {
    const offset = way > 0 ? length : -length - size;
    const [left, right] = [at + offset, otherAt + offset];
    if (length + size <= most && one.slice(left, left + size) === other.slice(right, right + size)) length += size;
    else growing = false;
  }
  return length;
}
