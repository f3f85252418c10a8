// Finds the journal's tables, checks them, and makes or migrates them. After that, no statement asks what exists.
import { PactError } from "pactgraph";
import { journalErrors } from "pactgraph/store";
import { hasState, TIMED_OUT } from "./failures.ts";
import { MIGRATION, migrationFrom, tablesAfter } from "./migrations.ts";
import { grants, lackingRight, type Right } from "./rights.ts";
import { FORMAT, namesIn, PREFIX, TABLES } from "./schema.ts";
import { asText, quoteName, TEXT } from "./sql.ts";
import { MAX_TIMER_MS, type Send } from "./statements.ts";

/** Every run waits while a migration waits for a lock or holds one. So even one that was asked for waits only so long. */
const LOCK_WAIT_MS = 5000;
/** How long a migration may take that nobody asked for. */
const UNASKED_MS = 60_000;

interface Found {
  /** Where the tables are, or would be made. Undefined if that schema does not exist. */
  readonly schema: string | undefined;
  /** 0 if there are no tables. */
  readonly migration: number;
  readonly rights: readonly Right[];
}

/** Gives the name of their schema. Throws `upgrade_required` if this role cannot make them fit for use. */
export async function openTables(send: Send, given: string | undefined): Promise<string> {
  const refuse = (problem: string, cause?: unknown): never => {
    const flags = given === undefined ? "--db URL" : "--db URL --schema NAME";
    const remedy = `As the role that owns the tables, run: pactgraph upgrade ${flags}`;
    throw new PactError("upgrade_required", `${problem}. ${remedy}`, { cause });
  };
  let found = await findTables(send, given);
  if (found.migration < MIGRATION) {
    const task = found.migration === 0 ? "made" : "migrated";
    found = await migrate(send, given, found, UNASKED_MS).catch((error: Error) => {
      if (error instanceof PactError && !hasState(error, TIMED_OUT)) throw error;
      return refuse(`The journal's tables could not be ${task}: ${((error.cause ?? error) as Error).message}`, error);
    });
  }
  const lacking = lackingRight(found.rights);
  return lacking ? refuse(`This role lacks the right to ${lacking}`) : (found.schema as string);
}

/** Migrates however long it takes, and hands out rights also where there is nothing to migrate. */
export async function upgradeTables(send: Send, given: string | undefined): Promise<{ from: number; to: number }> {
  const found = await findTables(send, given);
  return { from: found.migration, to: (await migrate(send, given, found, MAX_TIMER_MS)).migration };
}

/** Gives the number of the last migration. Throws `journal_unreadable` unless this version may use the tables. */
export async function readMarker(send: Send, schema: string): Promise<number> {
  // As JSON, since the first release had no column `migration`.
  const rows = await send<{ json: string }>(
    `SELECT ${asText("pg_catalog.to_json(marker)")} AS json FROM ${namesIn(quoteName(schema)).format} AS marker`,
  );
  const { version, migration } = rows.length === 1 ? JSON.parse(rows[0]?.json as string) : { version: 0, migration: 0 };
  if (version === FORMAT) return migration ?? 1;
  throw journalErrors.unreadable(
    version > FORMAT
      ? `it has format ${version}, and this version reads ${FORMAT}. Upgrade pactgraph.`
      : `its table ${PREFIX}format is damaged.`,
  );
}

/** With no schema given, it is the first on the `search_path` that has such tables, or else the first of all. */
async function findTables(send: Send, given: string | undefined, mayBeChanging = true): Promise<Found> {
  const rows = await send<{ schema: string; name: string | null; right: string | null }>(
    `SELECT ${asText("nspname")} AS schema, ${asText("relname")} AS name,
       CASE WHEN pg_catalog.has_table_privilege(class.oid, wanted) THEN wanted END AS right
     FROM pg_catalog.unnest(coalesce($1::${TEXT}[], pg_catalog.current_schemas(false)::${TEXT}[]))
         WITH ORDINALITY AS path (schema, place)
       JOIN pg_catalog.pg_namespace AS space ON nspname = path.schema
       LEFT JOIN pg_catalog.pg_class AS class ON relnamespace = space.oid AND relname = ANY ($2),
       pg_catalog.unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) AS wanted
     ORDER BY relname IS NULL, place`,
    [given && [given], Object.keys(TABLES).map((table) => PREFIX + table)],
  );
  const schema = rows[0]?.schema;
  const own = rows.flatMap((row) => (row.schema === schema && row.name ? { ...row, name: row.name } : []));
  if (schema === undefined || own.length === 0) return { schema, migration: 0, rights: [] };

  const migration = await readMarker(send, schema);
  const lost = tablesAfter(migration).find((table) => !own.some(({ name }) => name === PREFIX + table));
  // Another instance may have migrated between the two statements.
  if (lost && mayBeChanging) return findTables(send, given, false);
  if (lost) throw journalErrors.unreadable(`its table ${PREFIX}${lost} is missing.`);
  const rights = own.flatMap(({ name, right }) => (right ? (`${name.slice(PREFIX.length)} ${right}` as Right) : []));
  return { schema, migration, rights };
}

async function migrate(send: Send, given: string | undefined, found: Found, timeoutMs: number): Promise<Found> {
  const name = found.schema ?? given;
  if (name === undefined) throw new Error("the search_path names no schema that exists");
  const schema = quoteName(name);
  // Sent as one query, these are one transaction. Its settings replace the role's own until it ends.
  const statements = [
    `SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
     SET LOCAL search_path = pg_catalog, pg_temp;
     SET LOCAL statement_timeout = ${timeoutMs};
     SET LOCAL lock_timeout = ${LOCK_WAIT_MS};
     SELECT set_config(name, '0', true) FROM pg_settings WHERE name = 'transaction_timeout';`,
    // IF NOT EXISTS would need rights on the database even where the schema exists.
    found.schema === undefined ? `CREATE SCHEMA ${schema};` : "",
    migrationFrom(found.migration, schema),
    found.migration === 0 ? "" : await grants(send, namesIn(schema)),
  ];
  try {
    await send(statements.join("\n"), [], { timeoutMs });
  } catch (error) {
    const now = await findTables(send, given);
    if (now.migration === found.migration) throw error;
    // Another instance came first, perhaps one of an earlier version.
    return now.migration < MIGRATION ? migrate(send, given, now, timeoutMs) : now;
  }
  return findTables(send, given);
}
