import Database from "better-sqlite3";
import { deleteThread, execute, readRun } from "pactgraph";
import { expect, onTestFinished, test } from "vitest";
// biome-ignore lint/style/noRestrictedImports: every journal runs the same cases
import { keptValuesCases } from "../../core/test/kept-values.cases.ts";
// biome-ignore lint/style/noRestrictedImports: every journal runs the same cases
import { conversation, threadCases } from "../../core/test/threads.cases.ts";
import { site } from "./support/site.ts";

threadCases(() => site().open());
keptValuesCases(() => site().open());

test("keeps one plan for each graph of a thread, refuses a damaged one, and deletes them with the thread", async () => {
  const { db, open } = site();
  const journal = open();
  const talk = conversation();
  for (const runId of "abc") await execute(talk, { log: [runId] }, { journal, thread: "t", runId });
  const raw = new Database(db);
  onTestFinished(() => void raw.close());
  const plans = () => raw.prepare("SELECT count(*) FROM plans").pluck().get();
  expect(plans()).toBe(1);
  expect(await journal.read("c", 0, 1)).toMatchObject([{ type: "started", plan: talk.plan }]);

  raw.exec("UPDATE plans SET body = replace(body, 'reply', 'replay')");
  await expect(readRun(journal, "c")).rejects.toMatchObject({ code: "journal_unreadable" });
  await deleteThread(journal, "t");
  expect(plans()).toBe(0);
});
