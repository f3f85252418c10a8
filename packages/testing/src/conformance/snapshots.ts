import assert from "node:assert/strict";
import type { Journal, Lease } from "pactgraph/store";
import { BY_FORCE, type Cases, holds, newRun, ODD_NAMES, records } from "./samples.ts";

/** A case that starts with a run of five records. */
function withSnapshots(check: (journal: Journal, lease: Lease) => Promise<void>): Cases[string] {
  return async (journal) => {
    const lease = await journal.create(newRun("run"), records(0, 5));
    await check(journal, lease);
  };
}

export const snapshots: Cases = {
  "gives back a run's latest snapshot exactly": withSnapshots(async (journal, lease) => {
    await journal.create(newRun("other"), records(0, 5));
    assert.equal(await journal.readSnapshot("run"), undefined);
    for (const [length, body] of ["", ODD_NAMES.join(), "x".repeat(2 ** 20), "{}"].entries()) {
      await lease.saveSnapshot({ length: length + 2, body });
      assert.deepEqual(await journal.readSnapshot("run"), { length: length + 2, body });
    }
    await lease.release();
    assert.deepEqual(await journal.readSnapshot("run"), { length: 5, body: "{}" });
    for (const runId of ["other", "unknown"]) assert.equal(await journal.readSnapshot(runId), undefined);
    await holds(journal, records(0, 5));
  }),

  "takes no snapshot from a lost lease": withSnapshots(async (journal, first) => {
    const second = await journal.acquire("run", BY_FORCE);
    await second.saveSnapshot({ length: 4, body: "kept" });
    await first.saveSnapshot({ length: 5, body: "taken over" });
    await second.release();
    await second.saveSnapshot({ length: 5, body: "released" });
    assert.deepEqual(await journal.readSnapshot("run"), { length: 4, body: "kept" });
  }),

  "deletes a snapshot with its run": withSnapshots(async (journal, lease) => {
    await lease.saveSnapshot({ length: 2, body: "old" });
    await lease.release();
    await journal.delete("run");
    assert.equal(await journal.readSnapshot("run"), undefined);
    await journal.create(newRun("run"), records(0, 5));
    await lease.saveSnapshot({ length: 3, body: "late" });
    assert.equal(await journal.readSnapshot("run"), undefined);
  }),
};
