import { writeFileSync } from "node:fs";
import { historyToJSON } from "@temporalio/common/proto-utils";
import { Worker } from "@temporalio/worker";
import { graph, map, node, parallel, seal } from "pactgraph";
import { expect, onTestFinished, test } from "vitest";
import { approve, looping, mapping, SINGLE_SHOT, state } from "./graphs.ts";
import { client, firstId, historiesOf, serve, waitingOf, workflowBundle } from "./harness.ts";

const upTo = (length: number) => Array.from({ length }, (_, index) => index);

test("a loop completes across several continue-as-new boundaries, with a key of its own for each visit", async () => {
  const keys: string[] = [];
  const loop = looping(12, ({ idempotencyKey }, round) => keys.push(idempotencyKey) && round);
  const { runs } = await serve([loop], { historyEvents: 25 });
  const run = await runs.execute(loop, {});
  expect(run).toMatchObject({ output: { count: 12, seen: upTo(12) }, visits: { tick: 12 } });
  expect([keys.length, new Set(keys).size]).toEqual([12, 12]);

  const histories = await historiesOf(run.runId);
  expect(histories.length).toBeGreaterThanOrEqual(3);
  for (const history of histories) await Worker.runReplayHistory({ workflowBundle }, history);
});

test("a history that grows large continues as new, however few its events", async () => {
  const loop = looping(4, () => "x".repeat(20_000));
  const { runs } = await serve([loop], { historyBytes: 50_000 });
  const run = await runs.execute(loop, {});
  expect(run).toMatchObject({ output: { count: 4 } });
  expect((await historiesOf(run.runId)).length).toBeGreaterThanOrEqual(3);
});

test("a map of effects continues as new midway, repeats none, and leaves the question beside it open", async () => {
  const done: number[] = [];
  const each = node(state, {
    reads: ["item"],
    writes: ["seen"],
    contract: SINGLE_SHOT,
    run({ item }, { exit }) {
      done.push(item);
      return exit.done({ seen: [item] });
    },
  });
  const both = parallel({ approve, all: map(state, { over: "items", as: "item", each, concurrency: 5 }) });
  const sealed = seal(
    graph(state, {
      name: "both",
      input: ["items"],
      output: ["seen"],
      nodes: { both },
      start: "both",
      edges: { both: "done" },
    }),
  );
  const { runs } = await serve([sealed], { historyEvents: 50 });
  const asked: string[] = [];
  const run = await runs.execute(sealed, { items: upTo(60) }, { onQuestion: ({ id }) => void asked.push(id) });

  expect((await historiesOf(run.runId)).length).toBeGreaterThanOrEqual(3);
  expect(waitingOf(run).map(({ id }) => id)).toEqual(asked);
  const answers = { [firstId(run)]: { value: true } };
  expect(await runs.resume(sealed, { runId: run.runId, answers })).toMatchObject({ output: { seen: upTo(60) } });
  expect(done.toSorted((a, b) => a - b)).toEqual(upTo(60));
});

test("a map wider than Temporal's limit on pending activities starts a hundred at a time, and completes", {
  timeout: 300_000,
}, async () => {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const wide = mapping("wide", (_, item) => released.then(() => item), 2100);
  const { runs } = await serve([wide]);
  onTestFinished(release);
  const runId = await runs.start(wide, { items: upTo(2100) });
  const handle = client.workflow.getHandle(runId);
  const pending = async () => (await handle.describe()).raw.pendingActivities?.length;
  await expect.poll(pending, { interval: 1000, timeout: 120_000 }).toBe(1000);

  const scheduledByTurn = new Map<string, number>();
  for (const { activityTaskScheduledEventAttributes: scheduled } of (await handle.fetchHistory()).events ?? []) {
    const turn = String(scheduled?.workflowTaskCompletedEventId);
    if (scheduled) scheduledByTurn.set(turn, (scheduledByTurn.get(turn) ?? 0) + 1);
  }
  expect(Math.max(...scheduledByTurn.values())).toBe(100);
  expect(await pending()).toBe(1000);

  release();
  expect(await runs.resume(wide, { runId })).toMatchObject({ output: { seen: upTo(2100) } });
});

// With PACTGRAPH_RECORD_HISTORY set to a file name, this adds a fixture for replay.test.ts.
test("a run with every kind of job replays from its history", async () => {
  let failures = 0;
  const each = node(state, {
    reads: ["item"],
    writes: ["seen"],
    run: ({ item }, { exit }) => exit.done({ seen: [new Date(item)] }),
  });
  const send = node(state, {
    writes: ["count"],
    contract: SINGLE_SHOT,
    run(_, { exit }) {
      if (failures++ === 0) throw new Error("The line went dead.");
      return exit.done({ count: 1 });
    },
  });
  const sealed = seal(
    graph(state, {
      name: "everything",
      input: ["items"],
      output: ["seen"],
      nodes: { all: map(state, { over: "items", as: "item", each }), approve, send },
      start: "all",
      edges: { all: "approve", approve: [{ when: ({ approved }) => approved, to: "send" }, "done"], send: "done" },
    }),
  );
  const { runs } = await serve([sealed], { identity: "worker" });
  const run = await runs.execute(sealed, { items: [0, 1] }, { onQuestion: () => ({ value: true }) });
  const resolutions = { [firstId(run)]: { action: "retry" } } as const;
  expect(await runs.resume(sealed, { runId: run.runId, resolutions })).toMatchObject({ status: "completed" });

  const [history = {}] = await historiesOf(run.runId);
  await Worker.runReplayHistory({ workflowBundle }, history);
  const name = process.env.PACTGRAPH_RECORD_HISTORY;
  if (name) writeFileSync(new URL(`fixtures/${name}`, import.meta.url), historyToJSON(history));
});
