// How sources travel. A run applies these rules to the sources themselves, and `seal` to the vertices of a net.
import {
  asChooser,
  asUnread,
  isChooser,
  isReader,
  isUnread,
  isUntrusted,
  MAY_POSE_AS_USER,
  sourceIn,
} from "../../state/sources.ts";
import { derived, expiresBy, type GraphPlan, indexKeys, type MapPlan, type NodePlan, threadKeys } from "../plan.ts";
import { flowOf, hasModel, isAmong, isStrict } from "./facts.ts";

/** "sibling", "mailbox" and "undo" are about what a run cannot see of itself, so only a net applies them. */
export type Rule =
  | "input"
  | "call"
  | "error"
  | "read"
  | "edit"
  | "shown"
  | "route"
  | "model"
  | "cleared"
  | "result"
  | "choice"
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

/** The rules that do more to a source's name than pass it on. One that gives nothing stops the source. */
export const REWRITES = {
  /** What a model makes of outside content is untrusted, in either setting. */
  model: sourceIn,
  /** Plain code may act on what a person has seen. What a model makes of it, they have not seen. */
  cleared: (name) => (isUntrusted(name) ? asUnread(name) : isReader(name) || isChooser(name) ? undefined : name),
  /** The result of a cleared effect may choose which constant step comes next, but may give none of them a value. */
  result: (name) => (isUntrusted(name) ? asChooser(name) : name),
  write: asValue,
  evict: asValue,
  close: asValue,
  /** A choice holds no text that a model could read later. */
  choice: (name) => (isUnread(name) || name === MAY_POSE_AS_USER ? undefined : name),
} satisfies Partial<Record<Rule, (name: string) => string | undefined>>;

function asValue(name: string): string {
  return isChooser(name) ? sourceIn(name) : name;
}

/** A label `L` stands for a set of sources, and `undefined` for none. */
export interface TaintLabels<L> {
  join(a: L | undefined, b: L | undefined): L | undefined;
  /** The source of a key that is listed as `untrusted`. */
  input(key: string): L;
  /** Every step from one label to another goes through here, so that a refusal can retell it. */
  pass(rule: Rule, label: L | undefined, node: NodePlan, key?: string): L | undefined;
  /** What the node's tools and topics bring in, at any depth, and what the models inside a fork or subgraph have read. */
  calledBy(node: NodePlan): L | undefined;
  /** What only the errors of its tools bring in. */
  errorsOf(node: NodePlan): L | undefined;
}

export interface Keys<L> {
  sourcesOf(key: string): L | undefined;
}

/** Where a node begins. */
export interface Site<L> {
  readonly node: NodePlan;
  readonly route: L | undefined;
  readonly keys: Keys<L>;
  /** What its calls have brought in, where that is known better than `calledBy` can say. */
  readonly called?: { readonly label: L | undefined } | undefined;
}

/** What a node's result can depend on. */
export function usedBy<L>(l: TaintLabels<L>, site: Site<L>): L | undefined {
  const { node, keys } = site;
  let used: L | undefined;
  for (const { key } of node.reads) used = l.join(used, l.pass("read", keys.sourcesOf(key), node, key));
  const { shows } = flowOf(node);
  if (shows) for (const key of shows) used = l.join(used, l.pass("shown", keys.sourcesOf(key), node, key));
  used = l.join(l.join(used, l.pass("call", calledAt(l, site), node)), l.pass("route", routeSeenAt(l, site), node));
  return throughModel(l, node, used);
}

export function routeSeenAt<L>(l: TaintLabels<L>, { node, route }: Site<L>): L | undefined {
  return flowOf(node).ignoresFailure ? choice(l, node, route) : route;
}

function calledAt<L>(l: TaintLabels<L>, { node, called }: Site<L>): L | undefined {
  return called ? called.label : l.calledBy(node);
}

export function throughModel<L>(l: TaintLabels<L>, node: NodePlan, label: L | undefined): L | undefined {
  return hasModel(node) ? l.pass("model", label, node) : label;
}

