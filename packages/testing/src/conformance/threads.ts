import assert from "node:assert/strict";
import type { AppendOptions, Journal, Lease, Threads } from "pactgraph";
import type { TurnLease } from "pactgraph/internal/journal";
import { BY_FORCE, type Cases, listed, newRun, ODD_NAMES, POLITELY, record, refuses, start } from "./samples.ts";

type Turn = Lease & { turn: TurnLease };

function withThreads(check: (journal: Journal, threads: Threads) => Promise<void>): Cases[string] {
  return async (journal) => {
    if (journal.threads === undefined) return;
    // A wrapper around another journal may pass on `threads`, and yet hand out leases of its own.
    const probe: Lease = await add(journal, "probe", false, "probe");
    await probe.release();
    await journal.threads.delete("probe");
    if (probe.turn) await check(journal, journal.threads);
  };
}

async function add(journal: Journal, runId: string, queue = false, thread = "t"): Promise<Turn> {
  return (await journal.create({ ...newRun(runId), thread }, [record(0)], { queue })) as Turn;
}

async function rest(lease: Lease, status: AppendOptions["status"]): Promise<void> {
  await lease.append([record(1)], { sync: false, status });
  await lease.release();
}

/** A whole turn, which leaves its own id. */
async function take(journal: Journal, runId: string, { whole = false, thread = "t" } = {}): Promise<void> {
  const lease = await add(journal, runId, false, thread);
  await lease.turn.begin();
  await lease.turn.leave({ body: runId, whole });
  await rest(lease, "completed");
}

export const threads: Cases = {
  "keeps threads apart, and lists their runs": withThreads(async (journal, store) => {
    assert.deepEqual(await store.read("t"), []);
    assert.deepEqual(await listed(journal, { thread: "t", limit: 2 }), []);
    assert.equal((await start(journal, "plain")).turn, undefined);
    const names = ODD_NAMES.filter(Boolean);
    for (const thread of names) await take(journal, thread, { thread });
    for (const thread of names) {
      assert.deepEqual(await store.read(thread), [thread]);
      assert.equal((await journal.summary(thread)).thread, thread);
      assert.deepEqual(await listed(journal, { thread, limit: 2 }), [thread]);
    }
    assert.equal("thread" in (await journal.summary("plain")), false);
  }),

  "refuses a turn while another is in line, unless it may queue": withThreads(async (journal) => {
    const first = await add(journal, "one");
    await refuses("thread_busy", () => add(journal, "two"));
    await refuses("run_exists", () => add(journal, "one"));
    await refuses("run_not_found", () => journal.summary("two"));
    await rest(first, "suspended");
    await refuses("thread_busy", () => add(journal, "two"));
    await add(journal, "two", true);
    assert.deepEqual(await listed(journal, { thread: "t", status: ["suspended"], limit: 1 }), ["one"]);
  }),

  "takes one of the turns that are added at once": withThreads(async (journal) => {
    const tries = await Promise.allSettled(Array.from({ length: 8 }, (_, index) => add(journal, `run-${index}`)));
    const codes = tries.flatMap((tried) => (tried.status === "rejected" ? tried.reason.code : []));
    assert.deepEqual(codes, Array(7).fill("thread_busy"));
  }),

  "begins only the first turn in line, and never one that was passed": withThreads(async (journal) => {
    const [first, second] = [await add(journal, "one"), await add(journal, "two", true)];
    await refuses("thread_busy", () => second.turn.begin());
    await first.turn.begin();
    await rest(first, "failed");
    const again = (await journal.acquire("one", POLITELY)) as Turn;
    await again.turn.begin();
    await refuses("thread_busy", () => second.turn.begin());
    await rest(again, "failed");
    await second.turn.begin();
    await second.turn.begin();
    await rest(second, "completed");
    await journal.delete("two");
    const late = (await journal.acquire("one", POLITELY)) as Turn;
    await refuses("run_ended", () => late.turn.begin());
    await late.turn.leave({ body: "late", whole: false });
    assert.equal((await journal.summary("one")).status, "failed");
    assert.deepEqual(await journal.threads?.read("t"), []);
  }),

  "reads what turns left from the last whole one, also once their runs are gone": withThreads(
    async (journal, store) => {
      for (const runId of ["a", "b", "c", "d"]) await take(journal, runId, { whole: runId === "c" });
      assert.deepEqual(await store.read("t", "a"), []);
      await journal.delete("a");
      assert.deepEqual(await store.read("t", "c"), ["a", "b"]);
      assert.deepEqual(await store.read("t", "d"), ["c"]);
      assert.deepEqual(await store.read("t"), ["c", "d"]);
      await refuses("run_not_found", () => store.read("t", "a"));
      await refuses("run_not_found", () => store.read("other", "b"));
    },
  ),

  "takes nothing for a turn from its former owner": withThreads(async (journal, store) => {
    const first = await add(journal, "one");
    await first.turn.begin();
    await first.turn.leave({ body: "replaced", whole: true });
    await ((await journal.acquire("one", BY_FORCE)) as Turn).turn.leave({ body: "kept", whole: false });
    await refuses("run_busy", () => first.turn.begin());
    await refuses("run_busy", () => first.turn.leave({ body: "late", whole: false }));
    assert.deepEqual(await store.read("t"), ["kept"]);
  }),

  "deletes a thread with its runs, unless one is owned": withThreads(async (journal, store) => {
    await store.delete("t");
    await take(journal, "other", { thread: "u" });
    await take(journal, "one");
    const open = await add(journal, "two");
    await refuses("thread_busy", () => store.delete("t"));
    assert.deepEqual(await store.read("t"), ["one"]);
    await rest(open, "suspended");
    await store.delete("t");
    assert.deepEqual(await listed(journal), ["other"]);
    await take(journal, "two");
    assert.deepEqual([await store.read("t"), await store.read("u")], [["two"], ["other"]]);
  }),
};
