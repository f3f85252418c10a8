import {
  BasicTracerProvider,
  InMemorySpanExporter,
  type ReadableSpan,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-base";
import { graph, node, PURE, seal } from "pactgraph";
import { type TracingOptions, tracing } from "pactgraph/otel";
import { expect, onTestFinished, vi } from "vitest";

// biome-ignore lint/suspicious/noExplicitAny: these tests build graphs at run time.
export type Loose = any;

/** A listener wired to the real SDK. The test fails if it leaves a span open. */
export function recorder(options: TracingOptions = {}) {
  const exporter = new InMemorySpanExporter();
  const processor = new SimpleSpanProcessor(exporter);
  const started = vi.spyOn(processor, "onStart");
  const tracerProvider = new BasicTracerProvider({ spanProcessors: [processor] });
  const spans = () => exporter.getFinishedSpans();
  onTestFinished(() => expect(spans()).toHaveLength(started.mock.calls.length));

  const lineage = (span: ReadableSpan): string => {
    const parent = spans().find((other) => other.spanContext().spanId === span.parentSpanContext?.spanId);
    return parent ? `${lineage(parent)} > ${span.name}` : span.name;
  };
  return {
    tracerProvider,
    onEvent: tracing({ tracerProvider, ...options }),
    spans,
    span: (name: string) => spans().find((span) => span.name === name) as ReadableSpan,
    lineages: () => spans().map(lineage).sort(),
  };
}

/** A graph "job" of one node, "work". */
export function job(work: Loose, state: Loose = {}): Loose {
  return seal(graph(state, { name: "job", nodes: { work }, start: "work", edges: { work: "done" } } as Loose));
}

export function step(act: (context: Loose) => unknown = () => {}, spec: object = {}): Loose {
  const run = async (_: unknown, context: Loose) => {
    await act(context);
    return context.exit.done();
  };
  return node({}, { contract: PURE, ...spec, run } as Loose);
}

export async function drain(reply: AsyncIterable<unknown>) {
  for await (const _ of reply);
}
