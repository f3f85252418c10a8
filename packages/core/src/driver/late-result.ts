import { needsIntent } from "../graph/plan.ts";
import type { VisitFrame } from "../scheduler/frame.ts";
import { storeError } from "../scheduler/stored-error.ts";
import type { ResolutionAction, Transition } from "../scheduler/transition.ts";

const ACTIONS: Partial<Record<Transition["type"], ResolutionAction>> = {
  finished: "complete",
  failed: "fail",
  // The intent may have been stored, but the effect has not started.
  intended: "retry",
  withdrawn: "retry",
};

/**
 * What an owner knows of an effect from these transitions, as the resolution of the doubt that would be left if they
 * were never stored. Nothing if they would leave none, or if the owner does not know either.
 */
export function lateResolution(
  frame: VisitFrame,
  transitions: readonly Transition[],
): { id: string; transitions: Transition[] } | undefined {
  if (!needsIntent(frame.node)) return undefined;
  // The next owner chooses the route again.
  const last = transitions.findLast(({ type }) => type !== "routed");
  const action = last && ACTIONS[last.type];
  const id = last?.type === "intended" ? last.id : frame.intent?.id;
  if (last === undefined || action === undefined || id === undefined) return undefined;
  const result = action === "retry" ? [] : [...transitions.filter(({ type }) => type === "used"), storable(last)];
  return { id, transitions: [{ type: "resolved", id, action, by: "former owner" }, ...result] };
}

function storable(transition: Transition): Transition {
  return transition.type === "failed" ? { ...transition, error: storeError(transition.error) } : transition;
}
