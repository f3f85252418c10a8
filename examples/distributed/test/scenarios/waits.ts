import { graph, map, parallel, race, seal } from "pactgraph";
import { human, receive, sleep } from "pactgraph/nodes";
import { expect } from "vitest";
import { z } from "zod";
import type { Scenario } from "../scenario.ts";
import { aborted, doing, latch, line, logging, SINGLE_SHOT, state } from "./parts.ts";

const hearing = (topic: string) =>
  receive(state, {
    topic,
    payload: z.string(),
    writes: ["log"],
    apply: (text, { exit }) => exit.done({ log: [text] }),
  });

const hearingFor = receive(state, {
  topic: "item",
  payload: z.string(),
  reads: ["item"],
  writes: ["log"],
  apply: (text, { exit }) => exit.done({ log: [text] }),
});

const approve = {
  writes: ["log"],
  ask: () => "Go on?",
  answer: z.string(),
} as const;

/** A graph whose one node leaves by `done` or by `expired`, which is logged. */
function withDeadline(name: string, kind: "question" | "message", within: "100ms" | "30d") {
  const wait =
    kind === "question"
      ? human(state, { ...approve, within, apply: (text, { exit }) => exit.done({ log: [text] }) })
      : receive(state, {
          topic: "news",
          payload: z.string(),
          within,
          writes: ["log"],
          apply: (text, { exit }) => exit.done({ log: [text] }),
        });
  return seal(
    graph(state, {
      name,
      output: ["log"],
      nodes: { wait, late: logging("expired") },
      start: "wait",
      edges: { wait: { done: "done", expired: "late" }, late: "done" },
    }),
  );
}

/** A race, and then a wait for the topic "last", so that the run is still open once the race is decided. */
function racing(name: string, branches: Parameters<typeof race>[0]) {
  const edges = { first: Object.fromEntries(Object.keys(branches).map((branch) => [branch, "last"])), last: "done" };
  return line(state, { first: race(branches), last: hearing("last") }, { name, output: ["log"], edges });
}

