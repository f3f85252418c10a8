import { graph, type Journal, listWaiting, map, parallel } from "pactgraph";
import { human, sleep } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { z } from "zod";
import { gate, settle } from "../gates.ts";
import {
  answering,
  ask,
  askWithin,
  hear,
  hours,
  logOf,
  nap,
  only,
  runOf,
  say,
  state,
  steps,
  waitingOf,
} from "./parts.ts";

export const deadline = graph(state, {
  name: "deadline",
  output: ["log"],
  outcomes: ["answered", "late"],
  nodes: { approve: askWithin("1d") },
  start: "approve",
  edges: { approve: { done: "answered", expired: "late" } },
});

export function timeCases(open: () => Journal) {
  test("a sleep suspends the run, and a resume that comes too early changes nothing", async () => {
    const run = runOf(steps({ pause: nap("3d"), after: say("after") }), open());
    const asleep = { status: "suspended", waiting: [], pending: [{ kind: "timer", node: "pause", dueAt: hours(72) }] };
    expect(await run.start()).toMatchObject(asleep);
    expect(await run.read()).toMatchObject(asleep);
    const stored = await run.journal.summary("r");

    await run.clock.advance(72 * 3_600_000 - 1);
    expect(await run.resume()).toMatchObject(asleep);
    expect(await run.journal.summary("r")).toEqual(stored);

    await run.clock.advance(1);
    expect(await run.resume()).toMatchObject({ status: "completed", output: { log: ["after"] }, pending: [] });
  });

  test("a time that passed long ago fires once, and the next sleep counts from then", async () => {
    const run = runOf(steps({ one: nap("1h"), tick: say("tick"), two: nap("1h") }), open());
    await run.start();
    await run.clock.advance("100h");
    for (const _ of [1, 2]) {
      const woken = await run.resume();
      expect(woken).toMatchObject({ pending: [{ node: "two", dueAt: hours(101) }], visits: { one: 1, tick: 1 } });
    }
  });

  test("`until` is asked once, and a time in the past does not suspend", async () => {
    const times = [hours(-1), hours(5), hours(9)];
    const until = sleep(state, { until: () => times.shift() as Date });
    const run = runOf(steps({ past: until, future: until }), open());
    await run.start();
    expect((await run.resume()).pending).toEqual([{ kind: "timer", node: "future", dueAt: hours(5) }]);
    expect(times).toEqual([hours(9)]);
  });

  test("a wait that is due goes on while another branch works", async () => {
    const [working, woke] = [gate(), gate()];
    const slow = say("slow", () => {
      working.open();
      return woke.opened;
    });
    const run = runOf(
      steps({ both: parallel({ timed: steps({ pause: nap("1h"), wake: say("woke", woke.open) }), slow }) }),
      open(),
    );
    const running = run.start();
    await working.opened;
    await expect.poll(async () => (await run.read()).pending).toHaveLength(1);
    await settle();
    await run.clock.advance("1h");
    expect(logOf(await running)).toEqual(["woke", "slow"]);
  });

  test("sleeping items take up no place in a map", async () => {
    const each = sleep(state, { reads: ["item"], for: "1h" });
    const run = runOf(steps({ all: map(state, { over: "items", as: "item", each, concurrency: 1 }) }), open());
    expect((await run.start()).pending.map(({ node }) => node)).toEqual(["all/0", "all/1"]);
    await run.clock.advance("1h");
    expect((await run.resume()).status).toBe("completed");
  });

  test("a question says when it was asked, when it is due, and holds its data", async () => {
    const approve = human(state, {
      reads: ["items"],
      within: "1d",
      ask: () => "Send?",
      data: ({ items }) => ({ count: items.length }),
      answer: z.boolean(),
      apply: (_, { exit }) => exit.done(),
    });
    const edges = { approve: { done: "done", expired: "done" } } as const;
    const run = runOf(graph(state, { name: "data", nodes: { approve }, start: "approve", edges }), open());
    const waiting = [{ kind: "question", prompt: "Send?", askedAt: hours(0), dueAt: hours(24), data: { count: 2 } }];
    expect(await run.start()).toMatchObject({ waiting, pending: [] });
    await run.clock.advance("1h");
    expect(await run.resume()).toMatchObject({ waiting });
    expect(await run.read()).toMatchObject({ waiting });
  });

  test("an answer counts up to the last millisecond", async () => {
    const run = runOf(deadline, open());
    const asked = await run.start();
    await run.clock.advance(24 * 3_600_000 - 1);
    expect(await run.resume(answering(asked, "yes"))).toMatchObject({ outcome: "answered", output: { log: ["yes"] } });
  });

  test("a late answer is stale although nothing has woken the run, which then expires and writes nothing", async () => {
    const run = runOf(deadline, open());
    const asked = await run.start();
    await run.clock.advance("1d");
    await expect(run.resume(answering(asked, "yes"))).rejects.toMatchObject({ code: "answer_stale" });
    expect(await run.resume()).toMatchObject({ outcome: "late", output: { log: [] } });
    expect((await run.read()).steps).toMatchObject([{ node: "approve", outcome: "expired", to: "late", writes: [] }]);
  });

  test("a deadline withdraws the question from a listener that is still thinking", async () => {
    const run = runOf(deadline, open());
    const offered = gate();
    const running = run.start({
      onQuestion(_, { signal }) {
        offered.open(signal);
        return new Promise(() => {});
      },
    });
    const signal = await offered.opened;
    await run.clock.advance("1d");
    const ended = await running;
    expect([ended.status, waitingOf(ended), signal.aborted]).toEqual(["completed", [], true]);
  });

  test("runs that only sleep or listen do not fill a page of listWaiting, until they ask", async () => {
    const journal = open();
    const asking = runOf(steps({ nap: nap("1h"), ask }), journal);
    const listening = runOf(only(hear("news")), journal);
    const askers = async () => (await listWaiting(journal, { limit: 1 })).items.map(({ run }) => run.runId);
    await runOf(only(ask), journal).start({ runId: "oldest" });
    await asking.start();
    await listening.start({ runId: "newest" });
    expect(await askers()).toEqual(["oldest"]);

    await asking.clock.advance("1h");
    await asking.resume();
    expect(await askers()).toEqual(["r"]);
  });
}
