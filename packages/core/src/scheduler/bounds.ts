// The bounds on a run, and the errors for passing them.
import type { Usage } from "../capability/model.ts";
import { PactError } from "../errors.ts";
import { limitExceeded } from "../limits.ts";
import { quote, trail } from "../wording.ts";
import type { ForkFrame, Frame, GraphFrame } from "./frame.ts";

export function refuseList({ node, view }: ForkFrame, limit: number): PactError | undefined {
  if (node.type !== "map") return undefined;
  const items = view.get(node.over)?.value;
  if (!Array.isArray(items))
    return new PactError("input_invalid", `it maps over ${quote(node.over)}, which is not a list.`);
  return items.length > limit ? limitExceeded(`a map over ${items.length} items`, "mapItems", limit) : undefined;
}

export function stepLimitExceeded(node: string, maxSteps: number): PactError {
  const message = `The run has taken the ${maxSteps} steps that maxSteps allows, and stopped before node ${quote(node)}.`;
  return new PactError("step_limit_exceeded", `${message} Shorten it, or raise maxSteps.`, { node });
}

/** Why a node may not call its model, if the run has spent its tokens. */
export function refuseSpending(node: string, usage: Usage, maxTokens: number | undefined): PactError | undefined {
  const spent = usage.inputTokens + usage.outputTokens;
  if (maxTokens === undefined || spent < maxTokens) return undefined;
  const message = `node ${quote(node)} cannot call its model: the run has spent ${spent} tokens of its ${maxTokens}.`;
  return new PactError("token_budget_exceeded", `${message} Give it a higher maxTokens.`, { node });
}

export function capExceeded(frame: GraphFrame): PactError {
  const child = frame.current as Frame;
  const backwards = new Set([child.position]);
  for (const place of backwards)
    if ((frame.cameFrom[place] as number) >= 0) backwards.add(frame.cameFrom[place] as number);
  const cycle = [child.position, ...[...backwards].reverse()].map((place) => frame.node.nodes[place]?.name as string);
  const { cap } = frame.linkOf(child);
  return new PactError(
    "visit_cap_exceeded",
    `node ${quote(child.path)} has had the ${cap} visits that its cap allows, in the cycle ${trail(cycle)}. ` +
      "Give the loop a way to end sooner, or raise maxVisits or visitCaps.",
    { node: child.path, details: { cap, cycle } },
  );
}
