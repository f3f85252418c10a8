// What a thread does, on any journal.
import {
  deleteRun,
  deleteThread,
  execute,
  forkRun,
  graph,
  type Journal,
  key,
  listRuns,
  node,
  PURE,
  pruneRuns,
  type Run,
  readChanges,
  readRun,
  readState,
  readThread,
  resume,
  seal,
} from "pactgraph";
import { human } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { z } from "zod";

const state = {
  log: key(z.array(z.string()), { memoryClass: "thread", default: [], reduce: (all, more) => void all.push(...more) }),
  total: key(z.number(), { memoryClass: "thread", default: 100, reduce: (sum, more) => sum + more }),
  tone: key(z.string().default("plain"), { memoryClass: "thread" }),
  draft: key(z.string(), { memoryClass: "thread", default: "" }),
  scratch: key(z.string(), { default: "clean" }),
};

/** It replies to the last entry of the log, and then does what that says. */
export function conversation(after: (said: string) => unknown = () => {}) {
  const reply = node(state, {
    reads: ["log", "scratch"],
    writes: ["log", "scratch", "draft?"],
    run: ({ log, scratch }, { exit }) => {
      const said = log.at(-1) as string;
      return exit.done({
        log: [`re ${said}`],
        scratch: `${scratch}!`,
        ...(said.startsWith("draft") && { draft: said }),
      });
    },
  });
  const act = node(state, {
    reads: ["log"],
    outcomes: ["done", "ask"],
    contract: PURE,
    run: async ({ log }, { exit }) => {
      await after(log.at(-2) as string);
      return log.at(-2) === "ask" ? exit.ask() : exit.done();
    },
  });
  return seal(
    graph(state, {
      name: "conversation",
      input: ["log", "total?", "tone"],
      output: ["log", "total", "tone", "scratch"],
      nodes: {
        reply,
        act,
        ask: human(state, { ask: () => "Sure?", answer: z.boolean(), apply: (_, { exit }) => exit.done() }),
      },
      start: "reply",
      edges: { reply: "act", act: { done: "done", ask: "ask" }, ask: "done" },
    }),
  );
}

const talk = conversation();
const failing = conversation(() => Promise.reject(new Error("down")));
const yes = (run: Run) =>
  Object.fromEntries((run.status === "suspended" ? run.waiting : []).map(({ id }) => [id, { value: true }]));
const later = () => new Date(Date.now() + 60_000);

function lone(keys: Parameters<typeof graph>[0], input: string[] = []) {
  const idle = node(keys, { run: (_, { exit }) => exit.done() });
  return seal(graph(keys, { name: "lone", input, nodes: { idle }, start: "idle", edges: { idle: "done" } }));
}

