import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Journal, memoryJournal, PactError } from "pactgraph";
import { loadPeer } from "pactgraph/authoring";
import type { PostgresPool } from "pactgraph/postgres";
import type { SqliteJournal } from "pactgraph/sqlite";
import { connectionString, isPostgres } from "./db-url.ts";
import type { Flags } from "./flags.ts";

export const DEFAULT_DB = ".pactgraph/runs.db";
const CONNECT_MS = 10_000;

/** Opens the journal that `--db` names, for the time of some work. `ifMissing` says what to do where there is none. */
export async function withJournal<Result>(
  { db = DEFAULT_DB, schema }: Flags,
  ifMissing: "create" | "empty" | "refuse",
  work: (journal: Journal) => Promise<Result>,
): Promise<Result> {
  if (isPostgres(db)) {
    const { postgresJournal } = await import("pactgraph/postgres");
    return withPool(db, async (pool) => {
      const journal = postgresJournal(pool, { schema });
      // Opening would make the tables, also where the database or the schema was mistyped.
      if (ifMissing === "create" || (await hasTables(pool, schema))) return work(journal);
      if (ifMissing === "empty") return work(memoryJournal());
      throw new PactError(
        "run_not_found",
        `There is no journal in ${journalName({ db, schema })}. Check --db and --schema.`,
      );
    });
  }
  const exists = existsSync(db);
  if (!exists && ifMissing === "empty") return work(memoryJournal());
  if (!exists && ifMissing === "refuse") throw noJournal(db);
  const { sqliteJournal } = await import("pactgraph/sqlite");
  const path = resolve(db);
  const journal = exists ? sqliteJournal(path) : openedOnUse(() => sqliteJournal(path));
  try {
    return await work(journal);
  } finally {
    journal.close();
  }
}

/** Gives the number of the journal's last migration, before and after. */
export async function upgradeJournal({ db = DEFAULT_DB, schema }: Flags): Promise<{ from: number; to: number }> {
  if (isPostgres(db)) {
    const { upgradePostgres } = await import("pactgraph/postgres");
    return withPool(db, (pool) => upgradePostgres(pool, { schema }));
  }
  if (!existsSync(db)) throw noJournal(db);
  const { upgradeSqlite } = await import("pactgraph/sqlite");
  return upgradeSqlite(resolve(db));
}

/** For a sentence. */
export function journalName({ db = DEFAULT_DB, schema }: { db?: string; schema?: string | undefined }): string {
  return schema === undefined ? db : `the schema ${JSON.stringify(schema)} of ${db}`;
}

/** If the server cannot say, the journal's own first call reports why. */
async function hasTables(pool: PostgresPool, schema: string | undefined): Promise<boolean> {
  const text = `SELECT FROM pg_catalog.pg_tables WHERE tablename = 'pactgraph_runs'
    AND schemaname = ANY (coalesce($1::pg_catalog.name[], pg_catalog.current_schemas(false)))`;
  return (await pool.query({ text, values: [schema && [schema]] }).catch(() => undefined))?.rows.length !== 0;
}

function noJournal(db: string): PactError {
  const remedy = "Go to the folder where the run was started, or name its journal with --db.";
  return new PactError("run_not_found", `There is no journal at ${JSON.stringify(db)}. ${remedy}`);
}

/** So that a run which is refused before it is stored leaves no file behind. */
function openedOnUse(open: () => SqliteJournal): SqliteJournal {
  let opened: SqliteJournal | undefined;
  const journal = (): SqliteJournal => (opened ??= open());
  return { ...forwarding(memoryJournal(), journal), durable: true, close: () => opened?.close() };
}

/** Has the methods of `shape`, also the nested ones. Each calls its namesake in what `target` then gives. */
function forwarding<Shape extends object>(shape: Shape, target: () => Shape): Shape {
  const members = Object.entries(shape).map(([name, member]) => {
    const real = () => Reflect.get(target(), name) as never;
    if (typeof member === "object") return [name, forwarding(member, real)];
    return [name, (...args: unknown[]) => Reflect.apply(real(), target(), args)];
  });
  return Object.fromEntries(members);
}

async function withPool<Result>(db: string, work: (pool: PostgresPool) => Promise<Result>): Promise<Result> {
  const advice = "A postgres:// journal needs pg. Install it with: npm install pg@8";
  const { Pool } = loadPeer<typeof import("pg")>("pg", { from: import.meta.url, advice });
  const pool = new Pool({ connectionString: connectionString(db), connectionTimeoutMillis: CONNECT_MS });
  // The pool replaces an idle connection that broke.
  pool.on("error", () => {});
  try {
    return await work(pool);
  } finally {
    await pool.end();
  }
}
