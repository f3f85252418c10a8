// Stored events, on any journal.
import {
  createRegistry,
  defineModel,
  deleteRun,
  graph,
  type Journal,
  type Message,
  model,
  node,
  seal,
} from "pactgraph";
import { type Runs, readEvents, readRequest, type WatchedEvent } from "pactgraph/runs";
import { fakeModel } from "pactgraph/testing";
import { expect, test } from "vitest";
import { approval, ask, plain, probe, state } from "./graphs.ts";
import { journalService } from "./service.ts";
import { answering, codeOf, firstId, soon } from "./suite.ts";

const brain = model("brain");

/** Calls the model `turns` times with a conversation that grows, and then asks. */
function talk(turns = 1, retry = {}) {
  const speak = node(state, {
    contract: { requiredCapabilities: [brain] },
    ...retry,
    async run(_, { exit, use }) {
      const messages: Message[] = [];
      for (let turn = 0; turn < turns; turn++) {
        messages.push({ role: "user", content: `${turn} ${"words ".repeat(200)}` });
        for await (const _ of use(brain)({ messages: [...messages] }));
      }
      return exit.done();
    },
  });
  return seal(
    graph(state, { name: "talk", nodes: { speak, ask: ask() }, start: "speak", edges: { speak: "ask", ask: "done" } }),
  );
}

/** A fake model whose first reply breaks off after a word: it fails, or hangs until it is aborted. */
function faltering(how: "fails" | "hangs") {
  let calls = 0;
  const fake = defineModel({
    name: "brain",
    async *stream(_, { signal }) {
      yield { type: "text", text: calls++ === 0 ? "Hal" : "Whole" };
      if (calls > 1) return;
      if (how === "hangs") await new Promise((resolve) => signal.addEventListener("abort", resolve));
      throw new Error("cut");
    },
  });
  return { registry: createRegistry([fake]) };
}

async function all(events: AsyncIterable<WatchedEvent>) {
  const list = [];
  for await (const watched of events) list.push(watched);
  return list;
}

/** The text that a reader shows, which drops void chunks. */
function shown(events: WatchedEvent[]) {
  const voided = events.flatMap(({ event }) => (event.type === "void" ? event.callIds : []));
  return events.flatMap(({ event }) =>
    event.type === "chunk" && event.chunk.type === "text" && !voided.includes(event.callId) ? event.chunk.text : [],
  );
}

async function finish(runs: Runs, runId: string) {
  const { id } = await soon(async () => (await runs.waiting(runId))[0] ?? Promise.reject());
  await runs.answer(talk(), { runId, answers: answering(id) });
}

