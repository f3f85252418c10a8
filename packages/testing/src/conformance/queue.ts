import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Claim, ClaimQuery, Journal, RunQueue, ServedGraph } from "pactgraph/store";
import {
  BY_FORCE,
  type Cases,
  EPOCH,
  holds,
  newRun,
  ODD_NAMES,
  POLITELY,
  RUNNING,
  record,
  records,
  refuses,
  start,
} from "./samples.ts";

const SERVED: ServedGraph = { graph: "sample", fingerprint: "f1", adoptsBelow: 0 };
const WORKER = randomUUID();

const HOUR = 3_600_000;
/** Long enough for a store's clock to move. */
const TICK_MS = 5;
const NO_BOUNDS = { limit: 100, except: [], maxBytes: Number.MAX_SAFE_INTEGER, maxAttempts: Number.MAX_SAFE_INTEGER };
const AT_ONCE = { forMs: 0, problem: undefined };

function withQueue(check: (journal: Journal, queue: RunQueue) => Promise<void>): Cases[string] {
  return (journal) => check(journal, journal.queue);
}

async function add(queue: RunQueue, runId: string, dueAt = EPOCH, more: object = {}): Promise<void> {
  const run = { ...newRun(runId), fingerprint: "f1", version: 1, ...more };
  await queue.add(run, [record(0)], { dueAt, queue: true });
}

async function claim(queue: RunQueue, query: Partial<ClaimQuery> = {}): Promise<readonly Claim[]> {
  return queue.claim({ worker: WORKER, serves: [SERVED], now: EPOCH, ...NO_BOUNDS, ...query });
}

async function claimOne(queue: RunQueue, query: Partial<ClaimQuery> = {}): Promise<Claim> {
  const claims = await claim(queue, query);
  assert.equal(claims.length, 1, "One run must be offered.");
  return claims[0] as Claim;
}

const idsOf = (claims: readonly Claim[]): string[] => claims.map(({ entry }) => entry.runId);

async function post(journal: Journal, runId: string, id: string): Promise<void> {
  await journal.mailbox.post(runId, [{ id, topic: "news", body: "" }], { createdAt: EPOCH });
}

