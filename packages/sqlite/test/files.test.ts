import { existsSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { execute, readRun, resume } from "pactgraph";
import { sqliteJournal } from "pactgraph/sqlite";
import { expect, test } from "vitest";
import { graphsThat } from "./support/graphs.ts";
import { site } from "./support/site.ts";

const sql = (statements: string) => (path: string) => void new Database(path).exec(statements).close();
const cutTo = (size: (whole: number) => number) => (path: string) => truncateSync(path, size(statSync(path).size));

function foreign(path: string) {
  rmSync(path);
  sql("CREATE TABLE runs (miles REAL); INSERT INTO runs VALUES (26.2)")(path);
}

test.each([
  ["a newer format", sql("PRAGMA user_version = 2"), "Upgrade pactgraph"],
  ["another program's database", foreign, "other program's database"],
  ["a text file", (path: string) => writeFileSync(path, "Dear diary,\n".repeat(100)), "not a database"],
  ["a file that holds one line break", (path: string) => writeFileSync(path, "\n"), "not a database"],
  ["a file cut in half", cutTo((whole) => whole / 2), "malformed"],
  ["a file cut inside its header", cutTo(() => 50), "cannot be read"],
  ["a file cut inside its last page", cutTo((whole) => whole - 100), "cannot be read"],
  ["an altered record", sql("UPDATE records SET body = replace(body, 'Pay?', 'Say?')"), "is damaged"],
  ["a missing record", sql("DELETE FROM records WHERE seq = 1"), "should have 4 records, but has 3"],
  ["a missing last record", sql("DELETE FROM records WHERE seq = 3"), "should have 4 records, but has 3"],
  ["a record out of place", sql("UPDATE records SET seq = 9 WHERE seq = 1"), "is damaged"],
  ["a missing table", sql("DROP TABLE records"), "no such table"],
])("%s is refused as unreadable, and no byte of it changes", async (_, spoil, reason) => {
  const { db } = site();
  const ran: string[] = [];
  const { approval } = graphsThat((name) => ran.push(name));
  const writer = sqliteJournal(db);
  await execute(approval, {}, { journal: writer, runId: "r" });
  writer.close();
  spoil(db);
  const before = readFileSync(db);

  async function approve() {
    const journal = sqliteJournal(db);
    await resume(approval, { journal, runId: "r", onQuestion: () => ({ value: true }) }).finally(journal.close);
  }
  await expect(approve()).rejects.toMatchObject({
    code: "journal_unreadable",
    message: expect.stringContaining(reason),
  });
  expect(readFileSync(db).equals(before)).toBe(true);
  expect(ran).toEqual(["prepare"]);
});

test("damage to one run leaves the others readable", async () => {
  const { db, open } = site();
  const journal = open();
  const { payment } = graphsThat(() => {});
  for (const runId of ["spoiled", "sound"]) await execute(payment, {}, { journal, runId });
  sql("DELETE FROM records WHERE run = 1 AND seq = 2")(db);
  await expect(readRun(journal, "spoiled")).rejects.toMatchObject({ code: "journal_unreadable" });
  expect(await readRun(journal, "sound")).toMatchObject({ status: "completed" });
});

test("missing folders are made, and an empty file becomes a journal", () => {
  const { folder, db, open } = site();
  const deep = join(folder, "a", "b", "runs.db");
  sqliteJournal(deep).close();
  expect(existsSync(deep)).toBe(true);
  writeFileSync(db, "");
  expect(open().list({ limit: 1 })).toEqual({ items: [] });
});

test("a path that cannot be opened is named in the error", () => {
  const { folder } = site();
  const error = { code: "journal_failed", message: expect.stringContaining(folder) };
  expect(() => sqliteJournal(folder)).toThrow(expect.objectContaining(error));
});

test.each([
  ["", {}],
  [":memory:", { leaseMs: 0 }],
  [":memory:", { leaseMs: 1.5 }],
  [":memory:", { leaseMs: 2 ** 40 }],
])("the path %j with %j is refused", (path, options) => {
  expect(() => sqliteJournal(path, options)).toThrow(expect.objectContaining({ code: "options_invalid" }));
});

test("every call on a closed journal, or on one of its leases, says that it is closed", async () => {
  const journal = site().open();
  const lease = await journal.create({ runId: "r", graph: "g", labels: {} }, []);
  journal.close();
  const calls = [
    ...[() => journal.open(), () => journal.read("r"), () => journal.erase(), () => journal.readSnapshot("r")],
    ...[() => journal.queue.served(), () => journal.notes.delete("o"), () => journal.threads.read("t")],
    ...[() => lease.append([], { sync: true, status: "running" }), () => lease.renew(), () => lease.release()],
  ];
  for (const call of calls) {
    await expect(async () => call()).rejects.toMatchObject({ code: "journal_failed", details: { closed: true } });
  }
});

test("only a journal in a file claims to be durable", () => {
  const inMemory = sqliteJournal(":memory:");
  expect([inMemory.durable, site().open().durable]).toEqual([false, true]);
  inMemory.close();
});
