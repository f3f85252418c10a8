import { graph, type Journal, map, parallel, send } from "pactgraph";
import { receive } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { z } from "zod";
import { gate } from "../gates.ts";
import { hear, hearWithin, hours, logOf, nap, only, refuse, runOf, say, state, steps } from "./parts.ts";

export function messageCases(open: () => Journal) {
  test("send stores a message and runs no node; resume takes it, with the origin input", async () => {
    const run = runOf(steps({ news: hear("news") }), open());
    expect(await run.start()).toMatchObject({ waiting: [], pending: [{ kind: "topic", node: "news", topic: "news" }] });
    const { length } = await run.read();
    await run.resume();
    await run.send("news", "one");
    expect(await run.read()).toMatchObject({ status: "suspended", length });

    expect((await run.resume()).envelope.get("log")).toEqual({ value: ["one"], origin: "input", writer: "news" });
    expect((await run.read()).incidents).toMatchObject([{ type: "received", topic: "news", payload: "one" }]);
  });

  test("early messages are kept, each visit takes the oldest of its topic, and an id counts once", async () => {
    const run = runOf(steps({ pause: nap("1h"), a: hear("x"), b: hear("y"), c: hear("x"), d: hear("x") }), open());
    await run.start();
    await run.send("x", "x1", "first");
    await run.send("x", "again", "first");
    await run.send("x", "x2");
    await run.send("y", "y1");
    await run.clock.advance("1h");
    expect(logOf(await run.resume())).toEqual(["x1", "y1", "x2"]);

    await run.send("x", "again", "first");
    expect((await run.resume()).pending).toMatchObject([{ node: "d" }]);
    await run.send("x", "x3");
    expect((await run.resume()).status).toBe("completed");
    await run.send("x", "again", "first");
    await expect(run.send("x", "x4")).rejects.toMatchObject({ code: "run_ended" });
  });

  test("items that wait for one topic get a message each", async () => {
    const each = receive(state, {
      topic: "x",
      payload: z.string(),
      reads: ["item"],
      writes: ["log"],
      apply: (word, { exit, state }) => exit.done({ log: [state.item + word] }),
    });
    const run = runOf(steps({ all: map(state, { over: "items", as: "item", each }) }), open());
    await run.start();
    await run.send("x", "1");
    expect((await run.resume()).pending).toMatchObject([{ node: "all/1" }]);
    await run.send("x", "2");
    expect(logOf(await run.resume())).toEqual(["a1", "b2"]);
  });

  test("a message reaches a run that is busy", async () => {
    const [working, heard] = [gate(), gate()];
    const slow = say("slow", () => {
      working.open();
      return heard.opened;
    });
    const listen = steps({ news: hear("news"), tell: say("heard", heard.open) });
    const run = runOf(steps({ both: parallel({ listen, slow }) }), open());
    const running = run.start();
    await working.opened;
    await run.send("news", "one");
    expect(logOf(await running)).toEqual(["one", "heard", "slow"]);
  });

  test("a run does not suspend over a message that came just before its last work ended", async () => {
    const notify = say("sent", async () => {
      await expect.poll(async () => (await run.read()).pending).toHaveLength(1);
      await run.send("news", "one");
    });
    const run: ReturnType<typeof runOf> = runOf(steps({ both: parallel({ news: hear("news"), notify }) }), open());
    expect(logOf(await run.start())).toEqual(["one", "sent"]);
  });

  const twoTries = graph(state, {
    name: "twoTries",
    output: ["log"],
    nodes: { first: hearWithin("x", "1d"), late: say("late"), second: hear("x") },
    start: "first",
    edges: { first: { done: "done", expired: "late" }, late: "second", second: "done" },
  });

  test.each([
    ["23h", ["word"]],
    ["24h", ["late", "word"]],
  ] as const)("a message sent after %s counts by that time, however late the run wakes", async (after, log) => {
    const run = runOf(twoTries, open());
    expect((await run.start()).pending).toEqual([{ kind: "topic", node: "first", topic: "x", dueAt: hours(24) }]);
    await run.clock.advance(after);
    await run.send("x", "word");
    await run.clock.advance("4w");
    expect(await run.resume()).toMatchObject({ output: { log } });
  });

  test("a wrong topic, payload, id or run is refused, and nothing is stored", async () => {
    const run = runOf(steps({ news: hear("news") }), open());
    await expect(run.send("news", "early", "e")).rejects.toMatchObject({ code: "run_not_found" });
    await run.start();
    await expect(run.send("nevs", "one", "e")).rejects.toMatchObject({ code: "topic_unknown" });
    await expect(run.send("", "one", "e")).rejects.toMatchObject({ code: "topic_unknown" });
    await expect(run.send("news", 1, "e")).rejects.toMatchObject({ code: "payload_invalid" });
    await expect(run.send("news", () => {}, "e")).rejects.toMatchObject({ code: "payload_invalid" });
    await expect(run.send("news", "one", "")).rejects.toMatchObject({ code: "options_invalid" });
    const big = { ...run.options, topic: "news", payload: "x".repeat(200), limits: { valueBytes: 100 } };
    await expect(send(run.sealed, big)).rejects.toMatchObject({ code: "limit_exceeded" });
    expect((await run.resume()).status).toBe("suspended");

    await run.send("news", "one", "e");
    expect(logOf(await run.resume())).toEqual(["one"]);
  });

  test("a payload's transform runs once, and a message whose apply has failed is applied again by resume", async () => {
    let tries = 0;
    const cents = receive(state, {
      topic: "x",
      payload: z.number().transform((dollars) => dollars * 100),
      writes: ["log"],
      apply: (amount, { exit }) => (tries++ === 0 ? refuse() : exit.done({ log: [`${amount}`] })),
    });
    const run = runOf(only(cents), open());
    await run.start();
    await run.send("x", 5);
    expect((await run.resume()).status).toBe("failed");
    expect(logOf(await run.resume())).toEqual(["500"]);
  });
}
