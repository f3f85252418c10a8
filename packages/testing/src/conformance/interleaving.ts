// What others may do to a run between two calls on a lease, and during one.
import assert from "node:assert/strict";
import type { Journal, JournalRecord, Lease } from "pactgraph/store";
import { acquire, endOf, holds, isFenced, listed, refuses, rest, start, takeOver } from "./moves.ts";
import { type Cases, record, records } from "./samples.ts";

const MOVES = ["take over", "complete", "delete", "create"] as const;

/** What the run should be by now. It has no records while it is deleted. */
interface Expected {
  records: JournalRecord[];
  owner: Lease | undefined;
  readonly lost: Lease[];
}

async function play(journal: Journal, move: (typeof MOVES)[number], run: Expected): Promise<void> {
  const next = record(run.lost.length + 1);
  if (move === "create") {
    if (run.records.length > 0) return refuses("run_exists", () => start(journal));
    run.records = [next];
    run.owner = await start(journal, "run", [next]);
    return;
  }
  if (run.records.length === 0) return refuses("run_not_found", () => takeOver(journal));
  if (run.owner) run.lost.push(run.owner);
  const lease = await takeOver(journal);
  run.owner = move === "take over" ? lease : undefined;
  if (move === "take over") return;
  run.lost.push(lease);
  if (move === "delete") {
    run.records = [];
    return lease.delete();
  }
  run.records.push(next);
  await rest(lease, "completed", next);
}

export const interleaving: Cases = {
  async "keeps every lost lease out, in any order of takeover, completion, deletion and creation"(journal) {
    for (const moves of MOVES.flatMap((a) => MOVES.flatMap((b) => MOVES.map((c) => [a, b, c])))) {
      const run: Expected = { records: [record(0)], owner: await start(journal), lost: [] };
      for (const move of moves) await play(journal, move, run);
      for (const lease of run.lost) {
        await isFenced(lease);
        await lease.release();
      }
      if (run.records.length === 0) {
        await refuses("run_not_found", () => journal.read("run"));
        continue;
      }
      await holds(journal, run.records);
      await (run.owner ?? (await acquire(journal))).delete();
    }
  },

  async "gives a lease that races a deletion the old run, the new one or none"(journal) {
    for (let delay = 0; delay < 6; delay++) {
      await (await start(journal)).release();
      const replace = async () => {
        await journal.delete("run");
        await (await start(journal, "run", records(5, 8))).release();
      };
      const take = async () => {
        for (let turn = 0; turn < delay; turn++) await journal.list({ limit: 1 });
        const lease = await acquire(journal);
        return { lease, seen: await journal.read("run") };
      };
      const [, taken] = await Promise.allSettled([replace(), take()]);
      if (taken.status === "rejected") {
        assert.match(taken.reason?.code, /^run_(busy|not_found)$/);
      } else {
        // Whichever run it got, that is the one which it read under the lease.
        await rest(taken.value.lease, "running");
        await holds(journal, [...taken.value.seen, record(1)]);
      }
      await journal.delete("run");
    }
  },

  async "lets an owner delete its run, which ends the lease"(journal) {
    await start(journal, "kept");
    const lease = await start(journal);
    await lease.delete();
    await isFenced(lease);
    await lease.release();
    await journal.erase();
    assert.deepEqual(await listed(journal), ["kept"]);
    await holds(journal, [record(0)], "kept");
    await start(journal);
    await isFenced(lease);
    await holds(journal, [record(0)]);
  },

  async "lets either an owner's deletion or a takeover win"(journal) {
    const lease = await start(journal);
    const ends = await Promise.all([endOf(() => takeOver(journal)), endOf(() => lease.delete())]);
    assert.match(String(ends), /^(done,run_busy|run_not_found,done)$/);
    assert.deepEqual(await listed(journal), ends[0] === "done" ? ["run"] : []);
  },
};
