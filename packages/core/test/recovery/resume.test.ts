import { createRegistry, encodeRecord, key, parallel, selectTool } from "pactgraph";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { outputOf } from "../endings.ts";
import { gate, logging, logOf, needing, settle, state } from "../gates.ts";
import { asking, type Loose, line, step, toolNamed, writing } from "../plain.ts";
import { answering, ask, dyingAt, effect, resolving, store, tapped, throwing } from "./stored.ts";

test("resume calls no finished node, past condition or past reducer", async () => {
  const { start, resume } = store();
  const [reduce, when, ran] = [vi.fn((sum, more) => sum + more), vi.fn(() => true), vi.fn()];
  const keys = { sum: key(z.number(), { default: 0, reduce }) };
  const add = step(keys, { writes: ["sum"], run: (_, { exit }) => ran() ?? exit.done({ sum: 2 }) });
  const edges = { add: "both", both: [{ when, to: "ok" }, "done"], ok: "done" };
  const sealed = line(keys, { add, both: parallel({ a: add, b: add }), ok: asking(keys) }, { edges, output: ["sum"] });
  const run = await start(sealed);
  for (const spy of [reduce, when, ran]) spy.mockClear();
  expect(outputOf(await resume(sealed, answering(run)))).toEqual({ sum: 6 });
  for (const spy of [reduce, when, ran]) expect(spy).not.toHaveBeenCalled();
});

test("after a crash only the unfinished branch runs again", async () => {
  const { start, resume, journal } = store();
  const [quick, slow] = [vi.fn(), vi.fn(settle)];
  const sealed = line(state, { both: parallel({ slow: logging("slow", slow), quick: logging("quick", quick) }) });
  await start(sealed, { journal: dyingAt(journal, "finished", "both/slow") });
  expect(logOf(await resume(sealed))).toEqual(["slow", "quick"]);
  expect([quick.mock.calls.length, slow.mock.calls.length]).toEqual([1, 2]);
});

test("a completed run gives its result again, and is not written to", async () => {
  const { start, resume, journal } = store();
  const sealed = line(state, { pay: effect("pay").node }, { output: ["log"] });
  const { output, visits } = await start(sealed);
  const before = journal.read("r");
  expect(await resume(sealed)).toMatchObject({ status: "completed", output, visits });
  expect(journal.read("r")).toEqual(before);
});

test.each(["failed", "cancelled"])("a %s run goes on from its last commit", async (status) => {
  const { start, resume } = store();
  const controller = new AbortController();
  const pay = effect("pay");
  const trouble = vi.fn().mockImplementationOnce(status === "failed" ? throwing() : () => controller.abort());
  const sealed = line(state, { pay: pay.node, next: logging("next", trouble) });
  expect((await start(sealed, { signal: controller.signal })).status).toBe(status);
  expect(logOf(await resume(sealed))).toEqual(["pay", "next"]);
  expect(pay.calls).toHaveBeenCalledOnce();
});

test("an effect that gives up on an abort is in doubt when the run goes on", async () => {
  const { start, resume } = store();
  const controller = new AbortController();
  const pay = effect("pay");
  pay.calls.mockImplementation(() => Promise.reject(controller.abort()));
  const sealed = line(state, { pay: pay.node });
  expect((await start(sealed, { signal: controller.signal })).status).toBe("cancelled");
  expect((await resume(sealed)).waiting).toMatchObject([{ kind: "in-doubt" }]);
  expect(pay.calls).toHaveBeenCalledOnce();
});

test("a used id and an unknown id are refused", async () => {
  const { start, resume } = store();
  const sealed = line(state, { a: logging("a") });
  await expect(resume(sealed)).rejects.toMatchObject({ code: "run_not_found" });
  await start(sealed);
  await expect(start(sealed)).rejects.toMatchObject({ code: "run_exists" });
});

test("a run keeps its capability when a better one appears, and is refused without it", async () => {
  const { start, resume } = store();
  const search = selectTool({ tags: ["search"] });
  const holding = (...names: string[]) => ({
    registry: createRegistry(names.map((name) => toolNamed(name, { tags: ["search"] }))),
  });
  const chosen = vi.fn();
  const find = logging("find", (context) => chosen(context.chosen(search).name), needing(search));
  const sealed = line(state, { ok: ask("ok"), find });
  const run = await start(sealed, holding("b"));
  await expect(resume(sealed, { ...answering(run), ...holding("a") })).rejects.toMatchObject({
    code: "preflight_failed",
  });
  await resume(sealed, { ...answering(run), ...holding("a", "b") });
  expect(chosen.mock.calls).toEqual([["b"]]);
});

