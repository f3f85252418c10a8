import { postgresJournal } from "pactgraph/postgres";
import { journalConformance } from "pactgraph/testing";
import { describe, test } from "vitest";
import { connect, freshName } from "./support/database.ts";

describe.each([
  ["an ordinary pool", {}],
  ["one connection, whose parsers ruin every value", { max: 1, types: { getTypeParser: () => () => "ruined" } }],
  ["serializable transactions", { options: "-c default_transaction_isolation=serializable" }],
])("on %s", (_, config) => {
  const cases = journalConformance(({ leaseMs }) => postgresJournal(connect(config), { schema: freshName(), leaseMs }));
  for (const { name, run } of cases) test(name, run);
});
