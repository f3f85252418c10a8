// What an owner does when its store is away, its lease is lost or its run is deadly, on any journal.
import { setTimeout as pause } from "node:timers/promises";
import { DefiniteError, execute, graph, type Journal, type Lease, readRun, resume, type Sealed, seal } from "pactgraph";
import { receive } from "pactgraph/nodes";
import { journalErrors } from "pactgraph/store";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { delivery, plain, probe, state, step } from "./graphs.ts";
import { journalService } from "./service.ts";
import { codeOf, firstId, soon } from "./suite.ts";

/** A journal whose appends fail while the store is away: before they are stored, or after, with the reply lost. */
function flaky(journal: Journal, losesReply: boolean) {
  const store = { isAway: false, failures: 0 };
  function wrap(lease: Lease): Lease {
    const append = lease.append.bind(lease);
    lease.append = async (...given) => {
      if (!store.isAway || losesReply) await append(...given);
      if (!store.isAway) return;
      store.failures++;
      throw journalErrors.unavailable(new Error("Connection reset"));
    };
    return lease;
  }
  const claim: Journal["queue"]["claim"] = async (query) =>
    (await journal.queue.claim(query)).map((taken) => ({ ...taken, lease: wrap(taken.lease) }));
  const create: Journal["create"] = async (...given) => wrap(await journal.create(...given));
  return { store, journal: { ...journal, create, queue: { ...journal.queue, claim } } };
}

export async function claimOf({ queue }: Journal, { plan, fingerprint }: Sealed) {
  const serves = [{ graph: plan.graph, fingerprint, adoptsBelow: 0 }];
  const room = { limit: 1, except: [], maxBytes: 1e9, maxAttempts: 9 };
  return queue.claim({ worker: crypto.randomUUID(), serves, now: 8e15, ...room });
}

/** To the queue, a worker has died if it claimed a run and its lease is gone. */
async function killWorkers(journal: Journal, sealed: Sealed, count: number) {
  for (let deaths = 0; deaths < count; deaths++) await (await claimOf(journal, sealed))[0]?.lease.release();
}

const statusesOf = (journal: Journal, ...runIds: string[]) =>
  Promise.all(runIds.map(async (runId) => (await journal.summary(runId)).status));

