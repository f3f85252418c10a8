// A plan as shapes and edges.
import type { GraphPlan, NodePlan } from "pactgraph";
import { allNodes, flowMarks } from "pactgraph/explain";
import type { Diagram, Edge, Shape } from "../api.ts";

export function kindOf(node: NodePlan): string {
  return node.type === "visit" ? node.kind : node.type;
}

/** There is no outcome on an error route. */
export function edgeId(path: string, outcome: string | undefined, to: string): string {
  return JSON.stringify([path, outcome, to]);
}

function edgesOf({ nodes, links, outcomes, start, path }: GraphPlan): Edge[] {
  const nameOf = (target: number): string => nodes[target]?.name ?? (outcomes[target - nodes.length] as string);
  const edges: Edge[] = [{ id: `start ${path}`, from: undefined, to: nameOf(start), label: "", onError: false }];
  for (const [position, { routes, onError, undo }] of links.entries()) {
    const node = nodes[position] as NodePlan;
    const add = (outcome: string | undefined, target: number, label: string): void => {
      const to = nameOf(target);
      edges.push({ id: edgeId(node.path, outcome, to), from: node.name, to, label, onError: outcome === undefined });
    };
    for (const [index, targets] of routes.entries()) {
      const outcome = node.outcomes[index] as string;
      for (const target of new Set(targets)) {
        const condition = targets.length === 1 ? "" : target === targets.at(-1) ? "otherwise" : "if";
        // An outcome that has the name of its target says nothing that the arrow does not.
        const named = routes.length > 1 && (outcome !== nameOf(target) || target >= nodes.length);
        add(outcome, target, `${named ? outcome : ""} ${condition}`.trim());
      }
    }
    if (onError !== undefined) add(undefined, onError, "on error");
    if (undo)
      edges.push({ id: `undo ${undo.path}`, from: node.name, to: `${node.name}/undo`, label: "", onError: true });
  }
  return edges;
}

export function diagramOf(plan: GraphPlan): Diagram {
  const marks = flowMarks({ plan });
  function shapeOf(node: NodePlan, name = node.name): Shape {
    const shape = { path: node.path, name, kind: kindOf(node), flow: marks.get(node.path) };
    if (node.type === "visit") return { ...shape, note: node.topic, children: [], edges: [] };
    const children = node.nodes.map((child) => shapeOf(child, node.type === "map" ? `each ${node.as}` : undefined));
    if (node.type !== "graph") return { ...shape, children, edges: [] };
    const undos = node.links.flatMap(({ undo }, at) => (undo ? shapeOf(undo, `${node.nodes[at]?.name}/undo`) : []));
    return { ...shape, children: [...children, ...undos], edges: edgesOf(node) };
  }
  return { nodes: allNodes(plan).length - 1, root: shapeOf(plan) };
}
