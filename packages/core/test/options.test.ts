import {
  createRegistry,
  execute,
  forkRun,
  graph,
  listRuns,
  memoryJournal,
  node,
  preflight,
  pruneRuns,
  resume,
  seal,
  send,
} from "pactgraph";
import { human, receive } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { z } from "zod";
import { idCases } from "./ids.cases.ts";

const idle = node({}, { run: (_, { exit }) => exit.done() });
const sealed = seal(graph({}, { name: "idle", nodes: { idle }, start: "idle", edges: { idle: "done" } }));

test.each<[object, string]>([
  [{ jornal: memoryJournal() }, 'Did you mean "journal"?'],
  [{ maxStep: 1 }, 'Did you mean "maxSteps"?'],
  [{ maxSteps: 0 }, "maxSteps"],
  [{ runId: 7 }, "runId"],
  [{ signal: new AbortController() }, "AbortSignal"],
  [{ logger: console }, "pino"],
  [{ onQuestion: true }, "onQuestion"],
  [{ labels: { size: 3 } }, "label"],
  [{ limits: { mapItem: 3 } }, 'Did you mean "mapItems"?'],
  [{ labels: new Map([["customer", "ann"]]) }, "plain object"],
  [{ limits: 3 }, "plain object"],
  ...["thred", "threadId", "thread_id", "conversationThread"].map((name): [object, string] => [
    { [name]: "t" },
    'Did you mean "thread"?',
  ]),
  [{ tenant: "north" }, "It takes runId, registry"],
  [{ constructor: 1 }, "unknown option"],
  ...Object.entries({ answers: {}, resolutions: {}, takeOver: true, migrate: {}, delay: "1d", whenBusy: "queue" }).map(
    ([name, value]): [object, string] => [{ [name]: value }, "cannot use"],
  ),
  [{ registry: [] }, "createRegistry"],
])("a mistake in the options is named before a run is stored: %#", async (options, words) => {
  const journal = memoryJournal();
  await expect(execute(sealed, {}, { journal, ...options } as never)).rejects.toMatchObject({
    code: "options_invalid",
    message: expect.stringContaining(words),
  });
  expect((await listRuns(journal)).items).toEqual([]);
});

const invalid = { code: "options_invalid" };
const tomorrow = new Date(Date.now() + 86_400_000);

test("an option whose value is undefined counts as absent", async () => {
  const options = { journal: undefined, answers: undefined, tenant: undefined, limits: { mapItems: undefined } };
  expect((await execute(sealed, {}, options as never)).status).toBe("completed");
});

test.each([null, "t1", [], AbortSignal.abort(), Promise.resolve({})])("%o is no set of options", async (options) => {
  await expect(execute(sealed, {}, options as never)).rejects.toMatchObject(invalid);
});

const hear = receive({}, { topic: "news", payload: z.null(), apply: (_, { exit }) => exit.done() });
const listens = seal(graph({}, { name: "listens", nodes: { hear }, start: "hear", edges: { hear: "done" } }));
const news = { topic: "news", payload: null } as const;

test("one object of options serves preflight, execute, send and resume", async () => {
  const run = { runId: "r", thread: "t", labels: { customer: "ann" }, maxSteps: 5, onEvent() {} };
  const options = { ...run, journal: memoryJournal(), registry: createRegistry([]) };
  expect(preflight(listens, options).ok).toBe(true);
  await execute(listens, {}, options);
  await send(listens, { ...options, ...news });
  expect((await resume(listens, options)).status).toBe("completed");
});

test.each<object>([
  { thread: "other" },
  { labels: { customer: "bob" } },
  { labels: { region: "north" } },
  { delay: "1d" },
  { takeOver: "false" },
  { answers: new Map() },
  { resolutions: { doubt: { action: "retry", writes: { paid: true } } } },
])("resume and send refuse %o, and leave the run alone", async (given) => {
  const stored = { journal: memoryJournal(), runId: "r" };
  await execute(listens, {}, { ...stored, thread: "t", labels: { customer: "ann" } });
  const before = await listRuns(stored.journal);
  await expect(send(listens, { ...stored, ...news, ...given })).rejects.toMatchObject(invalid);
  await expect(resume(listens, { ...stored, ...given })).rejects.toMatchObject(invalid);
  expect(await listRuns(stored.journal)).toEqual(before);
  expect((await resume(listens, stored)).status).toBe("suspended");
});

test("send stores nothing once its signal is aborted", async () => {
  const stored = { journal: memoryJournal(), runId: "r" };
  await execute(listens, {}, stored);
  const options = { ...stored, ...news, signal: AbortSignal.abort(new Error("too late")) };
  await expect(send(listens, options)).rejects.toThrow("too late");
  expect((await resume(listens, stored)).status).toBe("suspended");
});

test("what onQuestion gives is checked as any answer is", async () => {
  const ask = human({}, { ask: () => "Go on?", answer: z.boolean(), apply: (_, { exit }) => exit.done() });
  const asks = seal(graph({}, { name: "asks", nodes: { ask }, start: "ask", edges: { ask: "done" } }));
  for (const more of [{ bye: "ann" }, { by: "x".repeat(1025) }]) {
    const run = await execute(asks, {}, { onQuestion: () => ({ value: true, ...more }) });
    expect(run).toMatchObject({ status: "failed", error: { code: "answer_invalid" } });
  }
});

test("a position is a step or a checkpoint", async () => {
  const journal = memoryJournal();
  const { runId } = await execute(sealed, {}, { journal });
  await expect(forkRun(sealed, { journal, runId, at: { step: 0, checkpoint: "cp1" } })).rejects.toMatchObject(invalid);
});

test("pruning takes only the runs that match every filter", async () => {
  const journal = memoryJournal();
  for (const runId of ["ann", "bob", "cy"])
    await execute(sealed, {}, { journal, runId, thread: runId, labels: { customer: runId } });
  expect(await pruneRuns(journal, { before: tomorrow, graph: "chat" })).toEqual([]);
  expect(await pruneRuns(journal, { before: tomorrow, graph: "idle", labels: { customer: "ann" } })).toEqual(["ann"]);
  expect(await pruneRuns(journal, { before: tomorrow, thread: "bob" })).toEqual(["bob"]);
  expect((await listRuns(journal)).items).toMatchObject([{ runId: "cy" }]);
});

test.each<object>([
  { dryrun: true },
  { dryRun: 0 },
  { dryRun: null },
  { limit: 1 },
  { labels: { customer: undefined } },
  { labels: null },
  { before: undefined },
  { before: Date.now() },
])("pruning refuses %o, and deletes nothing", async (given) => {
  const journal = memoryJournal();
  await execute(sealed, {}, { journal });
  await expect(pruneRuns(journal, { before: tomorrow, ...given })).rejects.toMatchObject(invalid);
  expect((await listRuns(journal)).items).toHaveLength(1);
});

idCases(memoryJournal);
