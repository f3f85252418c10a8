import { deleteRun, key, parallel } from "pactgraph";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { outputOf, waitingOf } from "../endings.ts";
import { inside, logging, logOf, state } from "../gates.ts";
import { asking, type Loose, line, step, writing } from "../plain.ts";
import { answering, ask, dyingAt, store, tapped } from "./stored.ts";

test("an answer to one round of a loop cannot approve the next", async () => {
  const { start, resume, journal } = store();
  const sealed = line(
    state,
    { ok: ask("ok") },
    { edges: { ok: [{ when: ({ log }: Loose) => log.length > 1, to: "done" }, "ok"] } },
  );
  const first = await start(sealed);
  const second = await resume(sealed, answering(first));
  const before = journal.read("r");
  await expect(resume(sealed, answering(first))).rejects.toMatchObject({ code: "answer_stale" });
  expect(journal.read("r")).toEqual(before);
  expect(logOf(await resume(sealed, answering(second, false)))).toEqual(["ok true", "ok false"]);
  await expect(resume(sealed, answering(second))).rejects.toMatchObject({ code: "answer_stale" });
});

test("an answer does not fit another run, nor a later run with the same id", async () => {
  const { start, resume, journal } = store();
  const sealed = line(state, { ok: ask("ok") });
  const first = await start(sealed);
  await start(sealed, { runId: "other" });
  await deleteRun(journal, "r" as Loose);
  await start(sealed);
  for (const runId of ["r", "other"]) {
    await expect(resume(sealed, { runId, ...answering(first) })).rejects.toMatchObject({ code: "answer_stale" });
  }
});

test("branches get their own answers in any order, and the join runs once after both", async () => {
  const { start, resume } = store();
  const joined = vi.fn();
  const sealed = line(state, { both: parallel({ a: ask("a"), b: ask("b") }), join: logging("join", joined) });
  const run = await start(sealed);
  expect(waitingOf(await resume(sealed, answering(run, false, 1)))).toEqual([waitingOf(run)[0]]);
  expect(joined).not.toHaveBeenCalled();
  expect(logOf(await resume(sealed, answering(run)))).toEqual(["a true", "b false", "join"]);
  expect(joined).toHaveBeenCalledOnce();
});

test("a question two subgraphs deep is listed at the top with its path", async () => {
  const { start, resume } = store();
  const sealed = line(state, { outer: inside(inside(ask("ok"))) });
  const run = await start(sealed);
  expect(run.waiting).toMatchObject([{ kind: "question", node: "outer/child/child", prompt: "ok?" }]);
  expect(logOf(await resume(sealed, answering(run)))).toEqual(["ok true"]);
});

test("an invalid answer records nothing, not even a valid one beside it, and the right one then counts", async () => {
  const { start, resume, journal } = store();
  const sealed = line(state, { both: parallel({ a: ask("a"), b: ask("b") }) });
  const run = await start(sealed);
  const before = journal.read("r");
  const both = (second: unknown) => ({ answers: { ...answering(run).answers, ...answering(run, second, 1).answers } });
  await expect(resume(sealed, both("yes"))).rejects.toMatchObject({ code: "answer_invalid", node: "both/b" });
  expect(journal.read("r")).toEqual(before);
  expect((await resume(sealed, both(true))).status).toBe("completed");
});

test("the person approves exactly the random value that is then used", async () => {
  const { start, resume } = store();
  const used = vi.fn();
  const sealed = line(state, {
    roll: step(state, { writes: ["n"], run: (_, { exit }) => exit.done({ n: Math.random() }) }),
    ok: ask("ok", { reads: ["n"], ask: ({ n }: Loose) => `${n}` }),
    use: logging("use", (context) => used(`${context.state.n}`), { reads: ["n"] }),
  });
  const run = await start(sealed);
  await resume(sealed, answering(run));
  expect(used.mock.calls).toEqual([[run.waiting[0].prompt]]);
});

