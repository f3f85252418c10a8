// The bounds on a run that every driver keeps.
import type { Usage } from "../capability/model.ts";
import { PactError } from "../errors.ts";
import { limitExceeded } from "../limits.ts";
import type { ForkFrame } from "../scheduler/frame.ts";
import { quote } from "../wording.ts";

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
