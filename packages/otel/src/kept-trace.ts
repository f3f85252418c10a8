// A stored run has one trace, whichever request, worker or process goes on with it.
import type { Context, Link, Span } from "@opentelemetry/api";
import type { EventOf } from "./conventions.ts";
import { otel } from "./peer.ts";

type KeptTrace = EventOf<"run-start">["trace"];

/** Where a run's span goes. With no `parent`, it goes under the caller's span. A caller in another trace is linked. */
export function placeOfRun(kept: KeptTrace, context: Context): { parent?: Span; links: Link[] } {
  const caller = otel.trace.getSpanContext(context);
  if (kept === undefined || caller?.traceId === kept.traceId) return { links: [] };
  const { traceState, ...ids } = kept;
  const state = traceState && { traceState: otel.createTraceState(traceState) };
  return {
    parent: otel.trace.wrapSpanContext({ ...ids, ...state, isRemote: true }),
    links: caller && otel.isSpanContextValid(caller) ? [{ context: caller }] : [],
  };
}
