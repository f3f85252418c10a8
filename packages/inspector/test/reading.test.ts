import {
  createRegistry,
  defineModel,
  deleteRun,
  execute,
  graph,
  type Journal,
  key,
  memoryJournal,
  model,
  node,
  PactError,
  resume,
  seal,
} from "pactgraph";
import { human, stream } from "pactgraph/nodes";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { assistant, registry } from "../../cli/template/chat/assistant.ts";
import { startInspector } from "../src/index.ts";
import survey from "./modules/survey.ts";
import { api } from "./project.ts";

const state = { value: key(z.unknown()), next: key(z.unknown()) };
const replace = node(state, {
  reads: ["next"],
  writes: ["value"],
  run: ({ next }, { exit }) => exit.done({ value: next }),
});
const ask = human(state, { ask: () => "Go on?", answer: z.boolean(), apply: (_, { exit }) => exit.done() });
const asking = seal(
  graph(state, {
    name: "asking",
    input: ["value", "next"],
    nodes: { replace, ask },
    start: "replace",
    edges: { replace: "ask", ask: "done" },
  }),
);

async function serve(journal: Journal = memoryJournal()) {
  const load = () => Promise.reject(new Error("Reading must load no code."));
  const { url, close } = await startInspector({ journal, by: "reviewer", load, newRunId: () => "copy" });
  onTestFinished(close);
  const start = (runId: string, value: unknown = 1, next: unknown = 2) =>
    execute(asking, { value, next }, { journal, runId });
  return { url, journal, start, get: (path: string) => api(url, path) };
}

test("runs and the inbox come in pages, and the inbox looks past runs that wait for nothing", async () => {
  const { get, start, journal } = await serve();
  for (let n = 0; n < 30; n++) await start(`open${n}`);
  for (let n = 0; n < 60; n++) await execute(asking, { value: 1, next: 2 }, { journal, maxSteps: 1 });

  const runs = await get("runs");
  expect([runs.items.length, (await get(`runs?cursor=${runs.next}`)).items.length]).toEqual([50, 40]);
  expect((await get("runs?status=suspended")).items).toHaveLength(30);
  expect((await get("runs?status=asleep")).code).toBe("options_invalid");
  const { items } = await get("inbox");
  expect(items).toHaveLength(30);
  expect(items[0]).toMatchObject({ prompt: "Go on?", schema: { type: "boolean" }, run: { runId: "open29" } });
});

test.each([
  [new PactError("journal_unreadable", "A record is damaged."), "journal_unreadable"],
  [new TypeError("A record is damaged."), "journal_failed"],
])("the inbox names a run whose reading throws %s, and lists the others", async (error, code) => {
  const { get, start, journal } = await serve();
  for (const runId of ["older", "damaged", "newer"]) await start(runId);
  const read = journal.read.bind(journal);
  const damage = vi.spyOn(journal, "read").mockImplementation((runId, from) => {
    if (runId === "damaged") throw error;
    return read(runId, from);
  });
  expect(await get("inbox")).toMatchObject({
    items: [{ run: { runId: "newer" } }, { run: { runId: "older" } }],
    unreadable: [{ runId: "damaged", code, message: expect.stringContaining("A record is damaged.") }],
  });
  damage.mockRestore();
  expect(await get("inbox")).toMatchObject({ items: { length: 3 }, unreadable: [] });
});

test("an unchanged run is neither read nor sent again, and a changed one is read from where it was", async () => {
  const { url, get, start, journal } = await serve();
  await start("one");
  const read = vi.spyOn(journal, "read");
  const first = await fetch(`${url}api/run?run=one`);
  const again = () => fetch(`${url}api/run?run=one`, { headers: { "if-none-match": first.headers.get("etag") ?? "" } });
  expect((await again()).status).toBe(304);
  const { waiting, length } = await get("run?run=one");
  await get("step?run=one&step=1");
  expect(read.mock.calls).toEqual([["one", 0, undefined]]);

  await resume(asking, { journal, runId: "one", answers: { [waiting.items[0].id]: { value: true } } });
  read.mockClear();
  expect(await (await again()).json()).toMatchObject({ status: "completed", steps: 2 });
  expect(read.mock.calls).toEqual([["one", length, undefined]]);
  await deleteRun(journal, "one");
  expect((await again()).status).toBe(404);
});

test("a poll of a thread asks nothing about its completed turns, and shows a new or deleted one", async () => {
  const { get, journal } = await serve();
  const turn = (runId: string) =>
    execute(assistant, { chat: [{ role: "user", content: runId }] }, { journal, registry, thread: "t", runId });
  for (const runId of ["one", "two", "three"]) await turn(runId);
  const first = await get("thread?thread=t");
  const asked = [vi.spyOn(journal, "read"), vi.spyOn(journal, "summary"), vi.spyOn(journal.queue, "entry")];
  expect(await get("thread?thread=t")).toEqual(first);
  expect(asked.flatMap(({ mock }): unknown[] => mock.calls)).toEqual([]);

  await turn("four");
  await deleteRun(journal, "one");
  const said = (text: string) => ({ messages: [{ text }, { text: expect.stringContaining(text) }] });
  expect(await get("thread?thread=t")).toMatchObject({
    earlier: said("one"),
    turns: ["two", "three", "four"].map((runId) => ({ runId, conversation: said(runId) })),
  });
});

