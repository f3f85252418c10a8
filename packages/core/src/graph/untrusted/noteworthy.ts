import type { GraphPlan } from "../plan.ts";
import { isStrict } from "./facts.ts";
import type { UntrustedReport } from "./report.ts";

/** The sources to tell a reviewer of. By default every tool is one, so only those count that can reach an effect. */
export function noteworthySources(plan: GraphPlan, { nodes, effects }: UntrustedReport): string[] {
  const reaching = effects.flatMap(({ reads, route, results = [] }) => [...Object.values(reads), route, results]);
  const others = isStrict(plan) ? nodes.map(({ sources }) => sources) : [];
  return [...new Set([...reaching, ...others].flat())].sort();
}
