// Temporal limits the Updates and the signals of one execution, and a run gets a new one only while no visit is running.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { Client, Connection } from "@temporalio/client";
import { NativeConnection } from "@temporalio/worker";
import { createRegistry, defineTool, graph, map, node, parallel, SINGLE_SHOT, seal, selectTool } from "pactgraph";
import { human, receive } from "pactgraph/nodes";
import { temporalRuns } from "pactgraph/temporal";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { state } from "./graphs.ts";
import * as shared from "./harness.ts";

/** The server's defaults are 2,000 and 10,000. It warns the workflow when nine tenths of the Updates are used. */
const MOST_UPDATES = 30;
const MOST_SIGNALS = 5;
const RESERVE = MOST_UPDATES / 10;

let client: Client;
let connection: NativeConnection;

beforeAll(async () => {
  const spare = createServer().listen(0, "127.0.0.1");
  await once(spare, "listening");
  const { port } = spare.address() as AddressInfo;
  await once(spare.close(), "close");
  const settings = [
    `history.maxTotalUpdates=${MOST_UPDATES}`,
    `history.maximumSignalsPerExecution=${MOST_SIGNALS}`,
    "frontend.enableServerVersionCheck=false",
  ].flatMap((setting) => ["--dynamic-config-value", setting]);
  const where = ["--headless", "--ip", "127.0.0.1", "--port", String(port)];
  const program = process.env.PACTGRAPH_TEST_TEMPORAL_BIN as string;
  const server = spawn(program, ["server", "start-dev", ...where, ...settings], { stdio: "ignore" });
  process.once("exit", () => server.kill("SIGKILL"));
  const address = `127.0.0.1:${port}`;
  client = new Client({ connection: Connection.lazy({ address }) });
  await vi.waitFor(() => client.workflowService.describeNamespace({ namespace: "default" }), { timeout: 90_000 });
  connection = await NativeConnection.connect({ address });
  return async () => {
    await Promise.all([client.connection.close(), connection.close()]);
    server.kill("SIGKILL");
  };
});

/** So many questions and one doubt, beside a visit that lasts until it is released. A message is taken at the end. */
async function duringLongVisit(questions = 1, hasLowLimits = true) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const slow = node(state, { contract: SINGLE_SHOT, run: (_, { exit }) => released.then(() => exit.done()) });
  const lost = node(state, { contract: SINGLE_SHOT, run: () => Promise.reject(new Error("The line went dead.")) });
  const each = human(state, {
    reads: ["item"],
    ask: () => "Go on?",
    answer: z.boolean(),
    apply: (_, { exit }) => exit.done(),
  });
  const ask = map(state, { over: "items", as: "item", each, concurrency: 100 });
  const all = parallel({ slow, lost, ask });
  const hear = receive(state, { topic: "tick", payload: z.number(), apply: (_, { exit }) => exit.done() });
  const sealed = seal(
    graph(state, {
      name: "long",
      input: ["items"],
      nodes: { all, hear },
      start: "all",
      edges: { all: "hear", hear: "done" },
    }),
  );
  const { taskQueue } = await shared.serve([sealed], hasLowLimits ? { connection } : {});
  onTestFinished(release);
  const runs = temporalRuns(hasLowLimits ? client : shared.client, { taskQueue });
  const runId = await runs.start(sealed, { items: Array(questions).fill(0) });
  await expect.poll(() => runs.waiting(runId)).toHaveLength(questions + 1);
  const waiting = await runs.waiting(runId);
  const idsOf = (kind: string) => waiting.filter((item) => item.kind === kind).map(({ id }) => id);
  const [ids, [doubt = ""]] = [idsOf("question"), idsOf("in-doubt")];
  return {
    ...{ runs, sealed, runId, release },
    send: (id: string) => runs.send(sealed, { runId, topic: "tick", payload: 1, id }),
    answer: (value: unknown, index = 0) =>
      runs.answer(sealed, { runId, answers: { [ids[index] as string]: { value } } }),
    resolve: () => runs.answer(sealed, { runId, resolutions: { [doubt]: { action: "complete" } } }),
  };
}

/** The error code of each call, or "taken". They are one more than the server would accept. */
async function flood(call: (index: number) => Promise<unknown>) {
  const ends: string[] = [];
  for (let index = 0; index <= MOST_UPDATES; index++) {
    ends.push(
      await call(index).then(
        () => "taken",
        (error) => error.code ?? Promise.reject(error),
      ),
    );
  }
  return ends;
}

const refusedAfter = (taken: number) => [
  ...Array(taken).fill("taken"),
  ...Array(MOST_UPDATES + 1 - taken).fill("limit_exceeded"),
];

