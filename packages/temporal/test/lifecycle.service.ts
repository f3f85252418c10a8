// The lifecycle's table of every phase against every command, through the client of runs on Temporal.
import { Client } from "@temporalio/client";
import type { Waiting } from "pactgraph";
import type { BaseRuns } from "pactgraph/runs";
import { temporalRuns } from "pactgraph/temporal";
import { describe, expect, onTestFinished, test, vi } from "vitest";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { APPROVAL, MESSAGE, payout } from "../../core/test/lifecycle/graph.ts";
// biome-ignore lint/style/noRestrictedImports: as above
import { COMMANDS, type Command, expectedOf, PHASES, type Phase } from "../../core/test/lifecycle/table.ts";
import { unpack } from "../src/payload.ts";
import { type Queries, wireName } from "../src/protocol.ts";
import { client, serve } from "./harness.ts";

const { graph, nextVersion, once, takeEffects } = payout();
const until = <Value>(check: () => Promise<Value>) => vi.waitFor(check, { timeout: 60_000 });
const timeOut = () => Promise.reject(new Error("The bank did not reply."));
const AN_HOUR = 3_600_000;

interface Staged {
  runId: string;
  taskQueue: string;
  question: string;
  doubt: string;
  /** Ends what holds the run in a phase that it would otherwise leave by itself. */
  release(): unknown;
}

const answers = ({ runId, question }: Staged) => ({ runId, answers: { [question]: { value: APPROVAL } } });
const retry = ({ runId, doubt }: Staged) => ({ runId, resolutions: { [doubt]: { action: "retry" as const } } });

const DOORS: [name: string, command: Command, call: (runs: BaseRuns, run: Staged) => Promise<unknown>][] = [
  ["answer", "answer", (runs, run) => runs.answer(graph, answers(run))],
  ["answer", "resolve", (runs, run) => runs.answer(graph, retry(run))],
  ["resume", "answer", (runs, run) => runs.resume(graph, answers(run))],
  ["resume", "resolve", (runs, run) => runs.resume(graph, retry(run))],
  ["send", "send", (runs, { runId }) => runs.send(graph, { runId, ...MESSAGE })],
  ["cancel", "cancel", (runs, { runId }) => runs.cancel(runId)],
  ["cancel", "cancelForGood", (runs, { runId }) => runs.cancel(runId, { final: true })],
  ["resume", "resume", (runs, { runId }) => runs.resume(graph, { runId })],
  ["a worker alone", "wake", async () => {}],
];

/** A run has no owner to lose. The visits of a lost worker go on elsewhere, as workers.service.ts shows. */
const NO_SUCH_PHASE: Phase = "interrupted";

test("Temporal has no phase `interrupted`, and no command `migrate` or `delete`", async () => {
  expect(PHASES).toContain(NO_SUCH_PHASE);
  expect(COMMANDS.filter((command) => !DOORS.some((door) => door[1] === command))).toEqual(["migrate", "delete"]);
  const runs = temporalRuns(client, { taskQueue: "none" });
  expect(runs).not.toHaveProperty("delete");
  await expect(runs.resume(nextVersion, { runId: "any", migrate: {} } as never)).rejects.toThrow('"migrate"');
});

describe.each(PHASES.filter((phase) => phase !== NO_SUCH_PHASE))("a run that is %s", (phase) => {
  test.for(DOORS)("through %s: %s", async ([door, command, call]) => {
    const run = await stage(phase);
    const { runId, taskQueue } = run;
    expect(await query(runId, "phase")).toBe(phase);
    takeEffects(runId);
    const before = await storedCommands(runId);

    const refusal = await call(temporalRuns(releasingClient(run), { taskQueue }), run).then(
      () => undefined,
      (error) => error.code ?? Promise.reject(error),
    );
    await run.release();
    const after = { phase: await phaseAtRest(runId), effects: takeEffects(runId) };

    const expected = expectedOf(phase, command, { resumes: door === "resume", joins: true });
    if (!("refusal" in expected)) return expect({ refusal, ...after }).toEqual(expected);
    expect({ refusal, ...after }).toEqual({ ...expected, ...expectedOf(phase, "wake") });
    expect(await storedCommands(runId)).toEqual(before);
  });
});

