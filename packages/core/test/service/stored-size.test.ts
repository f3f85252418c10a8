import { join } from "node:path";
import Database from "better-sqlite3";
import { onTestFinished } from "vitest";
import { freshSqlite, scratch } from "./sqlite.ts";
import { storedSizeCases } from "./stored-size.cases.ts";

storedSizeCases(() => {
  const path = join(scratch(), "runs.db");
  const db = new Database(path);
  onTestFinished(() => void db.close());
  return {
    open: () => freshSqlite(path),
    table: (name) => name,
    eventBytes: "octet_length(body)",
    async query(sql) {
      const statement = db.prepare<[], Record<string, unknown>>(sql);
      if (statement.reader) return statement.all();
      statement.run();
      return [];
    },
  };
});