export function threadCases(open: () => Journal): void {
  function setUp() {
    const journal = open();
    const say = (text: string, sealed = talk, more = {}) =>
      execute(sealed, { log: [text], ...more }, { journal, thread: "t", runId: text });
    return { journal, say, log: async () => (await readThread(journal, "t")).values.log };
  }

  test("carries thread keys from turn to turn, folding the input in or replacing them", async () => {
    const { journal, say } = setUp();
    await say("draft", talk, { total: 1, tone: "warm" });
    const second = await say("b", talk, { total: 2 });
    const log = ["draft", "re draft", "b", "re b"];
    expect(second).toMatchObject({ output: { log, total: 103, tone: "warm", scratch: "clean!" } });
    expect(second.envelope.get("draft")).toEqual({ value: "draft", origin: "system", writer: "reply" });
    expect(await say("c", talk, { tone: "curt" })).toMatchObject({ output: { total: 103, tone: "curt" } });
    expect(await readThread(journal, "t")).toEqual({
      values: { log: [...log, "c", "re c"], total: 103, tone: "curt", draft: "draft" },
      runIds: ["draft", "b", "c"],
    });
    expect(await execute(talk, { log: ["x"] }, { journal, thread: "other" })).toMatchObject({
      output: { log: ["x", "re x"], tone: "plain" },
    });
    expect((await listRuns(journal, { thread: "t", limit: 1 })).items).toMatchObject([{ runId: "c", thread: "t" }]);
  });

  test("has one open turn, whose values can be read while it waits", async () => {
    const { journal, say, log } = setUp();
    await say("a");
    const asking = await say("ask");
    await expect(say("b")).rejects.toMatchObject({ code: "thread_busy" });
    expect(await log()).toEqual(["a", "re a", "ask", "re ask"]);
    await resume(talk, { journal, runId: "ask", answers: yes(asking) });
    const raced = await Promise.allSettled([say("b"), say("b")]);
    expect(raced.flatMap((tried) => (tried.status === "rejected" ? tried.reason.code : []))).toEqual(["run_exists"]);
    expect(await log()).toEqual(["a", "re a", "ask", "re ask", "b", "re b"]);
  });

  test("keeps what a failed or cancelled turn committed, and resumes only the latest", async () => {
    const { journal, say, log } = setUp();
    expect((await say("a", failing)).status).toBe("failed");
    expect((await resume(failing, { journal, runId: "a" })).status).toBe("failed");
    const stop = new AbortController();
    const stopping = conversation(() => stop.abort());
    expect(
      (await execute(stopping, { log: ["b"] }, { journal, thread: "t", runId: "b", signal: stop.signal })).status,
    ).toBe("cancelled");
    await expect(resume(talk, { journal, runId: "a" })).rejects.toMatchObject({ code: "run_ended" });
    expect((await readRun(journal, "a")).status).toBe("failed");
    expect((await resume(talk, { journal, runId: "b" })).status).toBe("completed");
    expect(await log()).toEqual(["a", "re a", "b", "re b"]);
  });

  test("loses nothing to pruning, and the runs that remain can be read, resumed and forked", async () => {
    const { journal, say, log } = setUp();
    await say("a");
    await say("b");
    const asking = await say("ask");
    expect(await pruneRuns(journal, { before: later() })).toEqual(["b", "a"]);
    const before = ["a", "re a", "b", "re b"];
    expect((await readState(journal, "ask", { step: 0 })).get("log")?.value).toEqual([...before, "ask"]);
    expect((await readChanges(journal, "ask", { step: 0 }))[0]).toMatchObject({
      before: { value: before },
      after: { origin: "input" },
    });
    const fork = await forkRun(talk, { journal, runId: "ask", at: { step: 0 }, newRunId: "fork" });
    expect(fork.thread).toBeUndefined();
    expect(await resume(talk, { journal, runId: "ask", answers: yes(asking) })).toMatchObject({
      output: { log: [...before, "ask", "re ask"] },
    });
    await pruneRuns(journal, { before: later() });
    expect(await readThread(journal, "t")).toMatchObject({ runIds: [], values: { log: { length: 6 } } });

    await say("ask");
    await deleteRun(journal, "ask");
    await say("c");
    expect(await log()).toEqual([...before, "ask", "re ask", "ask", "re ask", "c", "re c"]);

    await deleteThread(journal, "t");
    expect(await readThread(journal, "t")).toEqual({ values: {}, runIds: [] });
    await expect(readRun(journal, "c")).rejects.toMatchObject({ code: "run_not_found" });
    expect((await resume(talk, { journal, runId: "fork" })).envelope.get("log")?.value).toEqual([
      ...before,
      "ask",
      "re ask",
    ]);
  });

  test("keeps the keys that a turn's graph lacks, and refuses a value that no longer fits", async () => {
    const { journal, say } = setUp();
    await say("draft");
    const options = { journal, thread: "t" };
    const misfits = [
      key(z.number(), { memoryClass: "thread" }),
      key(z.string(), { memoryClass: "thread", origins: ["input"] }),
    ];
    for (const draft of misfits) {
      await expect(execute(lone({ draft }), {}, options)).rejects.toMatchObject({ code: "input_invalid" });
    }
    const log = key(z.array(z.string()), { memoryClass: "thread", default: [], reduce: () => JSON.parse("{") });
    await expect(execute(lone({ log }, ["log"]), { log: [] }, options)).rejects.toThrow(/reducer of "log" threw/);
    expect((await readThread(journal, "t")).runIds).toEqual(["draft"]);
    await execute(lone({ draft: misfits[0] as never }, ["draft"]), { draft: 7 }, options);
    expect((await readThread(journal, "t")).values).toMatchObject({ draft: 7, log: ["draft", "re draft"] });
  });

  test("reads only the latest changes of a value that is replaced again and again", async () => {
    const { journal } = setUp();
    const sealed = lone({ blob: key(z.string(), { memoryClass: "thread" }), tone: state.tone }, ["blob?", "tone"]);
    const blob = (turn: number) => String.fromCharCode(97 + turn).repeat(30_000);
    for (let turn = 0; turn < 14; turn++) {
      await execute(
        sealed,
        { blob: blob(turn), ...(turn === 0 && { tone: "warm" }) },
        { journal, thread: "t", runId: `${turn}` },
      );
    }
    expect((await journal.threads.read("t")).length).toBeLessThan(7);
    expect((await readThread(journal, "t")).values).toEqual({ blob: blob(13), tone: "warm" });
    for (const runId of ["1", "6", "13"])
      expect((await readRun(journal, runId)).envelope.get("tone")?.value).toBe("warm");
  });
}
