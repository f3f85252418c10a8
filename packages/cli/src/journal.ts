import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Journal, memoryJournal, PactError } from "pactgraph";
import type { Flags } from "./flags.ts";

export const DEFAULT_DB = ".pactgraph/runs.db";

/** Opens the journal that `--db` names, for the time of some work. `ifMissing` says what to do where there is none. */
export async function withJournal<Result>(
  { db = DEFAULT_DB }: Flags,
  ifMissing: "create" | "empty" | "refuse",
  work: (journal: Journal) => Promise<Result>,
): Promise<Result> {
  if (db.trim() === "" || /^[a-z][a-z\d+]+:\/\//i.test(db)) {
    throw new PactError("usage_invalid", "--db takes the path of a SQLite file.");
  }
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
