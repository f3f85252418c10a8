// The transitions that concern nothing but one visit.
import { quote } from "../wording.ts";
import type { Intent, VisitFrame } from "./frame.ts";
import type { StoredError, Transition, TransitionOf } from "./transition.ts";

export function updateVisit(
  frame: VisitFrame,
  transition: TransitionOf<
    "intended" | "said" | "called" | "withdrawn" | "doubted" | "resolved" | "asked" | "waited" | "answered"
  >,
): void {
  switch (transition.type) {
    case "intended": {
      const { id, idempotencyKey } = transition;
      const repeatable = frame.intent || frame.place !== undefined ? "again" : "first";
      frame.intent = transition.repeatable ? { id, idempotencyKey, repeatable } : { id, idempotencyKey };
      break;
    }
    case "said":
      frame.said = transition.text || undefined;
      break;
    case "called": {
      const { capability, args, idempotencyKey } = transition;
      frame.calls ??= [];
      // A retry under the same key is the same call, so it is listed once.
      if (frame.intent?.repeatable && frame.calls.some((call) => call.idempotencyKey === idempotencyKey)) break;
      frame.calls.push({ capability, args, idempotencyKey });
      break;
    }
    case "withdrawn":
      if (frame.intent?.repeatable !== "again") frame.intent = frame.calls = undefined;
      break;
    case "doubted":
      frame.intent = asDoubt(frame.intent as Intent, transition.cause);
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

export function failVisit(frame: VisitFrame, error: StoredError): void {
  const { intent, undoes } = frame;
  // Such a failure leaves nothing to ask a person, and a resume may simply try again.
  if (undoes || (intent?.repeatable === "first" && error.definite)) frame.intent = frame.calls = undefined;
  else if (intent?.repeatable) frame.intent = { ...intent, cause: error };
}

/** The intent once a person has to settle it, even if its effect could be repeated. */
export function asDoubt({ id, idempotencyKey }: Intent, cause: StoredError | undefined): Intent {
  return { id, idempotencyKey, ...(cause && { cause }) };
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
