import { execute, type Journal, listRuns } from "pactgraph";
import { journalMemory } from "pactgraph/memory";
import { postgresJournal, upgradePostgres } from "pactgraph/postgres";
import { journalWorker } from "pactgraph/runs";
import type { Pool } from "pg";
import { expect, test } from "vitest";
import { MIGRATION } from "../src/migrations.ts";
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
  return journal.mailbox.post(runId, [MAIL], await journal.summary(runId));
}

/** Saves a snapshot, and gives what can be read of it and of the mail. */
async function extras(journal: Journal) {
  const lease = await journal.acquire("suspended", { takeOver: false });
  await lease.saveSnapshot(SNAPSHOT);
  await lease.release();
  const mail = await journal.mailbox.read("suspended", { topics: [], ids: ["a"] });
  return { snapshot: await journal.readSnapshot("suspended"), mail };
}
const EVERYTHING = { snapshot: SNAPSHOT, mail: [{ ...MAIL, seq: 1 }] };

/** Every column, constraint, index, trigger and function, as the server describes it. */
async function schemaOf(pool: Pool) {
  const { rows } = await pool.query(`
    SELECT concat_ws(' ', table_name, ordinal_position, column_name, udt_name, is_nullable, column_default, is_identity)
      AS line FROM information_schema.columns WHERE table_schema = 'public'
    UNION ALL SELECT concat_ws(' ', conrelid::regclass, conname, pg_get_constraintdef(oid))
      FROM pg_constraint WHERE connamespace = 'public'::regnamespace AND contype <> 'n'
    UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
    UNION ALL SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
    UNION ALL SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'public'::regnamespace
    UNION ALL SELECT to_json(marker)::text FROM public.pactgraph_format AS marker
    ORDER BY line`);
  return rows.map(({ line }) => line);
}

const DUMPS = ["format-1", "desk-1", "shop-2", "shop-2-plan-apart", "office-2", "bank-2"];

test.each(DUMPS)("the tables of %s.sql, once opened, are the same as new ones", async (dump) => {
  const fresh = connect({ connectionString: await freshDatabase() });
  const released = connect({ connectionString: await restore(`${dump}.sql`) });
  await Promise.all([fresh, released].map((pool) => postgresJournal(pool).open()));
  expect(await schemaOf(fresh)).toContain(`{"version":1,"migration":${MIGRATION}}`);
  expect(await schemaOf(released)).toEqual(await schemaOf(fresh));
});

test("opening as the owner gives the new tables to the same roles", async () => {
  const { pool, sql, plain } = await firstRelease();
  await postgresJournal(pool).open();
  const journal = postgresJournal(plain);
  expect(await post(journal)).toBe(true);
  expect(await extras(journal)).toEqual(EVERYTHING);
  const memory = journalMemory(journal);
  await Promise.all(["tea", "green tea", "black tea"].map((text) => memory.put("u", "drink", text)));
  expect([await memory.search("u", "tea"), await memory.forget("u")]).toMatchObject([[{ source: "drink" }], 1]);

  // As the first release deletes a run.
  await plain.query("DELETE FROM pactgraph_runs WHERE id = 'suspended'");
  expect(await sql("SELECT run FROM pactgraph_mail UNION SELECT run FROM pactgraph_snapshots")).toEqual([]);
});

test.each(["missing", "closed to it"])("a plain role starts nothing while the new tables are %s", async (state) => {
  const { pool, sql, role, plain } = await firstRelease();
  if (state !== "missing") {
    await upgradePostgres(pool);
    await sql(`REVOKE INSERT ON pactgraph_mail FROM ${role}`);
  }
  const journal = postgresJournal(plain);
  const ran: string[] = [];
  const sealed = payroll((name) => ran.push(name));
  await expect(execute(sealed, INPUT, { journal, runId: "r" })).rejects.toMatchObject(UPGRADE);
  await expect(journalWorker({ journal, graphs: [sealed] })).rejects.toMatchObject(UPGRADE);
  await expect(listRuns(journal)).rejects.toMatchObject(UPGRADE);
  await expect(journalMemory(journal).put("u", "drink", "tea")).rejects.toMatchObject(UPGRADE);
  await expect(upgradePostgres(plain)).rejects.toThrow(/not upgraded.*role that owns/);
  expect(ran).toEqual([]);

  expect(await upgradePostgres(pool)).toEqual({ from: state === "missing" ? 1 : MIGRATION, to: MIGRATION });
  expect(await execute(sealed, INPUT, { journal, runId: "r", onQuestion: approving })).toMatchObject(COMPLETED);
});

