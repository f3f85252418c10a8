import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { context, createTraceState, INVALID_SPAN_CONTEXT, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import {
  createRegistry,
  execute,
  forkRun,
  graph,
  type Journal,
  listRuns,
  memoryJournal,
  node,
  resume,
  seal,
} from "pactgraph";
import { chatHandler } from "pactgraph/chat";
import { agent, human, messagesKey } from "pactgraph/nodes";
import { type JournalWorkerOptions, journalRuns, journalWorker } from "pactgraph/runs";
import { sqliteJournal } from "pactgraph/sqlite";
import { fakeModel } from "pactgraph/testing";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { job, type Loose, recorder } from "./recorder.ts";

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

const RUN = "invoke_workflow job";
const approval = job(human({}, { ask: () => "Go?", answer: z.boolean(), apply: (_, { exit }) => exit.done() }));
const approving = ({ runId, waiting }: Loose) => ({ runId, answers: { [waiting[0].id]: { value: true } } });

function traced() {
  const recording = recorder();
  const request = <Result>(name: string, work: () => Promise<Result>) =>
    recording.tracerProvider.getTracer("app").startActiveSpan(name, (span) => work().finally(() => span.end()));
  const runSpans = () => recording.spans().filter(({ name }) => name === RUN);
  const runLineages = () => recording.lineages().filter((lineage) => lineage.endsWith(RUN));
  return { ...recording, request, runSpans, runLineages };
}

/** Has a worker serve the journal during `work`. It has shut down afterwards, so all of its spans have ended. */
async function withWorker(options: JournalWorkerOptions, work: () => Promise<unknown>) {
  const worker = await journalWorker(options);
  void worker.run();
  await work().finally(() => worker.shutdown());
}

test.each<[string, () => Journal]>([
  ["memory", memoryJournal],
  ["SQLite", () => sqliteJournal(":memory:")],
])("on %s, a queued run stays in the trace of its request, also after an approval", async (_, open) => {
  const { onEvent, request, runLineages } = traced();
  const journal = open();
  const runs = journalRuns(journal);
  await withWorker({ journal, graphs: [approval], onEvent }, async () => {
    const asked = await request("start", () => runs.execute(approval, {}));
    await request("approve", () => runs.resume(approval, approving(asked)));
  });
  expect(new Set(runLineages())).toEqual(new Set([`start > ${RUN}`]));
});

test("a resume in another request joins the first trace, and links to its caller", async () => {
  const { onEvent, request, runLineages, runSpans, span } = traced();
  const options = { journal: memoryJournal(), onEvent };
  const asked = await request("start", () => execute(approval, {}, options));
  await request("approve", () => resume(approval, { ...options, ...approving(asked) }));
  expect(runLineages()).toEqual([`start > ${RUN}`, `start > ${RUN}`]);
  expect(runSpans().map(({ links }) => links.map((link) => link.context))).toEqual([
    [],
    [span("approve").spanContext()],
  ]);
});

test("a resume within the run's own trace goes under its caller", async () => {
  const { onEvent, request, runLineages } = traced();
  const options = { journal: memoryJournal(), onEvent };
  await request("start", async () => {
    const asked = await execute(approval, {}, options);
    await request("approve", () => resume(approval, { ...options, ...approving(asked) }));
  });
  expect(runLineages()).toEqual([`start > approve > ${RUN}`, `start > ${RUN}`]);
});

test.each([
  ["no span", context.active()],
  ["a span that no SDK has made", trace.setSpanContext(context.active(), INVALID_SPAN_CONTEXT)],
])("a run that is started under %s keeps the trace of its first span", async (_, caller) => {
  const { onEvent, runLineages } = traced();
  const options = { journal: sqliteJournal(":memory:"), onEvent };
  const asked = await context.with(caller, () => execute(approval, {}, options));
  await resume(approval, { ...options, ...approving(asked) });
  expect(runLineages()).toEqual([RUN, `${RUN} > ${RUN}`]);
});

test.each([
  [1, ["vendor=7", "vendor=7"]],
  [0, []],
])("the caller's sampling flag %i and its trace state hold for the whole run", async (traceFlags, states) => {
  const { onEvent, runSpans } = traced();
  const options = { journal: sqliteJournal(":memory:"), onEvent };
  const ids = { traceId: "a".repeat(32), spanId: "b".repeat(16) };
  const caller = trace.setSpanContext(context.active(), {
    ...ids,
    traceFlags,
    traceState: createTraceState("vendor=7"),
  });
  const asked = await context.with(caller, () => execute(approval, {}, options));
  expect((await resume(approval, { ...options, ...approving(asked) })).status).toBe("completed");
  expect(runSpans().map((span) => span.spanContext().traceState?.serialize())).toEqual(states);
});

test("a fork does not inherit its parent's trace", async () => {
  const { onEvent, request, runLineages } = traced();
  const options = { journal: memoryJournal(), onEvent };
  const { runId } = await request("start", () => execute(approval, {}, options));
  await forkRun(approval, { journal: options.journal, runId, at: { step: 0 }, newRunId: "copy" });
  const asked = await request("fork", () => resume(approval, { ...options, runId: "copy" }));
  await resume(approval, { ...options, ...approving(asked) });
  expect(runLineages()).toEqual([`fork > ${RUN}`, `fork > ${RUN} > ${RUN}`, `start > ${RUN}`]);
});

const SERVER = `
  import { context, trace } from "@opentelemetry/api";
  import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
  import { BasicTracerProvider } from "@opentelemetry/sdk-trace-base";
  import { graph, node, seal } from "pactgraph";
  import { journalRuns } from "pactgraph/runs";
  import { sqliteJournal } from "pactgraph/sqlite";
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  const work = node({}, { run: (_, { exit }) => exit.done() });
  const job = seal(graph({}, { name: "job", nodes: { work }, start: "work", edges: { work: "done" } }));
  await new BasicTracerProvider().getTracer("app").startActiveSpan("start", async (span) => {
    await journalRuns(sqliteJournal(process.argv[1])).start(job, {}, { runId: "r1" });
    console.log(JSON.stringify(span.spanContext()));
  });
`;

test("a process that only queues a run passes its trace on, without pactgraph/otel", async () => {
  const folder = mkdtempSync(join(tmpdir(), "pactgraph-trace-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "runs.db");
  const args = ["--input-type=module", "--eval", SERVER, file];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname });
  const { traceId, spanId } = JSON.parse(stdout);

  const { onEvent, span } = traced();
  const journal = sqliteJournal(file);
  const sealed = job(node({}, { run: (_, { exit }) => exit.done() }));
  await withWorker({ journal, graphs: [sealed], onEvent }, () => journalRuns(journal).result(sealed, "r1"));
  journal.close();
  expect(span(RUN).parentSpanContext).toMatchObject({ traceId, spanId });
});

test("a chat's turn is in the trace of its request, and each of its spans names the thread", async () => {
  const { onEvent, request, spans, lineages } = traced();
  const model = fakeModel("m", ["Hello."]);
  const state = { chat: messagesKey({ memoryClass: "thread" }) };
  const sealed = seal(
    graph(state, {
      name: "job",
      input: ["chat"],
      nodes: { help: agent(state, { messages: "chat", model, tools: [] }) },
      start: "help",
      edges: { help: "done" },
    }),
  );
  const journal = memoryJournal();
  const runs = journalRuns(journal);
  const handler = chatHandler({ runs, graph: sealed, messages: "chat", authorize: () => ({ user: "ann" }) });
  const body = JSON.stringify({
    id: "c",
    messages: [{ id: "m1", role: "user", parts: [{ type: "text", text: "Hi" }] }],
  });
  const post = new Request("http://desk.test/api/chat", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body,
  });
  await withWorker({ journal, graphs: [sealed], registry: createRegistry([model]), onEvent }, () =>
    request("post", async () => (await handler(post)).text()),
  );

  const [turn] = (await listRuns(journal)).items;
  const named = spans()
    .filter(({ name }) => name !== "post")
    .map(({ attributes }) => attributes["gen_ai.conversation.id"]);
  expect(turn?.thread).toBeDefined();
  expect(new Set(named)).toEqual(new Set([turn?.thread]));
  expect(lineages().find((lineage) => lineage.endsWith("chat m"))).toMatch(`post > ${RUN} > visit help`);
});
