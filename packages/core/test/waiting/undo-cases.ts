import { graph, type Journal, map, node, parallel } from "pactgraph";
import { expect, test } from "vitest";
import { gate } from "../gates.ts";
import {
  EFFECT,
  effect,
  failing,
  firstOf,
  logOf,
  nap,
  only,
  refuse,
  resolving,
  runOf,
  say,
  state,
  steps,
} from "./parts.ts";

/** Effects that note their names in one list, and fail as often as `troubles` says. */
function world(troubles: Record<string, (() => unknown)[]> = {}) {
  const ran: string[] = [];
  const act = (name: string) =>
    effect(() => {
      ran.push(name);
      return troubles[name]?.shift()?.();
    });
  /** A graph of these effects, each with an undo, and then of other nodes. */
  const undoable = (names: string[], rest = {}, onError = {}) =>
    steps(
      { ...Object.fromEntries(names.map((name) => [name, act(name)])), ...rest },
      { undo: Object.fromEntries(names.map((name) => [name, act(`-${name}`)])), onError },
    );
  return { ran, act, undoable };
}
const cutLine = () => Promise.reject(new Error("Line cut."));

export function undoCases(open: () => Journal) {
  test("a failed graph is undone latest first, shows that in its history, and never goes forward again", async () => {
    const { ran, act, undoable } = world({ c: [refuse] });
    const run = runOf(undoable(["a", "b"], { c: act("c") }), open());
    const failed = { status: "failed", error: { code: "node_failed", node: "c" }, undone: ["b", "a"] };
    expect(await run.start()).toMatchObject(failed);
    expect(await run.resume()).toMatchObject(failed);
    expect(ran).toEqual(["a", "b", "c", "-b", "-a"]);
    const stored = await run.read();
    expect(stored).toMatchObject(failed);
    expect(stored.steps.map(({ node }) => node)).toEqual(["a", "b", "b/undo", "a/undo"]);
    expect(stored.incidents.map(({ type }) => type)).toEqual(["failed", "undoing"]);
  });

  test("each round of a loop is undone with the values that it left, under a key of its own", async () => {
    const seen: unknown[] = [];
    const keys = new Set<string>();
    const add = node(state, {
      reads: ["log"],
      writes: ["log", "word"],
      run: ({ log }, { exit }) => exit.done({ log: [`${log.length}`], word: `w${log.length}` }),
    });
    const remove = node(state, {
      reads: ["log", "word"],
      contract: EFFECT,
      run(values, { exit, idempotencyKey }) {
        seen.push([values.word, ...values.log]);
        keys.add(idempotencyKey);
        return exit.done();
      },
    });
    const loop = graph(state, {
      name: "loop",
      nodes: { add, pause: nap("1h"), fail: failing() },
      start: "add",
      edges: { add: [{ when: ({ log }) => log.length < 3, to: "add" }, "pause"], pause: "fail", fail: "done" },
      undo: { add: remove },
    });
    const run = runOf(loop, open());
    await run.start();
    await run.clock.advance("1h");
    expect((await run.resume()).undone).toEqual(["add", "add", "add"]);
    expect(seen).toEqual([
      ["w2", "0", "1", "2"],
      ["w1", "0", "1"],
      ["w0", "0"],
    ]);
    expect(keys.size).toBe(3);
  });

  test("map items, finished branches, subgraphs and a race's winner are undone too", async () => {
    const { undoable } = world();
    const take = node(state, { reads: ["item"], run: (_, { exit }) => exit.done() });
    const each = graph(state, {
      name: "each",
      input: ["item"],
      nodes: { take },
      start: "take",
      edges: { take: "done" },
      undo: { take },
    });
    const run = runOf(
      steps({
        sub: undoable(["a"]),
        all: map(state, { over: "items", as: "item", each, concurrency: 1 }),
        won: firstOf({ quick: undoable(["b"]), late: nap("1h") }),
        both: parallel({ fine: undoable(["c"]), bad: failing() }, { concurrency: 1 }),
      }),
      open(),
    );
    expect((await run.start()).undone).toEqual([
      "both/fine/c",
      "won/first/quick/b",
      "all/1/take",
      "all/0/take",
      "sub/a",
    ]);
  });

  test("a subgraph is undone before its parent's error route, and a failure that a graph routes undoes nothing", async () => {
    const { ran, act, undoable } = world();
    const sub = undoable(["b"], { fail: failing() });
    const run = runOf(undoable(["a"], { sub, next: act("next") }, { sub: "next" }), open());
    expect(await run.start()).toMatchObject({ status: "completed", undone: ["sub/b"] });
    expect(ran).toEqual(["a", "b", "-b", "next"]);
  });

  test.each(["a failed graph", "a race's loser"])(
    "%s is undone to the end although its fork fails meanwhile",
    async (kind) => {
      const undoing = gate();
      const untilFailed = async () => {
        undoing.open();
        const failures = async () =>
          (await run.read()).incidents.map((incident) => "node" in incident && incident.node);
        await expect.poll(failures).toContain("both/bad");
      };
      const reached = gate();
      const { ran, undoable } = world({ "-b": [untilFailed], b: [reached.open] });
      const inner =
        kind === "a failed graph"
          ? only(undoable(["a", "b"], { fail: failing() }), { onError: { first: "done" } })
          : firstOf({ slow: undoable(["a", "b"], { pause: nap("1h") }), quick: say("quick", () => reached.opened) });
      const both = parallel({ inner, bad: failing(undoing.opened) });
      const run: ReturnType<typeof runOf> = runOf(steps({ both }, { onError: { both: "done" } }), open());
      expect((await run.start()).status).toBe("completed");
      expect(ran).toEqual(["a", "b", "-b", "-a"]);
    },
  );

  test("an undo that fails gives undo_failed, and resume goes on undoing", async () => {
    const { ran, undoable } = world({ "-b": [refuse] });
    const sub = undoable(["a", "b", "c"], { fail: failing() });
    const run = runOf(steps({ sub, next: say("next") }, { onError: { sub: "next" } }), open());
    expect(await run.start()).toMatchObject({ error: { code: "undo_failed", node: "sub/b/undo" }, undone: ["sub/c"] });
    const resumed = await run.resume();
    expect([logOf(resumed), resumed.undone]).toEqual([["next"], ["sub/c", "sub/b", "sub/a"]]);
    expect(ran.slice(3)).toEqual(["-c", "-b", "-b", "-a"]);
  });

  test.each([
    ["complete", "node_failed", ["-b", "-a"]],
    ["retry", "node_failed", ["-b", "-b", "-a"]],
    ["fail", "undo_failed", ["-b"]],
  ] as const)("an undo in doubt waits for its resolution: %s", async (action, code, expected) => {
    const { ran, undoable } = world({ "-b": [cutLine] });
    const run = runOf(undoable(["a", "b"], { fail: failing() }), open());
    await run.start();
    const doubt = await run.resume();
    expect(doubt).toMatchObject({ waiting: [{ kind: "in-doubt", node: "b/undo" }] });
    expect(await run.resume(resolving(doubt, action))).toMatchObject({ error: { code } });
    expect(ran.slice(2)).toEqual(expected);
  });

  test("an undo that was resolved as failed is not run again by the graph around it", async () => {
    const { ran, undoable } = world({ "-a": [cutLine] });
    const inner = only(undoable(["a"], { fail: failing() }), { onError: { first: "done" } });
    const run = runOf(steps({ both: parallel({ inner, bad: steps({ pause: nap("1h"), fail: failing() }) }) }), open());
    await run.start();
    await run.clock.advance("1h");
    expect(await run.resume(resolving(await run.resume(), "fail"))).toMatchObject({ error: { code: "undo_failed" } });
    expect(ran).toEqual(["a", "-a"]);
  });

  test("a doubt, an abort and a step limit undo nothing, and the run goes on from each", async () => {
    const abort = new AbortController();
    const { ran, undoable } = world({ b: [() => abort.abort()], d: [cutLine] });
    const run = runOf(undoable(["a", "b", "c", "d"]), open());
    expect(await run.start({ signal: abort.signal })).toMatchObject({ status: "cancelled", undone: [] });
    expect(await run.resume({ maxSteps: 3 })).toMatchObject({ error: { code: "step_limit_exceeded" }, undone: [] });
    const doubt = await run.resume({ maxSteps: 10 });
    expect(await run.resume(resolving(doubt, "complete"))).toMatchObject({ status: "completed", undone: [] });
    expect(ran).toEqual(["a", "b", "c", "d"]);
  });
}