test("values that JSON would lose cross a pause exactly", async () => {
  const { start, resume } = store();
  const keys = { value: key(z.unknown()) };
  const value = {
    date: new Date(5),
    map: new Map([[1n, new Set([Number.NaN])]]),
    bytes: new Uint8Array([0, 255]),
    nested: [{ gone: undefined }, -0, "\ud800"],
  };
  const sealed = line(keys, { write: writing(keys, { value }), ok: asking(keys) }, { output: ["value"] });
  const run = await resume(sealed, answering(await start(sealed)));
  expect(outputOf(run)).toStrictEqual({ value });
});

test("a value that cannot be stored fails at its write, naming key and path", async () => {
  const keys = { value: key(z.unknown()) };
  const { error } = await store().start(line(keys, { write: writing(keys, { value: { deep: () => 1 } }) }));
  expect(error).toMatchObject({ code: "value_not_storable", message: expect.stringMatching(/value.*deep/) });
});

test("the record of an answer has who, when, question and answer, and its content cannot set who", async () => {
  const { start, resume, read } = store();
  const sealed = line(state, { ok: ask("ok", { answer: z.unknown() }) });
  const run = await start(sealed);
  const value = { by: "the boss", at: 0 };
  const since = Date.now();
  await resume(sealed, answering(run, value));
  const { incidents, envelope } = await read();
  expect(incidents).toMatchObject([
    { type: "answered", id: run.waiting[0].id, node: "ok", prompt: "ok?", value, by: "ana" },
  ]);
  expect(incidents[0].at).toBeGreaterThanOrEqual(since);
  expect(envelope.get("log").origin).toBe("user");
});

test("a crash while waiting leaves the same question open", async () => {
  const { start, resume, journal } = store();
  const sealed = line(state, { ok: ask("ok") });
  const onQuestion = vi.fn((_: unknown) => undefined);
  await start(sealed, { journal: dyingAt(journal, "ended"), onQuestion });
  expect((await resume(sealed)).waiting).toEqual([onQuestion.mock.calls[0]?.[0]]);
});

test("an answer that won its question outlives a crash before its record", async () => {
  const { start, resume, journal } = store();
  const sealed = line(state, { ok: ask("ok") });
  await start(sealed, { journal: dyingAt(journal, "answered", "ok"), onQuestion: () => ({ value: true }) });
  expect(logOf(await resume(sealed))).toEqual(["ok true"]);
});

test("a recorded answer is not asked for again", async () => {
  const { start, resume, journal } = store();
  const sealed = line(state, { ok: ask("ok") });
  const onQuestion = vi.fn(() => ({ value: false }));
  await start(sealed, { journal: dyingAt(journal, "finished", "ok"), onQuestion });
  expect(logOf(await resume(sealed, { onQuestion }))).toEqual(["ok false"]);
  expect(onQuestion).toHaveBeenCalledOnce();
});

test("a question reaches onQuestion wherever the run yields to the event loop", async () => {
  const sealed = line(state, { a: ask("a"), b: ask("b") });
  // The run yields once its slice of time is used up, so each period makes it yield at other places.
  for (let period = 1; period <= 12; period++) {
    let reads = 0;
    const now = vi.spyOn(performance, "now").mockImplementation(() => (++reads % (period + 2) ? -1 : Infinity));
    const run = await store().start(sealed, { onQuestion: () => ({ value: true }) });
    now.mockRestore();
    expect(logOf(run)).toEqual(["a true", "b true"]);
  }
});

test.each(["answers", "onQuestion"])("an answer through %s is claimed, and then synced once", async (way) => {
  const { start, resume, journal } = store();
  const sealed = line(state, { ok: ask("ok") });
  const first = await start(sealed);
  const writes: unknown[] = [];
  const watched = tapped(journal, (records, { sync }) => writes.push({ stored: records.at(-1).type, sync }));
  const post = (runId: string, mail: Loose, options: Loose) => {
    writes.push({ syncFollows: options.syncFollows });
    return journal.mailbox.post(runId, mail, options);
  };
  const given = way === "answers" ? answering(first) : { onQuestion: () => ({ value: true }) };
  await resume(sealed, { ...given, journal: { ...watched, mailbox: { ...journal.mailbox, post } } });
  expect(writes.slice(-4)).toEqual([
    { syncFollows: true },
    { stored: "answered", sync: true },
    { stored: "finished", sync: false },
    { stored: "ended", sync: false },
  ]);
});