test("a role that may only read opens tables that are up to date", async () => {
  const { pool, sql, role, plain } = await firstRelease();
  await sql(`REVOKE INSERT, UPDATE, DELETE ON pactgraph_runs, pactgraph_records FROM ${role}`);
  await upgradePostgres(pool);
  expect((await listRuns(postgresJournal(plain))).items).toHaveLength(3);
  await expect(post(postgresJournal(plain))).rejects.toThrow(/permission denied/);
});

test("a due time lasts until the run's next append", async () => {
  const { pool, sql } = await firstRelease();
  const journal = postgresJournal(pool);
  const due = () => sql("SELECT due_at FROM pactgraph_runs WHERE due_at IS NOT NULL");
  const first = await journal.acquire("suspended", { takeOver: false });
  await first.append([], { sync: true, status: "suspended", dueAt: 1_800_000_000_000 });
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

test("a migration gives way to a backup, changes nothing, and is tried again by the next call", async () => {
  const { pool, sql } = await firstRelease();
  const backup = await pool.connect();
  await backup.query("BEGIN; LOCK pactgraph_runs IN ACCESS SHARE MODE");
  const journal = postgresJournal(pool);
  await expect(execute(payroll(), INPUT, { journal }).finally(() => backup.release(true))).rejects.toMatchObject(
    UPGRADE,
  );
  expect(await sql("SELECT * FROM pactgraph_format")).toEqual([{ version: 1 }]);
  expect(await execute(payroll(), INPUT, { journal, onQuestion: approving })).toMatchObject(COMPLETED);
});

test.each([{ options: "-c statement_timeout=1000" }, { options: "-c lock_timeout=1000" }, { query_timeout: 1000 }])(
  "a migration outlasts %o",
  async (limit) => {
    const { url, pool, sql } = await firstRelease();
    const reader = await pool.connect();
    await reader.query("BEGIN; SELECT FROM pactgraph_runs");
    const upgrading = upgradePostgres(connect({ connectionString: url, ...limit }));
    const overdue = `SELECT FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event_type = 'Lock' AND query_start < now() - interval '1.2 s'`;
    await expect
      .poll(() => sql(overdue))
      .toHaveLength(1)
      .finally(() => reader.release(true));
    expect(await upgrading).toEqual({ from: 1, to: MIGRATION });
  },
);

test("new tables go beside the old ones, wherever search_path begins", async () => {
  const { url, sql } = await firstRelease();
  await sql("CREATE SCHEMA own");
  await upgradePostgres(connect({ connectionString: url, options: "-c search_path=own,public" }));
  expect(await sql("SELECT FROM pg_tables WHERE schemaname = 'own'")).toEqual([]);
});

test("an upgrade makes missing tables, and leaves a later migration alone", async () => {
  const pool = connect({ connectionString: await freshDatabase() });
  expect(await upgradePostgres(pool)).toEqual({ from: 0, to: MIGRATION });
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
  expect(await journal.readSnapshot("suspended")).toBeUndefined();
});

test("altered mail is refused", async () => {
  const { pool, sql } = await firstRelease();
  const journal = postgresJournal(pool);
  await post(journal);
  await sql("UPDATE pactgraph_mail SET body = 'jello'");
  await expect(extras(journal)).rejects.toMatchObject({ code: "journal_unreadable" });
});
