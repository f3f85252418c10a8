import type { Choice } from "../graph/placement.ts";
import type { GraphPlan } from "../graph/plan.ts";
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
  /** How the last call ended. Nothing while one is under way, or if it was cut short. */
  end: { readonly status: EndStatus; readonly error?: StoredError } | undefined;
}

export function initialState(plan: GraphPlan, started: Omit<Started, "type" | "plan" | "fingerprint">): RunState {
  const { input, token, choices, maxTokens } = started;
  return { scheduler: new Scheduler(plan, input), token, choices, maxTokens, end: undefined };
}

/** Tells a visit from every other, by its place in the tree. The order in which branches ran plays no part. */
export function visitIdentity(state: RunState, frame: Frame): string {
  const { parent, node, position, round } = frame;
  if (parent === undefined) return state.token;
  const name = parent.node.type === "map" ? position : node.name;
  return visitIdentity(state, parent) + JSON.stringify([name, round]);
}
