import { setImmediate as tick } from "node:timers/promises";
import { context, SpanStatusCode } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import fc from "fast-check";
import { createRegistry, defineTool, execute, graph, key, map, memoryJournal, parallel, resume } from "pactgraph";
import { human } from "pactgraph/nodes";
import { tracing } from "pactgraph/otel";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { job, type Loose, recorder, step } from "./recorder.ts";

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

const RUN = "invoke_workflow job";
const ask = human({}, { ask: () => "the secret?", answer: z.string(), apply: (_, { exit }) => exit.done() });

test("visits nest as the graph does, and a map's items share a name", async () => {
  const { onEvent, lineages, spans } = recorder();
  const state = { items: key(z.array(z.number()), { default: [1, 2] }), item: key(z.number()) };
  const inner = graph({}, { name: "inner", nodes: { leaf: step() }, start: "leaf", edges: { leaf: "done" } } as Loose);
  const each = map(state, { over: "items", as: "item", each: inner } as Loose);
  await execute(job(parallel({ each, other: step() } as Loose), state), {}, { onEvent });

  const fork = `${RUN} > visit work`;
  const item = `${fork} > visit work/each > visit work/each/*`;
  const leaf = `${item} > visit work/each/*/leaf`;
  expect(lineages()).toEqual([
    RUN,
    fork,
    `${fork} > visit work/each`,
    item,
    item,
    leaf,
    leaf,
    `${fork} > visit work/other`,
  ]);
  const pathOf = new Map(spans().map((span) => [span.spanContext().spanId, span.attributes["pactgraph.node.path"]]));
  const second = spans().find((span) => span.attributes["pactgraph.node.path"] === "work/each/1/leaf");
  expect(pathOf.get(second?.parentSpanContext?.spanId as string)).toBe("work/each/1");
});

test("overlapping runs with one runId each stay under their caller's span", async () => {
  const check = async (delays: number[]) => {
    const { onEvent, lineages, tracerProvider } = recorder();
    const serve = (ticks: number, n: number) =>
      tracerProvider.getTracer("app").startActiveSpan(`request ${n}`, async (span) => {
        const wait = async () => {
          for (let left = ticks; left > 0; left--) await tick();
        };
        await execute(job(step(wait)), {}, { runId: "same", onEvent });
        span.end();
      });
    await Promise.all(delays.map(serve));
    expect(lineages()).toEqual(
      delays.flatMap((_, n) => ["", ` > ${RUN}`, ` > ${RUN} > visit work`].map((rest) => `request ${n}${rest}`)),
    );
  };
  await fc.assert(fc.asyncProperty(fc.array(fc.nat(4), { minLength: 2, maxLength: 8 }), check), {
    seed: 1,
    numRuns: 20,
  });
});

test("a failure marks the visit and the run with its code, and each retry is an event", async () => {
  const { onEvent, spans, span } = recorder();
  const work = step(() => Promise.reject(new Error("no")), { retry: { attempts: 2, backoffMs: 1 } });
  await execute(job(work), {}, { onEvent });
  const failed = [{ code: SpanStatusCode.ERROR }, "node_failed"];
  expect(spans().map(({ status, attributes }) => [status, attributes["error.type"]])).toEqual([failed, failed]);
  expect(span("visit work").events).toMatchObject([
    { name: "pactgraph.retry", attributes: { "pactgraph.retry.attempt": 1 } },
  ]);
});

test("a suspension ends the spans without an error, and a resume starts new ones", async () => {
  const { onEvent, spans } = recorder();
  const asking = job(ask);
  const options = { runId: "r", journal: memoryJournal(), onEvent };
  const { waiting }: Loose = await execute(asking, {}, options);
  await resume(asking, { ...options, answers: { [waiting[0].id]: { value: "also secret" } } });

  const runs = spans().filter(({ name }) => name === RUN);
  expect(runs.map(({ attributes }) => attributes)).toMatchObject([
    { "pactgraph.run.id": "r", "pactgraph.run.status": "suspended", "pactgraph.run.resumed": false },
    { "pactgraph.run.id": "r", "pactgraph.run.status": "completed", "pactgraph.run.resumed": true },
  ]);
  expect(spans().every(({ status }) => status.code === SpanStatusCode.UNSET)).toBe(true);
});

test.each([false, true])(
  "with recordContent %s, that decides whether a question's words are kept",
  async (recordContent) => {
    const { onEvent, span } = recorder({ recordContent });
    await execute(job(ask), {}, { journal: memoryJournal(), onEvent });
    expect(span("visit work").events).toHaveLength(1);
    expect(JSON.stringify(span("visit work").events).includes("secret")).toBe(recordContent);
  },
);

test("an abort ends every span, also that of a tool that never returns", async () => {
  const { onEvent, lineages, span } = recorder();
  const controller = new AbortController();
  const stuck = defineTool({
    name: "stuck",
    effects: [],
    input: z.null(),
    call: () => new Promise(() => controller.abort()),
  });
  const work = step(({ use }) => use(stuck)(null), { contract: { requiredCapabilities: [stuck] } });
  await execute(job(work), {}, { onEvent, registry: createRegistry([stuck]), signal: controller.signal });
  expect(lineages()).toEqual([RUN, `${RUN} > visit work`, `${RUN} > visit work > execute_tool stuck`]);
  expect(span(RUN).attributes["pactgraph.run.status"]).toBe("cancelled");
});

test("a run that has ended is forgotten", async () => {
  const { onEvent, spans } = recorder();
  const heard = vi.fn(onEvent);
  await execute(job(step()), {}, { onEvent: heard });
  for (const [event] of heard.mock.calls.slice(1)) onEvent(event);
  expect(spans()).toHaveLength(2);
});

test('the string "false" does not switch content on', () => {
  // @ts-expect-error: as it would come from the environment.
  expect(() => tracing({ recordContent: "false" })).toThrow("invalid recordContent");
});
