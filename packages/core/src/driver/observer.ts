// Turns the moves of a run into events.
import type { Observer } from "../scheduler/driver.ts";
import type { Frame, GraphFrame, VisitFrame } from "../scheduler/frame.ts";
import { failureOf, openItems, pendingAt, pendingItems, type Question, waitingAt } from "../scheduler/status.ts";
import { reviveError } from "../scheduler/transition.ts";
import { type Emit, type EventBody, emitStart, type Wrapper } from "../visit/events.ts";

export class EventObserver implements Observer {
  readonly #emit: Emit;
  readonly #wrappers = new Map<Frame, Wrapper>();

  constructor(emit: Emit) {
    this.#emit = emit;
  }

  /** What listeners want the frame's code to run in. */
  wrapperOf(frame: Frame): Wrapper | undefined {
    return this.#wrappers.get(frame);
  }

  started(frame: Frame): void {
    this.#wrappers.set(frame, emitStart(this.#emit, { type: "node-start", node: frame.path, kind: kindOf(frame) }));
  }

  ended(frame: Frame): void {
    this.#wrappers.delete(frame);
    this.#emit(endEvent(frame));
  }

  routed(graph: GraphFrame, { path: node, outcome }: Frame): void {
    const to = graph.current?.node.name ?? (graph.exit as string);
    this.#emit(outcome === undefined ? { type: "route", node, to } : { type: "route", node, outcome, to });
  }

  waits(frame: VisitFrame): void {
    const { path: node } = frame;
    const pending = pendingAt(frame);
    this.#emit(
      pending
        ? { type: "wait", node, pending }
        : { type: "question", node, question: Object.freeze(waitingAt(frame) as Question) },
    );
  }
}

function kindOf({ node }: Frame): Extract<EventBody, { type: "node-start" }>["kind"] {
  return node.type === "visit" ? node.kind : node.type;
}

function endEvent(frame: Frame): EventBody {
  const { path: node, outcome } = frame;
  const kind = kindOf(frame);
  if (outcome !== undefined) return { type: "node-end", node, kind, status: "completed", outcome };
  const failure = failureOf(frame);
  const error = failure ?? (frame.type === "visit" ? frame.intent?.cause : undefined);
  const status = failure ? "failed" : openItems(frame).length + pendingItems(frame).length > 0 ? "waiting" : "stopped";
  return { type: "node-end", node, kind, status, ...(error && { error: reviveError(error) }) };
}
