// What nodes themselves have to tell preflight. It is kept beside the plan, which holds no code.
import type { Capability } from "../capability/capability.ts";
import type { Issue } from "../errors.ts";
import { issueAt, type Placing } from "./placement.ts";
import { allVisits, type GraphPlan, type VisitPlan } from "./plan.ts";

/** Given the capabilities chosen for a node. Each `message` continues a sentence that starts with the node's name. */
export type Warnings = (
  chosen: readonly Capability[],
) => readonly (Pick<Issue, "code" | "message"> & { blocking?: boolean })[];

export const warningsOf: WeakMap<VisitPlan, Warnings> = new WeakMap();

export function nodeWarnings(plan: GraphPlan, { bindings }: Placing): Issue[] {
  return allVisits(plan).flatMap((node) => {
    const warnings = warningsOf.get(node);
    if (warnings === undefined) return [];
    const chosen = [...(bindings.get(node.path)?.values() ?? [])].filter((capability) => !!capability);
    return warnings(chosen).map(({ code, message, blocking }) => issueAt(node, code, message, blocking === true));
  });
}
