// Takes the tables of a release, or none, to those of schema.ts.
import { functions, marker, namesIn, PREFIX, TABLES, type Table, tables } from "./schema.ts";
import { quoteText } from "./sql.ts";

/**
 * The number of today's schema. The releases had 1 and 7. Raise it with the first change after a release, and only add,
 * so that the instances of that release can go on until they are replaced.
 */
export const MIGRATION = 8;

/** The tables that must be there after a migration. */
export function tablesAfter(migration: number): Table[] {
  if (migration < 7) return ["format", "runs", "records"];
  return (Object.keys(TABLES) as Table[]).filter((table) => table !== "parts" || migration > 7);
}

/** The statements that follow migration `from`, where 0 stands for no tables. They must be one transaction. */
export function migrationFrom(from: number, quotedSchema: string): string {
  const names = namesIn(quotedSchema);
  const { format } = names;
  // The functions name their schema, so this mends them after it was renamed.
  if (from >= MIGRATION) return `LOCK TABLE ${format}; ${from === MIGRATION ? functions(names) : ""}`;

  // Of instances that start together, one goes on. The others wait here until it has committed, and then fail.
  const isUnchanged = `(SELECT coalesce(migration, 1) FROM ${format}) = ${from}`;
  const takeLock =
    from === 0
      ? marker(names)
      : `ALTER TABLE ${format} ADD COLUMN IF NOT EXISTS migration integer;
         DO ${quoteText(`BEGIN IF NOT ${isUnchanged} THEN RAISE 'migrated meanwhile'; END IF; END`)};`;
  // Migration 7 ordered new mail by the age of its run.
  const obsolete = `DROP INDEX IF EXISTS ${quotedSchema}.${PREFIX}runs_created_at_idx;`;
  return `${takeLock} ${obsolete} ${tables(names)} UPDATE ${format} SET migration = ${MIGRATION};`;
}
