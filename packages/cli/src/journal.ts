import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Journal, memoryJournal, PactError } from "pactgraph";
import { connectionString, isPostgres } from "./db-url.ts";
import type { Flags } from "./flags.ts";

export const DEFAULT_DB = ".pactgraph/runs.db";
const CONNECT_MS = 10_000;

/** Opens the journal that `--db` names, for the time of some work. `ifMissing` says what to do where there is none. */
export async function withJournal<Result>(
  { db = DEFAULT_DB }: Flags,
  ifMissing: "create" | "empty" | "refuse",
  work: (journal: Journal) => Promise<Result>,
): Promise<Result> {
  if (isPostgres(db)) return withPostgres(db, work);
  if (ifMissing !== "create" && !existsSync(db)) {
    if (ifMissing === "empty") return work(memoryJournal());
    const remedy = "Go to the folder where the run was started, or name its journal with --db.";
    throw new PactError("run_not_found", `There is no journal at ${JSON.stringify(db)}. ${remedy}`);
  }
  const { sqliteJournal } = await import("pactgraph/sqlite");
  const journal = sqliteJournal(resolve(db));
  try {
    return await work(journal);
  } finally {
    journal.close();
  }
}

async function withPostgres<Result>(db: string, work: (journal: Journal) => Promise<Result>): Promise<Result> {
  // First, since it says what to install if pg is missing.
  const { postgresJournal } = await import("pactgraph/postgres");
  const { Pool } = await import("pg");
  const pool = new Pool({ connectionString: connectionString(db), connectionTimeoutMillis: CONNECT_MS });
  // The pool replaces an idle connection that broke.
  pool.on("error", () => {});
  try {
    return await work(postgresJournal(pool));
  } finally {
    await pool.end();
  }
}
