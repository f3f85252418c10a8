import { escapeText, fromRows, type Note, type NoteStore, POINTS_PER_TERM } from "pactgraph/store";
import { DROP_DELETED_TERMS } from "./schema.ts";
import type { Store } from "./store.ts";

type NoteRow = Parameters<typeof fromRows.note>[0];

// CROSS JOIN fixes the order, so that only the notes that the index names are read.
const SEARCH = `
  SELECT name, text, run_id, points FROM (
    SELECT serial, sum(share) AS points FROM (
      SELECT serial, ${POINTS_PER_TERM} / count(*) OVER (PARTITION BY term.value) AS share
      FROM json_each(?) AS term CROSS JOIN note_terms CROSS JOIN notes
      WHERE note_terms MATCH term.value AND serial = note_terms.rowid AND +owner = ?
    ) GROUP BY serial ORDER BY points DESC, serial DESC LIMIT ? + 0
  ) JOIN notes USING (serial) ORDER BY points DESC, serial DESC`;

export function sqliteNotes(store: Store): NoteStore {
  const notesWhere = (rest: string, ...values: unknown[]): Note[] =>
    store.select<NoteRow>(`SELECT * FROM notes WHERE ${rest}`, ...values).map(fromRows.note);

  function remove(owner: string, name?: string): number {
    const { changes } =
      name === undefined
        ? store.sql("DELETE FROM notes WHERE owner = ?").run(escapeText(owner))
        : store.sql("DELETE FROM notes WHERE owner = ? AND name = ?").run(escapeText(owner), escapeText(name));
    if (changes > 0) store.sql(DROP_DELETED_TERMS).run();
    return changes;
  }

  return {
    async put(owner, { name, text, runId }, terms) {
      const replaced = store.writing(() => {
        const removed = remove(owner, name);
        const { lastInsertRowid } = store
          .sql("INSERT INTO notes (owner, name, text, run_id) VALUES (?, ?, ?, ?)")
          .run([owner, name, text, runId].map((value) => (value === undefined ? null : escapeText(value))));
        store.sql("INSERT INTO note_terms (rowid, terms) VALUES (?, ?)").run(lastInsertRowid, terms.join(" "));
        return removed > 0;
      }, true);
      if (replaced) await store.erase();
    },
    get: (owner, name) => notesWhere("owner = ? AND name = ?", escapeText(owner), escapeText(name))[0],
    list: (owner, limit) => notesWhere("owner = ? ORDER BY serial DESC LIMIT ? + 0", escapeText(owner), limit),
    search: (owner, terms, limit) =>
      store
        .select<NoteRow & { points: number }>(SEARCH, JSON.stringify(terms), escapeText(owner), limit)
        .map((row) => ({ ...fromRows.note(row), points: row.points })),
    async delete(owner, name) {
      const removed = store.writing(() => remove(owner, name), true);
      await store.erase();
      return removed;
    },
  };
}
