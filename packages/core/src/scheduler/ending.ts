// How a call of `execute` or `resume` ends.
import { PactError } from "../errors.ts";
import { pick } from "../state/envelope.ts";
import { quote } from "../wording.ts";
import type { Scheduler } from "./scheduler.ts";
import { failureOf, holdsDoubt, openItems, type Waiting } from "./status.ts";
import { reviveError } from "./transition.ts";
import { undoablesIn } from "./undo.ts";

export type Ending<Output = unknown, Outcome = string> =
  | { status: "completed"; outcome: Outcome; output: Output }
  | { status: "suspended"; waiting: readonly Waiting[] }
  | { status: "failed"; error: PactError }
  | { status: "cancelled" };

/** Why a run was stopped before it came to rest. */
export interface Stops {
  /** A failure of the run as a whole, which no error route can take. */
  readonly fatal: PactError | undefined;
  readonly cancelled: boolean;
}

/** Only for a run with no work under way. */
export function endingOf(scheduler: Scheduler, { fatal, cancelled }: Stops, canSuspend: boolean): Ending {
  // An abort can leave an effect in doubt. The run then still counts as cancelled, not as failed.
  if (fatal && (!cancelled || fatal.code !== "effect_in_doubt")) return { status: "failed", error: fatal };
  if (cancelled) return { status: "cancelled" };
  const ending = endingAtRest(scheduler);
  if (canSuspend || ending.status !== "suspended") return ending;
  const node = ending.waiting[0]?.node;
  const message = `onQuestion gave node ${quote(node)} no answer, and without a journal the run cannot wait for one.`;
  return { status: "failed", error: new PactError("journal_required", message, { node }) };
}

/** Where a run stands that nobody has stopped, once no more can be done for it. */
export function endingAtRest({ root }: Scheduler): Ending {
  if (root.exit !== undefined && !root.cancelled) {
    return { status: "completed", outcome: root.exit, output: pick(root.scope, root.node.writes) };
  }
  // A failure waits for the doubts in it: to drop them would leave effects unaccounted for.
  const failure = holdsDoubt(root) ? undefined : failureOf(root);
  if (failure) return root.cancelled ? { status: "cancelled" } : { status: "failed", error: reviveError(failure) };
  return { status: "suspended", waiting: openItems(root).map(({ item }) => item) };
}

/** Whether a run that has not completed has an effect to settle, or a visit that it may have to undo. */
export function hasLooseEnds(scheduler: Scheduler): boolean {
  return holdsDoubt(scheduler.root) || undoablesIn(scheduler).length > 0;
}

/** Whether the run will never go forward again. */
export function onlyUndoes({ root }: Scheduler): boolean {
  return root.cancelled || root.undoing !== undefined;
}
