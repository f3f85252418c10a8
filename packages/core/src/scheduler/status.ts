// Questions about a frame that are answered from its state alone.
import { needsIntent } from "../graph/plan.ts";
import { detach, lend } from "../state/loan.ts";
import { allFrames, childrenOf, type Frame, type ParentFrame, type VisitFrame } from "./frame.ts";
import { type Cleared, clearedBy } from "./taint/clearing.ts";
import type { RecordedCall, StoredError } from "./transition.ts";

/** A human node that waits for its answer. */
export interface Question {
  kind: "question";
  /** Unique to this one visit, so an answer cannot reach any other. */
  id: string;
  node: string;
  prompt: string;
  askedAt: Date;
  /** When it expires, if its node has `within`. */
  dueAt?: Date;
  /** What the node's `data` made, for a screen to show. */
  data?: unknown;
  /** The effects that an answer may clear, with what they will read. The prompt says the same in words. */
  clears?: readonly Cleared[];
}

/** A visit whose effect may or may not have happened. Only a resolution moves it on. */
export interface InDoubt {
  kind: "in-doubt";
  id: string;
  node: string;
  /** The key that the node's own code was given. Its tools were given the keys in `calls`. */
  idempotencyKey: string;
  /** The calls of tools that may have been made, in order. Look for their keys in the outside system. */
  calls: readonly RecordedCall[];
  /** Why there is no result. */
  cause: StoredError;
}

/** What a suspended run needs a person for. */
export type Waiting = Question | InDoubt;

/** What else it waits for. Later releases may add kinds. */
export type Pending =
  | { kind: "timer"; node: string; dueAt: Date }
  | { kind: "topic"; node: string; topic: string; dueAt?: Date }
  /** A worker. `dueAt` is the end of the run's `delay`. */
  | { kind: "queued"; node?: undefined; dueAt?: Date };

export const INTERRUPTED: StoredError = Object.freeze({
  code: "interrupted",
  message: "The node was started, but its process stopped before a result was recorded.",
});

/** The rule that keeps an effect from being repeated: an intent without a result is never just run again. */
export function isInDoubt(frame: Frame): boolean {
  return frame.type === "visit" && frame.intent !== undefined && frame.failure === undefined && !isUnsettled(frame);
}

/** Whether an effect that is safe to repeat may have happened. It can simply run again, but it cannot be forgotten. */
export function isUnsettled({ intent, node }: VisitFrame): boolean {
  return intent?.repeatable !== undefined && !needsIntent(node);
}

/** Whether a visit has failed, and it is known that its effect has not happened: from its error, or from a person. */
export function hasFailedForCertain(frame: VisitFrame): boolean {
  const { failure, intent } = frame;
  return failure !== undefined && !isUnsettled(frame) && (failure.definite === true || intent !== undefined);
}

export function holdsDoubt(frame: Frame): boolean {
  return allFrames(frame).some(isInDoubt);
}

/** Whether a race has begun that has no winner yet. */
export function isRacing(root: Frame): boolean {
  return allFrames(root).some(
    (frame) => frame.type === "fork" && frame.node.type === "race" && frame.winner === undefined,
  );
}

export function hasErrorRoute(frame: Frame): boolean {
  return frame.parent?.type === "graph" && frame.parent.linkOf(frame).onError !== undefined;
}

const CANCELLED: StoredError = Object.freeze({ code: "run_ended", message: "The run was cancelled for good." });

/** The frame's own failure, or the first inside it that no error route in there will take. */
export function failureOf(frame: Frame): StoredError | undefined {
  if (frame.failure !== undefined || frame.type === "visit") return frame.failure;
  if (frame.type === "graph" && frame.cancelled) return CANCELLED;
  if (frame.undoing) return frame.undoing.error;
  if (frame.type === "fork" && frame.node.type === "race") {
    if (frame.winner !== undefined || frame.open.size < frame.node.nodes.length) return undefined;
    const failures = childrenOf(frame).map(failureOf);
    return failures.every(Boolean) ? failures[0] : undefined;
  }
  for (const child of childrenOf(frame)) {
    const failure = hasErrorRoute(child) ? undefined : failureOf(child);
    if (failure) return failure;
  }
  return undefined;
}

