import { nodesByPath, type VisitPlan } from "../graph/plan.ts";
import type { Program } from "../graph/seal.ts";
import { toRecord } from "../journal/compact.ts";
import type { Journal } from "../journal/journal.ts";
import type { JournalRecord } from "../journal/record.ts";
import type { RunLimits } from "../limits.ts";
import { type Decisions, matchDecisions, resultIn, suitsVisit } from "../scheduler/decisions.ts";
import type { VisitFrame } from "../scheduler/frame.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { openItems } from "../scheduler/status.ts";
import type { Transition } from "../scheduler/transition.ts";
import { checkDecision } from "../visit/decisions.ts";
import { readOrders } from "./mail.ts";

export interface Decided {
  /** Of the question or doubt. */
  readonly id: string;
  readonly frame: VisitFrame;
  readonly transitions: readonly Transition[];
}

/** Checks all of the answers and resolutions, and records none. Throws `answer_stale` or `answer_invalid`. */
export async function checkDecisions(
  { plan, code }: Program,
  scheduler: Scheduler,
  decisions: Decisions,
  now: number,
  limits: RunLimits,
): Promise<Decided[]> {
  const decided: Decided[] = [];
  for (const { frame, decision } of matchDecisions(scheduler, decisions, now)) {
    // The frame may go by the run's own plan, which can be declared in another order than the code in hand.
    const own = code.ofVisit(nodesByPath(plan).get(frame.node.path) as VisitPlan);
    decided.push({ id: decision.id, frame, transitions: await checkDecision(own, frame, decision, limits) });
  }
  return decided;
}

/**
 * Applies the results that people have sent for visits in doubt, and gives the records for them. A migration needs
 * this first: they were checked against the graph that it replaces. The doubts in `given` are left to the caller.
 */
export async function takeSentResults(
  journal: Journal,
  runId: string,
  scheduler: Scheduler,
  given: Decisions,
  at: number,
): Promise<JournalRecord[]> {
  const { decisions } = await readOrders(journal, runId, scheduler);
  return openItems(scheduler.root).flatMap(({ item: { id }, frame }) => {
    const transitions = decisions.get(id) ?? [];
    if (!resultIn(transitions) || Object.hasOwn(given.resolutions ?? {}, id) || !suitsVisit(frame, transitions))
      return [];
    const records = transitions.map((transition) => toRecord(frame, transition, at));
    for (const transition of transitions) scheduler.apply(frame, transition);
    return records;
  });
}
