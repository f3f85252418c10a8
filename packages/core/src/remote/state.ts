// How a run changes as a whole where there is no journal. It takes the same records as a journal's replay would.
import { type Choice, type GraphPlan, nodesByPath, withKeysOf } from "../graph/plan.ts";
import { applyMigration } from "../journal/migration.ts";
import { replay } from "../journal/replay.ts";
import { started } from "../lifecycle/records.ts";
import type { RunLimits } from "../limits.ts";
import { allFrames } from "../scheduler/frame.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import type { Pairs } from "../scheduler/transition.ts";

/** What a run starts with. A resume can change `maxSteps` and `maxTokens`, and a worker the plan of an outdated run. */
export interface RunSettings {
  readonly plan: GraphPlan;
  readonly fingerprint: string;
  /** The plan's `trustOf`, which takes a hash function to work out. Absent in a plan of format 1 or 2. */
  readonly trust?: string;
  /** Random, and the root of every idempotency key. */
  readonly token: string;
  readonly limits: RunLimits;
  readonly maxSteps: number;
  readonly maxTokens: number | undefined;
}

/** A run that has not begun. Its choices are left to its first worker, which has the registry. */
export function startRun(settings: RunSettings, input: Pairs<unknown>): Scheduler {
  const { token, maxTokens } = settings;
  const start = { token, input, choices: [], ...(maxTokens && { maxTokens }) };
  return replay([started(settings, start, Date.now())]).scheduler;
}

/**
 * Whether a run can take a plan with its own fingerprint while jobs are out. An agent's questions may differ there, so
 * the run may be at one that is gone, or be about to hear that it must go to one.
 */
export function canMoveTo({ root }: Scheduler, plan: GraphPlan): boolean {
  return allFrames(root).every(({ node, activity }) => {
    const outcomes = nodesByPath(plan).get(node.path)?.outcomes;
    return outcomes && (!activity.job || node.outcomes.every((outcome) => outcomes.includes(outcome)));
  });
}

/** Moves the run to a plan with its own fingerprint. It keeps its keys' defaults, as in the plan that is returned. */
export function moveRun(scheduler: Scheduler, to: GraphPlan, choices: readonly Choice[]): GraphPlan {
  const plan = withKeysOf(to, scheduler.root.node);
  applyMigration(scheduler, { at: Date.now(), plan, nodes: [], keys: [], choices, isSameGraph: true });
  return plan;
}
