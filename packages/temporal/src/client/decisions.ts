// Answers and resolutions for a failed or cancelled run. Whatever is refused here leaves it as it was.
import type { NodePlan, Question } from "pactgraph";
import {
  allNodes,
  type Decisions,
  matchOpenItems,
  type OpenItem,
  restore,
  type Transition,
} from "pactgraph/internal/scheduler";
import { checkAnswer, checkResolution, type Program, type VisitPlan } from "pactgraph/internal/visit";
import type { Decided, Remains } from "../protocol.ts";

/** The decisions travel with the start. Sent after it, they could find that the run had failed again. */
export async function checkDecisions(
  program: Program,
  { charter: { plan, limits }, snapshot }: Remains,
  decisions: Decisions,
): Promise<Decided> {
  const open = matchOpenItems(restore(plan, snapshot), decisions);
  // The snapshot goes by the run's own plan, and the code by the caller's, which may be declared in another order.
  const nodes = new Map<string, NodePlan>(allNodes(program.plan).map((node) => [node.path, node]));
  const find = (id: string) => {
    const { item, frame } = open.get(id) as OpenItem;
    return { item, frame, code: program.code.ofVisit(nodes.get(frame.node.path) as VisitPlan) };
  };
  const decided: [string, Transition[]][] = [];
  for (const [id, answer] of Object.entries(decisions.answers ?? {})) {
    const { item, code } = find(id);
    decided.push([id, [await checkAnswer(code, item as Question, answer, limits)]]);
  }
  for (const [id, resolution] of Object.entries(decisions.resolutions ?? {})) {
    const { frame, code } = find(id);
    decided.push([id, await checkResolution(code, frame, id, resolution, limits)]);
  }
  return decided;
}
