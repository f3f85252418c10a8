import { nodesByPath, type VisitPlan } from "../graph/plan.ts";
import type { Program } from "../graph/seal.ts";
import type { RunLimits } from "../limits.ts";
import { type Decisions, matchDecisions } from "../scheduler/decisions.ts";
import type { VisitFrame } from "../scheduler/frame.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import type { Transition } from "../scheduler/transition.ts";
import { checkDecision } from "../visit/decisions.ts";

export interface Decided {
  /** Of the question or doubt. */
  readonly id: string;
  readonly frame: VisitFrame;
  readonly transitions: readonly Transition[];
}

/** Checks all of the answers and resolutions, and records none. Throws `answer_stale` or `answer_invalid`. */
export async function checkDecisions(
  { plan, code }: Program,
  scheduler: Scheduler,
  decisions: Decisions,
  now: number,
  limits: RunLimits,
): Promise<Decided[]> {
  const decided: Decided[] = [];
  for (const { frame, decision } of matchDecisions(scheduler, decisions, now)) {
    // The frame may go by the run's own plan, which can be declared in another order than the code in hand.
    const own = code.ofVisit(nodesByPath(plan).get(frame.node.path) as VisitPlan);
    decided.push({ id: decision.id, frame, transitions: await checkDecision(own, frame, decision, limits) });
  }
  return decided;
}
