import { escapeText, fromRows, type NoteStore, POINTS_PER_TERM } from "pactgraph/store";
import type { Database } from "./database.ts";
import { asText, DURABLY, TEXT } from "./sql.ts";

interface NoteRow {
  name: string;
  text: string;
  run_id: string | null;
  points?: string;
}

export function postgresNotes(db: Database): NoteStore {
  const { notes } = db.names;
  const select = (sql: string, values: unknown[]): Promise<NoteRow[]> => db.query(sql, values);
  const change = async (sql: string, values: unknown[]): Promise<number> =>
    (await db.query(`${sql} RETURNING ${DURABLY}`, values)).length;

  return {
    async put(owner, { name, text, runId }, terms) {
      await change(
        `INSERT INTO ${notes} (owner, name, text, run_id, terms) VALUES ($1, $2, $3, $4, pg_catalog.array_to_tsvector($5))
         ON CONFLICT (owner, name) DO UPDATE
         SET serial = DEFAULT, text = excluded.text, run_id = excluded.run_id, terms = excluded.terms`,
        [...escapeAll(owner, name, text, runId), terms],
      );
    },
    async get(owner, name) {
      const sql = `SELECT name, text, run_id FROM ${notes} WHERE owner = $1 AND name = $2`;
      return (await select(sql, escapeAll(owner, name))).map(fromRows.note)[0];
    },
    async list(owner, limit) {
      const sql = `SELECT name, text, run_id FROM ${notes} WHERE owner = $1 ORDER BY serial DESC LIMIT $2`;
      return (await select(sql, [escapeText(owner), limit])).map(fromRows.note);
    },
    async search(owner, terms, limit) {
      const rows = await select(
        `SELECT note.name, text, run_id, ${asText("best.points")} FROM (
           SELECT name, serial, pg_catalog.sum(share) AS points FROM (
             SELECT name, serial, ${POINTS_PER_TERM} / pg_catalog.count(*) OVER (PARTITION BY term) AS share
             FROM pg_catalog.unnest($2::pg_catalog.tsquery[]) AS term JOIN ${notes} ON terms @@ term WHERE owner = $1
           ) AS hits GROUP BY name, serial ORDER BY points DESC, serial DESC LIMIT $3
         ) AS best JOIN ${notes} AS note ON owner = $1 AND note.name = best.name
         ORDER BY best.points DESC, best.serial DESC`,
        [escapeText(owner), terms, limit],
      );
      return rows.map((row) => ({ ...fromRows.note(row), points: Number(row.points) }));
    },
    delete: (owner, name) =>
      change(`DELETE FROM ${notes} WHERE owner = $1 AND ($2::${TEXT} IS NULL OR name = $2)`, escapeAll(owner, name)),
  };
}

function escapeAll(...texts: (string | undefined)[]): (string | null)[] {
  return texts.map((text) => (text === undefined ? null : escapeText(text)));
}
