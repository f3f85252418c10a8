import type { TracerProvider } from "@opentelemetry/api";
import type { RunEvent } from "pactgraph";
import { checkOptions, rule } from "pactgraph/authoring";
import { otel } from "./peer.ts";
import { RunTrace } from "./run-trace.ts";

/** Where spans go, and what they may hold. */
export interface TracingOptions {
  /** Default: the global provider. */
  tracerProvider?: TracerProvider;
  /** Records prompts, replies, tool arguments and results, questions and error messages. Default false. */
  recordContent?: boolean;
}

/**
 * Makes an `onEvent` listener that turns runs into OpenTelemetry spans. One can serve any number of runs at once.
 *
 * @example
 * await execute(job, {}, { onEvent: tracing() });
 * @throws `options_invalid`.
 */
export function tracing(options: TracingOptions = {}): (event: RunEvent) => void {
  checkOptions(options, {
    tracerProvider: rule.having(["getTracer"], "an OpenTelemetry provider"),
    recordContent: rule.flag,
  });
  const { tracerProvider = otel.trace, recordContent = false } = options;
  const traces = new Map<number, RunTrace>();

  return (event) => {
    if (event.type === "run-start") {
      // Asked for each run, since the global provider may be registered after this listener is made.
      const tracer = tracerProvider.getTracer("pactgraph");
      traces.set(event.executionId, new RunTrace(tracer, recordContent, event));
      return;
    }
    const trace = traces.get(event.executionId);
    if (event.type === "run-end") traces.delete(event.executionId);
    trace?.record(event);
  };
}
