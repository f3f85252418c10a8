import { startSha256 } from "../platform.ts";
import type { KeyUse } from "../state/reference.ts";
import { quote } from "../wording.ts";
import { allNodes, type FlowPlan, type GraphPlan, type NodePlan, targetName, type VisitPlan } from "./plan.ts";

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

function outline(plan: GraphPlan): Outline {
  const parts: Outline = new Map();
  for (const node of allNodes(plan)) {
    parts.set(node === plan ? "the graph" : `node ${quote(node.path)}`, {
      kind: node.type === "visit" ? node.kind : node.type,
      reads: spell(node.reads),
      writes: spell(node.writes),
      outcomes: node.outcomes.toSorted(),
      ...particulars(node),
      ...(node.flow && flowFacts(node, node.flow)),
    });
    if (node.type === "graph") outlineGraph(parts, node, node === plan ? "" : ` in ${quote(node.path)}`);
  }
  return parts;
}

function outlineGraph(parts: Outline, graph: GraphPlan, place: string): void {
  for (const { name, memoryClass, reduced, origins, initial } of graph.keys) {
    const facts = { memoryClass, reducer: reduced, origins: origins?.toSorted(), default: initial !== undefined };
    parts.set(`key ${quote(name)}${place}`, facts);
  }
  graph.links.forEach(({ routes, onError }, position) => {
    const { path, outcomes } = graph.nodes[position] as NodePlan;
    routes.forEach((targets, outcome) => {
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
  const { untrusted = [], tools = [], trustedPayload, clears, agentCall } = flow;
  const trustedTools = tools.flatMap(({ source, trusted }) => (trusted ? source : []));
  return {
    untrusted: node.type === "graph" ? untrusted.toSorted() : undefined,
    trustedTools: trustedTools.length > 0 ? trustedTools.sort() : undefined,
    trustedPayload,
    clears: clears?.toSorted(),
    acceptsUntrusted: node.type === "visit" ? node.contract.acceptsUntrusted : undefined,
    checkedInRun: agentCall === "checked" || undefined,
  };
}

function spell(uses: readonly KeyUse[]): string[] {
  return uses.map(({ key, optional }) => (optional ? `${key}?` : key)).sort();
}
