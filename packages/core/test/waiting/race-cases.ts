import { graph, type Journal, parallel, race } from "pactgraph";
import { receive } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { z } from "zod";
import { aborted, gate, never, settle } from "../gates.ts";
import {
  answering,
  ask,
  EFFECT,
  effect,
  failing,
  firstOf,
  hear,
  hours,
  logOf,
  nap,
  resolving,
  runOf,
  say,
  state,
  steps,
  waitingOf,
} from "./parts.ts";

const order = graph(state, {
  name: "order",
  output: ["log"],
  outcomes: ["paid", "withdrawn", "asked", "late"],
  nodes: { first: race({ paid: hear("paid"), withdrawn: hear("withdrawn"), asked: ask, late: nap("1d") }) },
  start: "first",
  edges: { first: { paid: "paid", withdrawn: "withdrawn", asked: "asked", late: "late" } },
});

export function raceCases(open: () => Journal) {
  test("the first branch to finish wins, only its writes merge, and the others are stopped", async () => {
    const began = gate();
    const slow = say("slow", (signal) => {
      began.open(signal);
      return aborted(signal);
    });
    const first = firstOf({ slow: steps({ early: say("early"), slow }), quick: say("quick", () => began.opened) });
    const run = runOf(first, open());
    expect(logOf(await run.start())).toEqual(["quick"]);
    expect((await began.opened).aborted).toBe(true);
    expect((await run.read()).steps.at(-1)).toMatchObject({ node: "first", type: "join", outcome: "quick" });
  });

  test.each([
    [["paid", "withdrawn"], "1h", "paid"],
    [["withdrawn", "paid"], "1h", "withdrawn"],
    [["paid"], "25h", "late"],
  ] as const)("a run that wakes late goes by what came first: %j after %s", async (topics, after, outcome) => {
    const run = runOf(order, open());
    await run.start();
    await run.clock.advance(after);
    for (const topic of topics) await run.send(topic, topic);
    await run.clock.advance("1w");
    expect(await run.resume()).toMatchObject({ outcome, output: { log: outcome === "late" ? [] : [outcome] } });
  });

  test.each([
    ["1h", ["a", "worked", "b"]],
    ["25h", []],
  ] as const)("a branch of several steps goes by when its last message was sent: after %s", async (after, log) => {
    const talk = steps({ a: hear("a"), work: say("worked", settle), b: hear("b") });
    const run = runOf(firstOf({ late: nap("1d"), talk }), open());
    await run.start();
    await run.send("a", "a");
    await run.clock.advance(after);
    await run.send("b", "b");
    await run.clock.advance("1w");
    expect(await run.resume()).toMatchObject({ status: "completed", output: { log } });
  });

  test("of sleeps that are all overdue the earliest wins, also from inside another race", async () => {
    const inner = firstOf({
      c: steps({ pause: nap("2h"), say: say("c") }),
      d: steps({ pause: nap("1h"), say: say("d") }),
    });
    const run = runOf(firstOf({ a: nap("3h"), inner, b: nap("90m") }), open());
    await run.start();
    await run.clock.advance("1w");
    expect(logOf(await run.resume())).toEqual(["d"]);
  });

  test("each round of a loop is a new race, with a new timer and a new question", async () => {
    const nodes = { first: race({ ask, late: nap("1h") }) };
    const edges = { first: { ask: "done", late: "first" } } as const;
    const run = runOf(graph(state, { name: "again", output: ["log"], nodes, start: "first", edges }), open());
    const one = await run.start();
    await run.clock.advance("1h");
    const two = await run.resume();
    expect(two.pending).toMatchObject([{ dueAt: hours(2) }]);
    await expect(run.resume(answering(one, "old"))).rejects.toMatchObject({ code: "answer_stale" });
    expect(logOf(await run.resume(answering(two, "new")))).toEqual(["new"]);
  });

  test("an answer wins if it comes first, and is stale once a sleep beside it is due", async () => {
    const run = runOf(order, open());
    const asked = await run.start();
    const other = await run.start({ runId: "other" });
    expect(await run.resume(answering(asked, "yes"))).toMatchObject({ outcome: "asked" });
    await run.clock.advance("1d");
    await expect(run.resume({ runId: "other", ...answering(other, "yes") })).rejects.toMatchObject({
      code: "answer_stale",
    });
  });

  test("the losers' waits are withdrawn for good, and their messages stay unread", async () => {
    const first = firstOf({ a: hear("a"), b: hear("b"), ask, late: nap("1h") });
    const run = runOf(steps({ first, pause: nap("1d"), later: hear("b") }), open());
    const asked = await run.start();
    await run.send("a", "a");
    await run.send("b", "b");
    expect(await run.resume()).toMatchObject({ waiting: [], pending: [{ node: "pause" }] });
    await expect(run.resume(answering(asked, "yes"))).rejects.toMatchObject({ code: "answer_stale" });
    await run.clock.advance("1d");
    expect(logOf(await run.resume())).toEqual(["a", "b"]);
  });

  test("a message that a loser was just applying is unread again, and keeps its place", async () => {
    const applying = gate();
    let sent = false;
    const slow = receive(state, {
      topic: "x",
      payload: z.string().refine(async () => {
        if (!sent) return true;
        applying.open();
        return never();
      }),
      apply: (_, { exit }) => exit.done(),
    });
    const first = firstOf({ slow, quick: steps({ go: hear("go"), work: say("quick", () => applying.opened) }) });
    const run = runOf(steps({ first, pause: nap("1h"), one: hear("x"), two: hear("x") }), open());
    await run.start();
    await run.send("go", "go");
    for (const word of ["x1", "x2"]) await run.send("x", word);
    sent = true;
    await run.resume();
    await run.clock.advance("1h");
    expect(logOf(await run.resume())).toEqual(["go", "quick", "x1", "x2"]);
  });

  test("a loser's effect that has begun is awaited, recorded and undone", async () => {
    const [began, ran] = [gate(), [] as string[]];
    const book = say(
      "booked",
      async (signal) => {
        began.open();
        await expect.poll(async () => (await run.read()).steps).toHaveLength(1);
        ran.push(`booked, aborted: ${signal.aborted}`);
      },
      EFFECT,
    );
    const slow = steps(
      { book, pay: effect(() => ran.push("paid")) },
      { undo: { book: effect(() => ran.push("unbooked")) } },
    );
    const first = firstOf({ slow, quick: say("quick", () => began.opened) });
    const run: ReturnType<typeof runOf> = runOf(steps({ first, after: effect(() => ran.push("after")) }), open());
    expect(await run.start()).toMatchObject({ output: { log: ["quick"] }, undone: ["first/first/slow/book"] });
    expect(ran).toEqual(["booked, aborted: false", "unbooked", "after"]);
  });

  test.each([
    ["complete", ["first/slow/book"]],
    ["retry", []],
    ["fail", []],
  ] as const)("a loser's doubt must be settled, and it never runs again: %s", async (action, undone) => {
    let calls = 0;
    const book = effect(() => Promise.reject(new Error(`Line cut ${++calls}.`)));
    const run = runOf(
      firstOf({ slow: steps({ book }, { undo: { book: effect(() => {}) } }), late: nap("1h"), ask }),
      open(),
    );
    await run.start();
    await run.clock.advance("1h");
    const won = await run.resume();
    expect(won).toMatchObject({ status: "suspended", waiting: [{ kind: "in-doubt" }], pending: [] });
    expect(await run.resume(resolving(won, action))).toMatchObject({ status: "completed", undone });
    expect(calls).toBe(1);
  });

  test("a branch that fails is out with its waits, and the race fails when all have", async () => {
    const out = parallel({ ask, nap: nap("1m"), failing: failing() });
    const run = runOf(firstOf({ out, later: steps({ pause: nap("1h"), failing: failing() }) }), open());
    const started = await run.start();
    expect([waitingOf(started), started.pending.map(({ node }) => node)]).toEqual([[], ["first/later/pause"]]);
    await run.clock.advance("1h");
    expect(await run.resume()).toMatchObject({ status: "failed", error: { code: "node_failed" } });

    const second = runOf(firstOf({ out, late: nap("1h") }), open());
    await second.start();
    await second.clock.advance("1h");
    expect((await second.resume()).status).toBe("completed");
  });
}
