import { deleteThread, execute, type Journal, memoryJournal, readRun, readThread, resume } from "pactgraph";
import { expect, test } from "vitest";
import { keepsBlob, keptValuesCases, processOn } from "./kept-values.cases.ts";
import { changedLease } from "./leases.ts";
import { conversation, threadCases } from "./threads.cases.ts";

const talk = conversation();

threadCases(memoryJournal);
keptValuesCases(memoryJournal);

test("refuses a thread that cannot be kept", async () => {
  const start = (options: object) => execute(talk, { log: ["a"] }, options);
  await expect(start({ thread: "t" })).rejects.toMatchObject({ code: "journal_required" });
  for (const thread of ["", 7, null, "x".repeat(257)]) {
    await expect(start({ journal: memoryJournal(), thread })).rejects.toMatchObject({ code: "options_invalid" });
  }
});

test("treats a thread key as any other in a run without a thread", async () => {
  expect(await execute(talk, { log: ["a"], total: 1 }, { journal: memoryJournal() })).toMatchObject({
    output: { total: 1 },
  });
});

test("refuses a thread from which a turn's changes are missing", async () => {
  const journal = memoryJournal();
  for (const runId of "abc") await execute(talk, { log: [runId] }, { journal, thread: "t", runId });
  const without = (index: number): Journal => ({
    ...journal,
    threads: {
      ...journal.threads,
      read: async (...args) => (await journal.threads.read(...args)).toSpliced(index, 1),
    },
  });
  await expect(readThread(without(1), "t")).rejects.toMatchObject({ code: "journal_unreadable" });
  await expect(readRun(without(1), "c")).rejects.toMatchObject({ code: "journal_unreadable" });
});

test("folds each input in once, wherever a turn's process dies", async () => {
  for (let writes = 0, hasDied = true; hasDied; writes++) {
    const journal = memoryJournal();
    await execute(talk, { log: ["a"] }, { journal, thread: "t" });
    let left = writes;
    const mortal =
      <Args extends unknown[], Result>(call: (...args: Args) => Result) =>
      (...args: Args) => {
        if (left-- <= 0) throw new Error("dead");
        return call(...args);
      };
    const create: Journal["create"] = async (...args) => {
      const lease = await journal.create(...args);
      const { begin, stampOf } = lease.turn as NonNullable<typeof lease.turn>;
      const turn = { stampOf, begin: mortal(begin) };
      return changedLease(lease, { append: mortal(lease.append.bind(lease)), release() {}, delete() {}, turn });
    };
    await execute(talk, { log: ["b"] }, { journal: { ...journal, create }, thread: "t", runId: "b" }).catch(() => {});
    hasDied = left < 0;
    expect((await resume(talk, { journal, runId: "b", takeOver: true })).status).toBe("completed");
    expect((await readThread(journal, "t")).values.log).toEqual(["a", "re a", "b", "re b"]);
  }
});

test("keeps only so much of its threads in memory, and drops the one that was used longest ago", async () => {
  const { journal, sent, value } = processOn(memoryJournal());
  const blob = "x".repeat(7_000_000);
  for (const thread of "abcd") await execute(keepsBlob, { blob }, { journal, thread });
  await value("blob", "a");
  await execute(keepsBlob, { blob }, { journal, thread: "e" });
  for (const thread of "acde") await value("blob", thread);
  expect(sent()).toBe(0);
  await value("blob", "b");
  expect(sent()).toBe(1);
});

test("takes a deleted thread out of memory, also if a read of it was under way", async () => {
  const store = memoryJournal();
  await processOn(store).say("a");
  const known: (readonly string[] | undefined)[] = [];
  let meanwhile: Promise<void> | undefined;
  const read: Journal["threads"]["read"] = async (...asked) => {
    known.push(asked[2]);
    const turns = await store.threads.read(...asked);
    meanwhile ??= deleteThread(journal, "t");
    await meanwhile;
    return turns;
  };
  const { journal, say, value } = processOn({ ...store, threads: { ...store.threads, read } });
  await value();
  await say("b");
  await deleteThread(journal, "t");
  await value();
  expect(known).toEqual([[], []]);
});
