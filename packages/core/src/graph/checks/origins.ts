import type { Origin } from "../../state/key.ts";
import { list, quote } from "../../wording.ts";
import type { Findings } from "../findings.ts";
import { type GraphPlan, indexKeys, type NodePlan } from "../plan.ts";

interface Source {
  readonly origin: Origin;
  readonly node: NodePlan;
  readonly verb: string;
}
type Sources = (key: string) => Source[];

/** Follows every way that a value can reach a key with `origins`, up and down through subgraphs. */
export function checkOrigins(findings: Findings, root: GraphPlan): void {
  const reported = new Set<string>();

  function checkGraph(graph: GraphPlan, incoming: Sources): void {
    const sources: Sources = (key) => [
      ...(graph.reads.some((use) => use.key === key) ? incoming(key) : []),
      ...writersInside(graph, key),
    ];
    for (const { name, origins } of graph.keys) {
      if (origins === undefined) continue;
      for (const { origin, node, verb } of sources(name)) {
        const finding = `${node.index} ${name}`;
        if (origins.includes(origin) || reported.has(finding)) continue;
        reported.add(finding);
        const rule = `but that key accepts only ${list(origins)}`;
        findings.add("origin_forbidden", node, `${verb} ${quote(name)} with the origin ${quote(origin)}, ${rule}.`);
      }
    }
    for (const node of graph.nodes) descend(node, sources);
  }

  function descend(node: NodePlan, sources: Sources): void {
    if (node.type === "graph") checkGraph(node, sources);
    else if (node.type === "parallel") for (const branch of node.nodes) descend(branch, sources);
    else if (node.type === "map") descend(node.nodes[0], (key) => sources(key === node.as ? node.over : key));
  }

  checkGraph(root, () => [{ origin: "input", node: root, verb: "takes in" }]);
}

function writersInside(graph: GraphPlan, key: string): Source[] {
  const hasDefault = indexKeys(graph.keys).defaults.has(key);
  return graph.nodes.flatMap((node) => writersOf(node, key, hasDefault));
}

function writersOf(node: NodePlan, key: string, parentHasDefault: boolean): Source[] {
  const use = node.writes.find((write) => write.key === key);
  if (use === undefined) return [];
  if (node.type === "visit") return [{ origin: node.origin, node, verb: "writes" }];
  if (node.type !== "graph") return node.nodes.flatMap((branch) => writersOf(branch, key, parentHasDefault));
  const writers = writersInside(node, key);
  if (!use.optional && !parentHasDefault && indexKeys(node.keys).defaults.has(key)) {
    writers.push({ origin: "system", node, verb: "may hand up its default for" });
  }
  return writers;
}
