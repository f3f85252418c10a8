// What a worker stores through a claim, and how it saves round trips in doing so.
import assert from "node:assert/strict";
import type { Claim, EventBatch, Journal } from "pactgraph/store";
import { acquire, holds, refuses, rest, takeOver } from "./moves.ts";
import { add, claim, claimOne, post, WORKER } from "./queue-moves.ts";
import { type Cases, EPOCH, ODD_NAMES, RUNNING, record, records } from "./samples.ts";

async function eventsOf(journal: Journal): Promise<readonly EventBatch[]> {
  return journal.events.read("run", 0, 100);
}

async function addClaimed({ queue }: Journal, runId: string, stamp = ""): Promise<Claim | undefined> {
  const turn = { runId, graph: "sample", labels: {}, thread: "t", fingerprint: "f1", version: 1 };
  return queue.addClaimed(turn, [record(0)], { worker: WORKER, stamp });
}

export const claims: Cases = {
  async "stores each batch of events once, and deletes them with their run"(journal) {
    assert.deepEqual(await eventsOf(journal), []);
    await add(journal, "run");
    const taken = await claimOne(journal);
    const batches = [...ODD_NAMES, ODD_NAMES.join()].map((body, index) => ({ last: 2 * index + 2, body }));
    const sent = batches.map((batch) => ({ ...batch, after: batch.last - 2 }));
    for (const batch of sent.slice(0, -1).flatMap((twice) => [twice, twice])) await taken.appendEvents(batch);
    await taken.end({ events: sent.at(-1) });
    assert.deepEqual(await eventsOf(journal), batches);
    assert.deepEqual(await journal.events.read("run", 3, 2), batches.slice(1, 3));
    assert.equal((await journal.queue.entry("run")).lastEvent, 2 * batches.length);
    await journal.delete("run");
    await add(journal, "run");
    assert.deepEqual(await eventsOf(journal), []);
  },

  async "replaces the batches that a later one covers, and no others"(journal) {
    await add(journal, "run");
    const taken = await claimOne(journal);
    for (const last of [1, 2, 3]) await taken.appendEvents({ after: last - 1, last, body: `part ${last}` });
    await taken.lease.append([record(1)], { ...RUNNING, events: { after: 1, last: 4, body: "joined" } });
    await taken.appendEvents({ after: 0, last: 4, body: "too late" });
    assert.deepEqual(await eventsOf(journal), [
      { last: 1, body: "part 1" },
      { last: 4, body: "joined" },
    ]);
  },

  async "brings along only what is new since a position"(journal) {
    await add(journal, "run");
    const { lease } = await claimOne(journal);
    for (const last of [1, 2]) {
      await lease.append([record(last)], { ...RUNNING, events: { after: last - 1, last, body: "a\tb" } });
    }
    const news = { records: [record(2)], events: [{ last: 2, body: "a\tb" }] };
    const entry = await journal.queue.entry("run", { length: 2, lastEvent: 1 });
    assert.deepEqual({ records: entry.records ?? news.records, events: entry.events ?? news.events }, news);
  },

  async "ends a claim with its last append, also if that is sent again"(journal) {
    await add(journal, "run");
    await post(journal, "run", "1");
    await (await claimOne(journal)).end({ givenBack: { forMs: 0, problem: "no model" } });
    const { lease } = await claimOne(journal);
    const [batch, events] = [[record(1)], { after: 0, last: 1, body: "end" }];
    for (let sent = 0; sent < 2; sent++)
      await lease.append(batch, { sync: true, status: "suspended", events, last: true });
    const { owned, hasMail, problem, lastEvent } = await journal.queue.entry("run");
    assert.deepEqual([owned, hasMail, problem, lastEvent], [false, false, undefined, 1]);
    await holds(journal, records(0, 2));
    assert.deepEqual(await claim(journal), []);

    await post(journal, "run", "2");
    const second = await claimOne(journal);
    assert.equal(second.attempts, 0);
    await post(journal, "run", "3");
    await second.lease.append([record(2)], { sync: true, status: "suspended", last: true });
    await claimOne(journal);
  },

  async "stores no events with an append that is fenced"(journal) {
    await add(journal, "run");
    const { lease } = await claimOne(journal);
    await takeOver(journal);
    await refuses("run_busy", () => lease.append([], { ...RUNNING, events: { after: 0, last: 1, body: "late" } }));
    assert.deepEqual(await eventsOf(journal), []);
  },

  async "adds a turn that is claimed and has begun"(journal) {
    const taken = (await addClaimed(journal, "run")) as Claim;
    const entry = await journal.queue.entry("run");
    assert.deepEqual({ ...taken.entry, owned: true }, entry);
    assert.deepEqual([entry.status, entry.fingerprint, entry.createdAt, taken.attempts], ["running", "f1", EPOCH, 0]);
    await taken.lease.append([record(1)], { ...RUNNING, leaves: { body: "left", whole: false } });
    assert.equal((await journal.threads.read("t"))[0]?.body, "left");
    await taken.lease.release();
    assert.equal((await claimOne(journal)).attempts, 1);
  },

  async "adds no claimed turn that has a taken id, must wait, or has missed what another left"(journal) {
    const { lease } = (await addClaimed(journal, "one")) as Claim;
    assert.equal(await addClaimed(journal, "two"), undefined);
    const leaves = { body: "left", whole: false };
    await lease.append([], { sync: true, status: "failed", leaves, last: true });
    const stamp = lease.turn?.stampOf(leaves);
    assert.deepEqual(
      [await addClaimed(journal, "one", stamp), await addClaimed(journal, "two")],
      [undefined, undefined],
    );
    await refuses("run_not_found", () => journal.summary("two"));

    const racing = await Promise.all(["a", "b", "c", "d"].map((runId) => addClaimed(journal, runId, stamp)));
    const [winner, ...others] = racing.filter((taken) => taken !== undefined);
    assert.deepEqual([winner !== undefined, others], [true, []]);
    await rest((winner as Claim).lease, "completed");
    await refuses("run_ended", async () => (await acquire(journal, "one")).turn?.begin());
  },
};
