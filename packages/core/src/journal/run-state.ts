import type { Choice } from "../graph/placement.ts";
import type { GraphPlan, NodePlan } from "../graph/plan.ts";
import type { Frame } from "../scheduler/frame.ts";
import { Scheduler } from "../scheduler/scheduler.ts";
import type { StoredError } from "../scheduler/transition.ts";
import type { EndStatus, Started } from "./record.ts";

/** All that is known of a run: the scheduler, and what the run's milestones have settled. */
export interface RunState {
  readonly scheduler: Scheduler;
  token: string;
  choices: readonly Choice[];
  maxTokens: number | undefined;
  /** By path in the plan: what a node is called in identities, where a migration has made that differ from its name. */
  aliases: ReadonlyMap<string, string> | undefined;
  /** In a fork: the lineages of the nodes that may not run without a resolution. */
  repeats: ReadonlySet<string> | undefined;
  /** How the last call ended. Nothing while one is under way, or if it was cut short. */
  end: { readonly status: EndStatus; readonly error?: StoredError } | undefined;
}

export function initialState(plan: GraphPlan, started: Omit<Started, "type" | "plan" | "fingerprint">): RunState {
  const { input, token, choices, maxTokens } = started;
  return {
    scheduler: new Scheduler(plan, input),
    token,
    choices,
    maxTokens,
    aliases: undefined,
    repeats: undefined,
    end: undefined,
  };
}

/** Tells a visit from every other, by its place in the tree. The order in which branches ran plays no part. */
export function visitIdentity(state: RunState, frame: Frame): string {
  const { parent, node, position, round } = frame;
  if (parent === undefined) return state.token;
  const name = parent.node.type === "map" ? position : aliasOf(state, node);
  return visitIdentity(state, parent) + JSON.stringify([name, round]);
}

/** Names the node of a frame in a way that all its visits share, and that a migration does not change. */
export function lineageOf(state: RunState, { parent, node }: Frame): string {
  return parent === undefined ? "" : `${lineageOf(state, parent)}/${aliasOf(state, node)}`;
}

export function aliasOf({ aliases }: RunState, node: NodePlan): string {
  return aliases?.get(node.path) ?? node.name;
}
