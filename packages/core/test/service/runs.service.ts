import { postgresJournal } from "pactgraph/postgres";
import { describe } from "vitest";
import { contextCases } from "./context.cases.ts";
import { eventCases } from "./events.cases.ts";
import { faultCases } from "./faults.cases.ts";
import { connect, freshName, POOLER, SERVER } from "./postgres.ts";
import { journalService } from "./service.ts";
import { runsSuite } from "./suite.ts";
import { workerCases } from "./worker.cases.ts";

describe.each([
  ["on PostgreSQL", SERVER],
  ["through PgBouncer", POOLER],
])("%s", (_, connectionString) => {
  const open = () => postgresJournal(connect({ connectionString }), { schema: freshName() });
  runsSuite(async () => journalService(open()));
  contextCases(async () => journalService(open()));
  eventCases(open);
  workerCases(open);
  faultCases(open);
});
