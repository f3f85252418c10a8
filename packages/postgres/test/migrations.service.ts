import { deleteRun, execute, type Journal, resume } from "pactgraph";
import { postgresJournal, upgradePostgres } from "pactgraph/postgres";
import { expect, test } from "vitest";
import { LAST_MIGRATION } from "../src/migrations.ts";
import { connect, freshDatabase, freshName, restore } from "./support/database.ts";
import { approving, COMPLETED, INPUT, payroll } from "./support/payroll.ts";

const MAIL = { id: "a", topic: "t", body: "hello" };
const SNAPSHOT = { length: 1, body: "state" };
const UPGRADE = { code: "upgrade_required", message: expect.stringContaining("pactgraph upgrade --db") };

/** A database as the first release left it, and a role with the rights that were enough for that. */
async function firstRelease() {
  const url = await restore("format-1.sql");
  const pool = connect({ connectionString: url });
  const sql = async (text: string) => (await pool.query(text)).rows;
  const role = freshName();
  await sql(`CREATE ROLE ${role} LOGIN PASSWORD 'plain'; GRANT SELECT ON pactgraph_format TO ${role};
    GRANT SELECT, INSERT ON pactgraph_records TO ${role}; REVOKE CREATE ON SCHEMA public FROM PUBLIC;
    GRANT SELECT, INSERT, UPDATE, DELETE ON pactgraph_runs TO ${role}`);
  const plain = connect({ connectionString: Object.assign(new URL(url), { username: role, password: "plain" }).href });
  return { url, pool, sql, role, plain };
}

async function post(journal: Journal, runId = "suspended") {
  return journal.mailbox?.post(runId, [MAIL], await journal.summary(runId));
}

/** Saves a snapshot, and gives what can be read of it and of the mail. */
async function extras(journal: Journal) {
  const lease = await journal.acquire("suspended", { takeOver: false });
  await lease.saveSnapshot?.(SNAPSHOT);
  await lease.release();
  const mail = await journal.mailbox?.read("suspended", { topics: [], ids: ["a"] });
  return { snapshot: await journal.readSnapshot?.("suspended"), mail };
}
const NOTHING = { snapshot: undefined, mail: [] };
const EVERYTHING = { snapshot: SNAPSHOT, mail: [{ ...MAIL, seq: 1 }] };

test("the owner's first write migrates, keeps the marker, and opens the new tables to the same roles", async () => {
  const { pool, sql, plain } = await firstRelease();
  const journal = postgresJournal(pool);
  expect(await journal.readSnapshot?.("suspended")).toBeUndefined();
  expect(await sql("SELECT * FROM pactgraph_format")).toEqual([{ version: 1 }]);
  expect(await post(journal)).toBe(true);
  expect(await sql("SELECT * FROM pactgraph_format")).toEqual([{ version: 1, migration: LAST_MIGRATION }]);
  expect(await extras(postgresJournal(plain))).toEqual(EVERYTHING);

  // As the first release deletes a run.
  await plain.query("DELETE FROM pactgraph_runs WHERE id = 'suspended'");
  expect(await sql("SELECT run FROM pactgraph_mail UNION SELECT run FROM pactgraph_snapshots")).toEqual([]);
});

test.each(["missing", "closed to it"])("a plain role goes on while the new tables are %s", async (state) => {
  const { pool, sql, role, plain } = await firstRelease();
  const journal = postgresJournal(plain);
  if (state !== "missing") {
    await upgradePostgres(pool);
    await extras(journal);
    await sql(`REVOKE ALL ON pactgraph_snapshots, pactgraph_mail FROM ${role}`);
  }
  await execute(payroll(), INPUT, { journal, runId: "r" });
  expect(await resume(payroll(), { journal, runId: "r", onQuestion: approving })).toMatchObject(COMPLETED);
  await deleteRun(journal, "r");
  expect(await extras(journal)).toEqual(NOTHING);
  await expect(post(journal)).rejects.toMatchObject(UPGRADE);
  await expect(upgradePostgres(plain)).rejects.toThrow(/not upgraded.*role that owns/);

  expect(await upgradePostgres(pool)).toEqual({ from: state === "missing" ? 1 : LAST_MIGRATION, to: LAST_MIGRATION });
  expect(await post(journal)).toBe(true);
  expect(await extras(journal)).toEqual(EVERYTHING);
});

