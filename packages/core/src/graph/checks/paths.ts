import { quote, trail } from "../../wording.ts";
import { BROKEN } from "../compile/edges.ts";
import type { Findings } from "../findings.ts";
import { derived, type GraphPlan, indexKeys, type NodePlan, targetName, writesOn } from "../plan.ts";

/** An edge, with what its node has written by then: on an error route, nothing. */
interface Edge {
  readonly to: number;
  readonly from: number;
  readonly writes: NodePlan["writes"];
}
/** By place. */
type Edges = readonly Edge[][];
/** Each place that a search has found, with the place that it was found from. A start has none. */
type Found = Map<number, number | undefined>;

/** The checks that follow one graph's edges. Places are its nodes and then its outcomes, as in `Link`. */
export function checkPaths(findings: Findings, graph: GraphPlan): void {
  if (graph.start === BROKEN) return;
  const { forward, backward, dangling } = collectEdges(graph);
  const ends = graph.outcomes.map((_, index) => graph.nodes.length + index);
  const reached = search([graph.start], forward, "to");
  const leadOut = search([...ends, ...dangling], backward, "from");

  graph.nodes.forEach((node, place) => {
    if (!reached.has(place)) {
      findings.add("unreachable_node", node, "is on no path from the start. Add an edge to it, or remove it.");
    } else if (!leadOut.has(place)) {
      findings.add(
        "no_exit",
        node,
        "is on no path to an outcome of its graph, so a run could never end. Add a way out.",
      );
    }
  });

  for (const [key, readers] of mandatoryReaders(graph, ends)) {
    const leavesUnwritten = ({ writes }: Edge): boolean => !surelyWrites(writes, key);
    // Looking back from the readers ends at the nearest writers. Only a fault is worth the walk from the start.
    if (!search(readers, backward, "from", leavesUnwritten).has(graph.start)) continue;
    const found = search([graph.start], forward, "to", leavesUnwritten);
    for (const place of readers) if (found.has(place)) reportUnwritten(findings, graph, key, place, found);
  }
}

function collectEdges(graph: GraphPlan): { forward: Edges; backward: Edges; dangling: number[] } {
  const forward = [...graph.nodes, ...graph.outcomes].map((): Edge[] => []);
  const backward = forward.map((): Edge[] => []);
  const dangling: number[] = [];
  const add = (edge: Edge): void => {
    if (edge.to === BROKEN) return void dangling.push(edge.from);
    forward[edge.from]?.push(edge);
    backward[edge.to]?.push(edge);
  };
  graph.links.forEach(({ routes, onError }, from) => {
    const node = graph.nodes[from] as NodePlan;
    node.outcomes.forEach((outcome, index) => {
      const writes = (node.type === "graph" && outputsByOutcome(node)?.[index]) || writesOn(node, outcome);
      for (const to of routes[index] ?? []) add({ from, to, writes });
    });
    if (onError !== undefined) add({ from, to: onError, writes: [] });
  });
  return { forward, backward, dangling };
}

/** An optional output of a subgraph is sure on an outcome if every path to that outcome writes it. */
const outputsByOutcome = derived((graph: GraphPlan): NodePlan["writes"][] | undefined => {
  if (graph.outcomes.length === 1 || !graph.writes.some(({ optional }) => optional)) return undefined;
  const { forward } = collectEdges(graph);
  const { byName } = indexKeys(graph.keys);
  const outputs = graph.outcomes.map(() => [...graph.writes]);
  graph.writes.forEach(({ key, optional }, position) => {
    if (!optional || graph.start === BROKEN || byName.get(key)?.memoryClass === "ephemeral") return;
    const unwritten = search([graph.start], forward, "to", ({ writes }) => !surelyWrites(writes, key));
    outputs.forEach((uses, outcome) => {
      uses[position] = { key, optional: unwritten.has(graph.nodes.length + outcome) };
    });
  });
  return outputs;
});

/** Breadth first, so that the trail to a place is a shortest one. */
function search(starts: readonly number[], edges: Edges, end: "to" | "from", passes?: (edge: Edge) => boolean): Found {
  const found: Found = new Map(starts.map((place) => [place, undefined]));
  for (const place of found.keys()) {
    for (const edge of edges[place] ?? [])
      if (!found.has(edge[end]) && (passes?.(edge) ?? true)) found.set(edge[end], place);
  }
  return found;
}

/** For each key that may be absent at the start, the places that need it. */
function mandatoryReaders(graph: GraphPlan, ends: readonly number[]): Map<string, number[]> {
  const { byName } = indexKeys(graph.keys);
  const given = new Set(graph.reads.filter((use) => !use.optional).map((use) => use.key));
  const readers = new Map<string, number[]>();
  const need = (uses: NodePlan["reads"], place: number): void => {
    for (const { key, optional } of uses) {
      const plan = byName.get(key);
      if (optional || given.has(key) || !plan || plan.initial || plan.memoryClass === "ephemeral") continue;
      if (!readers.get(key)?.push(place)) readers.set(key, [place]);
    }
  };
  for (const [place, { reads, writes }] of graph.nodes.entries()) {
    // An undo reads what was there before its node, together with what that has surely written.
    const undoReads = graph.links[place]?.undo?.reads.filter(({ key }) => !surelyWrites(writes, key));
    need(undoReads ? [...reads, ...undoReads] : reads, place);
  }
  for (const place of ends) need(graph.writes, place);
  return readers;
}

function surelyWrites(writes: NodePlan["writes"], key: string): boolean {
  return writes.some((use) => use.key === key && !use.optional);
}

function reportUnwritten(findings: Findings, graph: GraphPlan, key: string, place: number, found: Found): void {
  const names: string[] = [];
  for (let at: number | undefined = place; at !== undefined; at = found.get(at)) names.push(targetName(graph, at));
  const node = graph.nodes[place];
  const reader = node?.reads.some((use) => use.key === key && !use.optional)
    ? node
    : (graph.links[place]?.undo ?? node);
  findings.add(
    "read_before_write",
    reader ?? graph,
    `${reader ? "reads" : "outputs"} ${quote(key)}, but the path ${trail(names.reverse())} leaves it unwritten. ` +
      `Write it earlier, take it as input, give it a default, or mark it optional: ${quote(`${key}?`)}.`,
  );
}
