// Whether a consistent proposal fits one particular graph.
import { type Judgement, judge } from "./check.ts";
import { type Diagnostic, diagnostic, type Path, schemaFaults } from "./report.ts";
import { GraphNode, type GraphShape, type ParsedProposal } from "./schema.ts";

type Nodes = ReadonlyMap<string, GraphShape["nodes"][number]>;
type Faults = Generator<Diagnostic>;

/** The checker's judgement, and then every way in which the proposal misses the graph. */
export function judgeAgainst(graph: GraphShape, data: unknown): Judgement {
  const judgement = judge(data);
  if (!judgement.accepted) return judgement;
  const faults = [...misfits(graph, judgement.proposal)];
  const [first] = faults;
  return first ? { accepted: false, code: first.code, diagnostics: [...faults, ...judgement.diagnostics] } : judgement;
}

function* misfits(graph: GraphShape, proposal: ParsedProposal): Faults {
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
  for (const [index, node] of proposal.addedNodes.entries()) {
    const { error } = GraphNode.safeParse(node);
    if (error) yield* schemaFaults("added_node_invalid", error, ["addedNodes", index]);
    if (nodes.has(node.id)) yield duplicate(["addedNodes", index, "id"], node.id);
    else nodes.set(node.id, node);
  }

  const updatedIds = proposal.updatedNodes.map(({ nodeId }) => nodeId);
  yield* badReferences(updatedIds, nodes, (index) => ["updatedNodes", index, "nodeId"]);
  yield* staleUpdates(proposal, nodes);
  yield* edgeMisfits(graph, proposal, nodes);
  for (const list of ["resolvedUnknownNodeIds", "affectedNodeIds"] as const) {
    yield* badReferences(proposal[list], nodes, (index) => [list, index]);
  }
  const { selectedQuestion } = proposal;
  if (selectedQuestion) yield* badReferences([selectedQuestion], nodes, () => ["selectedQuestion"]);
}

function* staleUpdates({ updatedNodes }: ParsedProposal, nodes: Nodes): Faults {
  for (const [index, update] of updatedNodes.entries()) {
    const node = nodes.get(update.nodeId);
    if (!node) continue;
    const mismatch = (field: string, what: string): Diagnostic =>
      diagnostic("previous_mismatch", ["updatedNodes", index, field], `is not the ${what} of ${quote(node.id)}`);
    const { status = null, value = null } = node;
    // A status may go unstated only while it stays as it is. Otherwise it would change unseen by the checker.
    const claimed = update.previousStatus ?? update.newStatus ?? status;
    if (claimed !== status && (update.previousStatus ?? null) !== status) yield mismatch("previousStatus", "status");
    if ((update.previousValue ?? null) !== value) yield mismatch("previousValue", "value");
  }
}

function* edgeMisfits(graph: GraphShape, { removedEdgeIds, addedEdges }: ParsedProposal, nodes: Nodes): Faults {
  const edgeIds = new Set(graph.edges.map(({ id }) => id));
  yield* badReferences(removedEdgeIds, edgeIds, (index) => ["removedEdgeIds", index]);
  for (const id of removedEdgeIds) edgeIds.delete(id);

  for (const [index, edge] of addedEdges.entries()) {
    if (edgeIds.has(edge.id)) yield duplicate(["addedEdges", index, "id"], edge.id);
    edgeIds.add(edge.id);
    for (const end of ["from", "to"] as const) {
      if (nodes.has(edge[end])) continue;
      yield diagnostic("edge_dangling", ["addedEdges", index, end], `is ${quote(edge[end])}, which is not a node`);
    }
  }
}

function* badReferences(ids: string[], known: Nodes | Set<string>, pathOf: (index: number) => Path): Faults {
  const seen = new Set<string>();
  for (const [index, id] of ids.entries()) {
    if (!known.has(id)) yield diagnostic("id_unknown", pathOf(index), `is ${quote(id)}, which the graph does not have`);
    else if (seen.has(id)) yield duplicate(pathOf(index), id);
    seen.add(id);
  }
}

function duplicate(path: Path, id: string): Diagnostic {
  return diagnostic("id_duplicate", path, `repeats the id ${quote(id)}`);
}

function quote(id: string): string {
  return JSON.stringify(id);
}
