// Waits, races and undo under a changed graph, and in a fork of the run.
import { forkRun, graph, node, resume, seal, send } from "pactgraph";
import { describe, expect, test } from "vitest";
import {
  ask,
  askWithin,
  effect,
  failing,
  firstOf,
  hear,
  hearWithin,
  hours,
  logOf,
  nap,
  only,
  refuse,
  resolving,
  runOf,
  say,
  state,
  steps,
  waitingOf,
} from "./parts.ts";

type Root = Parameters<typeof runOf>[0];
const release = effect(() => {});
const timed = (first: ReturnType<typeof askWithin>) =>
  graph(state, {
    name: "only",
    output: ["log"],
    nodes: { first },
    start: "first",
    edges: { first: { done: "done", expired: "done" } },
  });

async function stored(root: Root) {
  const run = runOf(root);
  await run.start();
  const as = (changed: Root, migrate?: { nodes?: Record<string, string> }) =>
    resume(seal(changed), { ...run.options, ...(migrate && { migrate }) });
  return { ...run, as };
}

describe("a changed graph", () => {
  test.each([
    ["another topic", only(hear("a")), only(hear("b")), 'changed its topic from "a" to "b"'],
    ["a new deadline", only(ask), timed(askWithin("1d")), "changed its outcomes"],
    ["a new undo", only(ask), only(ask, { undo: { first: release } }), 'node "first/undo" was added'],
    [
      "an undo's contract",
      only(ask, { undo: { first: release } }),
      only(ask, { undo: { first: node(state, { run: (_, { exit }) => exit.done() }) } }),
      "changed its idempotency",
    ],
    ["a race's branch", firstOf({ ask }), firstOf({ ask, late: nap("1d") }), "changed its branches"],
  ])("is noticed by %s", async (_, before, after, difference) => {
    const refused = { code: "graph_changed", message: expect.stringContaining(difference) };
    await expect((await stored(before)).as(after)).rejects.toMatchObject(refused);
  });

  test("may have other durations, which count only for waits that have yet to begin", async () => {
    const run = await stored(steps({ one: nap("5h"), two: nap("5h") }));
    const shorter = steps({ one: nap("1h"), two: nap("1h") });
    await run.clock.advance("4h");
    expect((await run.as(shorter)).pending).toMatchObject([{ node: "one", dueAt: hours(5) }]);
    await run.clock.advance("1h");
    expect((await run.as(shorter)).pending).toMatchObject([{ node: "two", dueAt: hours(6) }]);
  });

  test("keeps due times, unread messages and undos under new names", async () => {
    const version = (book: string, race: string, late: string) =>
      steps(
        { [book]: say("booked"), [race]: firstOf({ [late]: nap("5h"), ask }), news: hear("x"), fail: failing() },
        { undo: { [book]: release } },
      );
    const run = await stored(version("book", "race", "late"));
    await run.send("x", "kept");
    await run.clock.advance("1h");
    const renamed = version("reserve", "wait", "timeout");
    const nodes = { book: "reserve", race: "wait", "race/first/late": "timeout" };
    expect((await run.as(renamed, { nodes })).pending).toEqual([
      { kind: "timer", node: "wait/first/timeout", dueAt: hours(5) },
    ]);
    await run.clock.advance("4h");
    const ended = await run.as(renamed);
    expect([logOf(ended), ended.undone, (await run.read()).undone]).toEqual([
      ["booked", "kept"],
      ["reserve"],
      ["reserve"],
    ]);
  });

  test("can mend an undo that has failed", async () => {
    const version = (undo: typeof release) =>
      steps({ a: say("a"), b: say("b"), fail: failing() }, { undo: { a: undo, b: release } });
    const run = await stored(version(effect(refuse)));
    const mended = version(node(state, { run: (_, { exit }) => exit.done() }));
    expect(await run.as(mended, {})).toMatchObject({ error: { code: "node_failed" }, undone: ["b", "a"] });
  });

  test("undoes with a new undo only the visits that come after it", async () => {
    const nodes = { a: say("a"), pause: nap("1h"), b: say("b"), fail: failing() };
    const run = await stored(steps(nodes));
    await run.clock.advance("1h");
    expect((await run.as(steps(nodes, { undo: { a: release, b: release } }), {})).undone).toEqual(["b"]);
  });

  const booked = { book: say("booked"), ask };
  const readsItems = node(state, { reads: ["items"], run: (_, { exit }) => exit.done() });
  test.each([
    ["another topic for an open wait", only(hear("a")), only(hear("b")), "another topic"],
    ["another kind of wait", only(nap("1d")), only(ask), "changed its kind"],
    ["a running deadline dropped", timed(hearWithin("a", "1d")), only(hear("a")), "must keep its `within`"],
    ["a branch added to an open race", firstOf({ ask }), firstOf({ ask, late: nap("1d") }), "branches cannot change"],
    ["an undo that is owed dropped", steps(booked, { undo: { book: release } }), steps(booked), "has no undo for it"],
    [
      "an undo that reads more",
      steps(booked, { undo: { book: release } }),
      steps(booked, { undo: { book: readsItems } }),
      "was not kept",
    ],
  ])("is not migrated to with %s", async (_, before, after, problem) => {
    const refused = { code: "migration_invalid", message: expect.stringContaining(problem) };
    await expect((await stored(before)).as(after, {})).rejects.toMatchObject(refused);
  });

  test("may send to a run of the graph before, if that has the topic", async () => {
    const run = await stored(only(hear("a")));
    const newer = runOf(steps({ a: hear("a"), b: hear("b") }), run.journal);
    await expect(newer.send("b", "b")).rejects.toMatchObject({ code: "graph_changed" });
    await newer.send("a", "a");
    expect(logOf(await run.resume())).toEqual(["a"]);
  });
});

