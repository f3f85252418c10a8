import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sqliteJournal } from "pactgraph/sqlite";
import { onTestFinished } from "vitest";

/** A folder that goes with the test. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "pactgraph-runs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function freshSqlite(path = join(scratch(), "runs.db")) {
  const journal = sqliteJournal(path);
  onTestFinished(journal.close);
  return journal;
}
