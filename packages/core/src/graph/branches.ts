// Which nodes run inside a fork. It is kept beside the plan, whose nodes do not know their parents.
import { allVisits, type ForkPlan, type VisitPlan } from "./plan.ts";

const inForks = new WeakSet<VisitPlan>();

export function noteFork<Plan extends ForkPlan>(fork: Plan): Plan {
  for (const visit of allVisits(fork)) inForks.add(visit);
  return fork;
}

export function isInFork(visit: VisitPlan): boolean {
  return inForks.has(visit);
}
