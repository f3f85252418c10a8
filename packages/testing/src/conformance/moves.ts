// The moves and assertions that many cases make.
import assert from "node:assert/strict";
import type { AppendOptions, Journal, JournalRecord, Lease, NewRun, RunQuery } from "pactgraph/store";
import { record } from "./samples.ts";

/** Creates a run, which by default holds record 0. */
export async function start(journal: Journal, run: string | Partial<NewRun> = {}, first = [record(0)]): Promise<Lease> {
  const given = typeof run === "string" ? { runId: run } : run;
  return journal.create({ runId: "run", graph: "sample", labels: {}, ...given }, first);
}

export async function acquire(journal: Journal, runId = "run"): Promise<Lease> {
  return journal.acquire(runId, { takeOver: false });
}

export async function takeOver(journal: Journal, runId = "run"): Promise<Lease> {
  return journal.acquire(runId, { takeOver: true });
}

/** Appends one record, and gives up the lease. */
export async function rest(lease: Lease, status: AppendOptions["status"], last = record(1)): Promise<void> {
  await lease.append([last], { sync: false, status });
  await lease.release();
}

/** "done", or the code with which the call was refused. */
export async function endOf(call: () => unknown): Promise<string> {
  const [result] = await Promise.allSettled([(async () => call())()]);
  return result.status === "fulfilled" ? "done" : String(result.reason?.code);
}

export const RACERS = 8;

/** Makes several calls at once, and gives the place of the one that succeeds. The others must be refused. */
export async function soleWinner(code: string, call: (place: number) => unknown): Promise<number> {
  const ends = await Promise.all(Array.from({ length: RACERS }, (_, place) => endOf(() => call(place))));
  assert.deepEqual(ends.toSorted(), ["done", ...Array(RACERS - 1).fill(code)].sort());
  return ends.indexOf("done");
}

/** A journal may throw at once or reject. */
export function refuses(code: string, call: () => unknown): Promise<void> {
  return assert.rejects(async () => call(), { code }, `Expected the error ${code}.`);
}

export async function holds(journal: Journal, expected: readonly JournalRecord[], runId = "run"): Promise<void> {
  assert.deepEqual(await journal.read(runId), expected);
  assert.equal((await journal.summary(runId)).length, expected.length, "The summary must count the records.");
}

/** The ids on every page of a listing. */
export async function listed(journal: Journal, query: RunQuery = { limit: 100 }): Promise<string[]> {
  const ids: string[] = [];
  for (let { cursor } = query; ; ) {
    const { items, next } = await journal.list({ ...query, cursor });
    assert.ok(items.length <= query.limit, "A page must keep to its limit.");
    ids.push(...items.map(({ runId }) => runId));
    assert.equal(new Set(ids).size, ids.length, "A run must be listed once.");
    if (next === undefined) return ids;
    assert.match(next, /^\d+$/);
    assert.notEqual(next, cursor, "A cursor must move on.");
    cursor = next;
  }
}

export async function isFenced(lease: Lease): Promise<void> {
  await refuses("run_busy", () => lease.append([record(99)], { sync: true, status: "failed" }));
  await refuses("run_busy", () => lease.renew());
  await refuses("run_busy", () => lease.delete());
}
