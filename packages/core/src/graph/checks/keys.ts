import { didYouMean, list, quote } from "../../wording.ts";
import type { Findings } from "../findings.ts";
import { type ForkPlan, type GraphPlan, indexKeys, type KeyPlan, type NodePlan } from "../plan.ts";

type Keys = ReadonlyMap<string, KeyPlan>;

/** Checks each node of one graph against that graph's keys, through forks but not into subgraphs. */
export function checkKeys(findings: Findings, graph: GraphPlan): void {
  const { byName } = indexKeys(graph.keys);
  for (const node of graph.nodes) checkNode(findings, node, byName, []);
  for (const { undo } of graph.links) if (undo) checkNode(findings, undo, byName, []);
  checkEphemeral(findings, graph, "outputs", graph.writes, byName);
}

function checkNode(findings: Findings, node: NodePlan, keys: Keys, items: readonly string[]): void {
  const unbound = (key: string): boolean => !items.includes(key);
  if (node.type !== "visit" && node.type !== "graph") {
    if (node.type !== "race") checkConflicts(findings, node, keys);
    if (node.type === "map") {
      const list = node.reads.filter(({ key }) => key === node.over && unbound(key));
      checkUses(findings, node, "reads", list, keys);
      checkEphemeral(findings, node, "reads", list, keys);
    }
    const inside = node.type === "map" ? [...items, node.as] : items;
    for (const branch of node.nodes) checkNode(findings, branch, keys, inside);
    return;
  }
  const reads = items.length > 0 ? node.reads.filter(({ key }) => unbound(key)) : node.reads;
  checkUses(findings, node, "reads", reads, keys);
  checkUses(findings, node, "writes", node.writes, keys);
  checkEphemeral(findings, node, "reads", reads, keys);
}

function checkUses(findings: Findings, node: NodePlan, verb: string, uses: NodePlan["reads"], keys: Keys): void {
  const allowed = node.type === "visit" ? node.contract.contextPolicy.memoryClasses : undefined;
  for (const { key: name } of uses) {
    const key = keys.get(name);
    const inner = node.type === "graph" ? indexKeys(node.keys).byName.get(name) : undefined;
    if (key === undefined) {
      const hint = didYouMean(name, keys.keys());
      findings.add("unknown_key", node, `${verb} ${quote(name)}, which its graph's state lacks.${hint}`);
    } else if (allowed && !allowed.includes(key.memoryClass)) {
      const policy = `its context policy allows only the memory classes ${list(allowed)}`;
      findings.invalid(node, `${verb} the ${key.memoryClass} key ${quote(name)}, but ${policy}.`);
    } else if (inner && inner.reduced !== key.reduced) {
      const side = inner.reduced ? "inside the subgraph" : "in the parent";
      findings.add(
        "key_mismatch",
        node,
        `${verb} ${quote(name)}, which has a reducer only ${side}. Use one key in both.`,
      );
    }
  }
}

function checkEphemeral(findings: Findings, node: NodePlan, verb: string, uses: NodePlan["reads"], keys: Keys): void {
  for (const { key: name, optional } of uses) {
    const key = keys.get(name);
    if (optional || key?.memoryClass !== "ephemeral" || key.initial) continue;
    const remedy = `Give the key a default, or mark it optional: ${quote(`${name}?`)}.`;
    findings.add(
      "read_before_write",
      node,
      `${verb} the ephemeral key ${quote(name)}, which may be evicted. ${remedy}`,
    );
  }
}

function checkConflicts(findings: Findings, fork: ForkPlan, keys: Keys): void {
  const writers = new Map<string, string[]>();
  for (const branch of fork.nodes) {
    for (const { key } of branch.writes) {
      if (keys.get(key)?.reduced !== false) continue;
      if (!writers.get(key)?.push(branch.name)) writers.set(key, [branch.name]);
    }
  }
  for (const [key, names] of writers) {
    if (fork.type === "parallel" && names.length === 1) continue;
    const who = fork.type === "map" ? "items that each write" : `branches ${list(names)} that all write`;
    findings.add(
      "write_conflict",
      fork,
      `has ${who} ${quote(key)}, so all but one write would be lost. Give the key a reducer.`,
    );
  }
}
