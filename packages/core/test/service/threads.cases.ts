// What a thread does under workers, on any journal.
import {
  deleteRun,
  deleteThread,
  execute,
  graph,
  type Journal,
  key,
  listRuns,
  node,
  PURE,
  pruneRuns,
  readRun,
  readThread,
  resume,
  seal,
} from "pactgraph";
import { human } from "pactgraph/nodes";
import { journalRuns, type StartOptions } from "pactgraph/runs";
import { expect, test } from "vitest";
import { z } from "zod";
import { type Act, probe } from "./graphs.ts";
import { journalService } from "./service.ts";
import { answering, codeOf, firstId, soon } from "./suite.ts";

const state = {
  said: key(z.string()),
  log: key(z.array(z.string()), { memoryClass: "thread", default: [], reduce: (all, more) => void all.push(...more) }),
};

/** It reserves, which can be undone; asks if it is told to; and replies. Each node reports with what was said. */
function desk(act: Act) {
  const effect = (name: string) =>
    node(state, {
      reads: ["said"],
      contract: { sideEffectClass: "external", idempotency: "single-shot" },
      async run({ said }, { exit, signal }) {
        await act(`${name} ${said}`, signal);
        return exit.done();
      },
    });
  const reply = node(state, {
    reads: ["said"],
    writes: ["log"],
    contract: PURE,
    async run({ said }, { exit, signal }) {
      await act(`reply ${said}`, signal);
      return exit.done({ log: [`re ${said}`] });
    },
  });
  const ask = human(state, { ask: () => "Sure?", answer: z.string(), apply: (_, { exit }) => exit.done() });
  return seal(
    graph(state, {
      name: "desk",
      input: ["said", "log"],
      output: ["log"],
      nodes: { reserve: effect("reserve"), ask, reply },
      undo: { reserve: effect("release") },
      start: "reserve",
      edges: { reserve: [{ when: ({ said }) => said === "ask", to: "ask" }, "reply"], ask: "reply", reply: "done" },
    }),
  );
}

const turns = (...said: string[]) => said.flatMap((text) => [text, `re ${text}`]);

