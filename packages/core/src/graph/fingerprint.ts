import { sha256, startSha256 } from "../platform.ts";
import type { KeyUse } from "../state/reference.ts";
import { quote } from "../wording.ts";
import { allNodes, derived, type FlowPlan, type GraphPlan, type NodePlan, targetName, type VisitPlan } from "./plan.ts";
import { flowOf, isStrict } from "./untrusted/facts.ts";

/** For each node, edge and key, the facts that a stored run depends on. The order of declaration is not one. */
type Outline = Map<string, Record<string, unknown>>;

/** Stored runs hold this, so what it covers and how it is spelled are part of the journal format. */
export function fingerprintOf(plan: GraphPlan): string {
  const hash = startSha256();
  const parts = outline(plan);
  for (const part of [...parts.keys()].sort()) hash.update(JSON.stringify([part, parts.get(part)]));
  return hash.digest("hex");
}

/** What differs between the plan of a stored run and the plan at hand, a sentence each. */
export function differences(stored: GraphPlan, current: GraphPlan): string[] {
  const [before, after] = [outline(stored), outline(current)];
  const found = [...before.keys()].filter((part) => !after.has(part)).map((part) => `${part} was removed`);
  for (const [part, facts] of after) {
    const recorded = before.get(part);
    if (recorded === undefined) {
      found.push(`${part} was added`);
      continue;
    }
    for (const fact of Object.keys({ ...recorded, ...facts })) {
      const [was, is] = [recorded[fact], facts[fact]].map((value) => JSON.stringify(value) ?? "unset");
      if (was !== is) found.push(`${part} changed its ${fact} from ${was} to ${is}`);
    }
  }
  return found;
}

/**
 * What a plan says of untrusted content. The fingerprint leaves that out under the default setting, so that a waiver or
 * a `trustedResult` needs no migration from the user. Where this differs, a stored run moves to the plan in hand.
 */
export const trustOf: (plan: GraphPlan) => string = derived((plan) => {
  if (plan.flow === undefined) return "";
  const facts = (node: NodePlan): string =>
    JSON.stringify([node.path, node.flow, node.type === "visit" && node.contract.acceptsUntrusted, shapeIfAdded(node)]);
  const shapeIfAdded = (node: NodePlan): unknown =>
    isAdded(node) && [spell(node.reads), spell(node.writes), node.outcomes];
  return sha256(allNodes(plan).map(facts).sort().join(), "base64url");
});

function isAdded(node: NodePlan | undefined): boolean {
  return node?.flow?.inAgent === "added";
}

function outline(plan: GraphPlan): Outline {
  const parts: Outline = new Map();
  const coversFlow = isStrict(plan) || plan.flow?.isStated;
  const nodes = allNodes(plan);
  const outcomesOf = new Map(nodes.flatMap((node) => (node.type === "graph" ? keptOutcomes(node) : [])));
  for (const node of nodes.filter((node) => !isAdded(node))) {
    parts.set(node === plan ? "the graph" : `node ${quote(node.path)}`, {
      kind: node.type === "visit" ? node.kind : node.type,
      reads: spell(node.reads),
      writes: spell(node.writes),
      outcomes: (outcomesOf.get(node) ?? node.outcomes).toSorted(),
      ...particulars(node),
      ...(coversFlow && flowFacts(node, flowOf(node))),
    });
    if (node.type === "graph") outlineGraph(parts, node, node === plan ? "" : ` in ${quote(node.path)}`);
  }
  return parts;
}

/** For each node of a graph with added nodes, the outcomes that lead to none of them. */
function keptOutcomes({ nodes, links }: GraphPlan): [NodePlan, string[]][] {
  if (!nodes.some(isAdded)) return [];
  return nodes.map((node, position) => [
    node,
    node.outcomes.filter((_, outcome) => !isAdded(nodes[links[position]?.routes[outcome]?.[0] as number])),
  ]);
}

function outlineGraph(parts: Outline, graph: GraphPlan, place: string): void {
  for (const { name, memoryClass, reduced, origins, initial } of graph.keys) {
    const facts = { memoryClass, reducer: reduced, origins: origins?.toSorted(), default: initial !== undefined };
    parts.set(`key ${quote(name)}${place}`, facts);
  }
  graph.links.forEach(({ routes, onError }, position) => {
    const { path, outcomes } = graph.nodes[position] as NodePlan;
    if (isAdded(graph.nodes[position])) return;
    routes.forEach((targets, outcome) => {
      if (isAdded(graph.nodes[targets[0] as number])) return;
      const names = targets.map((target) => targetName(graph, target));
      parts.set(`edge ${quote(outcomes[outcome])} of ${quote(path)}`, { targets: names });
    });
    if (onError !== undefined) parts.set(`error route of ${quote(path)}`, { target: targetName(graph, onError) });
  });
}

function particulars(node: NodePlan): Record<string, unknown> {
  switch (node.type) {
    case "graph":
      return { start: targetName(node, node.start) };
    case "parallel":
    case "race":
      return { branches: node.nodes.map(({ name }) => name) };
    case "map":
      return { as: node.as, over: node.over };
    case "visit":
      return { ...contractFacts(node), topic: node.topic };
  }
}

function contractFacts({ contract }: VisitPlan): Record<string, unknown> {
  const { sideEffectClass, idempotency, preferredPlacement, checkpointPolicy, recoverability } = contract;
  const { requiredCapabilities, maxRiskClass, requiredTrustClass, contextPolicy } = contract;
  return {
    sideEffectClass,
    idempotency,
    preferredPlacement,
    checkpointPolicy,
    recoverability,
    requiredCapabilities: requiredCapabilities.map(({ kind, id, name, tags, excludeTags, optional }) => ({
      kind,
      id,
      name,
      tags: tags?.toSorted(),
      excludeTags: excludeTags?.toSorted(),
      optional,
    })),
    maxRiskClass,
    requiredTrustClass,
    memoryClasses: contextPolicy.memoryClasses?.toSorted(),
    maxEntryBytes: contextPolicy.maxEntryBytes,
    maxCollectionItems: contextPolicy.maxCollectionItems,
  };
}

function flowFacts(node: NodePlan, flow: FlowPlan): Record<string, unknown> {
  const { untrusted = [], tools = [], trustedPayload, clears, inAgent, agentCall } = flow;
  const trustedTools = tools.flatMap(({ source, trusted, isModel }) => (trusted && !isModel ? source : []));
  return {
    untrusted: node.type === "graph" ? untrusted.toSorted() : undefined,
    trustedTools: trustedTools.length > 0 ? trustedTools.sort() : undefined,
    trustedPayload,
    clears: inAgent === "plain" ? undefined : clears?.toSorted(),
    acceptsUntrusted: node.type === "visit" ? node.contract.acceptsUntrusted : undefined,
    // A plan of format 2 has the word "checked" there.
    checkedInRun: (agentCall && (inAgent === "stated" || String(agentCall) === "checked")) || undefined,
  };
}

function spell(uses: readonly KeyUse[]): string[] {
  return uses.map(({ key, optional }) => (optional ? `${key}?` : key)).sort();
}