export const queue: Cases = {
  "queues a run without an owner, once": withQueue(async (journal, queue) => {
    await refuses("run_not_found", () => queue.entry("run"));
    assert.deepEqual(await claim(queue), []);
    await add(queue, "run", EPOCH + 5);
    await refuses("run_exists", () => add(queue, "run"));
    await holds(journal, records(0, 1));
    const { records: given = records(0, 1), ...entry } = await queue.entry("run", { withRecords: true });
    assert.deepEqual(given, records(0, 1));
    assert.deepEqual(entry, {
      ...{ runId: "run", graph: "sample", fingerprint: "f1", status: "suspended", owned: false, createdAt: EPOCH },
      ...{ length: 1, dueAt: EPOCH + 5, mailLength: 0, hasMail: false, lastEvent: 0, problem: undefined },
    });
  }),

  "offers runs in the order in which they became due, whatever for": withQueue(async (journal, queue) => {
    const dueTimes = { now: 0, future: 1, "second mail": HOUR, "first mail": HOUR, early: -HOUR, both: -2 * HOUR };
    for (const [runId, dueAt] of Object.entries(dueTimes)) await add(queue, runId, EPOCH + dueAt);
    for (const [id, runId] of ["first mail", "second mail", "first mail", "both"].entries()) {
      await post(journal, runId, String(id));
      await sleep(TICK_MS);
    }
    await start(journal, "owned");
    await (await start(journal, "interrupted")).release();
    assert.deepEqual(idsOf(await claim(queue, { limit: 1 })), ["interrupted"]);
    assert.deepEqual(idsOf(await claim(queue, { limit: 3 })), ["both", "early", "first mail"]);
    assert.deepEqual(idsOf(await claim(queue)), ["second mail", "now"]);
    assert.deepEqual(await claim(queue), []);
    await refuses("run_busy", () => journal.acquire("now", POLITELY));
  }),

  "puts a run whose mail never ends behind those that have waited": withQueue(async (journal, queue) => {
    for (const runId of ["busy", "quiet"]) await add(queue, runId, EPOCH + HOUR);
    await post(journal, "busy", "1");
    const busy = await claimOne(queue);
    await post(journal, "quiet", "1");
    await sleep(TICK_MS);
    await post(journal, "busy", "2");
    await busy.end({});
    assert.deepEqual(idsOf(await claim(queue)), ["quiet", "busy"]);
  }),

  "counts the claims that nobody ended": withQueue(async (journal, queue) => {
    await add(queue, "run");
    for (const deaths of [0, 1]) {
      const lost = await claimOne(queue);
      assert.equal(lost.attempts, deaths);
      await lost.lease.release();
    }
    assert.deepEqual(await claim(queue, { maxAttempts: 1 }), []);
    await (await claimOne(queue, { maxAttempts: 2 })).end({ givenBack: AT_ONCE });
    const last = await claimOne(queue);
    assert.equal(last.attempts, 2, "A claim that was given back must neither count nor clear the count.");
    await last.progressed();
    await last.lease.release();
    const next = await claimOne(queue);
    assert.equal(next.attempts, 1, "Progress must clear the attempts before it.");
    await next.end({});
    const clean = await claimOne(queue);
    assert.equal(clean.attempts, 0, "A claim that was seen through must clear the count.");
    await clean.lease.release();
    await (await journal.acquire("run", POLITELY)).release();
    assert.equal((await claimOne(queue)).attempts, 0, "Whoever acquires a run must clear the count.");
  }),

  "does not count a claim whose worker has outlived its lease": withQueue(async (_, queue) => {
    await add(queue, "run");
    const frozen = await claimOne(queue);
    await frozen.lease.release();
    const next = await claimOne(queue, { worker: randomUUID() });
    await frozen.end({});
    await next.end({ givenBack: AT_ONCE });
    assert.equal((await claimOne(queue)).attempts, 0);
  }),

  "offers no worker a run that it is driving": withQueue(async (journal, queue) => {
    for (const runId of ODD_NAMES) await (await start(journal, runId)).release();
    assert.deepEqual(idsOf(await claim(queue, { except: ODD_NAMES.filter((runId) => runId !== "a") })), ["a"]);
  }),

  "says how much a run takes to load, and leaves out one that is too large": withQueue(async (journal, queue) => {
    const size = 100_000;
    await add(queue, "run");
    const first = await claimOne(queue);
    await first.lease.append([record(1, "x".repeat(size)), record(2)], RUNNING);
    await first.end({ givenBack: AT_ONCE });
    const large = await claimOne(queue);
    // A journal that is not durable may hold its records in this process already.
    assert.ok(large.bytes < 2 * size && (large.bytes >= size || !journal.durable), `It says ${large.bytes} bytes.`);
    await large.end({ givenBack: AT_ONCE });
    if (large.bytes > 0) assert.deepEqual(await claim(queue, { maxBytes: large.bytes - 1 }), []);
    const last = await claimOne(queue, { maxBytes: large.bytes });
    await last.lease.saveSnapshot({ length: 3, body: "small" });
    const snapshot = await journal.readSnapshot("run");
    await last.end({ givenBack: AT_ONCE });
    const { bytes } = await claimOne(queue);
    assert.ok(snapshot ? bytes < size : bytes === large.bytes, "Records that a snapshot covers must not count.");
  }),

  "gives each run to one of the workers that ask at once": withQueue(async (_, queue) => {
    for (const runId of ODD_NAMES) await add(queue, runId);
    const asked = await Promise.all([...Array(8)].map(() => claim(queue, { worker: randomUUID(), limit: 3 })));
    assert.deepEqual(idsOf([...asked.flat(), ...(await claim(queue))]).sort(), ODD_NAMES.toSorted());
  }),

  "offers only what a worker serves, and lists the rest": withQueue(async (journal, queue) => {
    await add(queue, "other graph", EPOCH, { graph: "other" });
    for (const version of [1, 2, 3]) await add(queue, `v${version}`, EPOCH, { version, fingerprint: `f${version}` });
    await add(queue, "unknown", EPOCH, { version: 9, fingerprint: "f9" });
    await queue.forgetGraph("unknown");
    const serves = [{ graph: "sample", fingerprint: "f2", adoptsBelow: 2 }];
    const first = await queue.unserved(serves, { limit: 2 });
    const second = await queue.unserved(serves, { limit: 2, cursor: first.next });
    assert.deepEqual(
      [...first.items, ...second.items].map(({ runId }) => runId),
      ["unknown", "v3", "other graph"],
    );
    assert.equal(second.next, undefined);
    const claims = await claim(queue, { serves });
    assert.deepEqual(idsOf(claims).sort(), ["unknown", "v1", "v2"]);
    for (const taken of claims) await taken.end({ follows: { fingerprint: "f7", version: 7 } });
    assert.deepEqual(await claim(queue, { serves }), []);
    assert.equal((await journal.summary("v1")).status, "suspended");
  }),

  "offers a run again for mail that came during its claim": withQueue(async (journal, queue) => {
    await add(queue, "run");
    await post(journal, "run", "1");
    const first = await claimOne(queue);
    await post(journal, "run", "2");
    await first.lease.append([record(1)], { sync: false, status: "suspended" });
    await first.end({});
    await (await claimOne(queue)).end({});
    assert.deepEqual(await claim(queue), []);

    await post(journal, "run", "3");
    const last = await claimOne(queue);
    await post(journal, "run", "4");
    await last.lease.append([record(2)], { sync: false, status: "completed" });
    await last.end({});
    assert.deepEqual(await claim(queue), []);
  }),

  "keeps a run that was given back from that worker for a while": withQueue(async (journal, queue) => {
    await add(queue, "run", EPOCH + 1);
    await post(journal, "run", "1");
    const [second, third] = [randomUUID(), randomUUID()];
    const givenBack = { forMs: 600_000, problem: 'no "model"\n' };
    await (await claimOne(queue)).end({ givenBack });
    await (await claimOne(queue, { worker: second })).end({ givenBack });
    assert.deepEqual([await claim(queue), await claim(queue, { worker: second })], [[], []]);
    assert.equal((await queue.unserved([SERVED], { limit: 1 })).items[0]?.problem, givenBack.problem);
    await (await claimOne(queue, { worker: third })).end({ givenBack: { forMs: 1, problem: undefined } });
    await sleep(5);
    await (await claimOne(queue)).end({ dueAt: null });
    const { problem, dueAt, hasMail } = await queue.entry("run");
    assert.deepEqual([problem, dueAt, hasMail], [undefined, undefined, false]);
  }),

  "takes nothing from a claim that was fenced": withQueue(async (journal, queue) => {
    await add(queue, "run");
    const former = await claimOne(queue);
    await journal.acquire("run", BY_FORCE);
    await refuses("run_busy", () => former.lease.append([record(1)], RUNNING));
    await refuses("run_busy", () => former.appendEvents({ last: 1, body: "late" }));
    await former.end({ dueAt: 1, events: { last: 1, body: "late" } });
    const { owned, dueAt, lastEvent } = await queue.entry("run");
    assert.deepEqual([owned, dueAt, lastEvent], [true, EPOCH, 0]);
  }),

  "makes a thread's turns due one after another": withQueue(async (journal, queue) => {
    for (const runId of ["one", "two", "three"]) await add(queue, runId, EPOCH, { thread: "t" });
    const refused = { ...newRun("four"), thread: "t", fingerprint: "f1", version: 1 };
    await refuses("thread_busy", () => queue.add(refused, [record(0)], { dueAt: EPOCH, queue: false }));
    const first = await claimOne(queue);
    assert.deepEqual([first.entry.runId, first.entry.thread], ["one", "t"]);
    await first.lease.turn?.begin();
    await first.lease.append([record(1)], { sync: false, status: "failed" });
    await first.end({});
    assert.equal((await queue.entry("three")).dueAt, undefined);
    await journal.delete("two");
    assert.deepEqual(idsOf(await claim(queue)), ["three"]);
  }),

  "knows what the workers that are up serve": withQueue(async (_, queue) => {
    assert.deepEqual(await queue.served(), []);
    const other = randomUUID();
    await queue.register(WORKER, [SERVED], 600_000);
    await queue.register(other, [{ ...SERVED, graph: "other" }], 600_000);
    await queue.register(other, [], 0);
    assert.deepEqual(await queue.served(), [SERVED]);
  }),

  "takes hints on any topic, and gives none to a listener that has left": withQueue(async (_, queue) => {
    let heard = 0;
    for (const topic of [undefined, ...ODD_NAMES]) {
      queue.listen(topic, () => heard++)();
      queue.notify(topic);
    }
    await queue.served();
    assert.equal(heard, 0);
  }),

  "stores each batch of events once, and deletes them with their run": withQueue(async (journal, queue) => {
    assert.deepEqual(await journal.events.read("run", 0, 10), []);
    await add(queue, "run");
    const taken = await claimOne(queue);
    const batches = ODD_NAMES.map((body, index) => ({ last: 2 * index + 2, body }));
    for (const batch of batches.slice(0, -1).flatMap((twice) => [twice, twice])) await taken.appendEvents(batch);
    await taken.end({ events: batches.at(-1) });
    assert.deepEqual(await journal.events.read("run", 0, 100), batches);
    assert.deepEqual(await journal.events.read("run", 3, 2), batches.slice(1, 3));
    assert.equal((await queue.entry("run")).lastEvent, 2 * batches.length);
    await journal.delete("run");
    await add(queue, "run");
    assert.deepEqual(await journal.events.read("run", 0, 10), []);
  }),
};
