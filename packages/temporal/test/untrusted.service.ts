// A run that was started under another rule for untrusted content moves to its workers' plan by itself.
import { type ActivityInterceptorsFactory, NativeConnection, Worker } from "@temporalio/worker";
import { graph, model, node, parallel, SINGLE_SHOT, seal, selectTool } from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { expect, onTestFinished, test, vi } from "vitest";
import { pack, unpack } from "../src/payload.ts";
import type { Request } from "../src/protocol.ts";
import {
  activitiesOf,
  address,
  failedWith,
  firstId,
  historiesOf,
  serve,
  waitingOf,
  workflowBundle,
} from "./harness.ts";
import { LEAK, reader, request } from "./reader.graph.ts";
import { startFrom } from "./stored-history.ts";

const asksAboutFetch = [
  { kind: "question", prompt: expect.stringMatching(/outsider\.example.*"tool:mail" may have shaped/s) },
];
const holdsFetch = [{ node: "tool:fetch", cause: { code: "held_as_untrusted" } }];
const yes = (id: string) => ({ [id]: { value: true } });

async function serveReader(version: Parameters<typeof reader>[0] = {}, options = {}) {
  const { sealed, registry, done } = reader(version);
  return { sealed, done, ...(await serve([sealed], { registry, ...options })) };
}

test.for(["open", "cancelled"])("a release's %s run that has read a mail asks before it fetches", async (status) => {
  const { sealed, runs, taskQueue, done } = await serveReader();
  const runId = await startFrom("reader-asking-continued", taskQueue);
  const saving = firstId(await runs.resume(sealed, { runId }));
  if (status === "cancelled") await runs.cancel(runId).then(() => runs.resume(sealed, { runId }));

  const asked = await runs.resume(sealed, { runId, answers: yes(saving) });
  expect([waitingOf(asked), done]).toMatchObject([asksAboutFetch, ["save"]]);
  expect(await runs.resume(sealed, { runId, answers: yes(firstId(asked)) })).toMatchObject({ status: "completed" });
  expect(done).toEqual(["save", `fetch ${LEAK}`]);
  expect((await activitiesOf(runId)).filter((name) => name === "admit")).toHaveLength(1);
  for (const history of await historiesOf(runId)) await Worker.runReplayHistory({ workflowBundle }, history);
});

test("a call that a release had let pass, and not yet made, is held", async () => {
  const { sealed, runs, taskQueue, done } = await serveReader();
  const runId = await startFrom("reader-fetching-continued", taskQueue);
  const held = await runs.resume(sealed, { runId });
  expect([waitingOf(held), done]).toMatchObject([holdsFetch, []]);
  const ended = await runs.resume(sealed, { runId, resolutions: { [firstId(held)]: { action: "retry" } } });
  expect([ended.status, done]).toEqual(["completed", [`fetch ${LEAK}`]]);
});

test("a run is held to what its worker trusts, and not its client", async () => {
  const { runs } = await serveReader();
  const { sealed } = reader({ trustedResult: true });
  const saving = await runs.execute(sealed, request);
  const asked = await runs.resume(sealed, { runId: saving.runId, answers: yes(firstId(saving)) });
  expect(waitingOf(asked)).toMatchObject(asksAboutFetch);
});

test("a failed run goes on under higher caps, and what it has read loses its trust", async () => {
  const before = await serveReader({ trustedResult: true, maxTurns: 2 });
  const failed = await before.runs.execute(before.sealed, request, { onQuestion: () => ({ value: true }) });
  expect(failed).toMatchObject(failedWith("visit_cap_exceeded"));
  await before.stop();
  const { sealed, runs } = await serveReader({}, { taskQueue: before.taskQueue });
  expect(waitingOf(await runs.resume(sealed, { runId: failed.runId }))).toMatchObject(asksAboutFetch);
});

test("a run stays at a question that its worker's agent lacks, until a worker that has it polls", async () => {
  const before = await serveReader();
  const { sealed, runs, taskQueue } = before;
  const saving = await runs.execute(sealed, request);
  const { runId } = saving;
  const answers = yes(firstId(await runs.resume(sealed, { runId, answers: yes(firstId(saving)) })));
  await before.stop();
  const changed = await serveReader({ editable: ["url"] }, { taskQueue });
  await expect(runs.resume(changed.sealed, { runId, answers })).rejects.toThrow(/other approvals/);
  await changed.stop();
  await serveReader({}, { taskQueue });
  expect(await runs.resume(sealed, { runId, answers })).toMatchObject({ status: "completed" });
});

