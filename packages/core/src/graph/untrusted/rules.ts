// How sources travel. A run applies these rules to the sources themselves, and `seal` to the vertices of a net.
import type { Choice } from "../placement.ts";
import {
  derived,
  type FlowPlan,
  type GraphPlan,
  indexKeys,
  type MapPlan,
  type NodePlan,
  type VisitPlan,
} from "../plan.ts";

/** "sibling", "mailbox" and "undo" are about what a run cannot see of itself, so only `seal` applies them. */
export type Rule =
  | "input"
  | "call"
  | "read"
  | "shown"
  | "route"
  | "write"
  | "keep"
  | "build"
  | "evict"
  | "outcome"
  | "condition"
  | "failure"
  | "list"
  | "item"
  | "winner"
  | "close"
  | "thread"
  | "sibling"
  | "mailbox"
  | "undo";

/** A label `L` stands for a set of sources, and `undefined` for none. */
export interface Labels<L> {
  join(a: L | undefined, b: L | undefined): L | undefined;
  source(name: string): L;
  /** Every step from one label to another goes through here, so that a refusal can retell it. */
  pass(rule: Rule, label: L | undefined, node: NodePlan, key?: string): L | undefined;
  /** What the node's untrusted tools and topics bring in, at any depth. */
  calledBy(node: NodePlan): L | undefined;
}

export interface Keys<L> {
  sourcesOf(key: string): L | undefined;
}

/** Where a node begins. */
export interface Site<L> {
  readonly node: NodePlan;
  readonly route: L | undefined;
  readonly keys: Keys<L>;
}

/** A tool as the check sees it. */
export interface ToolFacts {
  readonly source: string;
  readonly trusted: boolean;
  /** It has an effect of its own, whatever its node declares. */
  readonly acts: boolean;
}

export type ToolsOf = (node: VisitPlan) => readonly ToolFacts[];

/** The lists of a plan can be long, and are searched often. */
const setOf = derived((names: readonly string[]) => new Set(names));

export function isAmong(names: readonly string[] | undefined, name: string): boolean {
  return names !== undefined && setOf(names).has(name);
}

export function flowOf(node: NodePlan): FlowPlan {
  return node.flow as FlowPlan;
}

export const declaredTools: ToolsOf = (node) => node.flow?.tools ?? [];

/** What preflight has learned of the tools. */
export function chosenTools(choices: readonly Choice[]): ToolsOf {
  const byNode = new Map<string, ToolFacts[]>();
  for (const { node, selector, selected: source, trusted = false, acts = false } of choices) {
    const tools = source !== null && selector.startsWith('["tool"') ? [{ source, trusted, acts }] : [];
    byNode.set(node, [...(byNode.get(node) ?? []), ...tools]);
  }
  // A run that no worker has taken up yet has no choices.
  return (node) => byNode.get(node.path) ?? declaredTools(node);
}

/** An agent's call is as much an effect as its tool turns out to be. Any other node is held to its class as well. */
export function isEffect(node: VisitPlan, toolsOf: ToolsOf): boolean {
  if (toolsOf(node).some(({ acts }) => acts)) return true;
  const { sideEffectClass } = node.contract;
  return (sideEffectClass === "local" || sideEffectClass === "external") && flowOf(node).agentCall !== "checked";
}

/** The sources that a node itself brings in, without those of its parts. */
export function ownSources(node: NodePlan, toolsOf: ToolsOf): string[] {
  const { untrusted = [], trustedPayload } = node.flow ?? {};
  if (node.type !== "visit") return untrusted.map(inputSource);
  const tools = toolsOf(node).flatMap(({ source, trusted }) => (trusted ? [] : source));
  return node.topic === undefined || trustedPayload ? tools : [...tools, `topic:${node.topic}`];
}

export function inputSource(key: string): string {
  return `input:${key}`;
}

/** What a node's result can depend on. */
export function usedBy<L>(l: Labels<L>, { node, route, keys }: Site<L>): L | undefined {
  let used: L | undefined;
  for (const { key } of node.reads) used = l.join(used, l.pass("read", keys.sourcesOf(key), node, key));
  const { shows } = flowOf(node);
  if (shows) for (const key of shows) used = l.join(used, l.pass("shown", keys.sourcesOf(key), node, key));
  return l.join(l.join(used, l.pass("call", l.calledBy(node), node)), l.pass("route", route, node));
}

/** What can decide whether and when a node ends: also the values that a reducer or an edit may choke on. */
export function decisiveFor<L>(l: Labels<L>, site: Site<L>): L | undefined {
  const { node, keys } = site;
  let decisive = usedBy(l, site);
  for (const { key } of node.writes) decisive = l.join(decisive, l.pass("build", keys.sourcesOf(key), node, key));
  return decisive;
}

/** A key that a node may write, whether or not it has. Unless that `replaces` the value, the key keeps what it had. */
export function afterWrite<L>(
  l: Labels<L>,
  { node, keys }: Site<L>,
  key: string,
  written: L | undefined,
  replaces: boolean,
): L | undefined {
  const own = l.pass("write", written, node, key);
  return replaces ? own : l.join(own, l.pass("keep", keys.sourcesOf(key), node, key));
}

