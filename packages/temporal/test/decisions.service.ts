import { createRegistry, defineTool, graph, node, PURE, parallel, seal, selectTool } from "pactgraph";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { approval, approve, SINGLE_SHOT, single, state } from "./graphs.ts";
import { client, firstId, historiesOf, serve } from "./harness.ts";

const yes = (id: string) => ({ [id]: { value: true } });

test("a stale id never enters the history, and an invalid answer leaves its question open", async () => {
  const sealed = approval();
  const { runs } = await serve([sealed]);
  const run = await runs.execute(sealed, {});
  const { runId } = run;
  const id = firstId(run);

  await expect(runs.resume(sealed, { runId, answers: yes("q-unknown") })).rejects.toMatchObject({
    code: "answer_stale",
  });
  await expect(runs.resume(sealed, { runId, resolutions: { [id]: { action: "retry" } } })).rejects.toMatchObject({
    code: "answer_stale",
  });
  await expect(
    client.workflow.getHandle(runId).executeUpdate("pactgraph.decide", { args: ["nonsense"] }),
  ).rejects.toThrow();
  const [history] = await historiesOf(runId);
  expect(history?.events?.filter((event) => event.workflowExecutionUpdateAcceptedEventAttributes)).toEqual([]);

  await expect(runs.resume(sealed, { runId, answers: { [id]: { value: "yes" } } })).rejects.toMatchObject({
    code: "answer_invalid",
    node: "approve",
  });
  expect(await runs.waiting(runId)).toEqual([
    { kind: "question", id, node: "approve", prompt: "Go on?", askedAt: expect.any(Date) },
  ]);
  expect(await runs.resume(sealed, { runId, answers: yes(id) })).toMatchObject({ output: { approved: true } });
  await expect(runs.resume(sealed, { runId, answers: yes(id) })).rejects.toMatchObject({ code: "answer_stale" });
  expect(await runs.resume(sealed, { runId })).toMatchObject({ output: { approved: true } });
});

test("of eight racing answers one wins, and the effect behind it happens once", async () => {
  const send = vi.fn();
  const sealed = approval(() => void send());
  const { runs } = await serve([sealed]);
  const run = await runs.execute(sealed, {});
  const values = Array.from({ length: 8 }, (_, index) => index % 2 === 0);
  const codes = await Promise.all(
    values.map((value) =>
      runs.resume(sealed, { runId: run.runId, answers: { [firstId(run)]: { value } } }).then(
        ({ envelope }) => envelope.get("approved")?.value === value && "won",
        ({ code }) => code,
      ),
    ),
  );
  expect(codes.toSorted()).toEqual([...Array(7).fill("answer_stale"), "won"]);
  expect(send).toHaveBeenCalledOnce();
});

test("a question can be answered as soon as it shows, although its worker is behind", async () => {
  const sealed = approval();
  // With no cache a query replays the history, results that no workflow task has seen included.
  const { runs } = await serve([sealed], { maxCachedWorkflows: 0, maxConcurrentWorkflowTaskExecutions: 2 });
  const ends = Array.from({ length: 8 }, async () => {
    const run = await runs.execute(sealed, {});
    return (await runs.resume(sealed, { runId: run.runId, answers: yes(firstId(run)) })).status;
  });
  expect(await Promise.all(ends)).toEqual(Array(8).fill("completed"));
});

test("onQuestion is asked, and its answer applied, while another branch still runs", async () => {
  let applied = false;
  const slow = node(state, {
    contract: PURE,
    run: (_, { exit }) => vi.waitUntil(() => applied, { timeout: 60_000 }).then(() => exit.done()),
  });
  const both = parallel({ approve, slow });
  const sealed = seal(
    graph(state, { name: "both", output: ["approved"], nodes: { both }, start: "both", edges: { both: "done" } }),
  );
  const { runs } = await serve([sealed], {
    onEvent(event) {
      applied ||= event.type === "node-end" && event.node === "both/approve";
    },
  });
  expect(await runs.execute(sealed, {}, { onQuestion: () => ({ value: true }) })).toMatchObject({
    output: { approved: true },
  });
});

test("a run that no worker holds the fingerprint of does not start", async () => {
  const work = vi.fn();
  const { runs } = await serve([single("effect", work)]);
  await expect(runs.execute(single("effect", work, SINGLE_SHOT), {})).rejects.toMatchObject({ code: "graph_changed" });
  expect(work).not.toHaveBeenCalled();
});

test("a worker with another fingerprint refuses an effect without doubt, and the run waits for the right one", async () => {
  let stopping: Promise<void> | undefined;
  const [old, changed] = [approval(() => "old"), approval(() => "changed", { checkpointPolicy: "required" })];
  const first = await serve([old], {
    maxCachedWorkflows: 0,
    onEvent(event) {
      if (event.type === "node-end" && event.node === "approve") stopping ??= first.stop();
    },
  });
  const { runs, taskQueue } = first;
  const run = await runs.execute(old, {});
  const { runId } = run;
  await expect(runs.resume(changed, { runId })).rejects.toMatchObject({
    code: "graph_changed",
    issues: [{ message: expect.stringContaining("checkpointPolicy") }],
  });

  const refused = runs.resume(old, { runId, answers: yes(firstId(run)) }).catch((error) => error);
  await vi.waitUntil(() => stopping !== undefined, { timeout: 60_000 });
  await stopping;
  const second = await serve([changed], { taskQueue, maxCachedWorkflows: 0 });
  expect(await refused).toMatchObject({ code: "graph_changed" });
  expect(await runs.waiting(runId)).toEqual([]);

  await second.stop();
  await serve([old], { taskQueue });
  expect(await runs.resume(old, { runId })).toMatchObject({ output: { result: "old" } });
});

test("a run keeps the capability that it chose, on a worker that has a better one", async () => {
  const tool = (id: string) => defineTool({ id, name: "find", effects: [], input: z.unknown(), call: () => id });
  const find = selectTool({ name: "find" });
  const look = node(state, {
    writes: ["result"],
    contract: { requiredCapabilities: [find] },
    run: (_, { chosen, exit }) => exit.done({ result: chosen(find)?.id }),
  });
  const sealed = seal(
    graph(state, {
      name: "choosy",
      output: ["result"],
      nodes: { approve, look },
      start: "approve",
      edges: { approve: "look", look: "done" },
    }),
  );
  const { runs, taskQueue, stop } = await serve([sealed], {
    registry: createRegistry([tool("b")]),
    maxCachedWorkflows: 0,
  });
  const run = await runs.execute(sealed, {});
  await stop();
  await serve([sealed], { taskQueue, registry: createRegistry([tool("a"), tool("b")]) });

  expect(await runs.resume(sealed, { runId: run.runId, answers: yes(firstId(run)) })).toMatchObject({
    output: { result: "b" },
  });
  expect(await runs.execute(sealed, {}, { onQuestion: () => ({ value: true }) })).toMatchObject({
    output: { result: "a" },
  });
});

test("a run that is terminated in Temporal says so", async () => {
  const sealed = approval();
  const { runs } = await serve([sealed]);
  const { runId } = await runs.execute(sealed, {});
  await client.workflow.getHandle(runId).terminate("by an operator");
  await expect(runs.resume(sealed, { runId })).rejects.toMatchObject({ code: "run_terminated" });
});
