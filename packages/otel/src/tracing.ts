import type { TracerProvider } from "@opentelemetry/api";
import { PactError, type RunEvent } from "pactgraph";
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
  const { tracerProvider = otel.trace, recordContent = false } = options;
  if (typeof recordContent !== "boolean") {
    throw new PactError("options_invalid", "tracing has an invalid recordContent. Use true or false.");
  }
  if (typeof tracerProvider?.getTracer !== "function") {
    throw new PactError("options_invalid", "tracing has an invalid tracerProvider. Use an OpenTelemetry provider.");
  }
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
