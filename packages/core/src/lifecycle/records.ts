// The records that begin, resume, migrate and end a run. What its nodes do is recorded by the scheduler, as transitions.

import type { Choice, GraphPlan } from "../graph/plan.ts";
import type { Forked, JournalRecord, Migrated, Started } from "../journal/record.ts";
import { RUN_LIMITS, type RunLimits, withLimits } from "../limits.ts";
import type { Bounds, End, Scheduler } from "../scheduler/scheduler.ts";
import type { CancelRequest } from "./phase.ts";

type RecordOf<Type> = Extract<JournalRecord, { type: Type }>;

/** The options that a run keeps, so that it is bound by them whoever goes on with it. */
export interface KeptOptions extends Bounds {
  readonly maxTokens?: number;
}

/** A checked input, with all else that a run is given once. */
export type NewStart = Omit<Started, "type" | "plan" | "fingerprint">;

export function keptFields({ maxTokens, maxSteps, limits }: KeptOptions): Pick<Started, "maxTokens" | "bounds"> {
  const bounds = (maxSteps || limits) && {
    ...(maxSteps && { maxSteps }),
    ...(limits && { limits: withLimits<Partial<RunLimits>>({}, limits) }),
  };
  return { ...(maxTokens && { maxTokens }), ...(bounds && { bounds }) };
}

/** The run's own limits, but for those that a call gives anew. */
export function limitsOf({ bounds }: Scheduler, given?: Partial<RunLimits>): RunLimits {
  return withLimits(withLimits(RUN_LIMITS, bounds?.limits), given);
}

export function started(graph: { plan: GraphPlan; fingerprint: string }, start: NewStart, at: number): JournalRecord {
  return { type: "started", at, plan: graph.plan, fingerprint: graph.fingerprint, ...start };
}

/** `choices` are those that the first owner makes for a run that was queued, since a client has no registry. */
export function resumed(given: KeptOptions, at: number, choices?: readonly Choice[]): RecordOf<"resumed"> {
  return { type: "resumed", at, ...keptFields(given), ...(choices && { choices }) };
}

export function ended({ status, error, queued, trace }: End, at: number): RecordOf<"ended"> {
  return { type: "ended", at, status, ...(error && { error }), ...(queued && { queued }), ...(trace && { trace }) };
}

/** Leaves a run to the workers, at once or from `dueAt` on. */
export function queued(at: number, dueAt = at): JournalRecord {
  return ended({ status: "suspended", queued: dueAt > at ? { dueAt } : {} }, at);
}

/** Resumes a run by leaving it to the workers. One that had stopped keeps how, for those who watch its events. */
export function requeued({ end }: Scheduler, given: KeptOptions, at: number): JournalRecord[] {
  const after = end && end.status !== "suspended" && { status: end.status, ...(end.error && { error: end.error }) };
  return [resumed(given, at), ended({ status: "suspended", queued: end?.queued ?? { ...(after && { after }) } }, at)];
}

/** Cancels a run that has no owner and nothing to undo, which takes none of its code. */
export function cancelledAtOnce({ final, by }: CancelRequest, at: number): JournalRecord[] {
  return [{ type: "cancelled", at, final, ...(by !== undefined && { by }) }, ended({ status: "cancelled" }, at)];
}

export function migrated(move: Omit<Migrated, "type">, at: number, by: string | undefined): RecordOf<"migrated"> {
  return { type: "migrated", at, ...move, ...(by !== undefined && { by }) };
}

/** Follows the records that a copy has from its parent. */
export function forked(copy: Omit<Forked, "type">, at: number, by: string | undefined): JournalRecord {
  return { type: "forked", at, ...copy, ...(by !== undefined && { by }) };
}
