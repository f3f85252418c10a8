// What others may do to a run between two calls on a lease, and during one.
import assert from "node:assert/strict";
import type { Journal, JournalRecord, Lease } from "pactgraph/store";
import { isFenced } from "./ownership.ts";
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
    run.owner = await journal.create(newRun("run"), [next]);
    return;
  }
  if (run.records.length === 0) return refuses("run_not_found", () => journal.acquire("run", BY_FORCE));
  if (run.owner) run.lost.push(run.owner);
  const lease = await journal.acquire("run", BY_FORCE);
  run.owner = move === "take over" ? lease : undefined;
  if (move === "take over") return;
  run.lost.push(lease);
  if (move === "delete") {
    run.records = [];
    return lease.delete();
  }
  run.records.push(next);
  await lease.append([next], { sync: false, status: "completed" });
  await lease.release();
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
      await (run.owner ?? (await journal.acquire("run", POLITELY))).delete();
    }
  },

  async "gives a lease that races a deletion the old run, the new one or none"(journal) {
    for (let delay = 0; delay < 6; delay++) {
      await (await start(journal)).release();
      const replace = async () => {
        await journal.delete("run");
        await (await journal.create(newRun("run"), records(5, 8))).release();
      };
      const acquire = async () => {
        for (let turn = 0; turn < delay; turn++) await journal.list({ limit: 1 });
        const lease = await journal.acquire("run", POLITELY);
        return { lease, seen: await journal.read("run") };
      };
      const [, acquired] = await Promise.allSettled([replace(), acquire()]);
      if (acquired.status === "rejected") {
        assert.match(acquired.reason?.code, /^run_(busy|not_found)$/);
      } else {
        // Whichever run it got, that is the one which it read under the lease.
        const { lease, seen } = acquired.value;
        await lease.append([record(9)], RUNNING);
        await holds(journal, [...seen, record(9)]);
        await lease.release();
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
    const results = await Promise.allSettled([
      (async () => journal.acquire("run", BY_FORCE))(),
      (async () => lease.delete())(),
    ]);
    const ends = results.map((result) => (result.status === "fulfilled" ? "won" : result.reason?.code));
    assert.match(String(ends), /^(won,run_busy|run_not_found,won)$/);
    assert.deepEqual(await listed(journal), ends[0] === "won" ? ["run"] : []);
  },
};