test("a poll of the inbox looks only at the mail of the runs that it shows", async () => {
  const { get, start, journal } = await serve();
  await start("open");
  await execute(asking, { value: 1, next: 2 }, { journal, runId: "failed", maxSteps: 1 });
  const list = journal.list.bind(journal);
  // A journal may leave out the runs that need nobody, but does not have to.
  vi.spyOn(journal, "list").mockImplementation((query) => list({ ...query, mayNeedSomebody: false }));
  const first = await get("inbox");
  const entry = vi.spyOn(journal.queue, "entry");
  expect(await get("inbox")).toEqual(first);
  expect(entry.mock.calls).toEqual([["open"]]);

  await resume(asking, { journal, runId: "failed", maxSteps: 10 });
  expect((await get("inbox")).items).toMatchObject([{ run: { runId: "failed" } }, { run: { runId: "open" } }]);
});

test("the inbox does not read the whole history of a long run that asks nothing", async () => {
  const { get, journal } = await serve();
  const edges = { replace: [{ when: () => true, to: "replace" }, "done"] } as const;
  const loop = graph(state, {
    name: "loop",
    input: ["next"],
    nodes: { replace },
    start: "replace",
    edges,
    maxVisits: 999,
  });
  const { status } = await execute(seal(loop), { next: 1 }, { journal, runId: "long", maxSteps: 600 });
  const read = vi.spyOn(journal, "read");
  expect([status, (await get("inbox")).items]).toEqual(["failed", []]);
  expect(read.mock.results.flatMap(({ value }) => value).length).toBeLessThan(10);
});

test.each([
  [new Date(0), "Date", "1970-01-01T00:00:00.000Z"],
  [new Map([["a", 1]]), "Map", "Map(1) { 'a' => 1 }"],
  [new Set([Number.NaN]), "Set", "Set(1) { NaN }"],
  [7n, "BigInt", "7n"],
  [Uint8Array.of(1, 2), "bytes", "Uint8Array(2) [ 1, 2 ]"],
])("%o is shown for what it is, and not offered to a form as JSON", async (value, type, text) => {
  const { get, start } = await serve();
  await start("one", "old", value);
  expect((await get("step?run=one&step=1")).changes).toMatchObject([
    { before: { text: "old", origin: "input" }, after: { type, text, origin: "system", writer: "replace" } },
  ]);
  expect((await get("state?run=one&step=0")).entries.map(({ json }: { json?: string }) => json)).toEqual([
    '"old"',
    undefined,
  ]);
});

test("of a huge value, the part that changed is sent", async () => {
  const { get, start } = await serve();
  const padding = "x".repeat(1_000_000);
  await start("one", `${padding}ebb${padding}`, `${padding}flow${padding}`);
  const [{ before, after }] = (await get("step?run=one&step=1")).changes;
  expect([before.text.includes("ebb"), after.text.includes("flow")]).toEqual([true, true]);
  expect(after.text.length).toBeLessThan(51_000);
  expect(after.omitted).toBe(1_950_004);
});

test("a map's items count as visits of its one node, and the edges taken are those of the diagram", async () => {
  const { get, journal } = await serve();
  await execute(seal(survey.graph), { words: ["ebb", "flow"] }, { journal, runId: "one" });
  const { progress } = await get("run?run=one");
  expect(progress).toMatchObject({
    current: ["rate"],
    entered: expect.arrayContaining(["panel/tally"]),
    visits: expect.arrayContaining([["panel/loud/*", 2]]),
  });
  const { edges } = (await get("diagram?run=one")).root;
  expect(edges.filter(({ id }: { id: string }) => progress.taken.includes(id))).toMatchObject([
    { to: "panel" },
    { to: "rate" },
  ]);
  expect(await get("node?run=one&node=panel/loud/1")).toMatchObject({ visits: 2, reads: [{ key: "word" }] });
  expect((await get("step?run=one&step=99")).code).toBe("position_not_found");
});

test("a large graph gives all of its shapes, and each node's contract", async () => {
  const { get, journal } = await serve();
  const names = Array.from({ length: 400 }, (_, n) => `n${n}`);
  const nodes = Object.fromEntries(names.map((name) => [name, replace]));
  const edges = Object.fromEntries(names.map((name, n) => [name, names[n + 1] ?? "done"]));
  const chain = graph(state, { name: "chain", input: ["next"], nodes, start: "n0", edges } as never);
  await execute(seal(chain), { next: 1 } as never, { journal, runId: "one" });
  expect(await get("diagram?run=one")).toMatchObject({ nodes: 400, root: { children: { length: 400 } } });
  expect((await get("node?run=one&node=n399")).code.contract.idempotency).toBe("replay-safe");
});

test("tokens are told by run, step and node, with the model that was chosen", async () => {
  const { get, journal } = await serve();
  const usage = { inputTokens: 7, outputTokens: 3 };
  const fake = defineModel({
    id: "fake-1",
    name: "writer",
    async *stream() {
      yield { type: "text", text: "hello" };
      yield { type: "usage", ...usage };
    },
  });
  const write = stream(state, {
    writes: ["value"],
    model: model("writer"),
    prompt: () => "Write.",
    apply: (value, { exit }) => exit.done({ value }),
  });
  const writing = graph(state, { name: "writing", nodes: { write }, start: "write", edges: { write: "done" } });
  await execute(seal(writing), {}, { journal, runId: "one", registry: createRegistry([fake]) });
  expect(await get("run?run=one")).toMatchObject({ usage });
  expect(await get("step?run=one&step=1")).toMatchObject({ usage });
  expect(await get("node?run=one&node=write")).toMatchObject({ usage, chosen: ["fake-1"] });
});
