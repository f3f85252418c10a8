import { copyFileSync, readFileSync } from "node:fs";
import Database from "better-sqlite3";
import { listRuns } from "pactgraph";
import { upgradeSqlite } from "pactgraph/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { MIGRATIONS } from "../src/migrations.ts";
import { site } from "./support/site.ts";

const FIRST_RELEASE = new URL("fixtures/format-1.db", import.meta.url);
const MAIL = { id: "a", topic: "t", body: "hello" };
const SNAPSHOT = { length: 1, body: "state" };

function firstRelease() {
  const place = site();
  copyFileSync(FIRST_RELEASE, place.db);
  const raw = new Database(place.db);
  onTestFinished(() => void raw.close());
  return { ...place, raw, column: (sql: string) => raw.prepare(sql).pluck().all() };
}

/** Its suspended run has an owner, a snapshot and mail. */
async function stocked() {
  const place = firstRelease();
  const journal = place.open();
  const lease = await journal.acquire("suspended", { takeOver: false });
  await lease.saveSnapshot?.(SNAPSHOT);
  await journal.mailbox?.post("suspended", [MAIL], await journal.summary("suspended"));
  return { ...place, journal, lease };
}

test("reading a file of the first release changes no byte of it", async () => {
  const { db, open, raw } = firstRelease();
  const journal = open();
  expect((await listRuns(journal)).items).toHaveLength(3);
  expect(journal.readSnapshot?.("suspended")).toBeUndefined();
  expect(journal.mailbox?.read("suspended", { topics: [], ids: ["a"] })).toEqual([]);
  journal.close();
  raw.close();
  expect(readFileSync(db).equals(readFileSync(FIRST_RELEASE))).toBe(true);
});

test("a new file has the tables for snapshots and mail, so that no answer waits for a migration", () => {
  const { db, open } = site();
  open().close();
  expect(upgradeSqlite(db)).toEqual({ from: 3, to: MIGRATIONS.length });
});

test("a migration keeps the marker, and a deletion by the first release takes snapshot and mail along", async () => {
  const { db, raw, column } = await stocked();
  expect([upgradeSqlite(db), upgradeSqlite(db)]).toEqual([
    { from: 3, to: MIGRATIONS.length },
    { from: MIGRATIONS.length, to: MIGRATIONS.length },
  ]);
  expect(column("PRAGMA user_version")).toEqual([1]);
  raw.exec("DELETE FROM runs WHERE id = 'suspended'");
  expect(column("SELECT run FROM mail UNION SELECT run FROM snapshots")).toEqual([]);
});

test("an open journal sees what another has migrated and posted", async () => {
  const { open } = firstRelease();
  const [reader, sender] = [open(), open()];
  const read = () => reader.mailbox?.read("suspended", { topics: [], ids: ["a"] });
  const run = await reader.summary("suspended");
  expect(read()).toEqual([]);
  await sender.mailbox?.post("suspended", [MAIL], run);
  expect(read()).toEqual([{ ...MAIL, seq: 1 }]);
  await reader.mailbox?.post("suspended", [{ ...MAIL, id: "b" }], run);
  expect(sender.mailbox?.read("suspended", { topics: [], ids: ["b"] })).toMatchObject([{ seq: 2 }]);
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
  expect(journal.readSnapshot?.("suspended")).toEqual(SNAPSHOT);
  raw.exec(damage);
  expect(journal.readSnapshot?.("suspended")).toBeUndefined();
  await lease.saveSnapshot?.(SNAPSHOT);
});

test("altered mail is refused", async () => {
  const { journal, raw } = await stocked();
  raw.exec("UPDATE mail SET body = 'jello'");
  expect(() => journal.mailbox?.read("suspended", { topics: [], ids: ["a"] })).toThrow(/mail 1 of the run "suspended"/);
});

test("four processes that need a migration together apply it once, and lose no mail", async () => {
  const { worker, open, column } = firstRelease();
  const workers = await Promise.all(Array.from({ length: 4 }, () => worker()));
  const replies = await Promise.all(
    workers.map(({ order }) => order({ call: "post", graph: "payment", runId: "suspended" })),
  );
  expect(replies.map(({ status }) => status)).toEqual(new Array(4).fill("posted"));
  expect(column("SELECT number FROM migrations")).toEqual([2, 3]);
  const mail = await open().mailbox?.read("suspended", { topics: [{ topic: "t", after: 0, limit: 9 }], ids: [] });
  expect(mail?.map(({ seq }) => seq)).toEqual([1, 2, 3, 4]);
});
