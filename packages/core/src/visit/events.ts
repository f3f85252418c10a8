import type { Logger } from "pino";
import type { Capability } from "../capability/capability.ts";
import type { ModelChunk, ModelRequest, Usage } from "../capability/model.ts";
import type { NodeKind } from "../contract/contract.ts";
import type { PactError } from "../errors.ts";
import type { VisitEnd } from "../scheduler/job.ts";
import type { Checkpoint, EndStatus } from "../scheduler/scheduler.ts";
import type { Pending, Question } from "../scheduler/status.ts";
import { reviveError } from "../scheduler/transition.ts";
import { detach } from "../state/loan.ts";
import { forLog } from "../thrown.ts";
import type { SpanContext, TraceContext } from "../trace-context.ts";

type Kind = NodeKind | "graph" | "parallel" | "map" | "race";
type Call = { node: string; callId: number; capability: Capability; toolCallId?: string };

/** Runs `work` in a context of the listener's own, such as an active span, and returns what it returns. */
export type Wrapper = <Result>(work: () => Result) => Result;

interface Start {
  /** Called while the event is being heard, this has the node or the call run inside the wrapper. */
  around?: (wrapper: Wrapper) => void;
}

export type EventBody =
  | {
      type: "run-start";
      node?: undefined;
      graph: string;
      resumed: boolean;
      thread?: string;
      /** The span in which a stored run was started. */
      trace?: TraceContext;
      /** Gives a stored run that has no `trace` that of this span, so that those who go on with it find it there. */
      keepTrace?: (span: SpanContext) => void;
    }
  | { type: "run-end"; node?: undefined; status: EndStatus; usage: Usage; error?: PactError }
  | ({ type: "node-start"; node: string; kind: Kind } & Start)
  | {
      type: "node-end";
      node: string;
      kind: Kind;
      /** `waiting` is an open question, timer, topic or doubt. `stopped` is an abort, or a failure somewhere else. */
      status: "completed" | "failed" | "waiting" | "stopped";
      outcome?: string;
      error?: PactError;
    }
  /** `to` is the name of a node or an outcome of the same graph. There is no `outcome` on an error route. */
  | { type: "route"; node: string; outcome?: string; to: string }
  | { type: "chunk"; node: string; callId: number; chunk: ModelChunk }
  /** Try number `attempt` has failed. Chunks that it sent are void. */
  | { type: "retry"; node: string; attempt: number; delayMs: number; error: PactError }
  | { type: "question"; node: string; question: Question }
  | { type: "wait"; node: string; pending: Pending }
  | { type: "checkpoint"; node: string; checkpoint: Checkpoint }
  /**
   * A model has a `request`, and a tool has `args` and then a `result`. Only `onEvent` is given these three.
   * `verbatim` marks a reply in plain text that its node will write to the conversation as it came.
   */
  | ({ type: "call-start"; request?: ModelRequest; verbatim?: true; args?: unknown } & Call & Start)
  | ({ type: "call-end"; usage?: Usage; result?: unknown; error?: PactError } & Call)
  /** Sent by a node with `context.emit`. */
  | { type: "data"; node: string; data: unknown };

/** Something that happened in a run, at any depth. `node` is a path. */
export type RunEvent = EventBody & {
  runId: string;
  /** Numbers each `execute` and `resume` in this process, which tells apart two that share a `runId`. */
  executionId: number;
};

export type Emit = (event: EventBody) => void;

/** Announces the start of a node or call, and gives the wrapper that listeners want its work to run in. */
export function emitStart(emit: Emit, event: Extract<EventBody, { type: `${"node" | "call"}-start` }>): Wrapper {
  let wrapper: Wrapper = (work) => work();
  const around = (inner: Wrapper): void => {
    const outer = wrapper;
    wrapper = (work) => outer(() => inner(work));
  };
  // Not enumerable, so that the event stays plain data to whoever copies or sends it.
  emit(Object.defineProperty(event, "around", { value: around }));
  return wrapper;
}

/** How a visit stands after the transition that it ended with. */
export function statusAfter(
  transition: VisitEnd["transition"],
): Omit<Extract<EventBody, { type: "node-end" }>, "type" | "node" | "kind"> {
  if (transition === undefined) return { status: "stopped" };
  if (transition.type === "finished") return { status: "completed", outcome: transition.outcome };
  if (transition.type === "failed") return { status: "failed", error: reviveError(transition.error) };
  return { status: "waiting", error: reviveError(transition.cause) };
}

let executions = 0;

/**
 * Nothing when nobody listens, so that `emit?.(…)` does not even build the event. `store` is the runtime's own listener,
 * which needs no copies, since it changes nothing and keeps nothing.
 */
export function createEmit(
  runId: string,
  listener: ((event: RunEvent) => unknown) | undefined,
  logger: Logger | undefined,
  store?: (event: RunEvent) => void,
): Emit | undefined {
  if (listener === undefined && logger === undefined && store === undefined) return undefined;
  const executionId = ++executions;
  const complain = (err: unknown): void => logger?.warn({ runId, err: forLog(err) }, "The event listener failed");
  return (body) => {
    const event = Object.assign(body, { runId, executionId });
    try {
      store?.(event);
      if (listener) detachContent(event);
      if (logger) log(logger, event);
      const returned = listener?.(event);
      if (returned instanceof Promise) returned.catch(complain);
    } catch (error) {
      complain(error);
    }
  };
}

/** What a listener does to an event must not reach the tool, the model or the node that holds the same value. */
function detachContent(event: RunEvent): void {
  if (event.type === "call-start" && event.request) event.request = detach(event.request, true);
  else if (event.type === "call-start") event.args = detach(event.args, true);
  else if (event.type === "call-end" && "result" in event) event.result = detach(event.result, true);
  else if (event.type === "run-start" && event.trace) event.trace = { ...event.trace };
  else if (event.type === "data") event.data = detach(event.data, true);
  else if (event.type === "chunk") event.chunk = "text" in event.chunk ? { ...event.chunk } : detach(event.chunk, true);
}

/** Logs hold names and codes, and never a value, a prompt or a reply. */
function log(logger: Logger, event: RunEvent): void {
  const { runId, node } = event;
  switch (event.type) {
    case "run-start":
      logger.info({ runId, graph: event.graph, resumed: event.resumed }, "Run started");
      break;
    case "run-end":
      logger[event.error ? "error" : "info"]({ runId, status: event.status, code: event.error?.code }, "Run ended");
      break;
    case "node-start":
      logger.debug({ runId, node, kind: event.kind }, "Node started");
      break;
    case "node-end": {
      const { status, outcome, error } = event;
      logger[error ? "warn" : "debug"]({ runId, node, status, outcome, code: error?.code }, "Node ended");
      break;
    }
    case "retry":
      logger.warn({ runId, node, attempt: event.attempt, code: event.error.code }, "Node will be retried");
      break;
    case "question":
      logger.info({ runId, node, id: event.question.id }, "Question asked");
      break;
    case "wait":
      logger.info({ runId, node, kind: event.pending.kind, dueAt: event.pending.dueAt }, "Node waits");
      break;
    case "checkpoint":
      logger.debug({ runId, node, id: event.checkpoint.id }, "Checkpoint marked");
      break;
  }
}