/** What a visit's writes can be made of. An edit is handed the value of its key, and may pass it on to any other write. */
export function writtenFrom<L>(l: TaintLabels<L>, site: Site<L>, edited: readonly string[] | undefined): L | undefined {
  let used = usedBy(l, site);
  if (edited) for (const key of edited) used = l.join(used, l.pass("edit", site.keys.sourcesOf(key), site.node, key));
  return used;
}

/** What can decide whether and when a node ends: also the values that a reducer or an edit may choke on. */
export function decisiveFor<L>(l: TaintLabels<L>, site: Site<L>): L | undefined {
  const { node, keys } = site;
  let decisive = usedBy(l, site);
  for (const { key } of node.writes) decisive = l.join(decisive, l.pass("build", keys.sourcesOf(key), node, key));
  return decisive;
}

/** What can make a node fail, or stand in the message of its failure. */
export function failureAt<L>(l: TaintLabels<L>, site: Site<L>): L | undefined {
  const { node } = site;
  return l.join(decisiveFor(l, site), throughModel(l, node, l.pass("error", l.errorsOf(node), node)));
}

/** A key that a node may write, whether or not it has. Unless that `replaces` the value, the key keeps what it had. */
export function afterWrite<L>(
  l: TaintLabels<L>,
  { node, keys }: Site<L>,
  key: string,
  written: L | undefined,
  replaces: boolean,
): L | undefined {
  const own = marked(l, node, key, flowOf(node).marks, l.pass("write", written, node, key));
  return replaces ? own : l.join(own, l.pass("keep", keys.sourcesOf(key), node, key));
}

/** What each ephemeral key gains from a node, since any may ask for those keys to be dropped. */
export function byEviction<L>(l: TaintLabels<L>, site: Site<L>): L | undefined {
  return choice(l, site.node, l.pass("evict", usedBy(l, site), site.node));
}

/** The keys that a graph may be handed: its inputs, and for the root those of its thread. */
export const keysAtStart: (graph: GraphPlan) => readonly string[] = derived((graph) => [
  ...new Set([...graph.reads.map(({ key }) => key), ...(graph.index === 0 ? threadKeys(graph) : [])]),
]);

/** One of those keys, as the graph finds it. */
export function onEntering<L>(l: TaintLabels<L>, graph: GraphPlan, key: string, outside: L | undefined): L | undefined {
  const { untrusted, markedInputs = untrusted } = flowOf(graph);
  return marked(l, graph, key, markedInputs, outside);
}

function marked<L>(
  l: TaintLabels<L>,
  node: NodePlan,
  key: string,
  marks: readonly string[] | undefined,
  label: L | undefined,
): L | undefined {
  return isAmong(marks, key) ? l.join(label, l.pass("input", l.input(key), node, key)) : label;
}

function choice<L>(l: TaintLabels<L>, node: NodePlan, label: L | undefined): L | undefined {
  return l.pass("choice", label, node);
}

/** The place of a node that a person has cleared, as the code in that node finds it. */
export function underClearance<L>(l: TaintLabels<L>, site: Site<L>): Site<L> {
  const { node, route, keys } = site;
  return {
    ...site,
    route: l.pass("cleared", route, node),
    keys: { sourcesOf: (key) => l.pass("cleared", keys.sourcesOf(key), node, key) },
  };
}

/** The same, for a visit that has given its result. A constant step after it follows from the person's answer. */
export function afterClearance<L>(l: TaintLabels<L>, site: Site<L>): Site<L> {
  const { node } = site;
  return node.type === "visit" ? { ...site, called: { label: l.pass("result", calledAt(l, site), node) } } : site;
}

/** The route of a map's items. The other forks choose nothing on the way in. */
export function routeInside<L>(l: TaintLabels<L>, { node, route, keys }: Site<L>): L | undefined {
  if (node.type !== "map") return route;
  return l.join(route, choice(l, node, l.pass("list", keys.sourcesOf(node.over), node, node.over)));
}

export function itemOf<L>(l: TaintLabels<L>, node: MapPlan, list: L | undefined): L | undefined {
  return l.pass("item", list, node, node.as);
}

