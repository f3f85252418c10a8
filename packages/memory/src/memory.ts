import { type Journal, type Note, PactError } from "pactgraph";
import { checkOptions, rule } from "pactgraph/authoring";
import { checkJournal, POINTS_PER_TERM, withOpenJournal } from "pactgraph/store";
import { termsOfNote, termsOfQuery } from "./terms.ts";

/** In bytes of UTF-8. An owner and a name share one entry of an index. */
const MOST_BYTES = { owner: 256, name: 256, text: 32_768, query: 4096, runId: 4096 };
const MOST_FOUND = 1000;

/** A note that a search found, in the shape that `retrieve` wants. */
export interface FoundNote {
  readonly text: string;
  /** The note's name. */
  readonly source: string;
  /** Each word of the query shares one point among the owner's notes that have it, so a rare word counts for more. */
  readonly score: number;
}

/** Notes that outlive runs and threads. An owner, such as a user's id, matches exactly. */
export interface Memory {
  /** Stores a note, in place of one with the same name. */
  put(owner: string, name: string, text: string, options?: { runId?: string | undefined }): Promise<void>;
  get(owner: string, name: string): Promise<Note | undefined>;
  /** Gives whether there was such a note. */
  delete(owner: string, name: string): Promise<boolean>;
  /** Newest first, and by default all. */
  list(owner: string, options?: { limit?: number | undefined }): Promise<readonly Note[]>;
  /** The notes whose name or text has any word of the query, best first. By default 8, and at most 1,000. */
  search(owner: string, query: string, options?: { limit?: number | undefined }): Promise<readonly FoundNote[]>;
  /** Deletes all of an owner's notes, and gives how many there were. */
  forget(owner: string): Promise<number>;
}

/**
 * Keeps notes in a journal's own database, with full-text search.
 *
 * @example
 * const memory = journalMemory(journal);
 * await memory.put("u1", "contact", "Prefers email to calls");
 * await memory.search("u1", "email"); // [{ text: "Prefers email to calls", source: "contact", score: 1 }]
 *
 * @throws `options_invalid` if the journal lacks a member. The methods reject with `options_invalid` for a bad
 * argument, `limit_exceeded` for one that is too long, and with the journal's errors.
 */
export function journalMemory(journal: Journal): Memory {
  checkJournal(journal);
  const { notes } = journal;
  return {
    async put(owner, name, text, options = {}) {
      checkOptions(options, { runId: rule.any });
      const { runId } = options;
      check({ owner, name, text, ...(runId !== undefined && { runId }) });
      const note = { name, text, ...(runId !== undefined && { runId }) };
      await withOpenJournal(journal, () => notes.put(owner, note, termsOfNote(owner, `${name} ${text}`)));
    },
    async get(owner, name) {
      check({ owner, name });
      return withOpenJournal(journal, () => notes.get(owner, name));
    },
    async delete(owner, name, noOptions?: never) {
      checkOptions(noOptions, {});
      check({ owner, name });
      return (await withOpenJournal(journal, () => notes.delete(owner, name))) > 0;
    },
    async list(owner, options = {}) {
      check({ owner });
      checkOptions(options, { limit: rule.whole(1) });
      const { limit = Number.MAX_SAFE_INTEGER } = options;
      return withOpenJournal(journal, () => notes.list(owner, limit));
    },
    async search(owner, query, options = {}) {
      check({ owner, query });
      checkOptions(options, { limit: rule.whole(1, MOST_FOUND) });
      const { limit = 8 } = options;
      const found = await withOpenJournal(journal, () => notes.search(owner, termsOfQuery(owner, query), limit));
      return found.map(({ text, name, points }) => ({ text, source: name, score: points / POINTS_PER_TERM }));
    },
    async forget(owner, noOptions?: never) {
      // `owners.map(memory.forget)` passes an index, which is no option.
      if (typeof noOptions !== "number") checkOptions(noOptions, {});
      check({ owner });
      return withOpenJournal(journal, () => notes.delete(owner));
    },
  };
}

function check(given: Partial<Record<keyof typeof MOST_BYTES, unknown>>): void {
  for (const [what, value] of Object.entries(given)) {
    const isName = what === "owner" || what === "name";
    if (typeof value !== "string" || (isName && value === "")) {
      throw new PactError("options_invalid", `In memory, the ${what} must be a string${isName ? ", not empty" : ""}.`);
    }
    // A name is measured as it is stored, where a control character takes six bytes.
    const bytes = Buffer.byteLength(isName ? JSON.stringify(value).slice(1, -1) : value);
    const most = MOST_BYTES[what as keyof typeof MOST_BYTES];
    if (bytes > most) {
      throw new PactError("limit_exceeded", `In memory, the ${what} may have ${most} bytes, and this has ${bytes}.`);
    }
  }
}
