// The size of a database, measured in the same way for every side.
import { deepStrictEqual } from "node:assert";
import { existsSync } from "node:fs";

/** Counting pages takes in whatever is still in the write-ahead log, and nothing twice. */
export async function sqliteMb(file: string): Promise<number | undefined> {
  if (!existsSync(file)) return undefined;
  const db = new (await import("better-sqlite3")).default(file);
  deepStrictEqual(db.pragma("journal_mode", { simple: true }), "wal");
  const [pages, pageSize] = ["page_count", "page_size"].map((pragma) => db.pragma(pragma, { simple: true }));
  db.close();
  return (Number(pages) * Number(pageSize)) / 1e6;
}

/** Every table that was written to, with its indexes and TOAST, as it lies: nothing is vacuumed first. */
export async function postgresMb(url: string): Promise<number> {
  const client = new (await import("pg")).default.Client(url);
  await client.connect();
  const { rows } = await client.query(
    "SELECT sum(pg_total_relation_size(relid)) AS bytes FROM pg_stat_user_tables WHERE pg_relation_size(relid) > 0",
  );
  await client.end();
  return Number(rows[0].bytes) / 1e6;
}
