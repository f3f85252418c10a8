// Effects that are safe to repeat: which keys they get, and what becomes of one that is abandoned.
import {
  createRegistry,
  DefiniteError,
  defineTool,
  type EffectClass,
  forkRun,
  graph,
  IDEMPOTENT,
  type InDoubt,
  type Journal,
  listRuns,
  map,
  node,
  parallel,
  resume,
} from "pactgraph";
import { tool } from "pactgraph/nodes";
import { journalRuns } from "pactgraph/runs";
import { expect, test } from "vitest";
import { z } from "zod";
import { checkSnapshotAt } from "../snapshot-check.ts";
import {
  answering,
  ask,
  effect,
  failing,
  firstOf,
  nap,
  only,
  resolving,
  runOf,
  say,
  state,
  steps,
  waitingOf,
} from "./parts.ts";

const timeout = () => Promise.reject(new Error("timeout"));
const declined = () => Promise.reject(new DefiniteError("Declined."));
const aborted = (signal: AbortSignal) => new Promise((_, reject) => signal.addEventListener("abort", reject));

/** An idempotent payment whose calls end as `endings` say, in order, and its refund. */
function payment(...endings: ((signal: AbortSignal) => unknown)[]) {
  const keys: string[] = [];
  const refunds: unknown[] = [];
  const pay = node(state, {
    reads: ["item?"],
    writes: ["word"],
    contract: IDEMPOTENT,
    async run(_, { exit, signal, idempotencyKey }) {
      keys.push(idempotencyKey);
      await endings.shift()?.(signal);
      return exit.done({ word: "receipt" });
    },
  });
  const refund = node(state, {
    reads: ["word"],
    contract: IDEMPOTENT,
    run: ({ word }, { exit }) => exit.done(void refunds.push(word)),
  });
  return { pay, refund, keys, refunds, payments: () => new Set(keys).size };
}

type Step = Parameters<typeof only>[0];

const retrying = (work: Step, between: Step = nap("1h")) =>
  graph(state, {
    name: "retrying",
    nodes: { work, between },
    start: "work",
    edges: { work: "done", between: "work" },
    onError: { work: "between" },
  });

function failingOnce() {
  let calls = 0;
  return say("told", () => calls++ === 0 && timeout());
}

