// Finds the node of a plan that a run's path names.
import { type GraphPlan, type NodePlan, positions } from "../graph/plan.ts";

/** A map's item may be given by its number or as `*`, and a node's undo as its path followed by "/undo". */
export function nodeAt(plan: GraphPlan, path: string): NodePlan | undefined {
  let node: NodePlan | undefined = plan;
  let undo: NodePlan | undefined;
  for (const name of path.split("/")) {
    if (undo && name === "undo") [node, undo] = [undo, undefined];
    else if (node === undefined || node.type === "visit") return undefined;
    else {
      const position: number = node.type === "map" ? 0 : (positions(node.nodes).get(name) ?? -1);
      undo = node.type === "graph" ? node.links[position]?.undo : undefined;
      node = node.nodes[position];
    }
  }
  return node;
}
