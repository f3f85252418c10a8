import { postgresJournal } from "pactgraph/postgres";
import { journalConformance } from "pactgraph/testing";
import type { PoolConfig } from "pg";
import { describe, test } from "vitest";
import { connect, freshName } from "./support/database.ts";

describe.each<[string, PoolConfig, "effects"?]>([
  ["an ordinary pool", {}],
  ["one connection, whose parsers ruin every value", { max: 1, types: { getTypeParser: () => () => "ruined" } }],
  ["serializable transactions", { options: "-c default_transaction_isolation=serializable" }],
  ["an ordinary pool, writing behind", {}, "effects"],
])("on %s", (_, config, sync) => {
  let schema: string;
  const cases = journalConformance(
    ({ leaseMs }) => {
      schema = freshName();
      return postgresJournal(connect(config), { schema, leaseMs, ...(sync && { sync }) });
    },
    {
      damageLabels: (runId, text) =>
        connect({ max: 1 }).query(`UPDATE ${schema}.pactgraph_runs SET labels = $2 WHERE id = $1`, [runId, text]),
    },
  );
  for (const { name, run } of cases) test(name, run);
});