export function faultCases(open: () => Journal) {
  /** Takes a run to its payment, and lets that finish while the store is away. */
  async function paidInOutage(owner: string, losesReply = false) {
    const { store, journal } = flaky(open(), losesReply);
    const { runs, serve } = journalService(journal);
    const { act, hold, ran } = probe();
    const [sealed, pay, signal, runId] = [plain(act), hold("pay"), new AbortController(), "run"];
    const worker = owner === "worker" ? await serve([sealed]) : undefined;
    const ended = worker
      ? runs.start(sealed, { n: 1 }, { runId })
      : execute(sealed, { n: 1 }, { journal, runId, signal: signal.signal });
    await pay.reached;
    store.isAway = true;
    pay.free();
    await soon(() => expect(store.failures).toBeGreaterThan(2));
    const stop = () => worker?.stop() ?? signal.abort();
    return { store, journal, ran, ended, stop, runId, result: () => runs.result(sealed, runId) };
  }

  test.each([
    ["execute", false],
    ["worker", false],
    ["worker", true],
  ])("%s stores a result once the store is back (it had been stored: %s)", async (owner, losesReply) => {
    const { store, journal, ran, runId, result } = await paidInOutage(owner, losesReply);
    store.isAway = false;
    expect(await result()).toMatchObject({ status: "completed" });
    expect(ran).toEqual(["double", "pay", "book"]);
    expect((await readRun(journal, runId)).steps.map(({ node }) => node)).toEqual(ran);
  });

  test("a signal ends the waiting for the store", async () => {
    const { stop, ended } = await paidInOutage("execute");
    await stop();
    expect(await ended).toMatchObject({ status: "failed", error: { code: "journal_failed" } });
  });

  test("a shutdown ends the waiting for the store", async () => {
    const { stop, journal, runId } = await paidInOutage("worker");
    await stop();
    expect(await readRun(journal, runId)).toMatchObject({ waiting: [{ kind: "in-doubt", node: "pay" }] });
  });

  /** Another owner has taken the run while its payment was under way, and has found that in doubt. */
  async function overtaken(declines = false) {
    const { runs, serve, journal } = journalService(open());
    const { act, hold, ran } = probe();
    const sealed = plain(async (name, signal) => {
      await act(name, signal);
      if (declines && name === "pay") throw new DefiniteError("The bank declined.");
    });
    const [pay, runId] = [hold("pay"), "run"];
    const former = execute(sealed, { n: 1 }, { journal, runId });
    await pay.reached;
    const doubt = firstId(await resume(sealed, { journal, runId, takeOver: true }));
    async function finish() {
      pay.free();
      expect(await former).toMatchObject({ status: "failed", error: { code: "run_busy" } });
      await serve([sealed]);
      return runs.result(sealed, runId);
    }
    const fail = () => runs.answer(sealed, { runId, resolutions: { [doubt]: { action: "fail" } } });
    return { ran, finish, fail };
  }

  test("a result that comes after its lease was lost settles its doubt", async () => {
    const { ran, finish, fail } = await overtaken();
    expect(await finish()).toMatchObject({ status: "completed", output: { n: 2 } });
    expect(ran).toEqual(["double", "pay", "book"]);
    expect(await codeOf(fail())).toBe("answer_stale");
  });

  test("so does a definite failure", async () => {
    const { finish } = await overtaken(true);
    expect(await finish()).toMatchObject({ error: { message: expect.stringContaining("The bank declined") } });
  });

  test("a late result changes nothing that a person has decided", async () => {
    const { finish, fail } = await overtaken();
    await fail();
    expect(await finish()).toMatchObject({ error: { message: expect.stringContaining("resolved as failed") } });
  });

  test("a suspect is tried alone, once the worker has drained, and until it finishes a step", async () => {
    const { runs, serve, journal } = journalService(open());
    const { act, hold, ran } = probe();
    const sealed = plain(act);
    await runs.start(sealed, { n: 1 }, { runId: "suspect" });
    await killWorkers(journal, sealed, 2);
    const [last] = await claimOf(journal, sealed);
    const book = hold("book");
    await serve([sealed]);
    await runs.start(sealed, { n: 1 }, { runId: "before" });
    await book.reached;

    const claims = vi.spyOn(journal.queue, "claim");
    const [double, pay] = [hold("double"), hold("pay")];
    await last?.lease.release();
    await soon(async () => {
      const claimed = await Promise.all(claims.mock.results.map(({ value }) => value));
      expect(claimed.flat()).toMatchObject([{ attempts: 3 }]);
    });
    await runs.start(sealed, { n: 1 }, { runId: "after" });
    expect(ran.splice(0)).toEqual(["double", "pay", "book"]);
    book.free();
    await double.reached;
    expect(await statusesOf(journal, "before", "suspect", "after")).toEqual(["completed", "running", "suspended"]);
    double.free();
    await pay.reached;
    expect(await runs.result(sealed, "after")).toMatchObject({ status: "completed" });
    pay.free();
    expect(await runs.result(sealed, "suspect")).toMatchObject({ status: "completed" });
  });

  test("a run that has killed even the worker that came to give it up is never loaded again", async () => {
    const { runs, serve, journal } = journalService(open());
    const sealed = delivery();
    const runId = await runs.start(sealed, { n: 1 });
    await killWorkers(journal, sealed, 6);
    const claim: Journal["queue"]["claim"] = async (query) =>
      (await journal.queue.claim(query)).map(({ entry: { records, ...entry }, ...rest }) => ({ ...rest, entry }));
    const read = vi.fn(journal.read);
    await serve([sealed], { journal: { ...journal, read, queue: { ...journal.queue, claim } } });
    expect(await runs.result(sealed, runId)).toMatchObject({ status: "failed", error: { code: "worker_lost" } });
    await runs.send(sealed, { runId, topic: "delivered", payload: "box" });
    await soon(async () => expect(await journal.queue.entry(runId)).toMatchObject({ hasMail: false }));
    expect(read).not.toHaveBeenCalled();
    expect(await runs.resume(sealed, { runId })).toMatchObject({ status: "completed" });
  });

  test("a run whose messages never end makes way for another, and loses none of them", async () => {
    const { runs, serve, tick } = journalService(open());
    const taken: number[] = [];
    let isOver = false;
    const next = receive(state, {
      topic: "count",
      payload: z.number(),
      outcomes: ["more", "done"],
      apply(n, { exit }) {
        taken.push(n);
        return isOver ? exit.done() : exit.more();
      },
    });
    const send = () => runs.send(endless, { runId: "endless", topic: "count", payload: taken.length });
    const nodes = { next, feed: step(() => pause(20).then(send), "feed") };
    const edges = { feed: "next", next: { more: "feed", done: "done" } } as const;
    const endless: Sealed = seal(graph(state, { name: "endless", maxVisits: Infinity, nodes, start: "feed", edges }));
    const other = plain();
    await runs.start(endless, {}, { runId: "endless" });
    await serve([endless, other], { concurrency: 1 });
    await soon(() => expect(taken).not.toEqual([]));
    const runId = await runs.start(other, { n: 1 });
    await tick();
    expect(await runs.result(other, runId)).toMatchObject({ status: "completed" });
    isOver = true;
    expect(await runs.result(endless, "endless")).toMatchObject({ status: "completed" });
    expect(taken).toEqual([...taken.keys()]);
  });
}
