import type { Attributes, Context, Span, Tracer } from "@opentelemetry/api";
import type { PactError, RunEvent } from "pactgraph";
import { Reply, requestContent, resultContent } from "./content.ts";
import { callSpan, type EventOf, runSpan, type SpanPlan, usageAttributes } from "./conventions.ts";
import { otel } from "./peer.ts";

interface OpenNode {
  readonly span: Span;
  /** The path with `*` for each map index, so that a long list does not make as many span names. */
  readonly pattern: string;
  readonly isMap: boolean;
}

interface OpenCall {
  readonly span: Span;
  readonly reply: Reply | undefined;
}

/** The open spans of one `execute` or `resume`. The runtime ends each node and call before it ends the run. */
export class RunTrace {
  readonly #tracer: Tracer;
  readonly #recordContent: boolean;
  readonly #callerContext: Context = otel.context.active();
  readonly #run: Span;
  readonly #nodes = new Map<string, OpenNode>();
  readonly #calls = new Map<number, OpenCall>();

  constructor(tracer: Tracer, recordContent: boolean, start: EventOf<"run-start">) {
    this.#tracer = tracer;
    this.#recordContent = recordContent;
    const { name, ...options } = runSpan(start);
    this.#run = tracer.startSpan(name, options, this.#callerContext);
  }

  record(event: RunEvent): void {
    switch (event.type) {
      case "node-start":
        this.#startNode(event);
        break;
      case "node-end":
        this.#endNode(event);
        break;
      case "call-start":
        this.#startCall(event);
        break;
      case "chunk":
        this.#calls.get(event.callId)?.reply?.add(event.chunk);
        break;
      case "call-end":
        this.#endCall(event);
        break;
      case "retry":
        this.#spanOf(event.node).addEvent("pactgraph.retry", {
          "pactgraph.retry.attempt": event.attempt,
          "pactgraph.retry.delay_ms": event.delayMs,
          "error.type": event.error.code,
        });
        break;
      case "question":
        this.#spanOf(event.node).addEvent("pactgraph.question", {
          "pactgraph.question.id": event.question.id,
          ...(this.#recordContent && { "pactgraph.question.prompt": event.question.prompt }),
        });
        break;
      case "run-end":
        this.#end(this.#run, event.error, {
          "pactgraph.run.status": event.status,
          "pactgraph.run.input_tokens": event.usage.inputTokens,
          "pactgraph.run.output_tokens": event.usage.outputTokens,
        });
        break;
    }
  }

  #startNode({ node: path, kind, runId }: EventOf<"node-start">): void {
    const slash = path.lastIndexOf("/");
    const parent = slash < 0 ? undefined : this.#nodes.get(path.slice(0, slash));
    const pattern = parent ? `${parent.pattern}/${parent.isMap ? "*" : path.slice(slash + 1)}` : path;
    const attributes = { "pactgraph.run.id": runId, "pactgraph.node.path": path, "pactgraph.node.kind": kind };
    const span = this.#start(parent?.span ?? this.#run, { name: `visit ${pattern}`, attributes });
    this.#nodes.set(path, { span, pattern, isMap: kind === "map" });
  }

  #endNode({ node: path, status, outcome, error }: EventOf<"node-end">): void {
    const node = this.#nodes.get(path);
    if (node === undefined) return;
    this.#nodes.delete(path);
    this.#end(node.span, error, { "pactgraph.node.status": status, "pactgraph.node.outcome": outcome });
  }

  #startCall(event: EventOf<"call-start">): void {
    const span = this.#start(this.#spanOf(event.node), callSpan(event));
    const withContent = this.#recordContent && span.isRecording();
    const reply = withContent && event.capability.kind === "model" ? new Reply() : undefined;
    this.#calls.set(event.callId, { span, reply });
    if (withContent) span.setAttributes(requestContent(event));
  }

  #endCall({ callId, usage, result, error }: EventOf<"call-end">): void {
    const call = this.#calls.get(callId);
    if (call === undefined) return;
    this.#calls.delete(callId);
    const { span, reply } = call;
    if (this.#recordContent && span.isRecording()) {
      span.setAttributes(reply ? reply.content(error !== undefined) : resultContent(result));
    }
    this.#end(span, error, usage ? usageAttributes(usage) : {});
  }

  #spanOf(path: string): Span {
    return this.#nodes.get(path)?.span ?? this.#run;
  }

  #start(parent: Span, { name, ...options }: SpanPlan): Span {
    return this.#tracer.startSpan(name, options, otel.trace.setSpan(this.#callerContext, parent));
  }

  #end(span: Span, error: PactError | undefined, attributes: Attributes): void {
    span.setAttributes(attributes);
    if (error) {
      span.setAttribute("error.type", error.code);
      // A message is content: providers, tools and schemas quote the input that they refuse.
      span.setStatus({ code: otel.SpanStatusCode.ERROR, ...(this.#recordContent && { message: error.message }) });
    }
    span.end();
  }
}
