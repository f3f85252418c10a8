import { journalMemory } from "pactgraph/memory";
import { postgresJournal, upgradePostgres } from "pactgraph/postgres";
import { expect, test } from "vitest";
import { connect, freshName, restore } from "./support/database.ts";

test("a role that may not alter tables is told to upgrade, and can then keep notes", async () => {
  const url = await restore("format-1.sql");
  const [owner, role] = [connect({ connectionString: url }), freshName()];
  await owner.query(`CREATE ROLE ${role} LOGIN PASSWORD 'plain'; REVOKE CREATE ON SCHEMA public FROM PUBLIC;
    GRANT SELECT, INSERT ON pactgraph_format, pactgraph_runs, pactgraph_records TO ${role}`);
  const plain = connect({ connectionString: Object.assign(new URL(url), { username: role, password: "plain" }).href });
  const memory = journalMemory(postgresJournal(plain));
  await expect(memory.put("u", "drink", "tea")).rejects.toMatchObject({ code: "upgrade_required" });

  await upgradePostgres(owner);
  await Promise.all(["tea", "green tea", "black tea"].map((text) => memory.put("u", "drink", text)));
  expect([await memory.search("u", "tea"), await memory.forget("u")]).toMatchObject([[{ source: "drink" }], 1]);
});
