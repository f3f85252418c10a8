import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Journal, Lease } from "pactgraph/store";
import {
  BY_FORCE,
  type Cases,
  holds,
  listed,
  newRun,
  POLITELY,
  RUNNING,
  record,
  records,
  refuses,
  start,
} from "./samples.ts";

export const SHORT_LEASE_MS = 200;
const POLL_MS = 10;
const RACERS = 8;

export async function isFenced(lease: Lease): Promise<void> {
  await refuses("run_busy", () => lease.append([record(99)], { sync: true, status: "failed" }));
  await refuses("run_busy", () => lease.renew());
  await refuses("run_busy", () => lease.delete());
}

/** Makes the calls at once, and gives the place of the one that succeeds. The others must be refused with the code. */
async function soleWinner(code: string, call: (place: number) => unknown): Promise<number> {
  const results = await Promise.allSettled(Array.from({ length: RACERS }, async (_, place) => call(place)));
  const codes = results.flatMap((result) => (result.status === "rejected" ? [result.reason?.code] : []));
  assert.deepEqual(codes, new Array(RACERS - 1).fill(code));
  return results.findIndex(({ status }) => status === "fulfilled");
}

export const ownership: Cases = {
  async "says of each lease how long it lasts, and whether it writes behind"(journal) {
    for (const { ttlMs, writesBehind } of [await start(journal), await journal.acquire("run", BY_FORCE)]) {
      assert.deepEqual([ttlMs > 0, typeof writesBehind], [true, "boolean"]);
    }
  },

  async "stores a last append, after which a release frees the run and harms no later owner"(journal) {
    const first = await start(journal);
    await first.append([record(1)], { sync: true, status: "suspended", last: true });
    await first.release();
    const second = await journal.acquire("run", POLITELY);
    await second.append([record(2)], { sync: false, status: "failed", last: true });
    const third = await journal.acquire("run", BY_FORCE);
    await second.release();
    await refuses("run_busy", () => second.append([record(99)], { ...RUNNING, last: true }));
    await refuses("run_busy", () => journal.acquire("run", POLITELY));
    await third.append([record(3)], RUNNING);
    await holds(journal, records(0, 4));
  },

  async "takes an append of no records, which sets the status and checks the owner"(journal) {
    const lease = await start(journal);
    await lease.append([record(1)], { sync: false, status: "suspended" });
    for (const sync of [false, true]) await lease.append([], { sync, status: "running" });
    await holds(journal, records(0, 2));
    assert.equal((await journal.summary("run")).status, "running");
    await journal.acquire("run", BY_FORCE);
    await refuses("run_busy", () => lease.append([], { sync: true, status: "running" }));
  },

  async "refuses to hand over or delete a run that has an owner"(journal) {
    const lease = await start(journal);
    for (const status of ["running", "completed"] as const) {
      await lease.append([record(1)], { sync: false, status });
      await refuses("run_busy", () => journal.acquire("run", POLITELY));
      await refuses("run_busy", () => journal.delete("run"));
    }
    await holds(journal, [record(0), record(1), record(1)]);
  },

  async "lets the next owner go on where a released lease left off"(journal) {
    const first = await start(journal);
    await first.append([record(1)], RUNNING);
    await first.release();
    await first.release();
    const second = await journal.acquire("run", POLITELY);
    await isFenced(first);
    await second.append([record(2)], RUNNING);
    await holds(journal, records(0, 3));
  },

  async "fences an owner whose run was taken over, for good"(journal) {
    const first = await start(journal);
    const second = await journal.acquire("run", BY_FORCE);
    await isFenced(first);
    assert.equal((await journal.summary("run")).status, "running");
    await second.append([record(1)], RUNNING);
    await second.release();
    await isFenced(first);
    await holds(journal, records(0, 2));
  },

  async "ignores the release of a lost lease"(journal) {
    const first = await start(journal);
    const second = await journal.acquire("run", BY_FORCE);
    await first.release();
    await refuses("run_busy", () => journal.acquire("run", POLITELY));
    await second.append([record(1)], RUNNING);
  },

  async "keeps the lease of a deleted run out of a new run with its id"(journal) {
    const stale = await start(journal);
    await (await journal.acquire("run", BY_FORCE)).release();
    await journal.delete("run");
    await start(journal);
    await isFenced(stale);
    await holds(journal, [record(0)]);
  },

  async "lets one of several racing creates win"(journal) {
    const winner = await soleWinner("run_exists", (place) => journal.create(newRun("run"), [record(place)]));
    await holds(journal, [record(winner)]);
  },

  async "lets one of several racing acquires win"(journal) {
    await (await start(journal)).release();
    await soleWinner("run_busy", () => journal.acquire("run", POLITELY));
  },

  async "leaves one owner after racing takeovers"(journal) {
    await start(journal);
    const leases = await Promise.all(Array.from({ length: RACERS }, () => journal.acquire("run", BY_FORCE)));
    const winner = await soleWinner("run_busy", (place) => leases[place]?.append([record(place)], RUNNING));
    await holds(journal, [record(0), record(winner)]);
  },

  async "stores an append that races a takeover before the takeover, or not at all"(journal) {
    const first = await start(journal);
    const appending = Promise.allSettled([(async () => first.append([record(1)], RUNNING))()]);
    const second = await journal.acquire("run", BY_FORCE);
    const inherited = await journal.read("run");
    const [{ status }] = await appending;
    assert.deepEqual(inherited, records(0, status === "fulfilled" ? 2 : 1));
    await second.append([record(2)], RUNNING);
    await holds(journal, [...inherited, record(2)]);
  },
};

/** Waits until the journal shows that the lease on a run has ended, unless it has no end. */
async function outlast(journal: Journal, runId: string, { ttlMs }: Lease): Promise<void> {
  assert.ok(ttlMs === SHORT_LEASE_MS || ttlMs === Infinity, "A lease must last the leaseMs given, or for ever.");
  const ended = async () => (await journal.summary(runId)).status === "interrupted";
  // The store keeps its own time, so this can only look again and again.
  for (
    let waited = 0;
    waited < (ttlMs === Infinity ? 1.25 : 10) * SHORT_LEASE_MS && !(await ended());
    waited += POLL_MS
  ) {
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
    if (first.ttlMs === Infinity) return refuses("run_busy", () => journal.acquire("run", POLITELY));
    assert.equal((await journal.summary("run")).status, "interrupted");
    assert.deepEqual(await listed(journal, { status: ["interrupted"], limit: 5 }), ["other", "run"]);
    assert.deepEqual(await listed(journal, { status: ["running"], limit: 5 }), []);
    await journal.delete("other");
    await journal.acquire("run", POLITELY);
    await isFenced(first);
  },

  async "lets a late owner renew and append while nobody has taken its run"(journal) {
    const lease = await start(journal);
    await outlast(journal, "run", lease);
    assert.equal(await statusOnRenewal(journal, lease), "running");
    await lease.append([record(1)], RUNNING);
    await holds(journal, records(0, 2));
  },

  async "takes an append that is sent again after the lease's time has run out"(journal) {
    const lease = await start(journal);
    const batch = [record(1)];
    await lease.append(batch, RUNNING);
    await outlast(journal, "run", lease);
    await lease.append(batch, RUNNING);
    await lease.append([record(2)], RUNNING);
    await holds(journal, records(0, 3));
  },
};
