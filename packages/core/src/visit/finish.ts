import type { VisitCode } from "../graph/code.ts";
import type { CheckpointRequest } from "../graph/context.ts";
import type { RunLimits } from "../limits.ts";
import type { Change, TransitionOf } from "../scheduler/transition.ts";
import { foldVisit } from "./fold.ts";
import type { VisitSite } from "./host.ts";

export interface VisitResult {
  readonly outcome: string;
  readonly changes: Change[];
  readonly checkpoints: CheckpointRequest[] | undefined;
}

/**
 * Throws if a reducer does. A branch leaves its updates for the join to fold.
 * Only a run that is `recorded` has checkpoints by policy.
 */
export function finishing(
  code: VisitCode,
  site: VisitSite,
  result: VisitResult,
  limits: RunLimits,
  recorded: boolean,
): TransitionOf<"finished"> {
  const { outcome } = result;
  const { checkpointPolicy } = site.node.contract;
  const changes =
    site.parent?.type === "graph" ? foldVisit(code.keys, site.view, result.changes, limits) : result.changes;
  const byPolicy = checkpointPolicy !== "none" && recorded;
  const checkpoints =
    result.checkpoints ?? (byPolicy ? [{ reason: `checkpointPolicy: ${checkpointPolicy}` }] : undefined);
  return checkpoints ? { type: "finished", outcome, changes, checkpoints } : { type: "finished", outcome, changes };
}
