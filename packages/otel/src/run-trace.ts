import type { Attributes, Context, Span, Tracer } from "@opentelemetry/api";
import type { PactError, RunEvent } from "pactgraph";
import { Reply, requestContent, resultContent } from "./content.ts";
import type { EventOf, SpanPlan } from "./conventions.ts";
import { callSpan, finishReason, runAttributes, runSpan, usageAttributes } from "./conventions.ts";
import { placeOfRun } from "./kept-trace.ts";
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
  calledTool: boolean;
}

/** Holds the span of the visit that the code runs in, also under spans that the node starts. */
const VISIT = otel.createContextKey("pactgraph.visit");

/** Tells a span that a node started from one of a listener's, this one or another. */
const activated = new WeakSet<Span>();

/** The open spans of one `execute` or `resume`. The runtime ends each node and call before it ends the run. */
export class RunTrace {
  readonly #tracer: Tracer;
  readonly #recordContent: boolean;
  readonly #callerContext: Context = otel.context.active();
  /** What every span of the run says. */
  readonly #shared: Attributes;
  readonly #run: Span;
  readonly #nodes = new Map<string, OpenNode>();
  readonly #calls = new Map<number, OpenCall>();

  constructor(tracer: Tracer, recordContent: boolean, start: EventOf<"run-start">) {
    this.#tracer = tracer;
    this.#recordContent = recordContent;
    this.#shared = runAttributes(start);
    const { parent, links } = placeOfRun(start.trace, this.#callerContext);
    this.#run = this.#start(parent, { ...runSpan(start), links });
    start.keepTrace?.(this.#run.spanContext());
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
        this.#addChunk(event);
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
      case "wait": {
        const { pending } = event;
        this.#spanOf(event.node).addEvent("pactgraph.wait", {
          "pactgraph.wait.kind": pending.kind,
          ...(pending.kind === "topic" && { "pactgraph.wait.topic": pending.topic }),
          ...("dueAt" in pending && pending.dueAt && { "pactgraph.wait.due_at": pending.dueAt.toISOString() }),
        });
        break;
      }
      case "run-end":
        this.#end(this.#run, event.error, {
          "pactgraph.run.status": event.status,
          "pactgraph.run.input_tokens": event.usage.inputTokens,
          "pactgraph.run.output_tokens": event.usage.outputTokens,
        });
        break;
    }
  }

  #startNode({ node: path, kind, around }: EventOf<"node-start">): void {
    const slash = path.lastIndexOf("/");
    const parent = slash < 0 ? undefined : this.#nodes.get(path.slice(0, slash));
    // An undo runs when the nodes around its visit have ended, so only its path can say which of them were maps.
    const pattern = parent
      ? `${parent.pattern}/${parent.isMap ? "*" : path.slice(slash + 1)}`
      : path.replace(/(?<=\/)\d+(?=\/)/g, "*");
    const attributes = { "pactgraph.node.path": path, "pactgraph.node.kind": kind };
    const span = this.#start(parent?.span ?? this.#run, { name: `visit ${pattern}`, attributes });
    this.#nodes.set(path, { span, pattern, isMap: kind === "map" });
    around?.((work) => otel.context.with(activeWith(span).setValue(VISIT, span), work));
  }

  #endNode({ node: path, status, outcome, error }: EventOf<"node-end">): void {
    const node = this.#nodes.get(path);
    if (node === undefined) return;
    this.#nodes.delete(path);
    this.#end(node.span, error, { "pactgraph.node.status": status, "pactgraph.node.outcome": outcome });
  }

  #startCall(event: EventOf<"call-start">): void {
    const span = this.#start(this.#parentOfCall(event.node), callSpan(event));
    event.around?.((work) => otel.context.with(activeWith(span), work));
    const withContent = this.#recordContent && span.isRecording();
    const reply = withContent && event.capability.kind === "model" ? new Reply() : undefined;
    this.#calls.set(event.callId, { span, reply, calledTool: false });
    if (withContent) span.setAttributes(requestContent(event));
  }

  /** The visit, or the span that its node has started around the call. */
  #parentOfCall(path: string): Span {
    const visit = this.#spanOf(path);
    const context = otel.context.active();
    const active = context.getValue(VISIT) === visit ? otel.trace.getSpan(context) : undefined;
    return active && !activated.has(active) ? active : visit;
  }

  #addChunk({ callId, chunk }: EventOf<"chunk">): void {
    const call = this.#calls.get(callId);
    if (call === undefined) return;
    call.calledTool ||= chunk.type === "tool-call";
    call.reply?.add(chunk);
  }

  #endCall({ callId, capability, usage, result, error }: EventOf<"call-end">): void {
    const call = this.#calls.get(callId);
    if (call === undefined) return;
    this.#calls.delete(callId);
    const { span, reply, calledTool } = call;
    const reason = finishReason(error, calledTool);
    if (capability.kind === "model") span.setAttribute("gen_ai.response.finish_reasons", [reason]);
    if (this.#recordContent && span.isRecording()) {
      span.setAttributes(reply ? reply.content(reason) : resultContent(result));
    }
    this.#end(span, error, usage ? usageAttributes(usage) : {});
  }

  #spanOf(path: string): Span {
    return this.#nodes.get(path)?.span ?? this.#run;
  }

  #start(parent: Span | undefined, { name, attributes, ...options }: SpanPlan): Span {
    const context = parent ? otel.trace.setSpan(this.#callerContext, parent) : this.#callerContext;
    return this.#tracer.startSpan(name, { ...options, attributes: { ...attributes, ...this.#shared } }, context);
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

/** Builds on the context of the moment, so that baggage and other listeners' values stay. */
function activeWith(span: Span): Context {
  activated.add(span);
  return otel.trace.setSpan(otel.context.active(), span);
}
