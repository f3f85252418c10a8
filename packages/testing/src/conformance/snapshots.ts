import assert from "node:assert/strict";
import { holds, start, takeOver } from "./moves.ts";
import { type Cases, ODD_NAMES, records } from "./samples.ts";

export const snapshots: Cases = {
  async "gives back a run's latest snapshot exactly"(journal) {
    const lease = await start(journal, "run", records(0, 5));
    await start(journal, "other", records(0, 5));
    assert.equal(await journal.readSnapshot("run"), undefined);
    for (const [length, body] of ["", ODD_NAMES.join(), "x".repeat(2 ** 20), "{}"].entries()) {
      await lease.saveSnapshot({ length: length + 2, body });
      assert.deepEqual(await journal.readSnapshot("run"), { length: length + 2, body });
    }
    await lease.release();
    assert.deepEqual(await journal.readSnapshot("run"), { length: 5, body: "{}" });
    for (const runId of ["other", "unknown"]) assert.equal(await journal.readSnapshot(runId), undefined);
    await holds(journal, records(0, 5));
  },

  async "takes no snapshot from a lost lease"(journal) {
    const first = await start(journal, "run", records(0, 5));
    const second = await takeOver(journal);
    await second.saveSnapshot({ length: 4, body: "kept" });
    await first.saveSnapshot({ length: 5, body: "taken over" });
    await second.release();
    await second.saveSnapshot({ length: 5, body: "released" });
    assert.deepEqual(await journal.readSnapshot("run"), { length: 4, body: "kept" });
  },

  async "deletes a snapshot with its run"(journal) {
    const lease = await start(journal, "run", records(0, 5));
    await lease.saveSnapshot({ length: 2, body: "old" });
    await lease.release();
    await journal.delete("run");
    assert.equal(await journal.readSnapshot("run"), undefined);
    await start(journal, "run", records(0, 5));
    await lease.saveSnapshot({ length: 3, body: "late" });
    assert.equal(await journal.readSnapshot("run"), undefined);
  },
};
