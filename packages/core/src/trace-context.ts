// A stored run keeps the trace in which it was started, so that its spans join that trace in any process.

/** Names a span, as W3C Trace Context does. */
export interface TraceContext {
  readonly traceId: string;
  readonly spanId: string;
  readonly traceFlags: number;
  readonly traceState?: string;
}

/** What OpenTelemetry's `span.spanContext()` gives. */
export type SpanContext = Omit<TraceContext, "traceState"> & { readonly traceState?: { serialize(): string } };

interface OpenTelemetry {
  readonly context?: { active(): { getValue(key: symbol): { spanContext(): SpanContext } | undefined } };
}

// Under these names all copies of `@opentelemetry/api` 1.x find each other. So a server that only queues runs passes
// its trace on with no setup, and core needs no dependency.
const API = Symbol.for("opentelemetry.js.api.1");
const SPAN = Symbol.for("OpenTelemetry Context Key SPAN");

/** The span that the caller is in. Nothing if the process has no OpenTelemetry. */
export function activeTrace(): TraceContext | undefined {
  const span = (globalThis as { [API]?: OpenTelemetry })[API]?.context?.active().getValue(SPAN);
  return span && traceOf(span.spanContext());
}

/** Nothing for a span that no SDK has made, whose ids are all zeros. */
export function traceOf({ traceId, spanId, traceFlags, traceState }: SpanContext): TraceContext | undefined {
  if (/^0*$/.test(traceId)) return undefined;
  return { traceId, spanId, traceFlags, ...(traceState && { traceState: traceState.serialize() }) };
}
