import { type GraphPlan, type NodePlan, positions } from "../graph/plan.ts";

/**
 * The node that a path names. A map's item is given by its number or as `*`, and an undo as its node's path and "/undo".
 *
 * @example
 * const node = nodeAt(run.plan, question.node);
 */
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
