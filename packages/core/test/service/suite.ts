// What every `Runs` does, in a journal or on Temporal.
import type { PactError, Run, Sealed } from "pactgraph";
import type { BaseRuns } from "pactgraph/runs";
import { expect, test, vi } from "vitest";
import { approval, busy, delivery, nap, plain, probe } from "./graphs.ts";

/** An empty store or task queue, for one test. */
export interface Service {
  readonly runs: BaseRuns;
  /** Starts a worker, which works until it is stopped gracefully or the test ends. */
  serve(graphs: Sealed[]): Promise<{ stop(): Promise<void> }>;
  /** Moves a fake clock on by a second. Where time is real, it need do nothing. */
  tick(): unknown;
}

export const soon = <Value>(check: () => Value | Promise<Value>) =>
  vi.waitFor(check, { timeout: 60_000, interval: 10 });
export const codeOf = (call: Promise<unknown>) =>
  call.then(
    () => "accepted",
    (error: PactError) => error.code,
  );
export const answering = (id: string, value: unknown = "yes") => ({ [id]: { value, by: "ana" } });

export function firstId(run: Run) {
  expect(run).toMatchObject({ status: "suspended", waiting: [{}] });
  return (run.status === "suspended" && run.waiting[0]?.id) as string;
}

export function runsSuite(setUp: () => Promise<Service>) {
  /** A worker that serves the graph, whose nodes report to a probe. */
  async function serving<Graph extends Sealed>(make: (act: ReturnType<typeof probe>["act"]) => Graph) {
    const [service, probed] = [await setUp(), probe()];
    const sealed = make(probed.act);
    return { ...service, ...probed, sealed, worker: await service.serve([sealed]) };
  }

  test("start runs no node, and a worker that comes later finishes the run", async () => {
    const [{ runs, serve }, { act, ran }] = [await setUp(), probe()];
    const sealed = plain(act);
    const runId = await runs.start(sealed, { n: 2 });
    expect(ran).toEqual([]);
    await serve([sealed]);
    expect(await runs.result(sealed, runId)).toMatchObject({ runId, status: "completed", output: { n: 4 } });
    expect(ran).toEqual(["double", "pay", "book"]);
  });

  test("a bad start stores nothing, and a used id is refused", async () => {
    const { runs, sealed } = await serving(plain);
    const runId = crypto.randomUUID();
    expect(await codeOf(runs.start(sealed, { n: "two" } as never, { runId }))).toBe("input_invalid");
    expect(await codeOf(runs.start(sealed, { n: 2 }, { runId, delay: "soon" as never }))).toBe("duration_invalid");
    expect(await codeOf(runs.start(sealed, { n: 2 }, { runId, maxSteps: 0 }))).toBe("options_invalid");
    expect(await runs.start(sealed, { n: 2 }, { runId })).toBe(runId);
    expect(await codeOf(runs.start(sealed, { n: 3 }, { runId }))).toBe("run_exists");
    expect(await runs.result(sealed, runId)).toMatchObject({ output: { n: 4 } });
    expect(await codeOf(runs.start(sealed, { n: 3 }, { runId }))).toBe("run_exists");
  });

  test("every call names a run that is not there", async () => {
    const { runs, sealed } = await serving(delivery);
    const runId = crypto.randomUUID();
    const calls = [
      runs.answer(sealed, { runId, answers: answering("q") }),
      runs.resume(sealed, { runId }),
      runs.send(sealed, { runId, topic: "delivered", payload: "box" }),
      runs.cancel(runId),
      runs.result(sealed, runId),
      runs.waiting(runId),
    ];
    expect(await Promise.all(calls.map(codeOf))).toEqual(calls.map(() => "run_not_found"));
  });

  test("a delayed run waits for its time, and can be cancelled before it", async () => {
    const { runs, sealed, ran, tick } = await serving(plain);
    const later = await runs.start(sealed, { n: 1 }, { delay: "1d" });
    const sooner = await runs.start(sealed, { n: 2 }, { delay: "1s" });
    await tick();
    expect(await runs.result(sealed, sooner)).toMatchObject({ status: "completed" });
    await runs.cancel(later);
    expect(await runs.result(sealed, later)).toMatchObject({ status: "cancelled" });
    expect(ran).toEqual(["double", "pay", "book"]);
  });

  test("execute returns when the run only waits, and resume when it has ended", async () => {
    const { runs, sealed } = await serving(approval);
    const run = await runs.execute(sealed, { n: 1 });
    expect(await runs.waiting(run.runId)).toMatchObject([{ kind: "question", id: firstId(run) }]);
    const done = await runs.resume(sealed, { runId: run.runId, answers: answering(firstId(run)) });
    expect(done).toMatchObject({ status: "completed", output: { verdict: "yes" } });
    expect(await runs.waiting(run.runId)).toEqual([]);
  });

  test("onQuestion answers from the caller's process", async () => {
    const { runs, sealed } = await serving(approval);
    const run = await runs.execute(sealed, { n: 1 }, { onQuestion: () => ({ value: "sure", by: "ana" }) });
    expect(run).toMatchObject({ status: "completed", output: { verdict: "sure" } });
  });

  test("bad answers are refused, all or none, and the question stays open", async () => {
    const { runs, sealed } = await serving(approval);
    const run = await runs.execute(sealed, { n: 1 });
    const [runId, id] = [run.runId, firstId(run)];
    expect(await codeOf(runs.answer(sealed, { runId, answers: answering(id, 7) }))).toBe("answer_invalid");
    const mixed = { ...answering(id, "first"), ...answering("q-unknown") };
    expect(await codeOf(runs.answer(sealed, { runId, answers: mixed }))).toBe("answer_stale");
    await runs.answer(sealed, { runId, answers: answering(id, "second") });
    expect(await runs.result(sealed, runId)).toMatchObject({ output: { verdict: "second" } });
  });

  test("of eight racing answers one wins", async () => {
    const { runs, sealed, ran } = await serving(approval);
    const run = await runs.execute(sealed, { n: 1 });
    const codes = await Promise.all(
      [...Array(8).keys()].map((index) =>
        codeOf(runs.answer(sealed, { runId: run.runId, answers: answering(firstId(run), `${index}`) })),
      ),
    );
    expect(codes.toSorted()).toEqual(["accepted", ...Array(7).fill("answer_stale")]);
    expect(await runs.result(sealed, run.runId)).toMatchObject({ output: { verdict: `${codes.indexOf("accepted")}` } });
    expect(ran).toEqual(["reserve", "pay"]);
  });

  test("an answer takes effect while another branch works", async () => {
    const { runs, sealed, hold, ran } = await serving(busy);
    const work = hold("work");
    const runId = await runs.start(sealed, { n: 1 });
    await soon(async () => expect(await runs.waiting(runId)).toHaveLength(1));
    const [question] = await runs.waiting(runId);
    await runs.answer(sealed, { runId, answers: answering(question?.id as string) });
    await soon(() => expect(ran).toContain("note"));
    work.free();
    expect(await runs.result(sealed, runId)).toMatchObject({ status: "completed", output: { verdict: "yes" } });
  });

  test("a message wakes its run, and one that comes early is kept", async () => {
    const { runs, sealed, hold } = await serving(delivery);
    const { runId, pending } = await runs.execute(sealed, { n: 1 });
    expect(pending).toMatchObject([{ kind: "topic", topic: "delivered" }]);
    const message = { runId, topic: "delivered", payload: "box" } as const;
    expect(await codeOf(runs.send(sealed, { ...message, payload: 7 as never }))).toBe("payload_invalid");
    expect(await codeOf(runs.send(sealed, { ...message, topic: "lost" as never }))).toBe("topic_unknown");
    await runs.send(sealed, message);
    expect(await runs.result(sealed, runId)).toMatchObject({ output: { parcel: "box" } });
    expect(await codeOf(runs.send(sealed, message))).toBe("run_ended");

    const pack = hold("pack");
    const early = await runs.start(sealed, { n: 1 });
    await pack.reached;
    await runs.send(sealed, { ...message, runId: early, payload: "early" });
    pack.free();
    expect(await runs.result(sealed, early)).toMatchObject({ output: { parcel: "early" } });
  });

  test("a sleeping run wakes by itself", async () => {
    const { runs, sealed, ran, tick } = await serving((act) => nap("1s", act));
    const { runId } = await runs.execute(sealed, { n: 1 });
    await tick();
    expect(await runs.result(sealed, runId)).toMatchObject({ status: "completed" });
    expect(ran).toEqual(["wake"]);
  });

  test("the signal of result ends only the waiting", async () => {
    const { runs, sealed } = await serving(delivery);
    const { runId } = await runs.execute(sealed, { n: 1 });
    const stop = new AbortController();
    const waiting = runs.result(sealed, runId, { signal: stop.signal });
    stop.abort(new Error("enough"));
    await expect(waiting).rejects.toThrow("enough");
    await runs.send(sealed, { runId, topic: "delivered", payload: "box" });
    expect(await runs.result(sealed, runId)).toMatchObject({ status: "completed" });
  });

  test("cancel reaches a node that is running, and resume goes on from there", async () => {
    const { runs, sealed, hold, ran } = await serving(plain);
    const book = hold("book");
    const runId = await runs.start(sealed, { n: 2 });
    await book.reached;
    await runs.cancel(runId);
    expect(await runs.result(sealed, runId)).toMatchObject({ status: "cancelled" });
    expect(await runs.resume(sealed, { runId })).toMatchObject({ status: "completed", output: { n: 4 } });
    expect(ran).toEqual(["double", "pay", "book", "book"]);
    await runs.cancel(runId, { final: true });
    expect(await runs.result(sealed, runId)).toMatchObject({ status: "completed" });
  });

  test("a late answer does not revive a cancelled run", async () => {
    const { runs, sealed, ran } = await serving(approval);
    const run = await runs.execute(sealed, { n: 1 });
    const late = { runId: run.runId, answers: answering(firstId(run)) };
    await runs.cancel(run.runId);
    expect(await codeOf(runs.answer(sealed, late))).toBe("run_ended");
    expect(await runs.result(sealed, run.runId)).toMatchObject({ status: "cancelled" });
    expect(await codeOf(runs.resume(sealed, late))).toBe("run_ended");
    expect(await runs.resume(sealed, { runId: run.runId })).toMatchObject({ status: "suspended" });
    expect(ran).toEqual(["reserve"]);
    expect(await runs.resume(sealed, late)).toMatchObject({ status: "completed" });
  });

  test.each(["waiting", "cancelled"])("a final cancel undoes a %s run, and nothing revives it", async (before) => {
    const { runs, sealed, ran } = await serving(approval);
    const run = await runs.execute(sealed, { n: 1 });
    const { runId } = run;
    if (before === "cancelled") await runs.cancel(runId).then(() => runs.result(sealed, runId));
    await runs.cancel(runId, { final: true, by: "ana" });
    expect(await runs.result(sealed, runId)).toMatchObject({ status: "cancelled", undone: ["reserve"] });
    expect(await runs.waiting(runId)).toEqual([]);
    expect(await codeOf(runs.answer(sealed, { runId, answers: answering(firstId(run)) }))).toBe("run_ended");
    expect(await codeOf(runs.resume(sealed, { runId }))).toBe("run_ended");
    await runs.cancel(runId, { final: true });
    expect(ran).toEqual(["reserve", "release"]);
  });

  test("a final cancel undoes a run that has used up its steps", async () => {
    const { runs, sealed, ran } = await serving(approval);
    const run = await runs.execute(sealed, { n: 1 }, { maxSteps: 1 });
    expect(run).toMatchObject({ error: { code: "step_limit_exceeded" }, undone: [] });
    await runs.cancel(run.runId, { final: true });
    expect(await runs.result(sealed, run.runId)).toMatchObject({ status: "cancelled", undone: ["reserve"] });
    expect(ran).toEqual(["reserve", "release"]);
  });

  test("a final cancel withdraws the wait for a message", async () => {
    const { runs, sealed } = await serving(delivery);
    const { runId } = await runs.execute(sealed, { n: 1 });
    await runs.cancel(runId, { final: true });
    expect(await codeOf(runs.send(sealed, { runId, topic: "delivered", payload: "box" }))).toBe("run_ended");
    expect(await runs.result(sealed, runId)).toMatchObject({ status: "cancelled", pending: [] });
  });

  test("a failed run stays failed until it is resumed", async () => {
    const { runs, sealed, broken, ran } = await serving(plain);
    broken.add("book");
    const { runId } = await runs.execute(sealed, { n: 2 });
    const error = { code: "node_failed", message: expect.stringContaining("book is broken") };
    expect(await runs.result(sealed, runId)).toMatchObject({ status: "failed", error });
    broken.clear();
    expect(await runs.resume(sealed, { runId })).toMatchObject({ status: "completed" });
    expect(ran).toEqual(["double", "pay", "book", "book"]);
  });

  test("an effect in doubt waits for a resolution", async () => {
    const { runs, sealed, broken, ran } = await serving(plain);
    broken.add("pay");
    const run = await runs.execute(sealed, { n: 2 });
    expect(await runs.waiting(run.runId)).toMatchObject([{ kind: "in-doubt", node: "pay" }]);
    broken.clear();
    await runs.answer(sealed, { runId: run.runId, resolutions: { [firstId(run)]: { action: "retry", by: "ana" } } });
    expect(await runs.result(sealed, run.runId)).toMatchObject({ status: "completed" });
    expect(ran).toEqual(["double", "pay", "pay", "book"]);
  });

  test("a run keeps its maxSteps", async () => {
    const { runs, sealed } = await serving(approval);
    const run = await runs.execute(sealed, { n: 1 }, { maxSteps: 2 });
    await runs.answer(sealed, { runId: run.runId, answers: answering(firstId(run)) });
    expect(await runs.result(sealed, run.runId)).toMatchObject({ error: { code: "step_limit_exceeded" } });
    expect(await runs.resume(sealed, { runId: run.runId, maxSteps: 9 })).toMatchObject({ status: "completed" });
  });

  test("a worker that stops lets its effect finish, and another goes on", async () => {
    const { runs, sealed, hold, ran, worker, serve } = await serving(plain);
    const pay = hold("pay");
    const runId = await runs.start(sealed, { n: 2 });
    await pay.reached;
    const stopped = worker.stop();
    pay.free();
    await stopped;
    await serve([sealed]);
    expect(await runs.result(sealed, runId)).toMatchObject({ status: "completed" });
    expect(ran).toEqual(["double", "pay", "book"]);
  });
}