test("a former owner can finish its effect, but only mail its result, and start no other", async () => {
  const { start, resume, read, journal } = store();
  const [pay, ship, hold] = [effect("pay"), effect("ship"), gate()];
  pay.calls.mockReturnValue(hold.opened);
  const sealed = line(state, { pay: pay.node, ship: ship.node });
  const former = start(sealed);
  await vi.waitUntil(() => pay.calls.mock.calls.length);
  expect(await read()).toMatchObject({ status: "running", waiting: [] });
  await expect(resume(sealed)).rejects.toMatchObject({ code: "run_busy" });
  const taken = await resume(sealed, { takeOver: true });
  const before = journal.read("r");
  hold.open();
  expect(await former).toMatchObject({ status: "failed", error: { code: "run_busy" } });
  expect(journal.read("r")).toEqual(before);
  expect(ship.calls).not.toHaveBeenCalled();
  await expect(resume(sealed, resolving(taken, "retry"))).rejects.toMatchObject({ code: "answer_stale" });
  expect(logOf(await resume(sealed))).toEqual(["pay", "ship"]);
  expect(pay.calls).toHaveBeenCalledOnce();
});

test("a takeover with an invalid answer does not fence the owner", async () => {
  const { start, resume, read } = store();
  const [asked, answer] = [gate(), gate()];
  const sealed = line(state, { ok: ask("ok") });
  const owner = start(sealed, { onQuestion: () => asked.open() ?? answer.opened });
  await asked.opened;
  const refused = resume(sealed, { takeOver: true, ...answering(await read(), "yes") });
  await expect(refused).rejects.toMatchObject({ code: "answer_invalid" });
  answer.open({ value: true });
  expect((await owner).status).toBe("completed");
});

test("whichever append fails, no effect starts after it and none is repeated", async () => {
  const effects = [effect("a"), effect("b"), effect("c"), effect("d")];
  const [a, b, c, d] = effects.map(({ node }) => node);
  const sealed = line(state, { a, both: parallel({ b, c }), d });
  const counts = () => effects.map(({ calls }) => calls.mock.calls.length);
  const { start, resume, journal } = store();
  // Three intents, three results, the join and the end: the branches share their appends.
  for (let failing = 1; failing <= 8; failing++) {
    for (const { calls } of effects) calls.mockClear();
    let appends = 0;
    let started: number[] = [];
    const failsOnce = tapped(journal, () => {
      if (++appends !== failing) return;
      started = counts();
      throw new Error("disk full");
    });
    const runId = `r${failing}`;
    const { error } = await start(sealed, { runId, journal: failsOnce });
    expect(error).toMatchObject({ code: "journal_failed", message: expect.stringContaining("disk full") });
    expect(counts()).toEqual(started);
    await resume(sealed, { runId });
    expect(Math.max(...counts())).toBeLessThanOrEqual(1);
  }
});

test("intents, questions, decisions and required checkpoints are synced before what depends on them", async () => {
  const { start, resume, journal } = store();
  const seen: string[] = [];
  const watched = tapped(journal, (records, { sync }) => {
    if (sync) seen.push(`${records.at(-1).type} ${records.at(-1).node}`);
  });
  const pay = effect("pay");
  pay.calls.mockImplementation(() => Promise.reject(seen.push("effect")));
  const marking = (checkpointPolicy: string) => step(state, { contract: { checkpointPolicy } });
  const nodes = { soft: marking("preferred"), hard: marking("required"), ok: ask("ok"), pay: pay.node };
  const sealed = line(state, nodes);
  const asked = await start(sealed, { journal: watched, onQuestion: () => void seen.push("shown") });
  const doubted = await resume(sealed, { journal: watched, ...answering(asked) });
  await resume(sealed, { journal: watched, ...resolving(doubted, "fail") });
  expect(seen).toEqual(["finished hard", "asked ok", "shown", "answered ok", "intended pay", "effect", "resolved pay"]);
  expect(doubted.checkpoints).toMatchObject([{ node: "soft" }, { node: "hard" }]);
});

test.each([
  ["a reducer", { reduce: (all: Loose, more: Loose) => [...all, ...more] }, (_: Loose, item: string) => [item]],
  ["a rewritten list", {}, (list: Loose, item: string) => [...list, item]],
])("twice the appends through %s store twice the bytes", async (_, options, append) => {
  const { start, journal } = store();
  const keys = { list: key(z.array(z.string()), { default: [], ...options }) };
  const add = writing(
    keys,
    { list: [] },
    {
      reads: ["list"],
      run: ({ list }, { exit }) => exit.done({ list: append(list, `${list.length}`.padEnd(1024)) }),
    },
  );
  async function bytes(steps: number) {
    const edges = { add: [{ when: ({ list }: Loose) => list.length === steps, to: "done" }, "add"] };
    await start(line(keys, { add }, { edges }), { runId: `${steps}` });
    return journal.read(`${steps}`).map(encodeRecord).join("").length;
  }
  expect((await bytes(200)) / (await bytes(100))).toBeCloseTo(2, 1);
});
