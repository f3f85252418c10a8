import { execute, type Journal, memoryJournal, readRun, readThread, resume } from "pactgraph";
import { expect, test } from "vitest";
import { changedLease } from "./leases.ts";
import { conversation, threadCases } from "./threads.cases.ts";

const talk = conversation();

threadCases(memoryJournal);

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
      delete() {},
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
      const { begin, leave } = lease.turn as NonNullable<typeof lease.turn>;
      const turn = { begin: mortal(begin), leave: mortal(leave) };
      return changedLease(lease, { append: mortal(lease.append.bind(lease)), release() {}, delete() {}, turn });
    };
    await execute(talk, { log: ["b"] }, { journal: { ...journal, create }, thread: "t", runId: "b" }).catch(() => {});
    hasDied = left < 0;
    expect((await resume(talk, { journal, runId: "b", takeOver: true })).status).toBe("completed");
    expect((await readThread(journal, "t")).values.log).toEqual(["a", "re a", "b", "re b"]);
  }
});
