// The rule itself: what reaches an effect, and what its waiver leaves of that.
import { derived, type NodePlan, type VisitPlan } from "../plan.ts";
import { isAmong } from "./facts.ts";
import { routeSeenAt, type Site, type TaintLabels, throughModel } from "./rules.ts";

export interface Exposure<L> {
  readonly keys: readonly (readonly [key: string, label: L])[];
  readonly route: L | undefined;
  /** What its own tools or topic bring in before it acts. No person can have seen that. */
  readonly results?: L | undefined;
}

/** The keys whose values a node's code may have in hand when it acts. A tool node has made its call before it edits. */
export const keysInHand: (node: NodePlan) => readonly string[] = derived((node) => {
  const edits = node.type === "visit" && node.kind !== "tool" ? (node.flow?.edits ?? []) : [];
  return [...new Set([...node.reads.map(({ key }) => key), ...edits])];
});

export function exposureAt<L>(l: TaintLabels<L>, site: Site<L>): Exposure<L> {
  const { node, keys } = site;
  const reached: [string, L][] = [];
  for (const key of keysInHand(node)) {
    const label = throughModel(l, node, keys.sourcesOf(key));
    if (label !== undefined) reached.push([key, label]);
  }
  return { keys: reached, route: throughModel(l, node, routeSeenAt(l, site)) };
}

/** Nothing if no untrusted content is left, once the node's waiver has had its share. */
export function unwaived<L>(
  { contract: { acceptsUntrusted: waiver } }: VisitPlan,
  exposure: Exposure<L>,
  isUntrusted: (label: L) => boolean,
): Exposure<L> | undefined {
  const left = (label: L | undefined, isWaived = false): L | undefined =>
    label !== undefined && !isWaived && isUntrusted(label) ? label : undefined;
  const keys = exposure.keys.filter(([key, label]) => left(label, isAmong(waiver?.keys, key)));
  const [route, results] = [left(exposure.route, waiver?.route), left(exposure.results, waiver?.results)];
  return keys.length > 0 || route || results ? { keys, route, results } : undefined;
}
