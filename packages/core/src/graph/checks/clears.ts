import { isCapability, reachesOutside, type Selector } from "../../capability/capability.ts";
import { isPlainObject } from "../../state/containers.ts";
import { didYouMean, quote } from "../../wording.ts";
import type { CodeTable, VisitCode } from "../code.ts";
import { BROKEN } from "../compile/edges.ts";
import type { Findings } from "../findings.ts";
import { allVisits, EXPIRED, type GraphPlan, type NodePlan, targetName, type VisitPlan } from "../plan.ts";
import { isEffect } from "../untrusted/facts.ts";

/** Checks that each `clears` in one graph leads straight to its effect. It looks through forks, but not into subgraphs. */
export function checkClears(findings: Findings, graph: GraphPlan, code: CodeTable): void {
  const check = (node: NodePlan, position: number | undefined): void => {
    if (node.type === "graph") return;
    if (node.type !== "visit") {
      for (const branch of node.nodes) check(branch, undefined);
      return;
    }
    const clears = node.kind === "human" ? code.ofVisit(node).spec.clears : undefined;
    if (clears === undefined) return;
    const entries = isPlainObject(clears) ? Object.entries(clears).filter(([, name]) => name !== undefined) : [];
    if (entries.length === 0) {
      findings.invalid(node, 'has a `clears` that names nothing. Write it like { yes: "pay" }.');
    }
    for (const [outcome, name] of entries) {
      const problem = problemWith(node, outcome, name, graph, position, code);
      if (problem) findings.invalid(node, `clears ${quote(name)} on ${quote(outcome)}, but ${problem}`);
    }
  };
  graph.nodes.forEach(check);
}

function problemWith(
  question: VisitPlan,
  outcome: string,
  name: unknown,
  graph: GraphPlan,
  position: number | undefined,
  code: CodeTable,
): string | undefined {
  const { outcomes, waitMs } = question;
  if (!outcomes.includes(outcome)) return `that is not one of its outcomes.${didYouMean(outcome, outcomes)}`;
  if (outcome === EXPIRED && waitMs !== undefined) return "nobody has answered a question that expires.";
  if (position === undefined) return "it is a branch, which has no edges. Put it in a graph with its effect.";
  const [target = BROKEN, ...others] = graph.links[position]?.routes[outcomes.indexOf(outcome)] ?? [];
  const straight = "A person's answer must lead straight to the effect that it clears.";
  if (others.length > 0) return `that edge has conditions. ${straight}`;
  if (target === BROKEN) return undefined;
  if (targetName(graph, target) !== name) return `that edge leads to ${quote(targetName(graph, target))}. ${straight}`;
  const cleared = graph.nodes[target];
  if (cleared === undefined || cleared.type === "parallel" || cleared.type === "race") {
    return `that is not a single node, a map or a subgraph. ${straight}`;
  }
  return allVisits(cleared).some((node) => mayAct(code.ofVisit(node)))
    ? undefined
    : `that node has no effect. ${straight}`;
}

/** Preflight has yet to choose its capabilities. */
function mayAct({ plan, spec }: VisitCode): boolean {
  const isHarmless = (selector: Selector): boolean =>
    selector?.kind === "model" && isCapability(selector) && !reachesOutside(selector);
  return (
    isEffect(plan, () => []) ||
    plan.contract.requiredCapabilities.some(
      (_, at) => !isHarmless(spec.contract?.requiredCapabilities?.[at] as Selector),
    )
  );
}