/**
 * Where a fork or subgraph ends, each key that could have been written in there takes the route that it had inside.
 * Each also takes what is `added` there: what a person was shown, as a clearance ends too, and a file that a reducer makes.
 */
export function onClosing<L>(
  l: TaintLabels<L>,
  site: Site<L>,
  key: string,
  inner: L | undefined,
  route: L | undefined,
  added: L | undefined,
): L | undefined {
  const { node } = site;
  const written = l.join(l.join(inner, added), choice(l, node, l.pass("close", route, node, key)));
  // A branch has kept the key's earlier sources already, where it had to. But a map may have none, or hide the key,
  // and a race may be won by one that does not write it.
  const replaces = node.type === "graph" ? surelyReplaces(node, key) : node.type === "parallel";
  return afterWrite(l, site, key, written, replaces);
}

/** What a fork or subgraph is handed, without what it brings in by itself. */
export function handedTo<L>(l: TaintLabels<L>, site: Site<L>): L | undefined {
  return usedBy(l, { ...site, called: { label: undefined } });
}

/** The route on which a fork ends. Any branch of a race could have won, with all that it depends on. */
export function routeAtJoin<L>(l: TaintLabels<L>, site: Site<L>, inside: L | undefined): L | undefined {
  return site.node.type === "race" ? l.join(inside, l.pass("winner", decisiveFor(l, site), site.node)) : inside;
}

/** Whether nothing of the parent's value is left, but for what came through the subgraph's own input. */
function surelyReplaces(graph: GraphPlan, key: string): boolean {
  const { reduced, initial, memoryClass } = indexKeys(graph.keys).byName.get(key) ?? {};
  return !reduced && !initial && memoryClass !== "ephemeral" && isAmong(flowOf(graph).promises, key);
}

/** By default, a question that nobody has answered is no model's choice, whatever it showed. */
export function isSilence(node: NodePlan, outcome: string): boolean {
  return node.type === "visit" && node.kind === "human" && expiresBy(node, outcome) && !isStrict(node);
}

/** The route after a node that has an outcome. `inner` is the route on which a fork or subgraph has ended. */
export function routeAfter<L>(
  l: TaintLabels<L>,
  site: Site<L>,
  inner: L | undefined,
  inSilence = false,
): L | undefined {
  const { node } = site;
  let { route } = site;
  if (node.outcomes.length > 1 && !inSilence) {
    const chooser = node.type === "visit" ? usedBy(l, site) : inner;
    route = l.join(route, l.pass("outcome", chooser, node));
  }
  // Where a failure would not end the run, success is a choice too.
  if (flowOf(node).handled) route = l.join(route, l.pass("failure", decisiveFor(l, site), node));
  return choice(l, node, route);
}

/** An error route is more than a choice, since it hands the next node the failure's message. */
export function routeAfterFailure<L>(l: TaintLabels<L>, site: Site<L>): L | undefined {
  return l.join(site.route, l.pass("failure", failureAt(l, site), site.node));
}

/** `keys` are those of the graph after the node's writes. */
export function routeAfterConditions<L>(l: TaintLabels<L>, { node, route, keys }: Site<L>): L | undefined {
  let after = route;
  for (const uses of [node.reads, node.writes]) {
    for (const { key } of uses) after = l.join(after, l.pass("condition", keys.sourcesOf(key), node, key));
  }
  return choice(l, node, after);
}

/** A thread's key as a turn leaves it to the next. To its thread, a turn is a subgraph with one outcome. */
export function onLeavingTurn<L>(l: TaintLabels<L>, { node, route, keys }: Site<L>, key: string): L | undefined {
  const closing = writtenIn(node as GraphPlan).has(key) ? l.pass("close", route, node, key) : undefined;
  return l.pass("thread", l.join(keys.sourcesOf(key), choice(l, node, closing)), node, key);
}

export const writtenIn: (graph: GraphPlan) => ReadonlySet<string> = derived(
  ({ nodes }) => new Set(nodes.flatMap(({ writes }) => writes.map(({ key }) => key))),
);
