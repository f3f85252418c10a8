import { quote, trail } from "../../wording.ts";
import { BROKEN } from "../compile/edges.ts";
import type { Findings } from "../findings.ts";
import { type GraphPlan, indexKeys, type NodePlan, targetName } from "../plan.ts";

/** An edge seen from one end. A node that failed has written nothing, so error routes are told apart. */
interface Step {
  readonly to: number;
  readonly from: number;
  readonly failed: boolean;
}
type Steps = readonly (readonly Step[])[];

/** The checks that follow one graph's edges. Places are its nodes and then its outcomes, as in `Link`. */
export function checkPaths(findings: Findings, graph: GraphPlan): void {
  if (graph.start === BROKEN) return;
  const { forward, backward, dangling } = collectSteps(graph);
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
    const leavesUnwritten = ({ from, failed }: Step): boolean => failed || !surelyWrites(graph.nodes[from], key);
    // Looking back from the readers ends at the nearest writers. Only a fault is worth the walk from the start.
    if (!search(readers, backward, "from", leavesUnwritten).has(graph.start)) continue;
    const cameFrom = search([graph.start], forward, "to", leavesUnwritten);
    for (const place of readers) if (cameFrom.has(place)) reportUnwritten(findings, graph, key, place, cameFrom);
  }
}

function collectSteps(graph: GraphPlan): { forward: Steps; backward: Steps; dangling: number[] } {
  const forward: Step[][] = [];
  const backward: Step[][] = [];
  for (let place = 0; place < graph.nodes.length + graph.outcomes.length; place++) {
    forward.push([]);
    backward.push([]);
  }
  const dangling: number[] = [];
  const add = (step: Step): void => {
    if (step.to === BROKEN) dangling.push(step.from);
    else for (const steps of [forward[step.from], backward[step.to]]) steps?.push(step);
  };
  graph.links.forEach(({ routes, onError }, from) => {
    for (const targets of routes) for (const to of targets) add({ from, to, failed: false });
    if (onError !== undefined) add({ from, to: onError, failed: true });
  });
  return { forward, backward, dangling };
}

/** Breadth first. Maps each place found to the one that it was found from. */
function search(
  starts: readonly number[],
  steps: Steps,
  end: "to" | "from",
  passes?: (step: Step) => boolean,
): Map<number, number | undefined> {
  const found = new Map<number, number | undefined>();
  for (const place of starts) found.set(place, undefined);
  for (const place of found.keys()) {
    for (const step of steps[place] ?? []) {
      if (!found.has(step[end]) && (passes === undefined || passes(step))) found.set(step[end], place);
    }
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
  for (const [place, node] of graph.nodes.entries()) need(node.reads, place);
  for (const place of ends) need(graph.writes, place);
  return readers;
}

function surelyWrites(node: NodePlan | undefined, key: string): boolean {
  return node?.writes.some((use) => use.key === key && !use.optional) === true;
}

function reportUnwritten(
  findings: Findings,
  graph: GraphPlan,
  key: string,
  place: number,
  cameFrom: ReadonlyMap<number, number | undefined>,
): void {
  const names: string[] = [];
  for (let at: number | undefined = place; at !== undefined; at = cameFrom.get(at)) names.push(targetName(graph, at));
  const reader = graph.nodes[place];
  findings.add(
    "read_before_write",
    reader ?? graph,
    `${reader ? "reads" : "outputs"} ${quote(key)}, but the path ${trail(names.reverse())} leaves it unwritten. ` +
      `Write it earlier, take it as input, give it a default, or mark it optional: ${quote(`${key}?`)}.`,
  );
}
