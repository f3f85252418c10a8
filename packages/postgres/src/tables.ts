import { journalErrors } from "pactgraph";
import { type Database, MAX_TIMER_MS, PREPARED, quoteName, tableNames } from "./database.ts";
import { grantsLike, LAST_MIGRATION, migrationsAfter, TABLES_FORMAT } from "./migrations.ts";

const NAMES = ["pactgraph_format", "pactgraph_runs", "pactgraph_records"];

/** While a migration waits for a lock or holds one, every run waits. So one that nobody asked for gives up soon. */
const UNASKED = {
  settings: "SET LOCAL lock_timeout = '500ms'; SET LOCAL statement_timeout = '5s';",
  timeoutMs: 15_000,
};
const ASKED = { settings: "SET LOCAL lock_timeout = '5s';", timeoutMs: MAX_TIMER_MS };
const NEXT_TRY_MS = 60_000;

/** Finds, checks, makes and migrates the journal's tables. */
export class Tables {
  readonly #db: Database;
  #migration = 0;
  #migrating: Promise<void> | undefined;
  #nextTry = 0;

  constructor(db: Database) {
    this.#db = db;
  }

  /** The last migration that they had when `exist` last looked, or 0 if there were none. */
  get migration(): number {
    return this.#migration;
  }

  /** Throws unless they are absent or readable. The format is read each time, since another instance may raise it. */
  async exist(): Promise<boolean> {
    const present = this.#migration > 0 ? NAMES : await this.#present();
    if (present.length === 0) return false;
    const migration = present.includes("pactgraph_format") ? await this.#checkFormat() : 0;
    const lost = NAMES.find((name) => !present.includes(name));
    if (lost) throw journalErrors.unreadable(`its table ${lost} is missing.`);
    this.#migration = migration;
    return true;
  }

  async ensure(): Promise<void> {
    await ((await this.exist()) ? this.migrateIfAble() : this.migrate());
  }

  /** Runs go on without the later tables, so a role that may not make them, or a lock in the way, is no error. */
  async migrateIfAble(): Promise<void> {
    if (this.#migration >= LAST_MIGRATION || performance.now() < this.#nextTry) return;
    await this.migrate().catch(() => {
      this.#nextTry = performance.now() + NEXT_TRY_MS;
    });
  }

  migrate(): Promise<void> {
    this.#migrating ??= this.#apply(UNASKED).finally(() => (this.#migrating = undefined));
    return this.#migrating;
  }

  /** Migrates however long it takes, and hands out rights also where there was nothing to migrate. */
  async upgrade(): Promise<{ from: number; to: number }> {
    await this.exist();
    const from = this.#migration;
    await this.#apply(ASKED);
    return { from, to: this.#migration };
  }

  /** From one snapshot, so that tables which are being made are seen all together or not at all. */
  async #present(): Promise<string[]> {
    const rows = await this.#db.query<{ name: string }>(
      `SELECT relname::text AS name FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
       WHERE relname = ANY ($1) AND (nspname = $2 OR $2 IS NULL AND nspname = ANY (current_schemas(false)))`,
      [NAMES, this.#db.schema],
    );
    return rows.map(({ name }) => name);
  }

  /** Gives the number of the last migration. The first has no column for it. */
  async #checkFormat(): Promise<number> {
    const rows = await this.#db.query<{ version: string; migration: string | null }>(
      `SELECT version::text, to_json(marker) ->> 'migration' AS migration FROM ${this.#db.names.format} AS marker`,
      [],
      PREPARED,
    );
    const version = rows.length === 1 ? Number(rows[0]?.version) : 0;
    if (version === TABLES_FORMAT) return Number(rows[0]?.migration ?? 1);
    throw journalErrors.unreadable(
      version > TABLES_FORMAT
        ? `it has format ${version}, and this version reads ${TABLES_FORMAT}. Upgrade pactgraph.`
        : "its table pactgraph_format is damaged.",
    );
  }

  /** The statements are sent as one query, which makes them one transaction. */
  async #apply({ settings, timeoutMs }: typeof ASKED): Promise<void> {
    const from = this.#migration;
    const statements = from === 0 ? await this.#creation() : settings + (await this.#additions(from));
    try {
      await this.#db.query(statements, [], { timeoutMs });
    } catch (error) {
      // Of instances that start together, PostgreSQL lets one commit, and only then fails the others.
      if (!(await this.exist()) || this.#migration === from) throw error;
      // The one that won may be of an earlier version.
      if (this.#migration < LAST_MIGRATION) await this.#apply({ settings, timeoutMs });
    }
    this.#migration = Math.max(this.#migration, LAST_MIGRATION);
  }

  async #creation(): Promise<string> {
    const { schema, names } = this.#db;
    // CREATE SCHEMA IF NOT EXISTS would need rights on the database even where the schema exists.
    const known = await this.#db.query("SELECT FROM pg_namespace WHERE nspname = $1", [schema]);
    return (schema && known.length === 0 ? `CREATE SCHEMA ${quoteName(schema)};` : "") + migrationsAfter(0, names);
  }

  /** New tables go beside the records, wherever `search_path` begins, and are open to the same roles. */
  async #additions(from: number): Promise<string> {
    const rights = await this.#db.query<{ schema: string; right: "SELECT" | "INSERT" | "DELETE"; role: string }>(
      `SELECT nspname::text AS schema, privilege_type AS right,
         CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS role
       FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace,
         aclexplode(coalesce(relacl, acldefault('r', relowner)))
       WHERE pg_class.oid = $1::regclass AND privilege_type IN ('SELECT', 'INSERT')
         OR pg_class.oid = $2::regclass AND privilege_type = 'DELETE'`,
      [this.#db.names.records, this.#db.names.runs],
    );
    const names = tableNames(rights[0]?.schema);
    return [
      // First, so that instances take turns and cannot deadlock.
      `LOCK TABLE ${names.format};`,
      from < LAST_MIGRATION ? migrationsAfter(from, names) : "",
      ...rights.map(({ right, role }) => grantsLike(right, role, names)),
    ].join("");
  }
}
