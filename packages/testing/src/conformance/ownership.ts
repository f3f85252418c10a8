import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Journal, Lease } from "pactgraph/store";
import {
  acquire,
  endOf,
  holds,
  isFenced,
  listed,
  RACERS,
  refuses,
  rest,
  soleWinner,
  start,
  takeOver,
} from "./moves.ts";
import { type Cases, ODD_NAMES, RUNNING, record, records } from "./samples.ts";

export const SHORT_LEASE_MS = 200;
const POLL_MS = 10;

export const ownership: Cases = {
  async "says of each lease how long it lasts, and whether it writes behind"(journal) {
    for (const { ttlMs, writesBehind } of [await start(journal), await takeOver(journal)]) {
      assert.deepEqual([ttlMs > 0, typeof writesBehind], [true, "boolean"]);
    }
  },

  async "stores a last append, also if it is sent again, after which a release harms no later owner"(journal) {
    const first = await start(journal);
    const batch = [record(1)];
    for (let sent = 0; sent < 2; sent++) {
      await first.append(batch, { sync: true, status: "suspended", last: true });
      await holds(journal, records(0, 2));
    }
    await first.release();
    assert.equal((await journal.summary("run")).status, "suspended");
    const second = await acquire(journal);
    await second.append([record(2)], { sync: false, status: "failed", last: true });
    const third = await takeOver(journal);
    await second.release();
    await refuses("run_busy", () => second.append([record(99)], { ...RUNNING, last: true }));
    await refuses("run_busy", () => acquire(journal));
    await third.append([record(3)], RUNNING);
    await holds(journal, records(0, 4));
  },

  // An owner that hears no reply sends its append again. To the journal, that is the same array a second time.
  async "stores an append once, however often it is sent again, but twice if it comes in two arrays"(journal) {
    const lease = await start(journal);
    for (const [index, sync] of [false, true].entries()) {
      const batch = records(1 + 2 * index, 3 + 2 * index);
      for (let sent = 0; sent < 3; sent++) await lease.append(batch, { ...RUNNING, sync });
    }
    const same = record(5);
    for (const batch of [[same], [same]]) await lease.append(batch, RUNNING);
    await holds(journal, [...records(0, 5), same, same]);
  },

  async "lets an append that is sent again change nothing for the next owner"(journal) {
    const first = await start(journal);
    const batch = [record(1)];
    await first.append(batch, RUNNING);
    const second = await takeOver(journal);
    await second.append([record(2)], { sync: false, status: "completed" });
    // The records are stored and the lease is lost, so the journal may report either.
    assert.match(await endOf(() => first.append(batch, RUNNING)), /^(done|run_busy)$/);
    await refuses("run_busy", () => first.append([record(3)], RUNNING));
    assert.equal((await journal.summary("run")).status, "completed");
    await holds(journal, records(0, 3));
  },

  async "takes an append of no records, which sets the status and checks the owner"(journal) {
    const lease = await start(journal);
    await lease.append([record(1)], { sync: false, status: "suspended" });
    for (const sync of [false, true]) await lease.append([], { sync, status: "running" });
    await holds(journal, records(0, 2));
    assert.equal((await journal.summary("run")).status, "running");
    await takeOver(journal);
    await refuses("run_busy", () => lease.append([], { sync: true, status: "running" }));
  },

  async "refuses to hand over or delete a run that has an owner"(journal) {
    const lease = await start(journal);
    for (const status of ["running", "completed"] as const) {
      await lease.append([record(1)], { sync: false, status });
      await refuses("run_busy", () => acquire(journal));
      await refuses("run_busy", () => journal.delete("run"));
    }
    await holds(journal, [record(0), record(1), record(1)]);
  },

  async "prunes only the runs that have no owner and are as they were listed"(journal) {
    const free = [...ODD_NAMES, "longer", "later", "replaced", "gone"];
    for (const runId of free) await (await start(journal, runId)).release();
    await start(journal, "owned");
    const { items } = await journal.list({ limit: 100 });
    await journal.delete("gone");
    const stale: Record<string, object> = {
      longer: { length: 0 },
      later: { updatedAt: 1 },
      replaced: { createdAt: 1 },
    };
    const pruned = await journal.prune(items.map((run) => ({ ...run, ...stale[run.runId] })));
    await journal.erase();
    assert.deepEqual(pruned.toSorted(), ODD_NAMES.toSorted());
    assert.deepEqual(await listed(journal), ["owned", "replaced", "later", "longer"]);
    await start(journal, "a", [record(1)]);
    await holds(journal, [record(1)], "a");
  },

  async "lets either a pruning or a new owner win, and only one of two prunings"(journal) {
    for (let round = 0; round < 10; round++) {
      await (await start(journal)).release();
      const { items } = await journal.list({ limit: 1 });
      const prune = async () => (await journal.prune(items)).length;
      const take = async () => ((await endOf(() => acquire(journal))) === "done" ? 1 : 0);
      const racers = round % 2 === 0 ? [take, prune, prune] : [prune, prune, take];
      const wins = await Promise.all(racers.map((race) => race()));
      assert.deepEqual(wins.toSorted(), [0, 0, 1]);
      if (wins[racers.indexOf(take)] === 1) await (await takeOver(journal)).delete();
      assert.deepEqual(await listed(journal), []);
    }
  },

  async "lets the next owner go on where a released lease left off"(journal) {
    const first = await start(journal);
    await rest(first, "running");
    await first.release();
    const second = await acquire(journal);
    await isFenced(first);
    await second.append([record(2)], RUNNING);
    await holds(journal, records(0, 3));
  },

  async "fences an owner whose run was taken over, for good, and ignores the release of a lost lease"(journal) {
    const [first, second] = [await start(journal), await takeOver(journal)];
    await isFenced(first);
    await first.release();
    await refuses("run_busy", () => acquire(journal));
    assert.equal((await journal.summary("run")).status, "running");
    await rest(second, "running");
    await isFenced(first);
    await holds(journal, records(0, 2));
    await journal.delete("run");
    await start(journal);
    await isFenced(first);
    await holds(journal, [record(0)]);
  },

  async "leaves one owner after racing creates, racing acquires and racing takeovers"(journal) {
    const creator = await soleWinner("run_exists", (place) => start(journal, "run", [record(place)]));
    await (await takeOver(journal)).release();
    await soleWinner("run_busy", () => acquire(journal));
    const leases = await Promise.all(Array.from({ length: RACERS }, () => takeOver(journal)));
    const winner = await soleWinner("run_busy", (place) => leases[place]?.append([record(place)], RUNNING));
    await holds(journal, [record(creator), record(winner)]);
  },

  async "stores an append that races a takeover before the takeover, or not at all"(journal) {
    const first = await start(journal);
    const appending = endOf(() => first.append([record(1)], RUNNING));
    const second = await takeOver(journal);
    const inherited = await journal.read("run");
    assert.deepEqual(inherited, records(0, (await appending) === "done" ? 2 : 1));
    await second.append([record(2)], RUNNING);
    await holds(journal, [...inherited, record(2)]);
  },
};

