/** Where untrusted content came from: `input:KEY`, a tool's id or `topic:NAME`. Sorted, frozen, and never empty. */
export type Sources = readonly string[] | undefined;

export function sourcesFrom(names: readonly string[]): Sources {
  return names.length === 0 ? undefined : Object.freeze([...new Set(names)].sort());
}

/** Gives back one of the two wherever it can, so that a run in which nothing new comes in makes no new lists. */
export function joinSources(a: Sources, b: Sources): Sources {
  if (a === undefined || a === b) return b;
  if (b === undefined || covers(a, b)) return a;
  return covers(b, a) ? b : sourcesFrom([...a, ...b]);
}

function covers(all: readonly string[], some: readonly string[]): boolean {
  let found = 0;
  for (let index = 0; index < all.length; index++) if (all[index] === some[found]) found++;
  return found === some.length;
}
