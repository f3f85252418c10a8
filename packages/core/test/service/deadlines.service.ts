import { postgresJournal } from "pactgraph/postgres";
import { test } from "vitest";
import { connect, freshName, SERVER } from "./postgres.ts";
import { raceDeadlines } from "./process/deadlines.ts";
import { fleet } from "./process/fleet.ts";

test("of a client's answer and a worker's deadline on PostgreSQL, exactly one counts", async () => {
  const schema = freshName();
  await raceDeadlines(postgresJournal(connect(), { schema }), fleet({ db: SERVER, schema, leaseMs: 600_000 }));
});
