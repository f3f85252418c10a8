import type { Awaitable } from "../awaitable.ts";

/** Something that is remembered for one owner, across runs and threads. */
export interface Note {
  /** Unique among its owner's notes. */
  readonly name: string;
  readonly text: string;
  /** The run that wrote it, if a run did. That run may since have been deleted. */
  readonly runId?: string;
}

/** Each term of a search shares these points equally, rounded down, among the owner's notes that have it. */
export const POINTS_PER_TERM = 1_000_000_000;

/**
 * Notes, by owner and name, and an index of their terms. A term is 16 hexadecimal digits, and the terms of one call
 * are distinct. The caller makes them from the words, so that every store finds the same notes.
 */
export interface NoteStore {
  /** Stores the note on disk, in place of one with its name. Either way it is now the owner's newest. */
  put(owner: string, note: Note, terms: readonly string[]): Awaitable<void>;
  get(owner: string, name: string): Awaitable<Note | undefined>;
  /** Newest first. */
  list(owner: string, limit: number): Awaitable<readonly Note[]>;
  /** The notes that have any of the terms: those with the most points first, and then the newest. */
  search(owner: string, terms: readonly string[], limit: number): Awaitable<readonly (Note & { points: number })[]>;
  /** Deletes one note, or without a name all of the owner's, and gives how many there were. */
  delete(owner: string, name?: string): Awaitable<number>;
}

/** The notes of `memoryJournal`. */
export function notesInMemory(): NoteStore {
  const owners = new Map<string, Map<string, { note: Note; terms: Set<string> }>>();
  const newestFirst = (owner: string): { note: Note; terms: Set<string> }[] =>
    [...(owners.get(owner)?.values() ?? [])].reverse();
  return {
    put(owner, note, terms) {
      const notes = owners.get(owner) ?? new Map();
      notes.delete(note.name);
      owners.set(owner, notes.set(note.name, { note: Object.freeze({ ...note }), terms: new Set(terms) }));
    },
    get: (owner, name) => owners.get(owner)?.get(name)?.note,
    list: (owner, limit) =>
      newestFirst(owner)
        .slice(0, limit)
        .map(({ note }) => note),
    search(owner, terms, limit) {
      const all = newestFirst(owner).map((stored) => ({ ...stored, points: 0 }));
      for (const term of terms) {
        const holders = all.filter((stored) => stored.terms.has(term));
        for (const holder of holders) holder.points += Math.floor(POINTS_PER_TERM / holders.length);
      }
      const found = all.filter(({ points }) => points > 0).sort((a, b) => b.points - a.points);
      return found.slice(0, limit).map(({ note, points }) => ({ ...note, points }));
    },
    delete(owner, name) {
      const notes = owners.get(owner);
      if (name !== undefined) return Number(notes?.delete(name) ?? false);
      owners.delete(owner);
      return notes?.size ?? 0;
    },
  };
}