test("a due time needs its column, and lasts until the run's next append", async () => {
  const { pool, sql, plain } = await firstRelease();
  const journal = postgresJournal(plain);
  const due = () => sql("SELECT due_at FROM pactgraph_runs WHERE due_at IS NOT NULL");
  const first = await journal.acquire("suspended", { takeOver: false });
  const sleep = () => first.append([], { sync: true, status: "suspended", dueAt: 1_800_000_000_000 });
  await expect(sleep()).rejects.toMatchObject(UPGRADE);
  await upgradePostgres(pool);
  await sleep();
  const second = await journal.acquire("suspended", { takeOver: true });
  expect(await due()).toEqual([{ due_at: "1800000000000" }]);
  await second.append([], { sync: false, status: "running" });
  expect(await due()).toEqual([]);
});

test("a role that may not read records is not given snapshots or mail", async () => {
  const { pool, sql, role, plain } = await firstRelease();
  await sql(`REVOKE ALL ON pactgraph_records FROM ${role}`);
  await upgradePostgres(pool);
  await expect(plain.query("SELECT FROM pactgraph_snapshots")).rejects.toThrow(/permission denied/);
  await expect(plain.query("SELECT FROM pactgraph_mail")).rejects.toThrow(/permission denied/);
});

test("a backup that is under way puts the migration off, and runs go on", async () => {
  const { pool, sql } = await firstRelease();
  const backup = await pool.connect();
  await backup.query("BEGIN; LOCK pactgraph_runs IN ACCESS SHARE MODE");
  const journal = postgresJournal(pool);
  const run = await execute(payroll(), INPUT, { journal, onQuestion: approving }).finally(() => backup.release(true));
  expect(run).toMatchObject(COMPLETED);
  expect(await sql("SELECT * FROM pactgraph_format")).toEqual([{ version: 1 }]);
  expect(await post(journal)).toBe(true);
});

test("new tables go beside the old ones, wherever search_path begins", async () => {
  const { url, sql } = await firstRelease();
  await sql("CREATE SCHEMA own");
  await upgradePostgres(connect({ connectionString: url, options: "-c search_path=own,public" }));
  expect(await sql("SELECT FROM pg_tables WHERE schemaname = 'own'")).toEqual([]);
});

test("an upgrade makes missing tables, and leaves a later migration alone", async () => {
  const pool = connect({ connectionString: await freshDatabase() });
  expect(await upgradePostgres(pool)).toEqual({ from: 0, to: LAST_MIGRATION });
  await pool.query("UPDATE pactgraph_format SET migration = 99");
  expect(await upgradePostgres(pool)).toEqual({ from: 99, to: 99 });
  const journal = postgresJournal(pool);
  expect(await execute(payroll(), INPUT, { journal, onQuestion: approving })).toMatchObject(COMPLETED);
});

test.each(["body = 'stale'", "length = 2", "length = -1"])("a snapshot with %s counts as none", async (damage) => {
  const { pool, sql } = await firstRelease();
  const journal = postgresJournal(pool);
  expect((await extras(journal)).snapshot).toEqual(SNAPSHOT);
  await sql(`UPDATE pactgraph_snapshots SET ${damage}`);
  expect(await journal.readSnapshot?.("suspended")).toBeUndefined();
});

test("a lost table of snapshots only costs time, but altered mail is refused", async () => {
  const { pool, sql } = await firstRelease();
  const journal = postgresJournal(pool);
  await post(journal);
  await extras(journal);
  await sql("DROP TABLE pactgraph_snapshots");
  expect(await extras(journal)).toEqual({ ...EVERYTHING, snapshot: undefined });
  await sql("UPDATE pactgraph_mail SET body = 'jello'");
  await expect(extras(journal)).rejects.toMatchObject({ code: "journal_unreadable" });
});
