import { memoryJournal } from "pactgraph";
import { describe } from "vitest";
import { nearbyCases } from "./nearby.cases.ts";
import { freshSqlite } from "./sqlite.ts";
import { troubledTurnCases } from "./troubled-turns.cases.ts";

describe.each([
  ["in memory", memoryJournal],
  ["on SQLite", freshSqlite],
])("%s", (_, open) => {
  nearbyCases(open);
  troubledTurnCases(open);
});