/** What each ephemeral key gains from a node, since any may ask for those keys to be dropped. */
export function byEviction<L>(l: Labels<L>, site: Site<L>): L | undefined {
  return l.pass("evict", usedBy(l, site), site.node);
}

/** An input of a graph, as the graph finds it. */
export function onEntering<L>(l: Labels<L>, graph: GraphPlan, key: string, outside: L | undefined): L | undefined {
  if (!isAmong(flowOf(graph).untrusted, key)) return outside;
  return l.join(outside, l.pass("input", l.source(inputSource(key)), graph, key));
}

/** The route of a map's items. The other forks choose nothing on the way in. */
export function routeInside<L>(l: Labels<L>, { node, route, keys }: Site<L>): L | undefined {
  return node.type === "map" ? l.join(route, l.pass("list", keys.sourcesOf(node.over), node, node.over)) : route;
}

export function itemOf<L>(l: Labels<L>, node: MapPlan, list: L | undefined): L | undefined {
  return l.pass("item", list, node, node.as);
}

/** Where a fork or subgraph ends, each key that could have been written in there takes the route that it had inside. */
export function onClosing<L>(
  l: Labels<L>,
  site: Site<L>,
  key: string,
  inner: L | undefined,
  route: L | undefined,
): L | undefined {
  const { node } = site;
  const written = l.join(inner, l.pass("close", route, node, key));
  // A branch has kept the key's earlier sources already, where it had to. A map may have none, or hide the key.
  const replaces = node.type === "graph" ? surelyReplaces(node, key) : node.type !== "map";
  return afterWrite(l, site, key, written, replaces);
}

/** The route on which a fork ends. Any branch of a race could have won, with all that it depends on. */
export function routeAtJoin<L>(l: Labels<L>, site: Site<L>, inside: L | undefined): L | undefined {
  return site.node.type === "race" ? l.join(inside, l.pass("winner", decisiveFor(l, site), site.node)) : inside;
}

/** Whether nothing of the parent's value is left, but for what came through the subgraph's own input. */
function surelyReplaces(graph: GraphPlan, key: string): boolean {
  const { reduced, initial, memoryClass } = indexKeys(graph.keys).byName.get(key) ?? {};
  return !reduced && !initial && memoryClass !== "ephemeral" && isAmong(flowOf(graph).promises, key);
}

/** The route after a node, by any way out. `inner` is the route on which a fork or subgraph has ended. */
export function routeAfter<L>(l: Labels<L>, site: Site<L>, inner: L | undefined): L | undefined {
  const { node } = site;
  let { route } = site;
  if (node.outcomes.length > 1) {
    const chooser = node.type === "visit" ? usedBy(l, site) : inner;
    route = l.join(route, l.pass("outcome", chooser, node));
  }
  // Where a failure would not end the run, success is a choice too.
  return flowOf(node).handled ? l.join(route, l.pass("failure", decisiveFor(l, site), node)) : route;
}

/** `keys` are those of the graph after the node's writes. */
export function routeAfterConditions<L>(l: Labels<L>, { node, route, keys }: Site<L>): L | undefined {
  let after = route;
  for (const uses of [node.reads, node.writes]) {
    for (const { key } of uses) after = l.join(after, l.pass("condition", keys.sourcesOf(key), node, key));
  }
  return after;
}

/** A thread's key as a turn leaves it to the next. To its thread, a turn is a subgraph with one outcome. */
export function onLeavingTurn<L>(l: Labels<L>, { node, route, keys }: Site<L>, key: string): L | undefined {
  const closing = writtenIn(node as GraphPlan).has(key) ? l.pass("close", route, node, key) : undefined;
  return l.pass("thread", l.join(keys.sourcesOf(key), closing), node, key);
}

export const writtenIn: (graph: GraphPlan) => ReadonlySet<string> = derived(
  ({ nodes }) => new Set(nodes.flatMap(({ writes }) => writes.map(({ key }) => key))),
);

/** What reaches an effect. */
export interface Exposure<L> {
  readonly keys: readonly (readonly [key: string, label: L])[];
  readonly route: L | undefined;
}

export function exposureAt<L>({ node, route, keys }: Site<L>): Exposure<L> {
  const reached: [string, L][] = [];
  for (const { key } of node.reads) {
    const label = keys.sourcesOf(key);
    if (label !== undefined) reached.push([key, label]);
  }
  return { keys: reached, route };
}

export function withoutWaived<L>({ contract }: VisitPlan, { keys, route }: Exposure<L>): Exposure<L> {
  const waiver = contract.acceptsUntrusted;
  return { keys: keys.filter(([key]) => !isAmong(waiver?.keys, key)), route: waiver?.route ? undefined : route };
}

export function isExposed({ keys, route }: Exposure<unknown>): boolean {
  return keys.length > 0 || route !== undefined;
}
