import { readFileSync } from "node:fs";
import { postgresJournal, upgradePostgres } from "pactgraph/postgres";
import { journalConformance } from "pactgraph/testing";
import { test } from "vitest";
import { connect, freshName, SERVER } from "./support/database.ts";

const manual = readFileSync(new URL("../../../docs/postgres.md", import.meta.url), "utf8");
const [, grants = ""] = /```sql\n(GRANT[^`]+)```/.exec(manual) ?? [];

async function withTheManualsRights({ leaseMs }: { leaseMs: number }) {
  const [owner, name] = [connect({ max: 1 }), freshName()];
  await upgradePostgres(owner, { schema: name });
  await owner.query(`CREATE ROLE ${name} LOGIN PASSWORD 'plain'; SET search_path = ${name};
    ${grants.replace(/\b(app|public)\b/g, name)}`);
  const connectionString = Object.assign(new URL(SERVER), { username: name, password: "plain" }).href;
  return postgresJournal(connect({ connectionString }), { schema: name, leaseMs });
}

for (const { name, run } of journalConformance(withTheManualsRights))
  test(`a role with the manual's rights ${name}`, run);
