import assert from "node:assert/strict";
import type { Journal, Lease, Threads, TurnLease } from "pactgraph/store";
import { acquire, listed, refuses, rest, soleWinner, start, takeOver } from "./moves.ts";
import { claimOne } from "./queue-moves.ts";
import { type Cases, ODD_NAMES, RUNNING, record } from "./samples.ts";

type Turn = Lease & { turn: TurnLease };

async function add(journal: Journal, runId: string, queue = false, thread = "t"): Promise<Turn> {
  const lease = await journal.create({ runId, graph: "sample", labels: {}, thread }, [record(0)], { queue });
  assert.ok(lease.turn, "The lease of a run with a thread must have a turn.");
  return lease as Turn;
}

async function leave(lease: Lease, body: string, whole = false): Promise<void> {
  await lease.append([], { ...RUNNING, leaves: { body, whole } });
}

/** A whole turn, which leaves its own id. */
async function take(journal: Journal, runId: string, { whole = false, thread = "t" } = {}): Promise<void> {
  const lease = await add(journal, runId, false, thread);
  await lease.turn.begin();
  await leave(lease, runId, whole);
  await rest(lease, "completed");
}

async function bodies(journal: Journal, ...asked: Parameters<Threads["read"]>): Promise<(string | undefined)[]> {
  return (await journal.threads.read(...asked)).map(({ body }) => body);
}

async function stamps(journal: Journal): Promise<string[]> {
  return (await journal.threads.read("t")).map(({ stamp }) => stamp);
}

