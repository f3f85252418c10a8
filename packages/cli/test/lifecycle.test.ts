import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { memoryJournal } from "pactgraph";
import { sqliteJournal } from "pactgraph/sqlite";
import { afterAll, describe } from "vitest";
import { lifecycleCases } from "./lifecycle/cases.ts";

describe("in memory", () => lifecycleCases(memoryJournal()));

describe("on SQLite", () => {
  const folder = mkdtempSync(join(tmpdir(), "pactgraph-"));
  const db = join(folder, "runs.db");
  const journal = sqliteJournal(db);
  afterAll(() => {
    journal.close();
    rmSync(folder, { recursive: true });
  });
  lifecycleCases(journal, ["--db", db]);
});