export function repeatCases(open: () => Journal) {
  function start(root: Parameters<typeof runOf>[0]) {
    const run = runOf(root, open());
    return {
      ...run,
      async later() {
        await run.clock.advance("1h");
        return run.resume();
      },
      async cancelForGood() {
        await journalRuns(run.journal, { clock: run.clock }).cancel("r", { final: true });
        return run.resume();
      },
      async checkSnapshots() {
        const records = await run.journal.read("r");
        for (let cut = 1; cut <= records.length; cut++) checkSnapshotAt(records, cut);
      },
    };
  }

  test.each([
    ["a timeout", 1, [timeout]],
    ["a definite failure", 2, [declined]],
  ])("after %s, a node that is entered again has had %j keys", async (_, count, endings) => {
    const { pay, payments } = payment(...endings);
    const run = start(retrying(pay));
    await run.start();
    expect((await run.later()).status).toBe("completed");
    expect(payments()).toBe(count);
    await run.checkSnapshots();
  });

  test("other values make another payment, and the first values the first payment", async () => {
    const { pay, keys } = payment(timeout, timeout, timeout);
    const items = ["b", "a"];
    const choose = node(state, {
      writes: ["item"],
      run: (_, { exit }) => exit.done({ item: items.reverse()[0] as string }),
    });
    await start(retrying(pay, choose)).start();
    expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 1, 2, 1]);
  });

  test("a key is taken over only once, so the next round of a loop pays anew", async () => {
    const { pay, keys } = payment(timeout);
    const edges = { pay: [{ when: () => keys.length === 3, to: "done" }, "pay"] } as const;
    await start(graph(state, { name: "loop", nodes: { pay }, start: "pay", edges, onError: { pay: "pay" } })).start();
    expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 2]);
  });

  test("a subgraph that is tried again repeats a finished payment under its key, unless that was undone", async () => {
    const [kept, undone] = [payment(), payment()];
    const plain = start(retrying(steps({ pay: kept.pay, tell: failingOnce() })));
    await plain.start();
    await plain.later();
    await plain.checkSnapshots();
    const undoing = start(retrying(steps({ pay: undone.pay, tell: failingOnce() }, { undo: { pay: undone.refund } })));
    await undoing.start();
    await undoing.later();
    expect([kept.keys.length, kept.payments(), undone.payments(), undone.refunds.length]).toEqual([2, 1, 2, 1]);
  });

  test.each([
    ["stands", 1],
    ["is refunded", 2],
  ])("a payment that a person confirms while its graph undoes, and that %s, has had %j keys", async (fate, count) => {
    const { pay, refund, payments } = payment(timeout);
    const inner = graph(state, {
      name: "inner",
      nodes: { pay, giveUp: failing() },
      start: "pay",
      edges: { pay: "done", giveUp: "done" },
      onError: { pay: "giveUp" },
      ...(fate === "is refunded" && { undo: { pay: refund } }),
    });
    const run = start(retrying(steps({ book: say("booked"), inner }, { undo: { book: effect(() => {}) } })));
    const [doubt] = waitingOf(await run.start());
    await run.resume({ resolutions: { [doubt?.id as string]: { action: "complete", writes: { word: "found" } } } });
    expect([(await run.later()).status, payments()]).toEqual(["completed", count]);
    await run.checkSnapshots();
  });

  test("a finished payment keeps its key through the undoing of a graph around the one that may be retried", async () => {
    const { pay, keys } = payment();
    const inner = graph(state, {
      name: "inner",
      nodes: { work: steps({ pay, wait: nap("1d") }) },
      start: "work",
      edges: { work: "done" },
      onError: { work: "work" },
    });
    const both = parallel({ inner, late: steps({ wait: nap("1h"), tell: failingOnce() }) });
    const run = start(retrying(steps({ book: say("booked"), both }, { undo: { book: effect(() => {}) } })));
    await run.start();
    await run.later();
    await run.later();
    expect(keys).toEqual([keys[0], keys[0]]);
    await run.checkSnapshots();
  });

  test("a payment that was repeated under its key is refunded once", async () => {
    const { pay, refund, refunds, payments } = payment(() => {}, declined);
    const each = graph(state, {
      name: "each",
      input: ["item"],
      nodes: { pay },
      start: "pay",
      edges: { pay: "done" },
      undo: { pay: refund },
    });
    const run = start(
      steps({ all: retrying(map(state, { over: "items", as: "item", each, concurrency: 1 })), end: failing() }),
    );
    await run.start();
    expect((await run.later()).status).toBe("failed");
    expect([payments(), refunds.length]).toEqual([3, 2]);
  });

  test("an abort waits for a payment, and records it", async () => {
    const stop = new AbortController();
    const { pay, keys } = payment(() => new Promise((resolve) => setImmediate(resolve, stop.abort())));
    const run = start(steps({ pay, book: say("booked") }));
    expect((await run.start({ signal: stop.signal })).envelope.get("word")?.value).toBe("receipt");
    expect((await run.resume()).status).toBe("completed");
    expect(keys).toHaveLength(1);
  });

  /** A run whose payment was aborted in flight. */
  async function cutShort() {
    const stop = new AbortController();
    const paying = payment((signal) => Promise.all([aborted(signal), stop.abort()]));
    const run = start(steps({ pay: paying.pay }, { undo: { pay: paying.refund } }));
    expect((await run.start({ signal: stop.signal })).status).toBe("cancelled");
    return { run, ...paying };
  }

  test("a payment that an abort cut short is repeated by a resume, and nobody is asked", async () => {
    const { run, keys } = await cutShort();
    expect((await run.resume()).status).toBe("completed");
    expect(keys).toEqual([keys[0], keys[0]]);
  });

  test.each([
    [{ action: "complete", writes: { word: "found" } }, ["found"]],
    [{ action: "fail" }, []],
    [{ action: "retry" }, []],
  ] as const)("after a final cancel it is in doubt, and %j refunds %j", async (resolution, refunded) => {
    const { run, keys, refunds } = await cutShort();
    const [doubt] = waitingOf(await run.cancelForGood()) as InDoubt[];
    expect(doubt).toMatchObject({ kind: "in-doubt", node: "pay", idempotencyKey: keys[0] });
    expect((await run.resume({ resolutions: { [doubt?.id as string]: resolution } })).status).toBe("cancelled");
    expect([keys.length, refunds]).toEqual([1, refunded]);
    await expect(run.resume()).rejects.toMatchObject({ code: "run_ended" });
    await run.checkSnapshots();
  });

  test.each([
    [timeout, [{ node: "work", cause: { code: "node_failed" } }]],
    [declined, []],
  ])(
    "a final cancel asks about a payment that waits to be tried again, unless it failed for certain",
    async (ending, doubts) => {
      const run = start(retrying(payment(ending).pay));
      await run.start();
      await journalRuns(run.journal, { clock: run.clock }).cancel("r", { final: true });
      await run.resume().catch(() => {});
      expect((await run.read()).waiting).toMatchObject(doubts);
    },
  );

  test("a definite failure of a later try does not settle an earlier one", async () => {
    const endings = [timeout, declined];
    const pay = node(state, {
      contract: IDEMPOTENT,
      retry: { attempts: 2, backoffMs: 0 },
      run: () => endings.shift()?.() as never,
    });
    const run = start(steps({ reserve: effect(() => {}), pay }, { undo: { reserve: effect(() => {}) } }));
    const doubted = await run.start({ clock: undefined as never });
    expect(doubted).toMatchObject({ waiting: [{ kind: "in-doubt", node: "pay" }], undone: [] });
    expect(await run.resume(resolving(doubted, "fail"))).toMatchObject({ status: "failed", undone: ["reserve"] });
  });

  test("a payment with no result only fails a graph that has nothing to undo, and a resume repeats it", async () => {
    const { pay, payments } = payment(timeout);
    const run = start(only(pay));
    expect((await run.start()).status).toBe("failed");
    expect((await run.resume()).status).toBe("completed");
    expect(payments()).toBe(1);
  });

  test.each<[EffectClass, object[]]>([
    ["external-state-change", [{ node: "first/call", calls: [{ capability: "tool:service", args: 40 }] }]],
    ["network-egress", []],
  ])("a race whose loser timed out in an idempotent tool with %s leaves the doubts %j", async (effects, doubts) => {
    const service = defineTool({
      name: "service",
      effects: [effects],
      idempotent: true,
      input: z.number(),
      call: timeout,
    });
    const call = tool(state, { capability: service, args: () => 40, apply: (_, { exit }) => exit.done() });
    const run = start(firstOf({ call, wait: nap("1h") }));
    const registry = createRegistry([service]);
    await run.start({ registry });
    await run.clock.advance("1h");
    expect(waitingOf(await run.resume({ registry }))).toMatchObject(doubts);
  });

  test("with no journal, such a payment fails the run with effect_in_doubt, and nothing is undone", async () => {
    const run = start(
      steps({ reserve: effect(() => {}), pay: payment(timeout).pay }, { undo: { reserve: effect(() => {}) } }),
    );
    const ended = await run.start({ journal: undefined as never });
    expect(ended).toMatchObject({ error: { code: "effect_in_doubt", node: "pay" }, undone: [] });
  });

  test("a run that has reached its cap goes on under a higher one, with nothing undone", async () => {
    const { pay, refund, keys, refunds } = payment();
    const edges = { pay: [{ when: () => keys.length === 5, to: "done" }, "pay"] } as const;
    const meter = (maxVisits: number) =>
      graph(state, { name: "meter", nodes: { pay }, start: "pay", edges, undo: { pay: refund }, maxVisits });
    const run = start(meter(3));
    expect(await run.start()).toMatchObject({ error: { code: "visit_cap_exceeded" } });
    expect((await runOf(meter(9), run.journal).resume()).status).toBe("completed");
    expect([keys.length, refunds]).toEqual([5, []]);
  });

  test("an item in doubt holds up the others, whose timers still end", async () => {
    const posted: string[] = [];
    const post = effect(() => posted.push("post") === 1 && timeout());
    const each = graph(state, {
      name: "each",
      input: ["item"],
      nodes: { wait: nap("1h"), post },
      start: "wait",
      edges: { wait: "post", post: "done" },
    });
    const run = start(only(map(state, { over: "items", as: "item", each, concurrency: 1 })));
    await run.start();
    await run.later();
    const doubted = await run.later();
    expect([posted.length, doubted.pending]).toEqual([1, []]);
    expect((await run.resume(resolving(doubted, "complete"))).status).toBe("completed");
    expect(posted).toHaveLength(2);
  });

  test.each([
    [{}, [{ node: "pay", cause: { code: "held_in_copy" } }], 1],
    [{ live: true }, [], 2],
  ])("a copy made with %j of a run that waits for approval", async (more, doubts, payments) => {
    let paid = 0;
    const run = start(steps({ ask, pay: effect(() => paid++) }));
    const asked = await run.start({ labels: { customer: "c7" } });
    const copy = { ...run.options, runId: "copy" };
    await forkRun(run.sealed, {
      journal: run.journal,
      runId: "r",
      at: { step: 0 },
      newRunId: "copy",
      labels: { trial: "1" },
      ...more,
    });
    const copied = await resume(run.sealed, { ...copy, onQuestion: () => ({ value: "yes" }) });
    await run.resume(answering(asked, "yes"));
    expect([waitingOf(copied), paid]).toMatchObject([doubts, payments]);
    const { items } = await listRuns(run.journal);
    expect(items.map(({ labels }) => labels)).toEqual([{ trial: "1" }, { customer: "c7" }]);
  });
}
