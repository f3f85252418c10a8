import { type Draft, Immer } from "immer";
import { PactError } from "pactgraph";
import { hasMeaningfulChange } from "./check.ts";
import { judgeAgainst } from "./fit.ts";
import type { Rejection } from "./report.ts";
import type { GraphShape, ParsedProposal } from "./schema.ts";

// The result shares what did not change with the caller's graph, which is not ours to freeze.
const immer = new Immer({ autoFreeze: false });

/**
 * The graph after a proposal, or the same graph if the proposal changes nothing. Neither argument is altered.
 *
 * @example
 * const next = applyProposal(reasoning, JSON.parse(reply));
 * @throws A `PactError` with the code of the first finding, if the checker rejects the proposal or a part of it does
 * not fit the graph.
 */
export function applyProposal<Graph extends GraphShape>(graph: Graph, proposal: unknown): Graph {
  const judgement = judgeAgainst(graph, proposal);
  if (!judgement.accepted) throw refusal(judgement);
  if (!hasMeaningfulChange(judgement.proposal)) return graph;
  return immer.produce<GraphShape>(graph, recipeFor(graph, judgement.proposal)) as Graph;
}

/** The immer recipe of a proposal that fits `graph`. */
export function recipeFor(graph: GraphShape, proposal: ParsedProposal): (draft: Draft<GraphShape>) => void {
  const { addedNodes, updatedNodes, addedEdges, removedEdgeIds } = proposal;
  const updates = new Map(updatedNodes.map((update) => [update.nodeId, update]));
  const removed = new Set(removedEdgeIds);

  return (draft) => {
    for (const node of addedNodes) draft.nodes.push({ ...node });
    // Searching the draft itself would make a proxy of every node.
    for (const [index, { id }] of [...graph.nodes, ...addedNodes].entries()) {
      const update = updates.get(id);
      const node = update && draft.nodes[index];
      if (!update || !node) continue;
      const { previousStatus = null, newStatus = null, previousValue = null, newValue = null } = update;
      if (previousStatus !== newStatus) node.status = newStatus;
      if (previousValue !== newValue) node.value = newValue;
    }
    if (removed.size > 0) draft.edges = graph.edges.filter(({ id }) => !removed.has(id));
    for (const edge of addedEdges) draft.edges.push(edge);
  };
}

function refusal({ code, diagnostics }: Rejection): PactError {
  const issues = diagnostics.map(({ code, message, remedy }) => ({
    code,
    message: `${message} ${remedy}`,
    blocking: code !== "change_without_action",
  }));
  const more = issues.length > 1 ? ` \`issues\` has ${issues.length - 1} more.` : "";
  return new PactError(code, `The proposal is refused: ${issues[0]?.message}${more}`, {
    issues,
    details: { diagnostics },
  });
}