test("messages are refused while an answer and a resolution still fit, and are taken again after the visit", async () => {
  const { runs, sealed, runId, send, answer, resolve, release } = await duringLongVisit();
  expect(await flood((index) => send(`m${index}`))).toEqual(refusedAfter(MOST_UPDATES - RESERVE - 1));
  await send("m0");
  await expect(runs.resume(sealed, { runId, maxSteps: 99 })).rejects.toMatchObject({ code: "limit_exceeded" });
  await resolve();

  release();
  await runs.resume(sealed, { runId });
  await send("later");
  await answer(true);
  expect(await runs.result(sealed, runId)).toMatchObject({ status: "completed" });
});

test("an answer and a cancel get through after messages have been refused", async () => {
  const { runs, sealed, runId, send, answer, release } = await duringLongVisit();
  expect(await flood((index) => send(`m${index}`))).toContain("limit_exceeded");
  await answer(true);
  await runs.cancel(runId);
  release();
  expect(await runs.result(sealed, runId)).toMatchObject({ status: "cancelled" });
});

test("a message that is delivered again and again takes no room", async () => {
  const { send } = await duringLongVisit();
  expect(new Set(await flood(() => send("same")))).toEqual(new Set(["taken"]));
  await send("other");
});

test("wrong answers leave room for the right one", async () => {
  const { runs, runId, answer, resolve } = await duringLongVisit();
  expect(new Set(await flood(() => answer("yes")))).toEqual(new Set(["answer_invalid"]));
  await answer(true);
  await resolve();
  expect(await runs.waiting(runId)).toEqual([]);
});

test("answers that outnumber the Updates get limit_exceeded, and fit once the visit has ended", async () => {
  const { runs, sealed, runId, answer, release } = await duringLongVisit(MOST_UPDATES + 1);
  expect(await flood((index) => answer(true, index))).toEqual(refusedAfter(MOST_UPDATES));
  release();
  await runs.resume(sealed, { runId });
  await answer(true, MOST_UPDATES);
  expect(await runs.waiting(runId)).toMatchObject([{ kind: "in-doubt" }]);
});

test("under the default limit, each open question has an Update set aside", { timeout: 600_000 }, async () => {
  const questions = 250;
  const { runs, runId, send, answer, resolve } = await duringLongVisit(questions, false);
  /** Calls, several at a time, until `call` says that it has had enough. */
  async function repeat(call: (index: number) => Promise<boolean>) {
    let next = 0;
    const caller = async () => {
      while (await call(next++));
    };
    await Promise.all(Array.from({ length: 8 }, caller));
  }

  const ends: string[] = [];
  await repeat(async (index) => {
    ends[index] = await send(`m${index}`).then(
      () => "taken",
      (error) => error.code,
    );
    return ends[index] === "taken";
  });
  expect(new Set(ends)).toEqual(new Set(["taken", "limit_exceeded"]));
  expect(ends.filter((end) => end === "taken")).toHaveLength(1800 - questions - 1);

  await repeat(async (index) => index < questions && answer(true, index).then(() => true));
  await resolve();
  expect(await runs.waiting(runId)).toEqual([]);
});

test.for([{ final: false }, { final: true }])(
  "a cancel gets through when tool calls have used up the signals: %j",
  async ({ final }) => {
    const ping = vi.fn(() => "pong");
    const tool = defineTool({ name: "ping", effects: ["external-state-change"], input: z.object({}), call: ping });
    const pinger = selectTool({ name: "ping" });
    const call = node(state, {
      contract: { ...SINGLE_SHOT, requiredCapabilities: [pinger] },
      async run(_, context) {
        for (let calls = 0; calls < MOST_SIGNALS; calls++) await context.use(pinger)({});
        await once(context.signal, "abort");
        throw context.signal.reason;
      },
    });
    const hear = receive(state, { topic: "tick", payload: z.number(), apply: (_, { exit }) => exit.done() });
    const sealed = seal(
      graph(state, { name: "calls", nodes: { call, hear }, start: "call", edges: { call: "hear", hear: "done" } }),
    );
    const { taskQueue } = await shared.serve([sealed], { connection, registry: createRegistry([tool]) });
    const runs = temporalRuns(client, { taskQueue });
    const runId = await runs.start(sealed, {});
    await expect.poll(() => ping).toHaveBeenCalledTimes(MOST_SIGNALS);

    await runs.cancel(runId, { final });
    const sent = runs.send(sealed, { runId, topic: "tick", payload: 1 });
    if (final) await expect(sent).rejects.toMatchObject({ code: "run_ended" });
    else expect([await sent, await runs.result(sealed, runId)]).toMatchObject([undefined, { status: "cancelled" }]);
  },
);
