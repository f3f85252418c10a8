import type { Note, NoteStore } from "pactgraph";
import { POINTS_PER_TERM } from "pactgraph/internal/library";
import type { Abilities } from "./abilities.ts";
import { type Database, DURABLY } from "./database.ts";
import type { Tables } from "./tables.ts";
import { escapeText, unescapeText } from "./text.ts";

interface NoteRow {
  name: string;
  text: string;
  run_id: string | null;
  points?: string;
}

export function postgresNotes(db: Database, tables: Tables, abilities: Abilities): NoteStore {
  const { notes } = db.names;

  async function select(sql: string, values: unknown[]): Promise<NoteRow[]> {
    return (await tables.exist()) ? abilities.require("read notes", () => db.query<NoteRow>(sql, values)) : [];
  }

  async function change(sql: string, values: unknown[]): Promise<number> {
    await tables.ensure();
    return (await abilities.require("store notes", () => db.query(`${sql} RETURNING ${DURABLY}`, values))).length;
  }

  return {
    async put(owner, { name, text, runId }, terms) {
      await change(
        `INSERT INTO ${notes} (owner, name, text, run_id, terms) VALUES ($1, $2, $3, $4, array_to_tsvector($5::text[]))
         ON CONFLICT (owner, name) DO UPDATE
         SET serial = DEFAULT, text = excluded.text, run_id = excluded.run_id, terms = excluded.terms`,
        [...escapeAll(owner, name, text, runId), terms],
      );
    },
    async get(owner, name) {
      const sql = `SELECT name, text, run_id FROM ${notes} WHERE owner = $1 AND name = $2`;
      return (await select(sql, escapeAll(owner, name))).map(noteOf)[0];
    },
    async list(owner, limit) {
      const sql = `SELECT name, text, run_id FROM ${notes} WHERE owner = $1 ORDER BY serial DESC LIMIT $2`;
      return (await select(sql, [escapeText(owner), limit])).map(noteOf);
    },
    async search(owner, terms, limit) {
      const rows = await select(
        `SELECT note.name, text, run_id, best.points::text FROM (
           SELECT name, serial, sum(share) AS points FROM (
             SELECT name, serial, ${POINTS_PER_TERM} / count(*) OVER (PARTITION BY term) AS share
             FROM unnest($2::text[]::tsquery[]) AS term JOIN ${notes} ON terms @@ term WHERE owner = $1
           ) AS hits GROUP BY name, serial ORDER BY points DESC, serial DESC LIMIT $3
         ) AS best JOIN ${notes} AS note ON owner = $1 AND note.name = best.name
         ORDER BY best.points DESC, best.serial DESC`,
        [escapeText(owner), terms, limit],
      );
      return rows.map((row) => ({ ...noteOf(row), points: Number(row.points) }));
    },
    delete: (owner, name) =>
      change(`DELETE FROM ${notes} WHERE owner = $1 AND ($2::text IS NULL OR name = $2)`, escapeAll(owner, name)),
  };
}

function escapeAll(...texts: (string | undefined)[]): (string | null)[] {
  return texts.map((text) => (text === undefined ? null : escapeText(text)));
}

function noteOf({ name, text, run_id }: NoteRow): Note {
  return {
    name: unescapeText(name),
    text: unescapeText(text),
    ...(run_id !== null && { runId: unescapeText(run_id) }),
  };
}