/** Waits until the journal shows that the lease on a run has ended, unless it has no end. */
async function outlast(journal: Journal, runId: string, { ttlMs }: Lease): Promise<void> {
  assert.ok(ttlMs === SHORT_LEASE_MS || ttlMs === Infinity, "A lease must last the leaseMs given, or for ever.");
  const mostMs = (ttlMs === Infinity ? 1.25 : 10) * SHORT_LEASE_MS;
  // The store keeps its own time, so this can only look again and again.
  for (let waited = 0; waited < mostMs; waited += POLL_MS) {
    if ((await journal.summary(runId)).status === "interrupted") return;
    await sleep(POLL_MS);
  }
}

/** The status just after a renewal. A look that a busy machine made too late proves nothing, and is taken again. */
async function statusOnRenewal(journal: Journal, lease: Lease): Promise<string> {
  for (;;) {
    const began = Date.now();
    await lease.renew();
    const { status } = await journal.summary("run");
    if (status === "running" || Date.now() - began < lease.ttlMs) return status;
  }
}

/** These are given a journal with short leases. */
export const expiry: Cases = {
  async "frees a run once its lease has run out, and never if the lease has no end"(journal) {
    const first = await start(journal);
    await start(journal, "other");
    await outlast(journal, "other", first);
    if (first.ttlMs === Infinity) return refuses("run_busy", () => acquire(journal));
    assert.equal((await journal.summary("run")).status, "interrupted");
    assert.deepEqual(await listed(journal, { status: ["interrupted"], limit: 5 }), ["other", "run"]);
    assert.deepEqual(await listed(journal, { status: ["running"], limit: 5 }), []);
    await journal.delete("other");
    await acquire(journal);
    await isFenced(first);
  },

  async "lets a late owner renew, append and send an append again, while nobody has taken its run"(journal) {
    const lease = await start(journal);
    const batch = [record(1)];
    await lease.append(batch, RUNNING);
    await outlast(journal, "run", lease);
    await lease.append(batch, RUNNING);
    await outlast(journal, "run", lease);
    assert.equal(await statusOnRenewal(journal, lease), "running");
    await lease.append([record(2)], RUNNING);
    await holds(journal, records(0, 3));
  },
};
