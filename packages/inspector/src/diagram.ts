// A plan as shapes and edges, and a run's way through them.
import type { GraphPlan, NodePlan, StoredRun } from "pactgraph";
import type { Diagram, Edge, Progress, Shape } from "./api.ts";

// Past these, a layout takes seconds and tells a reader nothing.
const MOST_NODES = 300;
const MOST_EDGES = 600;

const named = new WeakMap<NodePlan, Map<string, NodePlan>>();

/** The node that a path leads to. A map's item may be given by its number. */
export function nodeAt(plan: GraphPlan, path: string): NodePlan | undefined {
  let node: NodePlan | undefined = plan;
  for (const name of path.split("/")) {
    if (node === undefined || node.type === "visit") return undefined;
    if (!named.has(node)) named.set(node, new Map(node.nodes.map((child) => [child.name, child])));
    node = node.type === "map" ? node.nodes[0] : named.get(node)?.get(name);
  }
  return node;
}

export function kindOf(node: NodePlan): string {
  return node.type === "visit" ? node.kind : node.type;
}

function allNodes(node: NodePlan): NodePlan[] {
  return node.type === "visit" ? [node] : [node, ...node.nodes.flatMap(allNodes)];
}

/** There is no outcome on an error route. */
function edgeId(path: string, outcome: string | undefined, to: string): string {
  return JSON.stringify([path, outcome, to]);
}

function edgesOf({ nodes, links, outcomes, start, path }: GraphPlan): Edge[] {
  const nameOf = (target: number): string => nodes[target]?.name ?? (outcomes[target - nodes.length] as string);
  const edges: Edge[] = [{ id: `start ${path}`, from: undefined, to: nameOf(start), label: "", onError: false }];
  for (const [position, { routes, onError }] of links.entries()) {
    const node = nodes[position] as NodePlan;
    const add = (outcome: string | undefined, target: number, label: string): void => {
      const to = nameOf(target);
      edges.push({ id: edgeId(node.path, outcome, to), from: node.name, to, label, onError: outcome === undefined });
    };
    for (const [index, targets] of routes.entries()) {
      const outcome = node.outcomes[index] as string;
      for (const target of new Set(targets)) {
        const condition = targets.length === 1 ? "" : target === targets.at(-1) ? "otherwise" : "if";
        add(outcome, target, `${routes.length > 1 ? outcome : ""} ${condition}`.trim());
      }
    }
    if (onError !== undefined) add(undefined, onError, "on error");
  }
  return edges;
}

function shapeOf(node: NodePlan, name = node.name): Shape {
  const each = node.type === "map" ? `each ${node.as}` : undefined;
  return {
    path: node.path,
    name,
    kind: kindOf(node),
    children: node.type === "visit" ? [] : node.nodes.map((child) => shapeOf(child, each)),
    edges: node.type === "graph" ? edgesOf(node) : [],
  };
}

export function diagramOf(plan: GraphPlan): Diagram {
  const nodes = allNodes(plan);
  const edges = (): number => nodes.flatMap((node) => (node.type === "graph" ? edgesOf(node) : [])).length;
  const fits = nodes.length - 1 <= MOST_NODES && edges() <= MOST_EDGES;
  return { nodes: nodes.length - 1, root: fits ? shapeOf(plan) : undefined };
}

function withAncestors(path: string): string[] {
  return path.split("/").map((_, depth, names) => names.slice(0, depth + 1).join("/"));
}

export function progressOf({ plan, steps, incidents, current, waiting }: StoredRun): Progress {
  if (allNodes(plan).length - 1 > MOST_NODES) return { visits: [], entered: [], current: [], waiting: [], taken: [] };
  // A step from before a migration may name a node that is gone.
  const drawn = (path: string): string => nodeAt(plan, path)?.path ?? "";
  const visits = new Map<string, number>();
  const taken = new Set<string>();
  for (const { node, outcome, to } of steps) {
    const path = drawn(node);
    visits.set(path, (visits.get(path) ?? 0) + 1);
    if (to !== undefined) taken.add(edgeId(path, outcome, to));
  }
  for (const incident of incidents) {
    if (incident.type === "caught") taken.add(edgeId(drawn(incident.node), undefined, incident.to));
  }
  const at = new Set(current.map(drawn));
  // A branch has no step of its own, so it is known to have been entered by what happened inside it.
  const entered = new Set([...visits.keys(), ...at].flatMap(withAncestors));
  for (const path of ["", ...entered]) taken.add(`start ${path}`);
  return {
    visits: [...visits],
    entered: [...entered],
    current: [...at],
    waiting: [...new Set(waiting.map(({ node }) => drawn(node)))],
    taken: [...taken],
  };
}
