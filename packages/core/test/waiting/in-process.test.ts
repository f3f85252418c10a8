// Waits with no journal, what stops a run without undoing it, and the bounds of a run that serves for ever.
import { createRegistry, execute, graph, type Journal, memoryJournal, model, node, seal } from "pactgraph";
import { fakeClock, fakeModel } from "pactgraph/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { aborted, never, range, settle } from "../gates.ts";
import {
  effect,
  failing,
  firstOf,
  HOUR,
  hear,
  hearWithin,
  logOf,
  nap,
  only,
  runOf,
  say,
  state,
  steps,
} from "./parts.ts";
import { deadline } from "./time-cases.ts";

function fakeTimers() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
  onTestFinished(() => void vi.useRealTimers());
}

test("with no journal, a sleep waits in the process, and thirty days do not overflow its timer", async () => {
  fakeTimers();
  const woke = vi.fn();
  const running = execute(seal(steps({ pause: nap("30d"), wake: say("woke", woke) })), {});
  await settle();
  await vi.advanceTimersByTimeAsync(720 * HOUR - 1);
  await settle();
  expect(woke).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(logOf(await running)).toEqual(["woke"]);
});

test("an abort and a lost race each end a sleep, and leave no timer to hold the process", async () => {
  fakeTimers();
  const abort = new AbortController();
  const running = execute(seal(only(nap("1d"))), {}, { signal: abort.signal });
  await settle();
  expect(vi.getTimerCount()).toBe(1);
  abort.abort();
  expect((await running).status).toBe("cancelled");
  expect(logOf(await execute(seal(firstOf({ late: nap("1d"), quick: say("quick", settle) })), {}))).toEqual(["quick"]);
  expect(vi.getTimerCount()).toBe(0);
});

test.each([never, () => undefined])("with no journal, a question that gets no answer expires", async (onQuestion) => {
  const clock = fakeClock();
  const running = execute(seal(deadline), {}, { clock, onQuestion });
  await settle();
  await clock.advance("1d");
  expect(await running).toMatchObject({ outcome: "late" });
});

test("a sleep that wins stops the work beside it", async () => {
  const clock = fakeClock();
  const running = execute(seal(firstOf({ slow: say("slow", aborted), late: nap("5m") })), {}, { clock });
  await settle();
  await clock.advance("5m");
  expect(await running).toMatchObject({ status: "completed", output: { log: [] } });
});

test("a failed graph is undone with no journal too, and a wait that expired is not", async () => {
  const undo = { book: effect(() => {}) };
  expect((await execute(seal(steps({ book: say("booked"), fail: failing() }, { undo })), {})).undone).toEqual(["book"]);

  const nodes = { book: hearWithin("x", 0), fail: failing() };
  const edges = { book: { done: "fail", expired: "fail" }, fail: "done" } as const;
  const run = runOf(graph(state, { name: "expires", nodes, start: "book", edges, undo }));
  expect(await run.start()).toMatchObject({ status: "failed", undone: [] });
});

test("a limit on tokens undoes nothing, and a resume with more goes on", async () => {
  const writer = model("fake");
  const write = node(state, {
    contract: { requiredCapabilities: [writer] },
    async run(_, { exit, use }) {
      for await (const _chunk of use(writer)({ messages: [] }));
      return exit.done();
    },
  });
  const registry = createRegistry([fakeModel("fake", () => [{ type: "usage", inputTokens: 9, outputTokens: 9 }])]);
  const run = runOf(steps({ one: write, two: write }, { undo: { one: effect(() => {}) } }));
  expect(await run.start({ registry, maxTokens: 5 })).toMatchObject({
    error: { code: "token_budget_exceeded" },
    undone: [],
  });
  expect(await run.resume({ registry, maxTokens: 50 })).toMatchObject({ status: "completed", undone: [] });
});

test("a journal's failure undoes nothing, and the run goes on once it is mended", async () => {
  const store = memoryJournal();
  const journal: Journal = {
    ...store,
    async create(...args) {
      const lease = await store.create(...args);
      const append = lease.append.bind(lease);
      lease.append = (records, options) =>
        records.some((record) => "node" in record && record.node === "two")
          ? Promise.reject(new Error("Disk full."))
          : append(records, options);
      return lease;
    },
  };
  const run = runOf(steps({ one: say("one"), two: say("two") }, { undo: { one: effect(() => {}) } }), journal);
  expect(await run.start()).toMatchObject({ error: { code: "journal_failed" }, undone: [] });
  expect(await run.resume()).toMatchObject({ output: { log: ["one", "two"] }, undone: [] });
});

test("a run holds 10,000 unread messages, and each that it takes makes room for one", async () => {
  const run = runOf(steps({ one: hear("x"), pause: nap("1d"), two: hear("x") }));
  await run.start();
  for (const number of range(10_000)) await run.send("x", "m", `${number}`);
  await expect(run.send("x", "m", "over")).rejects.toMatchObject({ code: "limit_exceeded" });
  await run.send("x", "m", "0");
  await run.resume();
  await run.send("x", "m", "over");
  await expect(run.send("x", "m")).rejects.toMatchObject({ code: "limit_exceeded" });
});

test("a loop that passes a wait ends at its visit cap, unless that is lifted", async () => {
  const serve = async (more: { maxVisits?: number }, maxSteps?: number) => {
    const nodes = { next: hearWithin("x", "1d") };
    const edges = { next: { done: "next", expired: "done" } } as const;
    const run = runOf(graph(state, { name: "serve", nodes, start: "next", edges, ...more }));
    await run.start();
    for (const _ of range(1100)) await run.send("x", "m");
    await run.resume(maxSteps ? { maxSteps } : {});
    await run.clock.advance("1d");
    return run.resume();
  };
  expect(await serve({})).toMatchObject({ error: { code: "visit_cap_exceeded" } });
  expect(await serve({ maxVisits: Infinity }, Infinity)).toMatchObject({ status: "completed", visits: { next: 1101 } });
});