export const threads: Cases = {
  async "keeps threads apart, and lists their runs"(journal) {
    assert.deepEqual(await bodies(journal, "t"), []);
    assert.deepEqual(await listed(journal, { thread: "t", limit: 2 }), []);
    assert.equal((await start(journal, "plain")).turn, undefined);
    const names = ODD_NAMES.filter(Boolean);
    for (const thread of names) await take(journal, thread, { thread });
    for (const thread of names) {
      assert.deepEqual(await bodies(journal, thread), [thread]);
      assert.equal((await journal.summary(thread)).thread, thread);
      assert.deepEqual(await listed(journal, { thread, limit: 2 }), [thread]);
    }
    assert.equal("thread" in (await journal.summary("plain")), false);
  },

  async "refuses a turn while another is in line, unless it may queue"(journal) {
    const first = await add(journal, "one");
    await refuses("thread_busy", () => add(journal, "two"));
    await refuses("run_exists", () => add(journal, "one"));
    await refuses("run_not_found", () => journal.summary("two"));
    await rest(first, "suspended");
    await refuses("thread_busy", () => add(journal, "two"));
    await add(journal, "two", true);
    assert.deepEqual(await listed(journal, { thread: "t", status: ["suspended"], limit: 1 }), ["one"]);
  },

  async "takes one of the turns that are added at once"(journal) {
    await soleWinner("thread_busy", (place) => add(journal, `run-${place}`));
  },

  async "begins only the first turn in line, and never one that was passed"(journal) {
    const [first, second] = [await add(journal, "one"), await add(journal, "two", true)];
    await refuses("thread_busy", () => second.turn.begin());
    await first.turn.begin();
    await rest(first, "failed");
    const again = (await acquire(journal, "one")) as Turn;
    await again.turn.begin();
    await refuses("thread_busy", () => second.turn.begin());
    await rest(again, "failed");
    await second.turn.begin();
    await second.turn.begin();
    await rest(second, "completed");
    await journal.delete("two");
    const late = (await acquire(journal, "one")) as Turn;
    await refuses("run_ended", () => late.turn.begin());
    assert.equal((await journal.summary("one")).status, "failed");
    await leave(late, "late");
    assert.deepEqual(await bodies(journal, "t"), []);
  },

  async "reads what turns left from the last whole one, also once their runs are gone"(journal) {
    for (const runId of ["a", "b", "c", "d"]) await take(journal, runId, { whole: runId === "c" });
    assert.deepEqual(await bodies(journal, "t", "a"), []);
    await journal.delete("a");
    assert.deepEqual(await bodies(journal, "t", "c"), ["a", "b"]);
    assert.deepEqual(await bodies(journal, "t", "d"), ["c"]);
    assert.deepEqual(await bodies(journal, "t"), ["c", "d"]);
    await refuses("run_not_found", () => journal.threads.read("t", "a"));
    await refuses("run_not_found", () => journal.threads.read("other", "b"));
  },

  async "sends only what was left after a stamp that the reader knows"(journal) {
    for (const runId of ["a", "b", "c"]) await take(journal, runId);
    const [a, b, c] = (await stamps(journal)) as [string, string, string];
    assert.deepEqual(await journal.threads.read("t", undefined, [a, b]), [{ stamp: b }, { stamp: c, body: "c" }]);
    assert.deepEqual(await journal.threads.read("t", undefined, [c, b]), [{ stamp: c }]);
    assert.deepEqual(await journal.threads.read("t", "c", [c, b]), [{ stamp: b }]);
    assert.deepEqual(await bodies(journal, "t", "c", [c]), ["a", "b"]);
    await take(journal, "d", { whole: true });
    assert.deepEqual(await bodies(journal, "t", undefined, [c]), ["d"]);
  },

  async "tells a turn that begins the stamp of what those before it have left"(journal) {
    const first = await add(journal, "one");
    assert.equal(await first.turn.begin(), "");
    await leave(first, "one");
    assert.equal(await first.turn.begin(), "");
    await rest(first, "completed");
    assert.deepEqual([await (await add(journal, "two")).turn.begin()], await stamps(journal));
  },

  async "gives a new stamp when a turn leaves something else, or its thread is made again"(journal) {
    const lease = await add(journal, "a");
    await lease.turn.begin();
    const given: string[] = [];
    for (const body of ['"a"', "a"]) {
      await leave(lease, body);
      assert.deepEqual(await bodies(journal, "t", undefined, given), [body]);
      given.push(lease.turn.stampOf({ body, whole: false }));
      assert.deepEqual(await stamps(journal), given.slice(-1));
    }
    await rest(lease, "completed");
    await journal.threads.delete("t");
    await take(journal, "a");
    assert.deepEqual(await bodies(journal, "t", undefined, given), ["a"]);
  },

  async "gives a thread a new version whenever one of its turns moves"(journal) {
    const seen = [await journal.threads.version("t")];
    async function hasMoved(): Promise<void> {
      const version = await journal.threads.version("t");
      assert.ok(!seen.includes(version), `The version must change at step ${seen.length}.`);
      await take(journal, `other-${seen.push(version)}`, { thread: "u" });
      assert.equal(await journal.threads.version("t"), version);
    }
    await take(journal, "pruned");
    await journal.delete("pruned");
    await hasMoved();
    const open = await add(journal, "open");
    await hasMoved();
    await rest(await add(journal, "last", true), "cancelled");
    await hasMoved();
    await rest(open, "suspended");
    await hasMoved();
    await journal.mailbox.post("open", [{ id: "1", topic: "news", body: "" }], await journal.summary("open"));
    await hasMoved();
    const again = await acquire(journal, "open");
    await hasMoved();
    await rest(again, "failed");
    await hasMoved();
  },

  async "counts a thread's values in what a turn takes to load, whether or not it was told their total"(journal) {
    const size = 100_000;
    for (const [thread, total] of [
      ["told", { total: 2 * size }],
      ["untold", {}],
    ] as const) {
      for (const [runId, more] of [
        [`${thread} 1`, {}],
        [`${thread} 2`, total],
      ] as const) {
        const lease = await add(journal, runId, false, thread);
        await lease.turn.begin();
        await lease.append([], { ...RUNNING, leaves: { body: "x".repeat(size), whole: false, ...more } });
        await rest(lease, "completed");
      }
      await (await add(journal, thread, false, thread)).release();
      const { bytes } = await claimOne(journal);
      assert.ok(bytes < 3 * size && (bytes >= 2 * size || !journal.durable), `It says ${bytes} bytes.`);
    }
  },

  async "takes nothing for a turn from its former owner"(journal) {
    const first = await add(journal, "one");
    await first.turn.begin();
    await leave(first, "replaced", true);
    await leave(await takeOver(journal, "one"), "kept");
    await refuses("run_busy", () => first.turn.begin());
    await refuses("run_busy", () => leave(first, "late"));
    assert.deepEqual(await bodies(journal, "t"), ["kept"]);
  },

  async "deletes a thread with its runs, unless one is owned"(journal) {
    await journal.threads.delete("t");
    await take(journal, "other", { thread: "u" });
    await take(journal, "one");
    const open = await add(journal, "two");
    await refuses("thread_busy", () => journal.threads.delete("t"));
    assert.deepEqual(await bodies(journal, "t"), ["one"]);
    await rest(open, "suspended");
    await journal.threads.delete("t");
    assert.deepEqual(await listed(journal), ["other"]);
    await take(journal, "two");
    assert.deepEqual([await bodies(journal, "t"), await bodies(journal, "u")], [["two"], ["other"]]);
  },
};
