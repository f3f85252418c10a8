// The transitions that concern nothing but one visit.
import { quote } from "../wording.ts";
import type { Intent, VisitFrame } from "./frame.ts";
import type { Transition, TransitionOf } from "./transition.ts";

export function updateVisit(
  frame: VisitFrame,
  transition: TransitionOf<
    "intended" | "called" | "withdrawn" | "doubted" | "resolved" | "asked" | "waited" | "answered"
  >,
): void {
  switch (transition.type) {
    case "intended":
      frame.intent = { id: transition.id, idempotencyKey: transition.idempotencyKey };
      break;
    case "called": {
      const { capability, args, idempotencyKey } = transition;
      frame.calls ??= [];
      frame.calls.push({ capability, args, idempotencyKey });
      break;
    }
    case "withdrawn":
      frame.calls = undefined;
      frame.intent = undefined;
      break;
    case "doubted":
      frame.intent = { ...(frame.intent as Intent), cause: transition.cause };
      break;
    case "resolved":
      resolve(frame, transition);
      break;
    case "asked": {
      const { id, at: since, dueAt, prompt, data } = transition;
      frame.wait = { id, since, dueAt, prompt, data };
      break;
    }
    case "waited":
      frame.wait = { id: transition.id, since: transition.at, dueAt: transition.dueAt };
      break;
    case "answered":
      frame.answer = { value: transition.value, at: transition.at };
      break;
    default:
      throw new RangeError(`There is no transition ${quote((transition as Transition).type)}.`);
  }
}

/** `complete` changes nothing here: the `finished` that is stored with it does. */
function resolve(frame: VisitFrame, { action }: TransitionOf<"resolved">): void {
  if (action === "retry") {
    frame.cleared = true;
    frame.calls = undefined;
    frame.intent = undefined;
  } else if (action === "fail") {
    const { message, details } = frame.intent?.cause ?? {};
    frame.failure = {
      code: "node_failed",
      message: `node ${quote(frame.path)} was in doubt, and was resolved as failed.${message ? ` Before that: ${message}` : ""}`,
      node: frame.path,
      ...(details && { details }),
    };
  }
}
