/**
 * Where the outside content in a value or a route came from. Sorted, frozen, and never empty.
 *
 * A plain name, such as `input:KEY`, a tool's id or `topic:NAME`, stands for untrusted content. Only those are shown to
 * users. The names that begin with a bracket are the notes below. All of them are stored in threads and snapshots.
 */
export type Sources = readonly string[] | undefined;

/** Before a source: its content is harmless as it is, and becomes untrusted once a model reads it. */
const UNREAD = "(unread) ";
/** Before a source, in a route: it has only chosen among the steps after a cleared effect. What those write is untrusted. */
const CHOOSER = "(chose) ";
/** Before a model's id: it has read the content. */
const READER = "(read by) ";
/** In a conversation, outside content may stand as the user's own words. */
export const MAY_POSE_AS_USER = "(may pose as the user)";

export const asUnread = (source: string): string => UNREAD + source;
export const asChooser = (source: string): string => CHOOSER + source;
export const asReader = (model: string): string => READER + model;
export const isUnread = (name: string): boolean => name.startsWith(UNREAD);
export const isChooser = (name: string): boolean => name.startsWith(CHOOSER);
export const isReader = (name: string): boolean => name.startsWith(READER);

export function isUntrusted(name: string): boolean {
  return !isUnread(name) && !isChooser(name) && !isReader(name) && name !== MAY_POSE_AS_USER;
}

/** Whether a name stands for outside content, read or not, as opposed to the other notes. */
export function isSource(name: string): boolean {
  return isUntrusted(name) || isUnread(name);
}

/** The source that a name is about, whether or not a model has read its content. */
export function sourceIn(name: string): string {
  return isUnread(name) ? name.slice(UNREAD.length) : isChooser(name) ? name.slice(CHOOSER.length) : name;
}

export function readersIn(sources: Sources): string[] {
  return sources?.filter(isReader).map((name) => name.slice(READER.length)) ?? [];
}

/** Equal lists are interned as one object, so that they can be compared and cached by identity. */
const lists = new Map<string, Sources>();
const MOST_LISTS = 4096;

export function sourcesFrom(names: readonly string[]): Sources {
  if (names.length === 0) return undefined;
  const sorted = [...new Set(names)].sort();
  const spelling = JSON.stringify(sorted);
  const list = lists.get(spelling) ?? Object.freeze(sorted);
  if (lists.size >= MOST_LISTS) lists.clear();
  lists.set(spelling, list);
  return list;
}

/** Remembers what it has made of each list, so that a run in which nothing new comes in makes no new lists. */
export function rewriting(rewrite: (names: readonly string[]) => readonly string[]): (sources: Sources) => Sources {
  const made = new WeakMap<object, Sources | null>();
  return (sources) => {
    if (sources === undefined) return undefined;
    let result = made.get(sources);
    if (result === undefined) {
      result = sourcesFrom(rewrite(sources)) ?? null;
      if (result?.length === sources.length && covers(sources, result)) result = sources;
      made.set(sources, result);
    }
    return result ?? undefined;
  };
}

export const untrustedIn: (sources: Sources) => Sources = rewriting((names) => names.filter(isUntrusted));

export function joinSources(a: Sources, b: Sources): Sources {
  if (a === undefined || a === b) return b;
  if (b === undefined || covers(a, b)) return a;
  return covers(b, a) ? b : sourcesFrom([...a, ...b]);
}

function covers(all: readonly string[], some: readonly string[]): boolean {
  if (all.length < some.length) return false;
  let found = 0;
  for (let index = 0; index < all.length; index++) if (all[index] === some[found]) found++;
  return found === some.length;
}
