import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { acquire, holds, refuses, start, takeOver } from "./moves.ts";
import { add, claim, claimOne, idsOf, post, SERVED, WORKER } from "./queue-moves.ts";
import { type Cases, EPOCH, ODD_NAMES, RUNNING, record, records } from "./samples.ts";

const HOUR = 3_600_000;
/** Long enough for a store's clock to move. */
const TICK_MS = 5;
const AT_ONCE = { forMs: 0, problem: undefined };

export const queue: Cases = {
  async "queues a run without an owner, once"(journal) {
    await refuses("run_not_found", () => journal.queue.entry("run"));
    assert.deepEqual(await claim(journal), []);
    await add(journal, "run", EPOCH + 5);
    await refuses("run_exists", () => add(journal, "run"));
    await holds(journal, records(0, 1));
    const { records: given = records(0, 1), ...entry } = await journal.queue.entry("run", { length: 0 });
    assert.deepEqual(given, records(0, 1));
    assert.deepEqual(entry, {
      ...{ runId: "run", graph: "sample", fingerprint: "f1", status: "suspended", owned: false, createdAt: EPOCH },
      ...{ length: 1, dueAt: EPOCH + 5, mailLength: 0, hasMail: false, lastEvent: 0, problem: undefined },
    });
  },

  async "offers runs in the order in which they became due, whatever for"(journal) {
    const dueTimes = { now: 0, future: 1, "second mail": HOUR, "first mail": HOUR, early: -HOUR, both: -2 * HOUR };
    for (const [runId, dueAt] of Object.entries(dueTimes)) await add(journal, runId, EPOCH + dueAt);
    for (const [id, runId] of ["first mail", "second mail", "first mail", "both"].entries()) {
      await post(journal, runId, String(id));
      await sleep(TICK_MS);
    }
    await start(journal, "owned");
    await (await start(journal, "interrupted")).release();
    assert.deepEqual(idsOf(await claim(journal, { limit: 1 })), ["interrupted"]);
    assert.deepEqual(idsOf(await claim(journal, { limit: 3 })), ["both", "early", "first mail"]);
    assert.deepEqual(idsOf(await claim(journal)), ["second mail", "now"]);
    assert.deepEqual(await claim(journal), []);
    await refuses("run_busy", () => acquire(journal, "now"));
  },

  async "puts a run whose mail never ends behind those that have waited"(journal) {
    for (const runId of ["busy", "quiet"]) await add(journal, runId, EPOCH + HOUR);
    await post(journal, "busy", "1");
    const busy = await claimOne(journal);
    await post(journal, "quiet", "1");
    await sleep(TICK_MS);
    await post(journal, "busy", "2");
    await busy.end({});
    assert.deepEqual(idsOf(await claim(journal)), ["quiet", "busy"]);
  },

  async "counts the claims that nobody ended"(journal) {
    await add(journal, "run");
    for (const deaths of [0, 1]) {
      const lost = await claimOne(journal);
      assert.equal(lost.attempts, deaths);
      await lost.lease.release();
    }
    assert.deepEqual(await claim(journal, { maxAttempts: 1 }), []);
    await (await claimOne(journal, { maxAttempts: 2 })).end({ givenBack: AT_ONCE });
    const last = await claimOne(journal);
    assert.equal(last.attempts, 2, "A claim that was given back must neither count nor clear the count.");
    await last.progressed();
    await last.lease.release();
    const next = await claimOne(journal);
    assert.equal(next.attempts, 1, "Progress must clear the attempts before it.");
    await next.end({});
    const clean = await claimOne(journal);
    assert.equal(clean.attempts, 0, "A claim that was seen through must clear the count.");
    await clean.lease.release();
    await (await acquire(journal)).release();
    assert.equal((await claimOne(journal)).attempts, 0, "Whoever acquires a run must clear the count.");
  },

  async "does not count a claim whose worker has outlived its lease"(journal) {
    await add(journal, "run");
    const frozen = await claimOne(journal);
    await frozen.lease.release();
    const next = await claimOne(journal, { worker: randomUUID() });
    await frozen.end({});
    await next.end({ givenBack: AT_ONCE });
    assert.equal((await claimOne(journal)).attempts, 0);
  },

  async "offers no worker a run that it is driving"(journal) {
    for (const runId of ODD_NAMES) await (await start(journal, runId)).release();
    assert.deepEqual(idsOf(await claim(journal, { except: ODD_NAMES.filter((runId) => runId !== "a") })), ["a"]);
  },

  async "says how much a run takes to load, and leaves out one that is too large"(journal) {
    const size = 100_000;
    await add(journal, "run");
    const first = await claimOne(journal);
    await first.lease.append([record(1, "x".repeat(size)), record(2)], RUNNING);
    await first.end({ givenBack: AT_ONCE });
    const large = await claimOne(journal);
    // A journal that is not durable may hold its records in this process already.
    assert.ok(large.bytes < 2 * size && (large.bytes >= size || !journal.durable), `It says ${large.bytes} bytes.`);
    await large.end({ givenBack: AT_ONCE });
    if (large.bytes > 0) assert.deepEqual(await claim(journal, { maxBytes: large.bytes - 1 }), []);
    const last = await claimOne(journal, { maxBytes: large.bytes });
    await last.lease.saveSnapshot({ length: 3, body: "small" });
    const snapshot = await journal.readSnapshot("run");
    await last.end({ givenBack: AT_ONCE });
    const { bytes } = await claimOne(journal);
    assert.ok(snapshot ? bytes < size : bytes === large.bytes, "Records that a snapshot covers must not count.");
  },

  async "gives each run to one of the workers that ask at once"(journal) {
    for (const runId of ODD_NAMES) await add(journal, runId);
    const asked = await Promise.all([...Array(8)].map(() => claim(journal, { worker: randomUUID(), limit: 3 })));
    assert.deepEqual(idsOf([...asked.flat(), ...(await claim(journal))]).sort(), ODD_NAMES.toSorted());
  },

  async "offers only what a worker serves, and lists the rest"(journal) {
    await add(journal, "other graph", EPOCH, { graph: "other" });
    for (const version of [1, 2, 3]) await add(journal, `v${version}`, EPOCH, { version, fingerprint: `f${version}` });
    await add(journal, "unknown", EPOCH, { version: 9, fingerprint: "f9" });
    await journal.queue.forgetGraph("unknown");
    const serves = [{ graph: "sample", fingerprint: "f2", adoptsBelow: 2 }];
    const first = await journal.queue.unserved(serves, { limit: 2 });
    const second = await journal.queue.unserved(serves, { limit: 2, cursor: first.next });
    const unserved = [...first.items, ...second.items].map(({ runId }) => runId);
    assert.deepEqual(unserved, ["unknown", "v3", "other graph"]);
    assert.equal(second.next, undefined);
    const claims = await claim(journal, { serves });
    assert.deepEqual(idsOf(claims).sort(), ["unknown", "v1", "v2"]);
    for (const taken of claims) await taken.end({ follows: { fingerprint: "f7", version: 7 } });
    assert.deepEqual(await claim(journal, { serves }), []);
    assert.equal((await journal.summary("v1")).status, "suspended");
  },

  async "offers a run again for mail that came during its claim"(journal) {
    await add(journal, "run");
    await post(journal, "run", "1");
    const first = await claimOne(journal);
    await post(journal, "run", "2");
    await first.lease.append([record(1)], { sync: false, status: "suspended" });
    await first.end({});
    await (await claimOne(journal)).end({});
    assert.deepEqual(await claim(journal), []);

    await post(journal, "run", "3");
    const last = await claimOne(journal);
    await post(journal, "run", "4");
    await last.lease.append([record(2)], { sync: false, status: "completed" });
    await last.end({});
    assert.deepEqual(await claim(journal), []);
  },

  async "keeps a run that was given back from that worker for a while"(journal) {
    await add(journal, "run", EPOCH + 1);
    await post(journal, "run", "1");
    const [second, third] = [randomUUID(), randomUUID()];
    const givenBack = { forMs: 600_000, problem: 'no "model"\n' };
    await (await claimOne(journal)).end({ givenBack });
    await (await claimOne(journal, { worker: second })).end({ givenBack });
    assert.deepEqual([await claim(journal), await claim(journal, { worker: second })], [[], []]);
    assert.equal((await journal.queue.unserved([SERVED], { limit: 1 })).items[0]?.problem, givenBack.problem);
    await (await claimOne(journal, { worker: third })).end({ givenBack: { forMs: 1, problem: undefined } });
    await sleep(5);
    await (await claimOne(journal)).end({ dueAt: null });
    const { problem, dueAt, hasMail } = await journal.queue.entry("run");
    assert.deepEqual([problem, dueAt, hasMail], [undefined, undefined, false]);
  },

  async "takes nothing from a claim that was fenced"(journal) {
    await add(journal, "run");
    const former = await claimOne(journal);
    await takeOver(journal);
    await refuses("run_busy", () => former.lease.append([record(1)], RUNNING));
    await refuses("run_busy", () => former.appendEvents({ after: 0, last: 1, body: "late" }));
    await former.end({ dueAt: 1, events: { after: 0, last: 1, body: "late" } });
    const { owned, dueAt, lastEvent } = await journal.queue.entry("run");
    assert.deepEqual([owned, dueAt, lastEvent], [true, EPOCH, 0]);
  },

  async "makes a thread's turns due one after another"(journal) {
    for (const runId of ["one", "two", "three"]) await add(journal, runId, EPOCH, { thread: "t" });
    await refuses("thread_busy", () => add(journal, "four", EPOCH, { thread: "t" }, false));
    const first = await claimOne(journal);
    assert.deepEqual([first.entry.runId, first.entry.thread], ["one", "t"]);
    await first.lease.turn?.begin();
    await first.lease.append([record(1)], { sync: false, status: "failed" });
    await first.end({});
    assert.equal((await journal.queue.entry("three")).dueAt, undefined);
    await journal.delete("two");
    assert.deepEqual(idsOf(await claim(journal)), ["three"]);
  },

  async "knows what the workers that are up serve"(journal) {
    assert.deepEqual(await journal.queue.served(), []);
    const other = randomUUID();
    await journal.queue.register(WORKER, [SERVED], 600_000);
    await journal.queue.register(other, [{ ...SERVED, graph: "other" }], 600_000);
    await journal.queue.register(other, [], 0);
    assert.deepEqual(await journal.queue.served(), [SERVED]);
  },

  async "takes hints on any topic, and gives none to a listener that has left"(journal) {
    let heard = 0;
    for (const topic of [undefined, ...ODD_NAMES]) {
      journal.queue.listen(topic, () => heard++)();
      journal.queue.notify(topic);
    }
    await journal.queue.served();
    assert.equal(heard, 0);
  },
};