test("runs end while two kinds of worker poll, and make each call once", async () => {
  const one = await serveReader({ trustedResult: true });
  const connection = await NativeConnection.connect({ address });
  onTestFinished(() => connection.close());
  const other = await serveReader({}, { taskQueue: one.taskQueue, connection });
  const running = [one, other].map(async ({ runs, sealed }) => {
    const run = await runs.execute(sealed, request, { onQuestion: () => ({ value: true }) });
    if (run.status !== "suspended") return run;
    // The server decides who gets each job. A fetch that the trusting worker let pass is held if the other gets it.
    expect(run.waiting).toMatchObject(holdsFetch);
    return runs.resume(sealed, { runId: run.runId, resolutions: { [firstId(run)]: { action: "retry" } } });
  });
  expect((await Promise.all(running)).map(({ status }) => status)).toEqual(["completed", "completed"]);
  expect([...one.done, ...other.done].sort()).toEqual([`fetch ${LEAK}`, `fetch ${LEAK}`, "save", "save"]);
});

test("a call keeps waiting while its run moves to and fro, however often a job is turned down", async () => {
  // The server cannot be told to pick the wrong worker 15 times, so this one is shown a run that trusts something else.
  let refusals = 0;
  const otherTrust: ActivityInterceptorsFactory = ({ info }) => ({
    inbound: {
      execute(input, next) {
        if (info.isLocal || refusals === 15) return next(input);
        if (info.activityType === "pactgraph.visit") refusals++;
        const { ticket, job } = unpack<Request<"visit">>(input.args[0] as string);
        return next({ ...input, args: [pack({ ticket: { ...ticket, trust: "other" }, job }, "the job")] });
      },
    },
  });
  const { sealed, runs, done } = await serveReader(
    { trustedResult: true },
    { interceptors: { activity: [otherTrust] } },
  );
  const { runId, status } = await runs.execute(sealed, request, { onQuestion: () => ({ value: true }) });
  expect([status, done]).toEqual(["completed", ["save", `fetch ${LEAK}`]]);
  expect((await activitiesOf(runId)).filter((name) => name === "admit")).toHaveLength(5);
});

test("a run follows a chosen tool that has got worse, while an effect in another branch is under way", async () => {
  const state = { chat: messagesKey() };
  let release = () => {};
  const work = vi.fn(() => new Promise<void>((resolve) => (release = resolve)));
  onTestFinished(() => release());
  const slow = node(state, { contract: SINGLE_SHOT, run: (_, { exit }) => work().then(() => exit.done()) });
  const [before, after] = [reader({ trustedResult: true }), reader()];
  const tools = ["mail", "save", "fetch"].map((name) => ({ tool: selectTool({ name }), approve: name === "save" }));
  const both = parallel({ slow, read: agent(state, { messages: "chat", model: model("brain"), tools }) });
  const sealed = seal(
    graph(state, { name: "both", input: ["chat"], nodes: { both }, start: "both", edges: { both: "done" } }),
  );

  const { runs, taskQueue, stop } = await serve([sealed], { registry: before.registry });
  const runId = await runs.start(sealed, request);
  await expect.poll(async () => [await runs.waiting(runId), work.mock.calls]).toMatchObject([[{}], [[]]]);
  // It sees its effect through, but takes no more jobs.
  const stopping = stop();
  await serve([sealed], { registry: after.registry, taskQueue });
  await runs.answer(sealed, { runId, answers: yes((await runs.waiting(runId))[0]?.id as string) });
  await expect.poll(() => runs.waiting(runId)).toMatchObject(asksAboutFetch);

  release();
  await stopping;
  expect(await runs.resume(sealed, { runId, onQuestion: () => ({ value: false }) })).toMatchObject({
    status: "completed",
  });
  expect([work.mock.calls.length, after.done]).toEqual([1, ["save"]]);
});