export function eventCases(open: () => Journal) {
  test("watch follows a run live, and a reader that reconnects at any position gets exactly the rest", async () => {
    const { runs, serve } = journalService(open());
    const sealed = talk();
    const runId = await runs.start(sealed, {});
    const live = all(runs.watch(runId));
    const words = ["One", "\0\n", "\ud800 two"];
    await serve([sealed], {
      registry: createRegistry([fakeModel("brain", [words.map((text) => ({ type: "text", text }))])]),
    });
    await finish(runs, runId);
    const events = await live;
    expect(events.map(({ position }) => position)).toEqual(events.map((_, index) => index + 1));
    expect(events[0]?.event).toMatchObject({ type: "run-start", runId, resumed: false });
    expect(events.at(-1)?.event).toMatchObject({ type: "run-end", status: "completed" });
    expect(shown(events)).toEqual(words);
    for (let after = 0; after <= events.length + 1; after++) {
      expect(await all(runs.watch(runId, { after }))).toEqual(events.slice(after));
    }
  });

  test("the chunks of a try that failed are void", async () => {
    const { runs, serve } = journalService(open());
    const sealed = talk(1, { retry: { attempts: 2, backoffMs: 0 } });
    await serve([sealed], faltering("fails"));
    const run = await runs.execute(sealed, {});
    await runs.answer(sealed, { runId: run.runId, answers: answering(firstId(run)) });
    const events = await all(runs.watch(run.runId));
    expect(events.filter(({ event }) => event.type === "chunk")).toHaveLength(2);
    expect(shown(events)).toEqual(["Whole"]);
  });

  test("the chunks of a worker that left are void once another goes on", async () => {
    const { runs, serve, journal } = journalService(open());
    const [sealed, options] = [talk(), faltering("hangs")];
    const first = await serve([sealed], options);
    const runId = await runs.start(sealed, {});
    await soon(async () => expect(shown(await readEvents(journal, runId))).toEqual(["Hal"]));
    await first.stop();
    await serve([sealed], options);
    await finish(runs, runId);
    expect(shown(await all(runs.watch(runId)))).toEqual(["Whole"]);
  });

  test("text that was streamed before a cancel can still be read", async () => {
    const { runs, serve, journal } = journalService(open());
    const sealed = talk();
    await serve([sealed], faltering("hangs"));
    const runId = await runs.start(sealed, {});
    await soon(async () => expect(shown(await readEvents(journal, runId))).toEqual(["Hal"]));
    await runs.cancel(runId);
    const events = await all(runs.watch(runId));
    expect(shown(events)).toEqual(["Hal"]);
    expect(events.at(-1)?.event).toMatchObject({ type: "run-end", status: "cancelled" });
  });

  test("the end of a run that was cancelled while it waited keeps its position when the run goes on", async () => {
    const { runs, serve } = journalService(open());
    const sealed = approval();
    await serve([sealed]);
    const run = await runs.execute(sealed, { n: 1 });
    await runs.cancel(run.runId);
    const before = await all(runs.watch(run.runId));
    expect(before.at(-1)?.event).toMatchObject({ type: "run-end", status: "cancelled" });
    await runs.resume(sealed, { runId: run.runId });
    await runs.resume(sealed, { runId: run.runId, answers: answering(firstId(run)) });
    const after = await all(runs.watch(run.runId));
    expect(after.slice(0, before.length)).toEqual(before);
    expect(after.at(-1)?.event).toMatchObject({ type: "run-end", status: "completed" });
  });

  test("watch refuses what it cannot follow, and events go with their run", async () => {
    const { runs, serve, journal } = journalService(open());
    const { act, broken } = probe();
    const sealed = plain(act);
    await serve([sealed]);
    broken.add("book");
    const { runId } = await runs.execute(sealed, { n: 1 });
    expect((await all(runs.watch(runId))).at(-1)?.event).toMatchObject({ error: { code: "node_failed" } });
    for (const after of [-1, 0.5, "2" as never])
      expect(await codeOf(all(runs.watch(runId, { after })))).toBe("options_invalid");
    await expect(all(runs.watch(runId, { signal: AbortSignal.abort(new Error("enough")) }))).rejects.toThrow("enough");
    await deleteRun(journal, runId);
    expect(await readEvents(journal, runId)).toEqual([]);
    expect(await codeOf(all(runs.watch(runId)))).toBe("run_not_found");
  });

  test.each([true, false])("with storeRequests %s, no message is stored twice", async (storeRequests) => {
    const { runs, serve, journal } = journalService(open());
    const [sealed, fake] = [talk(30), fakeModel("brain", () => "Yes")];
    await serve([sealed], { registry: createRegistry([fake]), storeRequests });
    const { runId } = await runs.execute(sealed, {});
    const calls = (await readEvents(journal, runId)).filter(({ event }) => event.type === "call-start");
    const requests = await Promise.all(calls.map(({ position }) => readRequest(journal, runId, position)));
    expect(requests).toEqual(storeRequests ? fake.calls : Array(30).fill(undefined));
    const stored = (await journal.events.read(runId, 0, 1000)).map(({ body }) => body).join();
    expect(stored.split("words ").length - 1).toBe(storeRequests ? 30 * 200 : 0);
  });
}
