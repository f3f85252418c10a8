import { AsyncLocalStorage } from "node:async_hooks";
import { setImmediate as tick } from "node:timers/promises";
import { context, createContextKey, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import fc from "fast-check";
import { createRegistry, defineModel, defineTool, execute, follow, parallel, type RunEvent } from "pactgraph";
import { tracing } from "pactgraph/otel";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { drain, job, type Loose, recorder, step } from "./recorder.ts";

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

const VISIT = "invoke_workflow job > visit work";
const active = () => (trace.getActiveSpan() as Loose)?.name;
const where = defineTool({ name: "where", effects: [], input: z.null(), call: () => tick().then(active) });
const speaker = defineModel({
  name: "speaker",
  async *stream() {
    yield { type: "text", text: active() };
    await tick();
    yield { type: "text", text: active() };
  },
});
const contract = { requiredCapabilities: [where, speaker] };
const registry = createRegistry([where, speaker]);

test.each<[string, (work: Loose, onEvent: (event: RunEvent) => void) => Promise<unknown>]>([
  ["execute", (work, onEvent) => execute(work, {}, { registry, onEvent })],
  ["follow", (work, onEvent) => drain(follow(work, {}, { registry, onEvent }))],
])("with %s, each span is active in its own node, tool or model", async (_, start) => {
  const seen: string[] = [];
  const act = async ({ use }: Loose) => {
    seen.push(active(), await use(where)(null));
    for await (const { text } of use(speaker)({ messages: [] })) seen.push(text, active());
  };
  await start(job(step(act, { contract })), recorder().onEvent);
  expect(seen).toEqual([
    "visit work",
    "execute_tool where",
    "chat speaker",
    "visit work",
    "chat speaker",
    "visit work",
  ]);
});

test("branches that overlap, and queue for one tool, keep their own spans", async () => {
  const check = async (delays: number[]) => {
    const { onEvent, lineages, tracerProvider } = recorder();
    const call = (n: number) => tick().then(() => tracerProvider.getTracer("app").startSpan(`query ${n}`).end());
    const query = defineTool({ name: "query", effects: [], input: z.number(), concurrency: 1, call });
    const branch = (ticks: number, n: number) => {
      const act = async ({ use }: Loose) => {
        for (let left = ticks; left > 0; left--) await tick();
        await use(query)(n);
      };
      return [`b${n}`, step(act, { contract: { requiredCapabilities: [query] } })];
    };
    const fork = parallel(Object.fromEntries(delays.map(branch)) as Loose);
    await execute(job(fork), {}, { onEvent, registry: createRegistry([query]) });
    expect(lineages().filter((line) => /query \d/.test(line))).toEqual(
      delays.map((_, n) => `${VISIT} > visit work/b${n} > execute_tool query > query ${n}`),
    );
  };
  await fc.assert(fc.asyncProperty(fc.array(fc.nat(4), { minLength: 2, maxLength: 6 }), check), {
    seed: 1,
    numRuns: 15,
  });
});

test("a call or a run inside a node's own span goes under it", async () => {
  const { onEvent, lineages, tracerProvider } = recorder();
  const act = ({ use }: Loose) =>
    tracerProvider.getTracer("app").startActiveSpan("mine", async (span) => {
      await use(where)(null);
      await execute(job(step()), {}, { onEvent });
      span.end();
    });
  await execute(job(step(act, { contract })), {}, { registry, onEvent });
  expect(lineages()).toContain(`${VISIT} > mine > execute_tool where`);
  expect(lineages()).toContain(`${VISIT} > mine > ${VISIT}`);
});

test("listeners compose: each keeps its own tree, and the caller's context stays", async () => {
  const [first, second] = [recorder(), recorder()];
  const [path, tenant] = [new AsyncLocalStorage<string>(), createContextKey("tenant")];
  const onEvent = (event: RunEvent) => {
    first.onEvent(event);
    if (event.type === "node-start") event.around?.((work) => path.run(event.node, work));
    second.onEvent(event);
  };
  const seen: unknown[] = [];
  const act = async ({ use }: Loose) =>
    seen.push(await use(where)(null), path.getStore(), context.active().getValue(tenant));
  await context.with(context.active().setValue(tenant, "ann"), () =>
    execute(job(step(act, { contract })), {}, { registry, onEvent }),
  );
  expect(seen).toEqual(["execute_tool where", "work", "ann"]);
  for (const { lineages } of [first, second]) expect(lineages()).toContain(`${VISIT} > execute_tool where`);
});

test("the global provider may be registered after the listener is made", async () => {
  const onEvent = tracing();
  const { tracerProvider, lineages } = recorder();
  trace.setGlobalTracerProvider(tracerProvider);
  onTestFinished(() => trace.disable());
  await execute(job(step()), {}, { onEvent });
  expect(lineages()).toContain(VISIT);
});
