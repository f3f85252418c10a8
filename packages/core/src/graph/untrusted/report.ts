import type { Registry } from "../../capability/registry.ts";
import { checkOptions, rule } from "../../options.ts";
import { untrustedIn } from "../../state/sources.ts";
import { place } from "../placement.ts";
import { allNodes, type GraphPlan } from "../plan.ts";
import { registryOf } from "../preflight.ts";
import { TaintAnalysis } from "./analysis.ts";
import { chosen, declared, flowOf, ownSources } from "./facts.ts";
import type { Vertex } from "./net.ts";

/** By key, for those that have any. */
type SourcesByKey = Readonly<Record<string, readonly string[]>>;

/** Where untrusted content can go in a graph. A map's item stands in a path as `*`, and the root's path is empty. */
export interface UntrustedReport {
  /** The nodes that bring it in, with their `sources`, and those that may write it. */
  nodes: readonly { node: string; sources: readonly string[]; writes: SourcesByKey }[];
  effects: readonly {
    node: string;
    /** What can reach it, whether or not that is cleared or waived. */
    reads: SourcesByKey;
    route: readonly string[];
    /** What it takes in by itself before it acts, if anything. */
    results?: readonly string[];
    /** The questions that clear it. */
    clearedBy: readonly string[];
    /** It is an agent's call, to which the rule is applied as it runs. */
    checkedInRun: boolean;
  }[];
}

/**
 * What `seal` has found about untrusted content, or nothing for a graph that has no use for the check. It takes a sealed graph,
 * or anything else with a plan. With a registry, each selector counts as the tool that preflight would choose.
 *
 * @example
 * for (const { node, reads, route } of untrustedReport(sealed)?.effects ?? []) console.log(node, reads, route);
 * @throws `options_invalid`.
 */
export function untrustedReport(
  { plan }: { readonly plan: GraphPlan },
  options: { registry?: Registry | undefined } = {},
): UntrustedReport | undefined {
  checkOptions(options, { registry: rule.any });
  if (!plan.flow) return undefined;
  const toolsOf = options.registry ? chosen(place(plan, registryOf(options)).choices) : declared;
  const { net, effects, written } = new TaintAnalysis(plan, toolsOf);
  const found = net.allSources();
  const sourcesOf = (vertex: Vertex | undefined): string[] => [...(untrustedIn(found(vertex)) ?? [])];
  const byKey = (labels: Iterable<readonly [string, Vertex | undefined]>): SourcesByKey =>
    Object.fromEntries([...labels].flatMap(([key, vertex]) => (vertex?.untrusted ? [[key, sourcesOf(vertex)]] : [])));
  return {
    nodes: allNodes(plan)
      .map((node) => ({ node: node.path, sources: ownSources(node, toolsOf), writes: byKey(written.get(node) ?? []) }))
      .filter(({ sources, writes }) => sources.length > 0 || Object.keys(writes).length > 0),
    effects: effects.map(({ node, reached, clearedBy }) => ({
      node: node.path,
      reads: byKey(reached.keys),
      route: sourcesOf(reached.route),
      ...(reached.results?.untrusted && { results: sourcesOf(reached.results) }),
      clearedBy: clearedBy.map(({ path }) => path),
      checkedInRun: flowOf(node).agentCall !== undefined,
    })),
  };
}
