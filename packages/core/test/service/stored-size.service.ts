import { deleteRun, execute, readRun } from "pactgraph";
import { postgresJournal } from "pactgraph/postgres";
import { expect, test } from "vitest";
import { plain } from "./graphs.ts";
import { connect, freshName } from "./postgres.ts";
import { storedSizeCases } from "./stored-size.cases.ts";

storedSizeCases(() => {
  const schema = freshName();
  // With this setting no foreign key is checked, so a test can do damage.
  const admin = connect({ options: "-c session_replication_role=replica" });
  return {
    open: () => postgresJournal(connect(), { schema }),
    table: (name) => `${schema}.pactgraph_${name}`,
    eventBytes: "octet_length(body) + coalesce(octet_length(deflated), 0)",
    query: async (sql) => (await admin.query(sql)).rows,
  };
});

test("a run is stored although another process deletes its plan again and again, just before", async () => {
  const [pool, schema, sealed] = [connect(), freshName(), plain()];
  const other = postgresJournal(pool, { schema });
  let races = 0;
  async function query(config: { text: string; values: unknown[] }) {
    if (config.text.includes("is_first") && races++ < 8)
      await deleteRun(other, (await execute(sealed, { n: 1 }, { journal: other })).runId);
    return pool.query(config);
  }
  const { runId } = await execute(sealed, { n: 2 }, { journal: postgresJournal({ totalCount: 0, query }, { schema }) });
  expect([races, (await readRun(other, runId)).output?.n]).toEqual([9, 4]);
});
