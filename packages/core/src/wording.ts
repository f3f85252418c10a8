/** Quotes a name for a message. Escaping keeps control characters in it from reaching a terminal. */
export function quote(name: unknown): string {
  if (typeof name === "string") return JSON.stringify(name);
  if (typeof name === "function") return "a function";
  return typeof name === "object" && name !== null ? "an object" : String(name);
}

const LISTED_NAMES = 12;

/** `"a", "b", "c"`, cut short when there are many. */
export function list(names: readonly unknown[]): string {
  if (names.length === 0) return "none";
  const shown = names.slice(0, LISTED_NAMES).map(quote).join(", ");
  return names.length > LISTED_NAMES ? `${shown} and ${names.length - LISTED_NAMES} more` : shown;
}

/** `a → b → c`, with the middle of a long route left out. */
export function trail(names: readonly string[]): string {
  const half = LISTED_NAMES / 2;
  const shown = names.length > LISTED_NAMES ? [...names.slice(0, half), "…", ...names.slice(-half)] : names;
  return shown.map((name) => quote(name).slice(1, -1)).join(" → ");
}

// Bounds the search, so that a huge graph full of mistakes is still refused quickly.
const COMPARED_NAMES = 500;
const COMPARED_LENGTH = 64;

/** ` Did you mean "x"?` for the closest candidate, or nothing when none is close. */
export function didYouMean(given: unknown, candidates: Iterable<string>): string {
  if (typeof given !== "string" || given.length > COMPARED_LENGTH) return "";
  let best: string | undefined;
  let bound = Math.max(2, Math.floor(given.length / 3)) + 1;
  let compared = 0;
  for (const candidate of candidates) {
    if (++compared > COMPARED_NAMES) break;
    if (Math.abs(candidate.length - given.length) >= bound) continue;
    const distance = editDistance(given.toLowerCase(), candidate.toLowerCase());
    if (distance < bound) [best, bound] = [candidate, distance];
  }
  return best === undefined ? "" : ` Did you mean ${quote(best)}?`;
}

function editDistance(from: string, to: string): number {
  const row = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let i = 0; i < from.length; i++) {
    let diagonal = i;
    row[0] = i + 1;
    for (let j = 0; j < to.length; j++) {
      const above = row[j + 1] as number;
      row[j + 1] = Math.min(above + 1, (row[j] as number) + 1, diagonal + (from[i] === to[j] ? 0 : 1));
      diagonal = above;
    }
  }
  return row[to.length] as number;
}

/** Says what is wrong with a value that must come from a closed set, or nothing when it does. */
export function outsideSet(what: string, value: unknown, allowed: readonly string[]): string[] {
  if (allowed.includes(value as string)) return [];
  return [`invalid ${what} ${quote(value)}. Use one of ${list(allowed)}.${didYouMean(value, allowed)}`];
}

/** Says what is wrong with an optional count: a positive whole number, or `Infinity` for no bound. */
export function notACount(what: string, value: unknown): string[] {
  const fine = value === undefined || value === Infinity || (Number.isInteger(value) && (value as number) > 0);
  return fine ? [] : [`invalid ${what} ${quote(value)}. Use a positive whole number.`];
}
