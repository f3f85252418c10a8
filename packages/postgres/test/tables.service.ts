import { inspect } from "node:util";
import { execute, listRuns, readRun, resume } from "pactgraph";
import { postgresJournal } from "pactgraph/postgres";
import { expect, test } from "vitest";
import { freePort } from "./support/cluster.ts";
import { connect, freshName, SERVER } from "./support/database.ts";
import { approving, COMPLETED, INPUT, payroll } from "./support/payroll.ts";

const urlWith = (parts: Partial<URL>) => Object.assign(new URL(SERVER), parts).href;
const UNREADABLE = { code: "journal_unreadable" };

/** A journal with the suspended run "r", in a schema that `sql` also uses. */
async function stocked() {
  const schema = freshName();
  const pool = connect({ options: `-c search_path=${schema}` });
  const journal = postgresJournal(pool, { schema });
  await execute(payroll(), INPUT, { journal, runId: "r" });
  const sql = async (text: string) => (await pool.query(text)).rows;
  const contents = () => sql(`SELECT schema_to_xml('${schema}', true, false, '')`);
  return { schema, pool, journal, sql, contents };
}

test("a schema's name is taken as written", async () => {
  const pool = connect();
  const schema = `My "runs"; $$ $1 é.{schema}$&${freshName().slice(-8)}`;
  const journal = postgresJournal(pool, { schema });
  expect(await execute(payroll(), INPUT, { journal, onQuestion: approving })).toMatchObject(COMPLETED);
  expect((await pool.query("SELECT FROM pg_tables WHERE schemaname = $1", [schema])).rowCount).toBe(11);
});

test("the filters and the limit are applied by the database", async () => {
  const { journal } = await stocked();
  expect(await journal.read("r", 1, 2)).toHaveLength(2);
  for (const filter of [{ graph: "other" }, { labels: { a: "b" } }]) {
    expect(await journal.list({ ...filter, limit: 1 })).toEqual({ items: [] });
  }
});

test("a role that may not make the tables is told why, and what to do", async () => {
  const role = freshName();
  await connect().query(`CREATE ROLE ${role} LOGIN PASSWORD 'plain'`);
  const pool = connect({ connectionString: urlWith({ username: role, password: "plain" }) });
  await expect(execute(payroll(), INPUT, { journal: postgresJournal(pool, { schema: role }) })).rejects.toMatchObject({
    code: "upgrade_required",
    message: expect.stringMatching(/permission denied.*pactgraph upgrade --db URL --schema NAME/),
  });
});

test("a journal that lacks one of its later tables is refused when it is opened", async () => {
  const { schema, pool, sql } = await stocked();
  await sql("DROP TABLE pactgraph_mail");
  await expect(postgresJournal(pool, { schema }).open()).rejects.toMatchObject({
    ...UNREADABLE,
    message: expect.stringContaining("pactgraph_mail is missing"),
  });
});

test.each([
  ["UPDATE pactgraph_format SET version = 2", /format 2.*Upgrade/],
  ["DELETE FROM pactgraph_format", /pactgraph_format is damaged/],
  ["DROP TABLE pactgraph_format", /pactgraph_format/],
  ["DROP TABLE pactgraph_records", /pactgraph_records/],
])("after %s, old and new instances refuse the journal and leave it alone", async (damage, message) => {
  const { schema, pool, journal: old, sql, contents } = await stocked();
  await sql(damage);
  const before = await contents();
  for (const journal of [old, postgresJournal(pool, { schema })]) {
    const refusal = { ...UNREADABLE, message: expect.stringMatching(message) };
    await expect(execute(payroll(), INPUT, { journal })).rejects.toMatchObject(refusal);
    await expect(resume(payroll(), { journal, runId: "r" })).rejects.toMatchObject(refusal);
  }
  expect(await contents()).toEqual(before);
});

test.each([
  "UPDATE pactgraph_records SET body = replace(body, 'Pay?', 'Pay!')",
  "DELETE FROM pactgraph_records WHERE seq = 1",
  "DELETE FROM pactgraph_records WHERE seq = (SELECT max(seq) FROM pactgraph_records)",
  "DELETE FROM pactgraph_records",
  "UPDATE pactgraph_records SET seq = 99 WHERE seq = 1",
  "UPDATE pactgraph_runs SET labels = '{'",
])("after %s, that run is refused and left alone, and others go on", async (damage) => {
  const { journal, sql, contents } = await stocked();
  await sql(damage);
  const before = await contents();
  await expect(readRun(journal, "r")).rejects.toMatchObject(UNREADABLE);
  if (damage.includes("records")) {
    await expect(resume(payroll(), { journal, runId: "r" })).rejects.toMatchObject(UNREADABLE);
  }
  expect(await contents()).toEqual(before);
  expect(await execute(payroll(), INPUT, { journal, onQuestion: approving })).toMatchObject(COMPLETED);
});

test("an error in connecting names its cause, and nowhere holds the password", async () => {
  const password = "sesame-4711";
  for (const [connectionString, cause] of [
    [urlWith({ password }), "password authentication failed"],
    [urlWith({ password, port: String(await freePort()) }), "ECONNREFUSED"],
    [`postgres://me:${password}@127.0.0.1:port/db`, "Invalid URL"],
  ] as const) {
    const error = await listRuns(postgresJournal(connect({ connectionString }))).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "journal_failed", message: expect.stringContaining(cause) });
    expect(inspect(error, { depth: null, showHidden: true })).not.toContain(password);
  }
});