/** Whether the frame will never go on: it is in a branch that lost its race, or its run was cancelled for good. */
export function isWithdrawn(frame: Frame): boolean {
  if (frame.type === "visit" && frame.undoes) return false;
  for (let around = frame.parent; around; around = around.parent) {
    if (around.type === "graph" ? around.cancelled : around.winner !== undefined) return true;
  }
  return false;
}

/** The outcome of a fork or subgraph that is done inside. */
export function outcomeOfJoin(frame: ParentFrame): string {
  return (frame.type === "graph" ? frame.exit : frame.node.outcomes[frame.winner ?? 0]) as string;
}

/** Whether a fork or subgraph is done inside, and only its writes have yet to reach its graph. */
export function awaitsMerge(frame: ParentFrame): boolean {
  if (frame.outcome !== undefined || frame.failure !== undefined || frame.parent === undefined) return false;
  return frame.type === "graph" ? frame.exit !== undefined : frame.unfinished === 0 || frame.winner !== undefined;
}

function isOpenWait(frame: VisitFrame): boolean {
  if (frame.wait === undefined || frame.answer !== undefined || frame.outcome !== undefined) return false;
  for (let at: Frame = frame; at.parent; at = at.parent) {
    if (at.parent.node.type === "race" && failureOf(at)) return false;
  }
  return !isWithdrawn(frame);
}

export function waitingAt(frame: VisitFrame): Waiting | undefined {
  const { intent, calls = [], wait, path: node } = frame;
  if (intent && isInDoubt(frame)) {
    const { code, message, details } = intent.cause ?? INTERRUPTED;
    const cause = { code, message, ...(details && { details }) };
    const { id, idempotencyKey } = intent;
    return { kind: "in-doubt", id, node, idempotencyKey, calls: detach([...calls], false), cause };
  }
  if (wait?.prompt === undefined || !isOpenWait(frame)) return undefined;
  const { id, prompt, since, dueAt, data } = wait;
  return {
    kind: "question",
    id,
    node,
    prompt,
    askedAt: new Date(since),
    ...(dueAt !== undefined && { dueAt: new Date(dueAt) }),
    ...(data !== undefined && { data: lend(data) }),
    ...(frame.node.flow?.clears && { clears: clearedBy(frame) }),
  };
}

export function pendingAt(frame: VisitFrame): Pending | undefined {
  const { wait, path: node } = frame;
  if (wait === undefined || frame.node.kind === "human" || !isOpenWait(frame)) return undefined;
  const { topic } = frame.node;
  if (topic === undefined) return { kind: "timer", node, dueAt: new Date(wait.dueAt as number) };
  return { kind: "topic", node, topic, ...(wait.dueAt !== undefined && { dueAt: new Date(wait.dueAt) }) };
}

export interface OpenItem {
  readonly item: Waiting;
  readonly frame: VisitFrame;
}

/** Every open question and doubt, in declaration order. */
export function openItems(root: Frame): OpenItem[] {
  return allFrames(root).flatMap((frame) => {
    const item = frame.type === "visit" && waitingAt(frame);
    return item ? [{ item, frame: frame as VisitFrame }] : [];
  });
}

/** Every open timer and topic, in declaration order. */
export function pendingItems(root: Frame): Pending[] {
  return allFrames(root).flatMap((frame) => (frame.type === "visit" && pendingAt(frame)) || []);
}

/** All that the run waits for besides people. */
export function pendingOf({ root, end }: { root: Frame; end: { queued?: { dueAt?: number } } | undefined }): Pending[] {
  if (end?.queued === undefined) return pendingItems(root);
  const { dueAt } = end.queued;
  return [{ kind: "queued", ...(dueAt !== undefined && { dueAt: new Date(dueAt) }) }, ...pendingItems(root)];
}
