import { quote, trail } from "../../wording.ts";
import { BROKEN } from "../compile/edges.ts";
import type { Findings } from "../findings.ts";
import { derived, type GraphPlan, indexKeys, type NodePlan, targetName, writesOn } from "../plan.ts";

/** An edge, with what its node has written by then: on an error route, nothing. */
interface Edge {
  readonly to: number;
  readonly from: number;
  readonly writes: NodePlan["writes"];
  /** The next edge that leaves the same place, and the next that reaches the same one. */
  readonly nextOut: Edge | undefined;
  readonly nextIn: Edge | undefined;
}
/** By place, the first of its edges. Linked lists spare a large graph two arrays for each node. */
type Edges = readonly (Edge | undefined)[];

/** The checks that follow one graph's edges. Places are its nodes and then its outcomes, as in `Link`. */
export function checkPaths(findings: Findings, graph: GraphPlan): void {
  if (graph.start === BROKEN) return;
  const { forward, backward, dangling } = collectEdges(graph);
  const ends = graph.outcomes.map((_, index) => graph.nodes.length + index);
  const reached = new Search(forward.length).run([graph.start], forward, "to");
  const leadOut = new Search(forward.length).run([...ends, ...dangling], backward, "from");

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

  const search = new Search(forward.length);
  for (const [key, readers] of mandatoryReaders(graph, ends)) {
    const leavesUnwritten = ({ writes }: Edge): boolean => !surelyWrites(writes, key);
    // Looking back from the readers ends at the nearest writers. Only a fault is worth the walk from the start.
    if (!search.run(readers, backward, "from", leavesUnwritten).has(graph.start)) continue;
    search.run([graph.start], forward, "to", leavesUnwritten);
    for (const place of readers) if (search.has(place)) reportUnwritten(findings, graph, key, place, search);
  }
}

function collectEdges(graph: GraphPlan): { forward: Edges; backward: Edges; dangling: number[] } {
  const forward: (Edge | undefined)[] = new Array(graph.nodes.length + graph.outcomes.length).fill(undefined);
  const backward = [...forward];
  const dangling: number[] = [];
  const add = (from: number, to: number, writes: Edge["writes"]): void => {
    if (to === BROKEN) dangling.push(from);
    else forward[from] = backward[to] = { from, to, writes, nextOut: forward[from], nextIn: backward[to] };
  };
  // Last first, so that each list runs in the order of declaration.
  graph.links.forEach(({ routes, onError }, from) => {
    if (onError !== undefined) add(from, onError, []);
    const node = graph.nodes[from] as NodePlan;
    for (let outcome = routes.length - 1; outcome >= 0; outcome--) {
      const writes =
        (node.type === "graph" && outputsByOutcome(node)?.[outcome]) ||
        writesOn(node, node.outcomes[outcome] as string);
      for (const to of routes[outcome]?.toReversed() ?? []) add(from, to, writes);
    }
  });
  return { forward, backward, dangling };
}

/** An optional output of a subgraph is sure on an outcome if every path to that outcome writes it. */
const outputsByOutcome = derived((graph: GraphPlan): NodePlan["writes"][] | undefined => {
  if (graph.outcomes.length === 1 || !graph.writes.some(({ optional }) => optional)) return undefined;
  const { forward } = collectEdges(graph);
  const { byName } = indexKeys(graph.keys);
  const search = new Search(forward.length);
  const outputs = graph.outcomes.map(() => [...graph.writes]);
  graph.writes.forEach(({ key, optional }, position) => {
    if (!optional || graph.start === BROKEN || byName.get(key)?.memoryClass === "ephemeral") return;
    search.run([graph.start], forward, "to", ({ writes }) => !surelyWrites(writes, key));
    outputs.forEach((uses, outcome) => {
      uses[position] = { key, optional: search.has(graph.nodes.length + outcome) };
    });
  });
  return outputs;
});

/** One graph's searches, breadth first. They share their arrays, so each costs only as much as it finds. */
class Search {
  /** By place: the number of the latest search that found it, and the place that it was found from. */
  readonly #foundBy: Int32Array;
  readonly #cameFrom: Int32Array;
  readonly #queue: Int32Array;
  #number = 0;

  constructor(places: number) {
    this.#foundBy = new Int32Array(places);
    this.#cameFrom = new Int32Array(places);
    this.#queue = new Int32Array(places);
  }

  run(starts: readonly number[], edges: Edges, end: "to" | "from", passes?: (edge: Edge) => boolean): this {
    this.#number++;
    let length = 0;
    const find = (place: number, from: number): void => {
      this.#foundBy[place] = this.#number;
      this.#cameFrom[place] = from;
      this.#queue[length++] = place;
    };
    for (const place of starts) if (!this.has(place)) find(place, -1);
    for (let next = 0; next < length; next++) {
      const place = this.#queue[next] as number;
      for (let edge = edges[place]; edge; edge = end === "to" ? edge.nextOut : edge.nextIn) {
        if (!this.has(edge[end]) && (passes === undefined || passes(edge))) find(edge[end], place);
      }
    }
    return this;
  }

  has(place: number): boolean {
    return this.#foundBy[place] === this.#number;
  }

  /** The places from a start to this one. */
  trailTo(place: number): number[] {
    const places: number[] = [];
    for (let at = place; at >= 0; at = this.#cameFrom[at] as number) places.push(at);
    return places.reverse();
  }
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
  for (const [place, node] of graph.nodes.entries()) need(node.reads, place);
  // An undo reads what was there before its node, together with what that has surely written.
  graph.links.forEach(({ undo }, place) => {
    if (undo)
      need(
        undo.reads.filter(({ key }) => !surelyWrites(graph.nodes[place]?.writes ?? [], key)),
        place,
      );
  });
  for (const place of ends) need(graph.writes, place);
  return readers;
}

function surelyWrites(writes: NodePlan["writes"], key: string): boolean {
  return writes.some((use) => use.key === key && !use.optional);
}

function reportUnwritten(findings: Findings, graph: GraphPlan, key: string, place: number, search: Search): void {
  const names = search.trailTo(place).map((at) => targetName(graph, at));
  const node = graph.nodes[place];
  const reader = node?.reads.some((use) => use.key === key && !use.optional)
    ? node
    : (graph.links[place]?.undo ?? node);
  findings.add(
    "read_before_write",
    reader ?? graph,
    `${reader ? "reads" : "outputs"} ${quote(key)}, but the path ${trail(names)} leaves it unwritten. ` +
      `Write it earlier, take it as input, give it a default, or mark it optional: ${quote(`${key}?`)}.`,
  );
}
