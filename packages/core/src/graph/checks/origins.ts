import type { Origin } from "../../state/key.ts";
import { list, quote } from "../../wording.ts";
import type { Findings } from "../findings.ts";
import { type GraphPlan, indexKeys, type KeyPlan, type NodePlan } from "../plan.ts";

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
    for (const key of graph.keys) checkKey(key, sources);
    const passedDown: Sources = (key) => [...sources(key), ...unguardedDefault(graph, key)];
    for (const node of graph.nodes) descend(node, graph, passedDown);
  }

  function checkKey({ name, origins }: KeyPlan, sources: Sources): void {
    if (origins === undefined) return;
    for (const { origin, node, verb } of sources(name)) {
      const finding = `${node.index} ${name}`;
      if (origins.includes(origin) || reported.has(finding)) continue;
      reported.add(finding);
      const rule = `but that key accepts only ${list(origins)}`;
      findings.add("origin_forbidden", node, `${verb} ${quote(name)} with the origin ${quote(origin)}, ${rule}.`);
    }
  }

  function descend(node: NodePlan, graph: GraphPlan, sources: Sources): void {
    if (node.type === "graph") checkGraph(node, sources);
    else if (node.type === "parallel" || node.type === "race")
      for (const branch of node.nodes) descend(branch, graph, sources);
    else if (node.type === "map") {
      const withItem: Sources = (key) => sources(key === node.as ? node.over : key);
      const item = indexKeys(graph.keys).byName.get(node.as);
      if (item) checkKey(item, withItem);
      descend(node.nodes[0], graph, withItem);
    }
  }

  checkGraph(root, () => [{ origin: "input", node: root, verb: "takes in" }]);
}

/** The default of a key with `origins` was chosen with that rule in mind. Any other is just a value that nobody gave. */
function unguardedDefault(graph: GraphPlan, key: string): Source[] {
  const plan = indexKeys(graph.keys).byName.get(key);
  return plan?.initial && !plan.origins ? [{ origin: "system", node: graph, verb: "may hand down a default for" }] : [];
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
