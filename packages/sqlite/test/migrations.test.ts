import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import Database from "better-sqlite3";
import { listRuns } from "pactgraph";
import { sqliteJournal, upgradeSqlite } from "pactgraph/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { site } from "./support/site.ts";

const LAST = 8;
const FIXTURES = new URL("fixtures/", import.meta.url);
/** The release of format 2 applied each of these only once it needed it, so its files may have stopped at any. */
const RELEASED_STEPS = readFileSync(new URL("format-2.migrations.sql", FIXTURES), "utf8")
  .split(/^-- Migration \d$/m)
  .slice(1);
const MAIL = { id: "a", topic: "t", body: "hello" };
const SNAPSHOT = { length: 1, body: "state" };

function released(fixture = "format-1.db") {
  const place = site();
  copyFileSync(new URL(fixture, FIXTURES), place.db);
  const raw = new Database(place.db);
  onTestFinished(() => void raw.close());
  return { ...place, raw, column: (sql: string) => raw.prepare(sql).pluck().all() };
}

/** Its suspended run has an owner, a snapshot and mail. */
async function stocked() {
  const place = released();
  const journal = place.open();
  const lease = await journal.acquire("suspended", { takeOver: false });
  await lease.saveSnapshot(SNAPSHOT);
  await journal.mailbox.post("suspended", [MAIL], await journal.summary("suspended"));
  return { ...place, journal, lease };
}

/** All that SQLite knows of a file's tables, in a form that does not show how they came to be. */
function tablesOf(path: string) {
  const db = new Database(path);
  onTestFinished(() => void db.close());
  const all = (sql: string) => db.prepare(sql).all();
  const tables = "pragma_table_list AS t";
  const objects = all("SELECT name, sql FROM sqlite_schema WHERE name <> 'runs' ORDER BY name");
  return {
    header: all("SELECT * FROM pragma_application_id, pragma_user_version, (SELECT max(number) FROM migrations)"),
    tables: all(`SELECT * FROM ${tables} ORDER BY name`),
    // A migration adds its columns at the end of the statement, so the text of that one differs.
    runs: all(`SELECT name, type, "notnull", dflt_value, pk FROM pragma_table_xinfo('runs') ORDER BY name`),
    others: (objects as { name: string; sql: string | null }[]).map(({ name, sql }) => [
      name,
      sql?.replace(/--.*/g, "").replace(/\s+/g, " "),
    ]),
  };
}

function newTables() {
  const { db } = site();
  expect(upgradeSqlite(db)).toEqual({ from: 0, to: LAST });
  return tablesOf(db);
}

test.each(readdirSync(FIXTURES).filter((name) => name.endsWith(".db")))(
  "once it is opened, %s has the tables of a new file",
  (fixture) => {
    const { db, open, column } = released(fixture);
    open();
    expect(tablesOf(db)).toEqual(newTables());
    expect(column("PRAGMA integrity_check")).toEqual(["ok"]);
  },
);

test.each([2, 3, 4, 5, 6, 7])("a file that was left at migration %i gets the tables of a new one", (from) => {
  const { db, raw } = released();
  raw.exec(RELEASED_STEPS.slice(0, from - 1).join(""));
  expect([upgradeSqlite(db), upgradeSqlite(db)]).toEqual([
    { from, to: LAST },
    { from: LAST, to: LAST },
  ]);
  expect(tablesOf(db)).toEqual(newTables());
});

test("reading a file that is up to date changes no byte of it", async () => {
  const { db, open, raw } = released();
  raw.close();
  upgradeSqlite(db);
  const before = readFileSync(db);
  const journal = open();
  expect((await listRuns(journal)).items).toHaveLength(3);
  journal.close();
  expect(readFileSync(db).equals(before)).toBe(true);
});

/** Modes do not bind root. But SQLite also opens a file read-only if its header names a later version for writers. */
function makeReadOnly(path: string): Buffer {
  const bytes = readFileSync(path).fill(3, 18, 19);
  writeFileSync(path, bytes);
  return bytes;
}

test("a read-only file is read if it is up to date, and otherwise refused as it is opened", async () => {
  const [old, current] = [released(), released()];
  for (const { raw } of [old, current]) raw.close();
  upgradeSqlite(current.db);
  makeReadOnly(current.db);
  expect((await listRuns(current.open())).items).toHaveLength(3);

  const before = makeReadOnly(old.db);
  const error = { code: "upgrade_required", message: expect.stringContaining("pactgraph upgrade") };
  expect(() => sqliteJournal(old.db)).toThrow(expect.objectContaining(error));
  expect(readFileSync(old.db).equals(before)).toBe(true);
});

test("a file that a later version has migrated is used as it is", async () => {
  const { db, open, raw } = released();
  upgradeSqlite(db);
  raw.exec("ALTER TABLE runs ADD COLUMN later TEXT; INSERT INTO migrations VALUES (99)");
  expect(upgradeSqlite(db)).toEqual({ from: 99, to: 99 });
  expect((await listRuns(open())).items).toHaveLength(3);
});

test("a migration keeps the marker, and a deletion by the first release takes snapshot and mail along", async () => {
  const { raw, column } = await stocked();
  expect(column("PRAGMA user_version")).toEqual([1]);
  raw.exec("DELETE FROM runs WHERE id = 'suspended'");
  expect(column("SELECT run FROM mail UNION SELECT run FROM snapshots")).toEqual([]);
});

test("a due time lasts until the run's next append", async () => {
  const { journal, lease, column } = await stocked();
  const due = () => column("SELECT due_at FROM runs INDEXED BY runs_by_due_time WHERE due_at IS NOT NULL");
  await lease.append([], { sync: true, status: "suspended", dueAt: 1_800_000_000_000 });
  const next = await journal.acquire("suspended", { takeOver: true });
  expect(due()).toEqual([1_800_000_000_000]);
  await next.append([], { sync: false, status: "running" });
  expect(due()).toEqual([]);
});

test.each([
  "UPDATE snapshots SET body = 'stale'",
  "UPDATE snapshots SET length = 2",
  "UPDATE snapshots SET length = -1",
  "DROP TABLE snapshots",
])("after %s, the run has no snapshot, and saving one is no error", async (damage) => {
  const { journal, lease, raw } = await stocked();
  expect(journal.readSnapshot("suspended")).toEqual(SNAPSHOT);
  raw.exec(damage);
  expect(journal.readSnapshot("suspended")).toBeUndefined();
  await lease.saveSnapshot(SNAPSHOT);
});

test("altered mail is refused", async () => {
  const { journal, raw } = await stocked();
  raw.exec("UPDATE mail SET body = 'jello'");
  expect(() => journal.mailbox.read("suspended", { topics: [], ids: ["a"] })).toThrow(/mail 1 of the run "suspended"/);
});

test("four processes that open an old file together migrate it once, and lose no mail", async () => {
  const { worker, open, column } = released();
  const workers = await Promise.all(Array.from({ length: 4 }, () => worker()));
  const replies = await Promise.all(
    workers.map(({ order }) => order({ call: "post", graph: "payment", runId: "suspended" })),
  );
  expect(replies.map(({ status }) => status)).toEqual(new Array(4).fill("posted"));
  expect(column("SELECT number FROM migrations")).toEqual([LAST]);
  const mail = await open().mailbox.read("suspended", { topics: [{ topic: "t", after: 0, limit: 9 }], ids: [] });
  expect(mail.map(({ seq }) => seq)).toEqual([1, 2, 3, 4]);
});