describe("a fork", () => {
  async function forked(run: Awaited<ReturnType<typeof stored>>, step: number) {
    await forkRun(run.sealed, { journal: run.journal, runId: "r", newRunId: "copy", at: { step } });
    return (more = {}) => run.resume({ runId: "copy", ...more });
  }

  test("has an empty mailbox of its own", async () => {
    const run = await stored(steps({ one: hear("x"), two: hear("x") }));
    for (const word of ["first", "second"]) await run.send("x", word, word);
    await run.resume();
    const copy = await forked(run, 1);
    expect((await copy()).pending).toMatchObject([{ node: "two" }]);
    await send(run.sealed, { ...run.options, runId: "copy", topic: "x", payload: "own", id: "second" });
    expect(logOf(await copy())).toEqual(["first", "own"]);
  });

  test("keeps the due time of a wait that had begun, and can give an open race another winner", async () => {
    const run = await stored(firstOf({ late: nap("5h"), talk: steps({ one: hear("x"), two: hear("x") }) }));
    await run.clock.advance("1h");
    for (const word of ["a", "b"]) await run.send("x", word);
    expect(logOf(await run.resume())).toEqual(["a", "b"]);
    const copy = await forked(run, 1);
    expect((await copy()).pending).toMatchObject([{ dueAt: hours(5) }, { topic: "x" }]);
    await run.clock.advance("4h");
    expect(await copy()).toMatchObject({ status: "completed", output: { log: [] } });
  });

  test("does not undo its parent's visit without a resolution", async () => {
    let undos = 0;
    const run = await stored(
      steps({ book: say("booked"), fail: failing() }, { undo: { book: effect(() => undos++) } }),
    );
    const copy = await forked(run, 1);
    const held = await copy();
    expect([undos, waitingOf(held)]).toMatchObject([1, [{ node: "book/undo", cause: { code: "started_by_parent" } }]]);
    expect([(await copy(resolving(held, "retry"))).undone, undos]).toEqual([["book"], 2]);
  });
});