test("a run that is cancelled while its first worker accepts it stays cancelled, and can be resumed", async () => {
  const runId = crypto.randomUUID();
  const cancel = vi.fn(async () => {}).mockImplementationOnce(() => runs.cancel(runId));
  const { runs } = await serve([graph], {
    interceptors: { activity: [() => ({ inbound: { execute: (input, next) => next(input).finally(cancel) } })] },
  });
  await runs.start(graph, { deposit: false, chat: [] }, { runId });
  expect([await phaseAtRest(runId), takeEffects(runId)]).toEqual(["cancelled", []]);
  await runs.resume(graph, { runId });
  expect([await phaseAtRest(runId), takeEffects(runId)]).toEqual(["waiting", ["charge"]]);
});

async function stage(phase: Phase): Promise<Staged> {
  const runId = crypto.randomUUID();
  const handle = client.workflow.getHandle(runId);
  const input = { deposit: ["undoing", "undo-failed", "closed"].includes(phase), chat: [] };
  if (phase === "queued") {
    // This worker drives the workflow, but takes no job.
    const { runs, taskQueue, stop } = await serve([graph], { enableNonLocalActivities: false, maxCachedWorkflows: 0 });
    await runs.start(graph, input, { runId });
    let serving: Promise<unknown> | undefined;
    const release = () => (serving ??= stop().then(() => serve([graph], { taskQueue })));
    return { runId, taskQueue, question: "unasked", doubt: "undoubted", release };
  }

  // A cancel reaches a visit with a heartbeat. This worker sends only the first, and so the run stays stopping.
  const deaf = { heartbeatTimeoutMs: AN_HOUR, maxHeartbeatThrottleInterval: AN_HOUR };
  const { runs, taskQueue } = await serve([graph], phase === "stopping" ? deaf : {});
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  onTestFinished(release);
  once(runId, "charge", timeOut);
  once(runId, "work", () => released);
  await runs.start(graph, input, { runId });
  const open = (kind: Waiting["kind"]) =>
    until(async () => (await runs.waiting(runId)).find((item) => item.kind === kind)?.id ?? expect.fail(`No ${kind}.`));
  const run = { runId, taskQueue, question: await open("question"), doubt: await open("in-doubt"), release };
  if (phase === "stopping") {
    await until(async () => {
      const { pendingActivities } = (await handle.describe()).raw;
      expect(pendingActivities?.map(({ lastHeartbeatTime }) => Boolean(lastHeartbeatTime))).toEqual([true]);
    });
    await runs.cancel(runId);
  }
  if (phase === "running" || phase === "stopping") return run;

  release();
  await phaseAtRest(runId);
  const settle = (id: string, action: "complete" | "fail") =>
    runs.resume(graph, { runId, resolutions: { [id]: { action } } });
  if (phase === "aborted") await handle.cancel();
  if (phase === "cancelled") await runs.cancel(runId);
  if (phase === "completed") {
    await runs.send(graph, { runId, ...MESSAGE });
    await runs.answer(graph, answers(run));
  }
  if (input.deposit) await runs.cancel(runId, { final: true });
  if (phase === "undo-failed") once(runId, "refund", timeOut);
  if (["completed", "undo-failed", "closed"].includes(phase)) await settle(run.doubt, "complete");
  if (phase === "failed" || phase === "undo-failed") {
    await settle(await open("in-doubt"), "fail");
    run.doubt = await open("in-doubt");
  }
  await phaseAtRest(runId);
  return run;
}

/** `resume` waits for the run. Its first look at the run's progress shows that the command itself is done. */
function releasingClient({ release }: Staged) {
  return new Client({
    connection: client.connection,
    interceptors: {
      workflow: [
        { query: (input, next) => next(input).finally(() => input.queryType === wireName("progress") && release()) },
      ],
    },
  });
}

async function query<Name extends keyof Queries>(runId: string, name: Name) {
  return unpack<{ value: Queries[Name] }>(await client.workflow.getHandle(runId).query(wireName(name))).value;
}

function phaseAtRest(runId: string) {
  return until(async () => {
    const { closeTime } = await client.workflow.getHandle(runId).describe();
    expect(closeTime ?? (await query(runId, "progress")).suspended).toBeDefined();
    return query(runId, "phase");
  });
}

/** A command that is stored leaves an Update, a signal or a new execution. */
async function storedCommands(runId: string) {
  const handle = client.workflow.getHandle(runId);
  const commands = (await handle.fetchHistory()).events?.filter(
    (event) => event.workflowExecutionUpdateAcceptedEventAttributes ?? event.workflowExecutionSignaledEventAttributes,
  );
  return [(await handle.describe()).runId, commands?.length];
}
