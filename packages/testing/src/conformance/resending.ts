// An owner that hears no reply sends its append again. To the journal, that is the same array a second time.
import assert from "node:assert/strict";
import { BY_FORCE, type Cases, holds, POLITELY, RUNNING, record, records, refuses, start } from "./samples.ts";

export const resending: Cases = {
  async "stores an append once, however often it is sent again"(journal) {
    const lease = await start(journal);
    for (const [index, sync] of [false, true].entries()) {
      const batch = records(1 + 2 * index, 3 + 2 * index);
      for (let sent = 0; sent < 3; sent++) await lease.append(batch, { ...RUNNING, sync });
    }
    await holds(journal, records(0, 5));
  },

  async "stores equal records twice when they come in two arrays"(journal) {
    const lease = await start(journal);
    const same = record(1);
    await lease.append([same], RUNNING);
    await lease.append([same], RUNNING);
    await holds(journal, [record(0), same, same]);
  },

  async "takes a last append again, although that may have ended the lease"(journal) {
    const lease = await start(journal);
    const batch = [record(1)];
    for (let sent = 0; sent < 2; sent++) await lease.append(batch, { sync: true, status: "suspended", last: true });
    await lease.release();
    assert.equal((await journal.summary("run")).status, "suspended");
    await (await journal.acquire("run", POLITELY)).append([record(2)], RUNNING);
    await holds(journal, records(0, 3));
  },

  async "lets an append that is sent again change nothing for the next owner"(journal) {
    const first = await start(journal);
    const batch = [record(1)];
    await first.append(batch, RUNNING);
    const second = await journal.acquire("run", BY_FORCE);
    await second.append([record(2)], { sync: false, status: "completed" });
    // The records are stored and the lease is lost, so the journal may report either.
    const [again] = await Promise.allSettled([(async () => first.append(batch, RUNNING))()]);
    if (again.status === "rejected") assert.equal(again.reason?.code, "run_busy");
    await refuses("run_busy", () => first.append([record(3)], RUNNING));
    assert.equal((await journal.summary("run")).status, "completed");
    await holds(journal, records(0, 3));
  },
};
