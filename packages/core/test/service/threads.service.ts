import { postgresJournal } from "pactgraph/postgres";
import { describe } from "vitest";
import { connect, freshName, POOLER, SERVER } from "./postgres.ts";
import { threadsSuite } from "./threads.cases.ts";

describe.each([
  ["on PostgreSQL", SERVER],
  ["through PgBouncer", POOLER],
])("%s", (_, connectionString) => {
  threadsSuite(() => postgresJournal(connect({ connectionString }), { schema: freshName() }));
});