export const waits: Record<string, Scenario> = {
  "a sleep goes on once it is due, for a duration or until a date": () => ({
    graph: line(
      state,
      {
        nap: sleep(state, { for: "100ms" }),
        woke: logging("woke"),
        past: sleep(state, { until: () => new Date(0) }),
        soon: sleep(state, { until: () => new Date(Date.now() + 100) }),
        again: logging("again"),
      },
      { name: "naps", output: ["log"] },
    ),
    async play(run) {
      expect((await run.execute()).output).toEqual({ log: ["woke", "again"] });
    },
  }),

  "a long sleep suspends the run, and an early resume changes nothing": () => ({
    graph: line(state, { nap: sleep(state, { for: "30d" }) }, { name: "long-nap" }),
    async play(run) {
      const asleep = await run.execute();
      expect(asleep).toMatchObject({ waiting: [], pending: [{ kind: "timer", node: "nap", dueInDays: 30 }] });
      expect(await run.resume()).toEqual(asleep);
    },
  }),

  "a branch wakes while its sibling works": () => {
    const woke = latch();
    const napper = graph(state, {
      name: "napper",
      nodes: { nap: sleep(state, { for: "50ms" }), wake: doing(woke.open) },
      start: "nap",
      edges: { nap: "wake", wake: "done" },
    });
    return {
      graph: line(state, { both: parallel({ napper, busy: doing(() => woke.opened) }) }, { name: "wakes-in-place" }),
      async play(run) {
        expect((await run.execute()).status).toBe("completed");
      },
    };
  },

  "messages are kept until their turn, taken oldest first, and counted once for each id": () => ({
    graph: line(
      state,
      { go: hearing("go"), one: hearing("item"), two: hearing("item") },
      { name: "mail", output: ["log"] },
    ),
    async play(run) {
      expect((await run.execute()).pending).toEqual([{ kind: "topic", node: "go", topic: "go" }]);
      await expect(run.send("og", "x")).rejects.toMatchObject({ code: "topic_unknown" });
      await expect(run.send("go", 7)).rejects.toMatchObject({ code: "payload_invalid" });
      await run.send("item", "a", "first");
      await run.send("item", "repeat", "first");
      await run.send("item", "b");
      await run.send("go", "go");
      expect((await run.resume()).entries).toEqual({
        log: { value: ["go", "a", "b"], origin: "input", writer: "two" },
      });
      await expect(run.send("go", "late")).rejects.toMatchObject({ code: "run_ended" });
    },
  }),

  "each item of a map takes one message": () => ({
    graph: line(
      state,
      { all: map(state, { over: "items", as: "item", each: hearingFor }) },
      { name: "mail-map", input: ["items"], output: ["log"] },
    ),
    async play(run) {
      expect((await run.execute({ items: [1, 2] })).pending).toHaveLength(2);
      await run.send("item", "a");
      expect((await run.resume()).pending).toMatchObject([{ node: "all/1" }]);
      await run.send("item", "b");
      expect((await run.resume()).output).toEqual({ log: ["a", "b"] });
    },
  }),

  "a message to a failed run is kept for its resume": () => {
    let tries = 0;
    const flaky = doing(() => tries++ > 0 || Promise.reject(new Error("offline")));
    return {
      graph: line(
        state,
        { flaky, one: hearing("item"), two: hearing("item") },
        { name: "mail-failed", output: ["log"] },
      ),
      async play(run) {
        expect((await run.execute()).status).toBe("failed");
        await run.send("item", "a");
        await run.send("item", "b");
        expect(tries).toBe(1);
        expect((await run.resume()).output).toEqual({ log: ["a", "b"] });
      },
    };
  },

  "a question expires": () => ({
    graph: withDeadline("question-expires", "question", "100ms"),
    async play(run) {
      expect((await run.execute()).output).toEqual({ log: ["expired"] });
    },
  }),

  "a question is answered in time": () => ({
    graph: withDeadline("question-in-time", "question", "30d"),
    async play(run) {
      expect((await run.execute()).waiting).toEqual([{ node: "wait", prompt: "Go on?", dueInDays: 30 }]);
      expect((await run.answer("wait", "yes")).output).toEqual({ log: ["yes"] });
    },
  }),

  "a wait for a message expires": () => ({
    graph: withDeadline("message-expires", "message", "100ms"),
    async play(run) {
      expect((await run.execute()).output).toEqual({ log: ["expired"] });
    },
  }),

  "a message comes in time": () => ({
    graph: withDeadline("message-in-time", "message", "30d"),
    async play(run) {
      expect((await run.execute()).pending).toEqual([{ kind: "topic", node: "wait", topic: "news", dueInDays: 30 }]);
      await run.send("news", "here");
      expect((await run.resume()).output).toEqual({ log: ["here"] });
    },
  }),

  "the first message wins a race, which withdraws the question and leaves the second message unread": () => ({
    graph: racing("race-of-waits", {
      other: hearing("last"),
      paid: hearing("paid"),
      asked: human(state, { ...approve, apply: (text, { exit }) => exit.done({ log: [text] }) }),
      late: sleep(state, { for: "30d" }),
    }),
    async play(run) {
      expect((await run.execute()).pending).toHaveLength(3);
      await run.send("paid", "paid");
      await run.send("last", "last");
      expect(await run.resume()).toMatchObject({ output: { log: ["paid", "last"] }, pending: [] });
      await expect(run.answer("first/asked", "yes")).rejects.toMatchObject({ code: "answer_stale" });
    },
  }),

  "a timer wins a race, and the loser is aborted": () => ({
    graph: racing("race-of-timer", { slow: doing(aborted), late: sleep(state, { for: "100ms" }) }),
    async play(run) {
      expect((await run.execute()).pending).toEqual([{ kind: "topic", node: "last", topic: "last" }]);
    },
  }),

  "a loser's doubt must be settled before the race is left": () => {
    const started = latch();
    const lost = doing(() => {
      started.open();
      throw new Error("The line went dead.");
    }, SINGLE_SHOT);
    return {
      graph: racing("race-with-doubt", { lost, won: doing(() => started.opened) }),
      async play(run) {
        expect(await run.execute()).toMatchObject({ waiting: [{ node: "first/lost" }], pending: [] });
        expect((await run.resolve("first/lost", { action: "fail" })).pending).toMatchObject([{ node: "last" }]);
      },
    };
  },
};
