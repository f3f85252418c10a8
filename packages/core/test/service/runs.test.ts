import { memoryJournal } from "pactgraph";
import { describe } from "vitest";
import { contextCases } from "./context.cases.ts";
import { eventCases } from "./events.cases.ts";
import { faultCases } from "./faults.cases.ts";
import { journalService } from "./service.ts";
import { freshSqlite } from "./sqlite.ts";
import { runsSuite } from "./suite.ts";
import { workerCases } from "./worker.cases.ts";

describe.each([
  ["in memory", memoryJournal],
  ["on SQLite", freshSqlite],
])("%s", (_, open) => {
  runsSuite(async () => journalService(open()));
  eventCases(open);
  workerCases(open);
  faultCases(open);
});

describe("on SQLite", () => contextCases(async () => journalService(freshSqlite())));
