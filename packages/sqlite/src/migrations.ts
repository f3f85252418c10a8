// How the file of an earlier release gets today's tables. Nothing else in this package knows of earlier ones.
// The release of format 1 left its files at migration 1, and the release of format 2 at any up to 7.
import type { Database } from "better-sqlite3";
import { DROP_DELETED_TERMS, SCHEMA } from "./schema.ts";

export const LAST_MIGRATION = 8;

/**
 * What each migration does to tables that are there already. `SCHEMA` then makes all that is missing.
 * No column goes or changes, so that processes of an earlier release can share the file while they are replaced.
 */
const CHANGES: Readonly<Record<number, string>> = {
  3: addToRuns("mail_length INTEGER", "mail_counted INTEGER"),
  4: addToRuns("due_at INTEGER", "needs_nobody INTEGER"),
  6: addToRuns("thread TEXT"),
  7: `${addToRuns("fingerprint TEXT", "graph_version INTEGER", "mail_seen INTEGER", "last_event INTEGER")}
      ${addToRuns("problem TEXT", "avoided_by TEXT", "avoided_until INTEGER")}`,
  8: `${addToRuns(...["mail_at", "attempts", "bytes"].map((name) => `${name} INTEGER NOT NULL DEFAULT 0`))}
      ${addToRuns("start_part TEXT", "resume_part TEXT")}
      CREATE TABLE IF NOT EXISTS threads (id TEXT PRIMARY KEY, begun INTEGER NOT NULL DEFAULT 0) STRICT, WITHOUT ROWID;
      ALTER TABLE threads ADD COLUMN total INTEGER;
      DROP INDEX IF EXISTS runs_with_new_mail;`,
};

/**
 * Formats 1 and 2 left what they deleted in the index of notes and in free pages. Each row of `filler` takes one such
 * page, and dropping the table writes zeros over them all.
 */
const ERASE_WHAT_FORMAT_2_DELETED = `${DROP_DELETED_TERMS};
  CREATE TABLE filler AS
    WITH RECURSIVE pages (n) AS (SELECT freelist_count FROM pragma_freelist_count UNION ALL SELECT n - 1 FROM pages WHERE n > 0)
    SELECT zeroblob(page_size - 100) FROM pages, pragma_page_size;
  DROP TABLE filler;`;
const LAST_MIGRATION_OF_FORMAT_2 = 7;

/** The number of a journal's last migration. Format 1 kept no list of them. */
export function lastMigration(db: Database): number {
  if (!db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'migrations'").get()) return 1;
  return db.prepare("SELECT coalesce(max(number), 1) FROM migrations").pluck().get() as number;
}

/** Goes from the migration `found` to the last. From 0, it makes a new journal's tables. It needs the write lock. */
export function migrate(db: Database, found: number): void {
  if (found > 0) for (let number = found + 1; number <= LAST_MIGRATION; number++) db.exec(CHANGES[number] ?? "");
  db.exec(`${SCHEMA} INSERT INTO migrations VALUES (${LAST_MIGRATION});`);
  if (found > 0 && found <= LAST_MIGRATION_OF_FORMAT_2) db.exec(ERASE_WHAT_FORMAT_2_DELETED);
}

function addToRuns(...columns: string[]): string {
  return columns.map((column) => `ALTER TABLE runs ADD COLUMN ${column};`).join(" ");
}
