import type { Node } from "pactgraph";

type Edges = string | Record<string, string>;

/** A node of an agent's graph, with where it leads. */
export interface WiredNode {
  readonly name: string;
  readonly node: Node;
  readonly edges: Edges;
  readonly onError?: string;
}

interface Wiring {
  nodes: Record<string, Node>;
  edges: Record<string, Edges>;
  onError: Record<string, string>;
}

/** The steps as `graph` takes them. */
export function joined(steps: readonly WiredNode[]): Wiring {
  const wiring: Wiring = { nodes: {}, edges: {}, onError: {} };
  for (const { name, node, edges, onError } of steps) {
    wiring.nodes[name] = node;
    wiring.edges[name] = edges;
    if (onError !== undefined) wiring.onError[name] = onError;
  }
  return wiring;
}

/** Routes each outcome to the node of the same name. */
export function toNamesakes(outcomes: readonly string[]): Record<string, string> {
  return Object.fromEntries(outcomes.map((outcome) => [outcome, outcome]));
}
