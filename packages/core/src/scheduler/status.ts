// Questions about a frame that are answered from its state alone.
import { allFrames, childrenOf, type Frame, type VisitFrame } from "./frame.ts";
import type { StoredError } from "./transition.ts";

/** A human node that waits for its answer. */
export interface Question {
  kind: "question";
  /** Unique to this one visit, so an answer cannot reach any other. */
  id: string;
  node: string;
  prompt: string;
}

/** A visit whose effect may or may not have happened. Only a resolution moves it on. */
export interface InDoubt {
  kind: "in-doubt";
  id: string;
  node: string;
  idempotencyKey: string;
  /** Why there is no result. */
  cause: StoredError;
}

/** What a suspended run waits for. */
export type Waiting = Question | InDoubt;

const INTERRUPTED: StoredError = Object.freeze({
  code: "interrupted",
  message: "The node was started, but its process stopped before a result was recorded.",
});

/** The rule that keeps an effect from being repeated: an intent without a result is never just run again. */
export function isInDoubt(frame: Frame): boolean {
  return frame.type === "visit" && frame.intent !== undefined && frame.failure === undefined;
}

export function holdsDoubt(frame: Frame): boolean {
  return allFrames(frame).some(isInDoubt);
}

export function hasErrorRoute(frame: Frame): boolean {
  return frame.parent?.type === "graph" && frame.parent.linkOf(frame).onError !== undefined;
}

/** The frame's own failure, or the first inside it that no error route in there will take. */
export function failureOf(frame: Frame): StoredError | undefined {
  if (frame.failure !== undefined || frame.type === "visit") return frame.failure;
  for (const child of childrenOf(frame)) {
    const failure = hasErrorRoute(child) ? undefined : failureOf(child);
    if (failure) return failure;
  }
  return undefined;
}

export function waitingAt(frame: VisitFrame): Waiting | undefined {
  const { intent, question, path: node } = frame;
  if (intent && isInDoubt(frame)) {
    const { code, message, details } = intent.cause ?? INTERRUPTED;
    const cause = { code, message, ...(details && { details }) };
    return { kind: "in-doubt", id: intent.id, node, idempotencyKey: intent.idempotencyKey, cause };
  }
  if (question && frame.answer === undefined)
    return { kind: "question", id: question.id, node, prompt: question.prompt };
  return undefined;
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
