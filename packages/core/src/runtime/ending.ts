import type { Scheduler } from "../scheduler/scheduler.ts";
import { failureOf, holdsDoubt, openItems } from "../scheduler/status.ts";
import { reviveError } from "../scheduler/transition.ts";
import type { Ending } from "./options.ts";
import { pick } from "./reads.ts";

/** Where a run stands that nobody has stopped, once its driver can do no more for it. */
export function endingAtRest(scheduler: Scheduler): Ending {
  const { root } = scheduler;
  if (root.exit !== undefined) return completion(scheduler);
  const failure = holdsDoubt(root) ? undefined : failureOf(root);
  if (failure) return { status: "failed", error: reviveError(failure) };
  return { status: "suspended", waiting: openItems(root).map(({ item }) => item) };
}

export function completion({ root }: Scheduler): Ending {
  return { status: "completed", outcome: root.exit as string, output: pick(root.scope, root.node.writes) };
}
