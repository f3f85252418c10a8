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
export function visitIdentity(state: Pick<RunState, "token" | "aliases">, frame: Frame): string {
  const { parent, node, position, round } = frame;
  if (parent === undefined) return state.token;
  const name = parent.node.type === "map" ? position : aliasOf(state, node);
  return visitIdentity(state, parent) + JSON.stringify([name, round]);
}

/**
 * The names by which a run and its fork can tell that they mean the same node. The first survives a rename.
 * The second, its present path, matches a node that each of them gained in a migration of its own.
 */
export function lineagesOf(state: RunState, frame: Frame): string[] {
  const original = ({ parent, node }: Frame): string => (parent ? `${original(parent)}/${aliasOf(state, node)}` : "");
  return [original(frame), `/${frame.node.path}`];
}

export function aliasOf({ aliases }: Pick<RunState, "aliases">, node: NodePlan): string {
  return aliases?.get(node.path) ?? node.name;
}