export function threadsSuite(open: () => Journal) {
  function setUp() {
    const [service, probed] = [journalService(open()), probe()];
    const { journal, runs } = service;
    const sealed = desk(probed.act);
    const say = (said: string, options: StartOptions = { whenBusy: "queue" }) =>
      runs.start(sealed, { said, log: [said] }, { thread: "t", runId: said, ...options });
    return {
      ...service,
      ...probed,
      sealed,
      say,
      work: () => service.serve([sealed]),
      statusOf: async (runId: string) => (await runs.result(sealed, runId)).status,
      log: async () => (await readThread(journal, "t")).values.log,
    };
  }

  test("five messages sent at once are five turns in order, on three workers", async () => {
    const { journal, say, work, statusOf, ran } = setUp();
    await Promise.all([work(), work(), work()]);
    const runIds = await Promise.all([..."abcde"].map((said) => say(said)));
    expect(await Promise.all(runIds.map(statusOf))).toEqual(Array(5).fill("completed"));
    expect(await readThread(journal, "t")).toEqual({ values: { log: turns(..."abcde") }, runIds: [..."abcde"] });
    expect(ran).toEqual(runIds.flatMap((said) => [`reserve ${said}`, `reply ${said}`]));
  });

  test("instances that send at once get one turn each, one at a time", async () => {
    const { journal, clock, sealed, work, statusOf } = setUp();
    await Promise.all([work(), work()]);
    const send = (said: string) =>
      journalRuns({ ...journal }, { clock }).start(
        sealed,
        { said, log: [said] },
        { thread: "t", runId: said, whenBusy: "queue" },
      );
    await Promise.all([..."abcdefgh"].map(async (said) => statusOf(await send(said))));
    const { values, runIds } = await readThread(journal, "t");
    expect(runIds.toSorted()).toEqual([..."abcdefgh"]);
    expect(values.log).toEqual(turns(...runIds));
  });

  test("a busy thread refuses a turn by default, and stores nothing of it", async () => {
    const { journal, sealed, say, work, statusOf, log } = setUp();
    const codes = await Promise.all([..."abc"].map((said) => codeOf(say(said, {}))));
    expect(codes).toEqual(["accepted", "thread_busy", "thread_busy"]);
    expect(await codeOf(execute(sealed, { said: "b", log: [] }, { journal, thread: "t" }))).toBe("thread_busy");
    expect(await codeOf(say("a"))).toBe("run_exists");
    expect(await codeOf(say("other", { thread: "u" }))).toBe("accepted");
    await work();
    await statusOf("a");
    await statusOf(await say("b", { whenBusy: "reject" }));
    expect(await log()).toEqual(turns("a", "b"));
  });

  test("a bad start is refused, and interrupts nothing", async () => {
    const { runs, sealed, say, work, statusOf } = setUp();
    await say("a");
    const input = { said: "b", log: [] };
    const calls = [
      runs.start(sealed, { said: 7 } as never, { thread: "t", whenBusy: "interrupt" }),
      say("a", { whenBusy: "interrupt" }),
      runs.start(sealed, input, { thread: "t", whenBusy: "later" as never }),
      runs.start(sealed, input, { thread: "" }),
      runs.start(sealed, input, { whenBusy: "queue" }),
    ];
    expect(await Promise.all(calls.map(codeOf))).toEqual([
      "input_invalid",
      "run_exists",
      ...Array(3).fill("options_invalid"),
    ]);
    await work();
    expect(await statusOf("a")).toBe("completed");
  });

  test("the line waits behind a question, and moves on past a turn that fails, is cancelled or is deleted", async () => {
    const { journal, runs, sealed, say, work, statusOf, broken, ran, log } = setUp();
    await work();
    const asking = await runs.execute(sealed, { said: "ask", log: ["ask"] }, { thread: "t" });
    for (const said of "abcd") await say(said);
    broken.add("reply a");
    await runs.cancel("b");
    await soon(() => deleteRun(journal, "c"));
    expect(await readRun(journal, "d")).toMatchObject({ status: "suspended", pending: [{ kind: "queued" }] });
    expect(ran).toEqual(["reserve ask"]);

    await runs.answer(sealed, { runId: asking.runId, answers: answering(firstId(asking)) });
    expect(await Promise.all([..."abd"].map(statusOf))).toEqual(["failed", "cancelled", "completed"]);
    expect(await log()).toEqual([...turns("ask"), "a", ...turns("d")]);
    for (const runId of "ab") expect(await codeOf(runs.resume(sealed, { runId }))).toBe("run_ended");
  });

  test("only the latest turn can be resumed, but a final cancel undoes any", async () => {
    const { runs, sealed, say, work, statusOf, hold, ran, log } = setUp();
    const worker = await work();
    async function stopped(said: string) {
      const { reached } = hold(`reply ${said}`);
      await say(said);
      await reached;
      await runs.cancel(said);
      expect(await statusOf(said)).toBe("cancelled");
    }
    await stopped("a");
    expect(await runs.resume(sealed, { runId: "a" })).toMatchObject({ output: { log: turns("a") } });
    await stopped("b");
    await stopped("c");
    await worker.stop();
    await runs.cancel("c", { final: true });
    await say("d");
    await work();
    expect(await Promise.all([..."bcd"].map(statusOf))).toEqual(["cancelled", "cancelled", "completed"]);
    expect(ran.slice(-4)).toEqual(["reply c", "release c", "reserve d", "reply d"]);
    expect(await codeOf(runs.resume(sealed, { runId: "b" }))).toBe("run_ended");
    await runs.cancel("b", { final: true });
    expect(await runs.result(sealed, "b")).toMatchObject({ status: "cancelled", undone: ["reserve"] });
    expect(ran.at(-1)).toBe("release b");
    expect(await log()).toEqual([...turns("a"), "b", "c", ...turns("d")]);
  });

  test("an undo that failed can be resumed after later turns, and leaves the open one alone", async () => {
    const { runs, sealed, say, work, statusOf, broken, declined, ran, log } = setUp();
    await work();
    broken.add("reply a");
    declined.add("release a");
    expect(await runs.result(sealed, await say("a"))).toMatchObject({ error: { code: "undo_failed" } });
    await statusOf(await say("b"));
    const asking = await runs.execute(sealed, { said: "ask", log: ["ask"] }, { thread: "t" });

    declined.clear();
    broken.add("release a");
    const doubtful = await runs.resume(sealed, { runId: "a" });
    expect(doubtful).toMatchObject({ waiting: [{ kind: "in-doubt", node: "reserve/undo" }] });
    expect(await log()).toEqual(["a", ...turns("b"), "ask"]);
    const answered = await runs.resume(sealed, { runId: asking.runId, answers: answering(firstId(asking)) });
    expect([answered.status, await log()]).toEqual(["completed", ["a", ...turns("b", "ask")]]);

    await say("c");
    broken.clear();
    const undone = await runs.resume(sealed, { runId: "a", resolutions: { [firstId(doubtful)]: { action: "retry" } } });
    expect([undone.undone, await statusOf("c")]).toEqual([["reserve"], "completed"]);
    expect(ran.slice(-3)).toEqual(["release a", "reserve c", "reply c"]);
    expect(await log()).toEqual(["a", ...turns("b", "ask", "c")]);
  });

  test("a doubt in a turn that has been passed is resolved after a final cancel, with no worker", async () => {
    const { journal, runs, sealed, hold, ran, log } = setUp();
    const [stop, { reached }] = [new AbortController(), hold("reserve a")];
    const stored = { journal, thread: "t", runId: "a" };
    void reached.then(() => stop.abort());
    await execute(sealed, { said: "a", log: ["a"] }, { ...stored, signal: stop.signal });
    await execute(sealed, { said: "b", log: ["b"] }, { journal, thread: "t" });

    await runs.cancel("a", { final: true });
    const doubt = firstId(await resume(sealed, stored));
    const run = await resume(sealed, { ...stored, resolutions: { [doubt]: { action: "complete" } } });
    expect([run.status, ran.at(-1), await log()]).toEqual(["cancelled", "release a", ["a", ...turns("b")]]);
  });

  test("pruning leaves a run that has an effect in doubt, or a visit to undo", async () => {
    const { journal, sealed, broken, declined } = setUp();
    for (const act of ["reserve doubtful", "reply owing", "reply undone"]) broken.add(act);
    declined.add("release owing");
    for (const said of ["doubtful", "owing", "ask", "undone"]) {
      await execute(sealed, { said, log: [] }, { journal, runId: said });
    }
    const old = { before: new Date(Date.now() + 60_000), status: ["failed", "suspended"] } as const;
    expect(await pruneRuns(journal, { ...old, dryRun: true })).toEqual(["undone"]);
    expect(await pruneRuns(journal, old)).toEqual(["undone"]);
    expect((await listRuns(journal)).items.map(({ runId }) => runId)).toEqual(["ask", "owing", "doubtful"]);
  });

  test("a queued turn keeps its delay, and those behind it wait", async () => {
    const { clock, say, work, statusOf, ran, log } = setUp();
    await say("a");
    await say("b", { whenBusy: "queue", delay: "1h" });
    await say("c");
    await work();
    await statusOf("a");
    await statusOf(await say("other", { thread: "u" }));
    expect(ran.filter((name) => / [bc]$/.test(name))).toEqual([]);
    await clock.advance("1h");
    await statusOf("c");
    expect(await log()).toEqual(turns(..."abc"));
  });

  test("an interrupt stops the open turn for good, and undoes it before the next begins", async () => {
    const { runs, sealed, say, work, statusOf, hold, ran, log } = setUp();
    await work();
    const { reached } = hold("reply a");
    await say("a");
    await reached;
    expect(await statusOf(await say("b", { whenBusy: "interrupt" }))).toBe("completed");
    expect(await statusOf("a")).toBe("cancelled");
    expect(ran).toEqual(["reserve a", "reply a", "release a", "reserve b", "reply b"]);
    expect(await log()).toEqual(["a", ...turns("b")]);
    expect(await codeOf(runs.resume(sealed, { runId: "a" }))).toBe("run_ended");
  });

  test("an interrupt withdraws a question, and keeps the messages of turns that had not begun", async () => {
    const { runs, sealed, say, work, statusOf, ran, log } = setUp();
    const worker = await work();
    const asking = await runs.execute(sealed, { said: "ask", log: ["ask"] }, { thread: "t" });
    await worker.stop();
    await say("a", { whenBusy: "queue", delay: "1h" });
    await Promise.all([..."bcd"].map((said) => say(said, { whenBusy: "interrupt" })));
    await Promise.all([work(), work()]);
    expect(await Promise.all([..."abcd"].map(statusOf))).toEqual([...Array(3).fill("cancelled"), "completed"]);
    expect(await log()).toEqual(["ask", "a", "b", "c", ...turns("d")]);
    expect(ran).toEqual(["reserve ask", "release ask", "reserve d", "reply d"]);
    const late = runs.answer(sealed, { runId: asking.runId, answers: answering(firstId(asking)) });
    expect(await codeOf(late)).toBe("run_ended");
  });

  test("an interrupt waits until an effect in doubt is settled", async () => {
    const { journal, runs, sealed, say, work, statusOf, broken, ran, log } = setUp();
    await work();
    broken.add("reserve a");
    const doubtful = await runs.execute(sealed, { said: "a", log: ["a"] }, { thread: "t", runId: "a" });
    await say("b", { whenBusy: "interrupt" });
    await soon(async () => expect((await readRun(journal, "a")).incidents).toMatchObject([{}, { type: "cancelled" }]));
    expect(ran).toEqual(["reserve a"]);
    await runs.answer(sealed, { runId: "a", resolutions: { [firstId(doubtful)]: { action: "complete" } } });
    expect(await Promise.all([..."ab"].map(statusOf))).toEqual(["cancelled", "completed"]);
    expect(ran).toEqual(["reserve a", "release a", "reserve b", "reply b"]);
    expect(await log()).toEqual(["a", ...turns("b")]);
  });

  test("a turn that was handed over keeps its place, and its input is folded in once", async () => {
    const { say, work, statusOf, hold, log } = setUp();
    const { reached } = hold("reply a");
    await Promise.all([say("a"), say("b")]);
    const worker = await work();
    await reached;
    await worker.stop();
    await work();
    await statusOf("b");
    expect(await log()).toEqual(turns("a", "b"));
  });

  test("a turn goes on from one that ran with no worker, and a deleted thread starts empty", async () => {
    const { journal, sealed, say, work, statusOf, hold, log } = setUp();
    await work();
    const { reached, free } = hold("reply a");
    const direct = execute(sealed, { said: "a", log: ["a"] }, { journal, thread: "t" });
    await reached;
    await say("b");
    expect(await codeOf(deleteThread(journal, "t"))).toBe("thread_busy");
    free();
    await Promise.all([direct, statusOf("b")]);
    expect(await log()).toEqual(turns("a", "b"));
    await deleteThread(journal, "t");
    await statusOf(await say("b"));
    expect(await log()).toEqual(turns("b"));
  });
}
