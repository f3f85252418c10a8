import { PactError } from "pactgraph";
import { codeOf, type Database, type TableNames } from "./database.ts";
import { QUEUE_MIGRATION, THREADS_MIGRATION, WAITS_MIGRATION } from "./migrations.ts";
import type { Tables } from "./tables.ts";

const PERMISSION_DENIED = "42501";

/** What a journal can do only after a certain migration, and with certain rights on a table. */
const NEEDS = {
  "read snapshots": { migration: 2, table: "snapshots", rights: ["SELECT"] },
  "store snapshots": { migration: 2, table: "snapshots", rights: ["SELECT", "INSERT", "UPDATE"] },
  "read messages": { migration: 3, table: "mail", rights: ["SELECT"] },
  "store messages": { migration: 3, table: "mail", rights: ["SELECT", "INSERT"] },
  "store due times": { migration: WAITS_MIGRATION, table: "runs", rights: [] },
  "read notes": { migration: 5, table: "notes", rights: ["SELECT"] },
  "store notes": { migration: 5, table: "notes", rights: ["SELECT", "INSERT", "UPDATE", "DELETE"] },
  "read threads": { migration: THREADS_MIGRATION, table: "turns", rights: ["SELECT"] },
  "store threads": { migration: THREADS_MIGRATION, table: "turns", rights: ["SELECT", "INSERT", "UPDATE"] },
  "delete threads": { migration: THREADS_MIGRATION, table: "threads", rights: ["SELECT", "DELETE"] },
  "read its queue": { migration: QUEUE_MIGRATION, table: "workers", rights: ["SELECT"] },
  "queue runs": { migration: QUEUE_MIGRATION, table: "runs", rights: [] },
  "serve workers": { migration: QUEUE_MIGRATION, table: "workers", rights: ["SELECT", "INSERT", "UPDATE", "DELETE"] },
  "read events": { migration: QUEUE_MIGRATION, table: "events", rights: ["SELECT"] },
} satisfies Record<string, { migration: number; table: keyof TableNames; rights: string[] }>;

type Ability = keyof typeof NEEDS;

/** Knows what the role can do. What it lacks is asked for again each time, so an upgrade needs no restart. */
export class Abilities {
  readonly #db: Database;
  readonly #tables: Tables;
  readonly #known = new Set<Ability>();

  constructor(db: Database, tables: Tables) {
    this.#db = db;
    this.#tables = tables;
  }

  /** Does the work, or gives nothing if the role lacks the ability. */
  async ifAble<Result>(ability: Ability, work: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return (await this.#has(ability)) ? await work() : undefined;
    } catch (error) {
      // Runs can do without snapshots, even if their table is lost.
      const lost = NEEDS[ability].table === "snapshots" && codeOf(error) === "journal_unreadable";
      if (!lost && codeOf(error) !== PERMISSION_DENIED) throw error;
      this.#known.delete(ability);
      return undefined;
    }
  }

  /** Does the work, after migrating if need be. Throws `upgrade_required` if the role lacks the ability even so. */
  async require<Result>(ability: Ability, work: () => Promise<Result>): Promise<Result> {
    let cause: unknown;
    if (this.#tables.migration < NEEDS[ability].migration) {
      await this.#tables.migrate().catch((error: unknown) => (cause = error));
    }
    const done = await this.ifAble(ability, async () => ({ result: await work() }));
    if (done) return done.result;
    const problem = `The journal cannot ${ability}: its tables are of an earlier version, or closed to this role.`;
    const flags = this.#db.schema === undefined ? "--db URL" : "--db URL --schema NAME";
    const remedy = `As the role that owns them, run: pactgraph upgrade ${flags}`;
    throw new PactError("upgrade_required", `${problem} ${remedy}`, { cause });
  }

  /** Asks first, since a refused statement is logged by the server, and costs the pool a connection. */
  async #has(ability: Ability): Promise<boolean> {
    if (this.#known.has(ability)) return true;
    const { migration, table, rights } = NEEDS[ability];
    if (this.#tables.migration < migration) await this.#tables.exist();
    if (this.#tables.migration < migration) return false;
    const lacking = await this.#db.query(
      "SELECT FROM unnest($2::text[]) AS wanted WHERE has_table_privilege(to_regclass($1), wanted) IS NOT TRUE",
      [this.#db.names[table], rights],
    );
    if (lacking.length === 0) this.#known.add(ability);
    return lacking.length === 0;
  }
}
