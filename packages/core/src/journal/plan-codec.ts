// Every run of a graph stores the same plan, which is most of what a short run stores. So its conversions are remembered.

import type { GraphPlan } from "../graph/plan.ts";
import { holdsUnfreezable } from "../state/containers.ts";
import { decodeValue, encodeValue } from "./codec.ts";

/** How many decoded plans are remembered. A process serves few graphs. */
const MOST_PLANS = 16;

const texts = new WeakMap<GraphPlan, string>();
const plans = new Map<string, GraphPlan>();

export function encodePlan(plan: GraphPlan): string {
  const known = texts.get(plan);
  if (known) return known;
  const text = encodeValue(plan);
  if (cannotChange(plan)) texts.set(plan, text);
  return text;
}

/**
 * The frozen plan that a text in the flat form holds, for a journal that has kept it apart from its record.
 *
 * @example
 * const started = { ...stored, plan: decodePlan(body) };
 *
 * @throws `journal_unreadable`.
 */
export function decodePlan(text: string): GraphPlan {
  const known = plans.get(text);
  if (known) return known;
  const plan = decodeValue(text) as GraphPlan;
  if (plans.size >= MOST_PLANS) plans.clear();
  if (cannotChange(plan)) plans.set(text, plan);
  return plan;
}

/** A Date or bytes in a default can be changed in place, which no other run may see. */
export function cannotChange(plan: GraphPlan): boolean {
  return Object.isFrozen(plan) && !holdsUnfreezable(plan);
}
