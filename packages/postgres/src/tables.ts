import { JOURNAL_FORMAT, journalErrors } from "pactgraph";
import type { Database } from "./database.ts";

const NAMES = ["pactgraph_format", "pactgraph_runs", "pactgraph_records"];

/** Finds, checks and makes the journal's tables. */
export class Tables {
  readonly #db: Database;
  #found = false;
  #making: Promise<void> | undefined;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Throws unless they are absent or readable. The format is read each time, since another instance may raise it. */
  async exist(): Promise<boolean> {
    const present = this.#found ? NAMES : await this.#present();
    if (present.length === 0) return false;
    if (present.includes("pactgraph_format")) await this.#checkFormat();
    const lost = NAMES.find((name) => !present.includes(name));
    if (lost) throw journalErrors.unreadable(`its table ${lost} is missing.`);
    this.#found = true;
    return true;
  }

  async ensure(): Promise<void> {
    if (await this.exist()) return;
    this.#making ??= this.#make().finally(() => (this.#making = undefined));
    await this.#making;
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

  async #checkFormat(): Promise<void> {
    const rows = await this.#db.query<{ version: string }>(`SELECT version::text FROM ${this.#db.format}`);
    const version = rows.length === 1 ? Number(rows[0]?.version) : 0;
    if (version === JOURNAL_FORMAT) return;
    throw journalErrors.unreadable(
      version > JOURNAL_FORMAT
        ? `it has format ${version}, and this version reads ${JOURNAL_FORMAT}. Upgrade pactgraph.`
        : "its table pactgraph_format is damaged.",
    );
  }

  async #make(): Promise<void> {
    const { schema, quotedSchema } = this.#db;
    // CREATE SCHEMA IF NOT EXISTS would need rights on the database even where the schema exists.
    const known = await this.#db.query("SELECT FROM pg_namespace WHERE nspname = $1", [schema]);
    const createSchema = schema && known.length === 0 ? `CREATE SCHEMA ${quotedSchema};` : "";
    try {
      await this.#db.query(createSchema + definition(this.#db));
    } catch (error) {
      // Of instances that start together, PostgreSQL lets one commit, and only then fails the others.
      if (!(await this.exist())) throw error;
    }
  }
}

/** Sent as one query, which makes it one transaction. */
function definition({ format, runs, records }: Database): string {
  return `
    CREATE TABLE ${format} (version integer PRIMARY KEY);
    INSERT INTO ${format} VALUES (${JOURNAL_FORMAT});
    CREATE TABLE ${runs} (
      serial      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      id          text NOT NULL UNIQUE,
      graph       text NOT NULL,
      labels      text NOT NULL,
      status      text NOT NULL,
      created_at  bigint NOT NULL,
      updated_at  bigint NOT NULL,
      length      integer NOT NULL,
      owner       uuid,
      lease_until timestamptz NOT NULL
    );
    CREATE INDEX ON ${runs} (status, serial);
    CREATE TABLE ${records} (
      run   bigint NOT NULL REFERENCES ${runs} ON DELETE CASCADE,
      seq   integer NOT NULL,
      crc32 bigint NOT NULL,
      body  text NOT NULL,
      PRIMARY KEY (run, seq)
    );`;
}
