// Applies the rules to every way through a plan at once.
import { isSource, type Sources } from "../../state/sources.ts";
import type { ForkPlan, GraphPlan, Link, NodePlan, VisitPlan } from "../plan.ts";
import { allNodes, indexKeys, positions, threadKeys } from "../plan.ts";
import { type Exposure, exposureAt, unwaived } from "./exposure.ts";
import type { CapabilitiesOf } from "./facts.ts";
import { clearsBy, flowOf, hasModel, isAmong, isEffect, isStrict, sourcesBeforeActing } from "./facts.ts";
import { Net, Vertex, vertexFor } from "./net.ts";
import { ALLOWANCE, type Arrival, type Left, type Place, Places } from "./places.ts";
import type { Keys, Site } from "./rules.ts";
import * as rules from "./rules.ts";

/** The sources that one run has met, and that `seal` could not know of. */
export interface RuntimeTaint {
  /** By key: what its input or its thread has brought. */
  readonly atStart: ReadonlyMap<string, Sources>;
  /** By path in the plan: what a visit has come across, such as a file. */
  readonly atNodes: ReadonlyMap<string, Sources>;
}

export interface AnalysedEffect {
  readonly node: VisitPlan;
  readonly reached: Exposure<Vertex>;
  /** What reaches it on the ways that nobody clears. */
  readonly uncleared: Exposure<Vertex>;
  readonly clearedBy: readonly NodePlan[];
}

/** The ways to a node, where some of them clear it. */
interface Clearing {
  readonly by: NodePlan[];
  /** Where the others meet, if there are any. */
  otherwise: Place | undefined;
}

/** What a node inherits from the graphs and forks around it. */
interface Around {
  /** What can decide, once the node has finished, that it is undone. */
  readonly later: Vertex | undefined;
  readonly clearedBy: readonly NodePlan[];
}

export class TaintAnalysis {
  readonly net: Net;
  readonly effects: AnalysedEffect[] = [];
  /** For each node, the labels of the keys that it may write, and of the routes that lead to it. */
  readonly written = new Map<NodePlan, Left["written"]>();
  readonly routes = new Map<NodePlan, Vertex | undefined>();
  /** For each graph, the route on which it ends. */
  readonly endings = new Map<NodePlan, Vertex>();
  /** For each thread key, what a turn may leave in it. */
  readonly leaves = new Map<string, Vertex | undefined>();
  readonly #capabilitiesOf: CapabilitiesOf;
  /** Where the runtime taint of a run comes in. Nothing in the analysis of a thread. */
  readonly #entrances: Record<keyof RuntimeTaint, Map<string, Vertex>> | undefined;
  #runtimeTaint: RuntimeTaint | undefined;
  readonly #byPath = new Map<string, AnalysedEffect>();
  readonly #budget = { steps: ALLOWANCE.base };

  /** With `runtimeTaint` it analyses one run. Without, it analyses every turn of a thread. */
  constructor(root: GraphPlan, capabilitiesOf: CapabilitiesOf, runtimeTaint?: RuntimeTaint) {
    const entrances = runtimeTaint && { atStart: new Map(), atNodes: new Map() };
    this.net = new Net(capabilitiesOf, ({ path }) => entrances && vertexFor(entrances.atNodes, path));
    this.#capabilitiesOf = capabilitiesOf;
    this.#entrances = entrances;
    const keys = { sourcesOf: (key: string) => entrances && vertexFor(entrances.atStart, key) };
    this.#graph({ node: root, route: undefined, keys }, root, { later: undefined, clearedBy: [] });
    this.net.spread();
    for (const effect of this.effects) this.#byPath.set(effect.node.path, effect);
    if (runtimeTaint) this.add(runtimeTaint);
  }

  /** Follows what the run has met since it was last asked. */
  add(runtimeTaint: RuntimeTaint): void {
    for (const where of ["atStart", "atNodes"] as const) {
      const known = this.#runtimeTaint?.[where];
      for (const [place, sources = []] of known === runtimeTaint[where] ? [] : runtimeTaint[where]) {
        const entrance = known?.get(place) !== sources && this.#entrances?.[where].get(place);
        if (entrance) for (const name of sources.filter(isSource)) this.net.spreadFrom(entrance, name);
      }
    }
    this.#runtimeTaint = runtimeTaint;
  }

  /** What untrusted content can reach an effect with no clearance and no waiver. A run judges an agent's calls itself. */
  exposureOf(path: string): Exposure<Vertex> | undefined {
    const effect = this.#byPath.get(path);
    if (effect === undefined || flowOf(effect.node).agentCall) return undefined;
    return unwaived(effect.node, effect.uncleared, ({ untrusted }) => untrusted !== undefined);
  }

  /** `within` is the place as the node's own code finds it, which differs from `site` where a person clears the node. */
  #node(site: Site<Vertex>, around: Around, within: Within = site): Left {
    const { net } = this;
    const { node } = site;
    this.routes.set(node, site.route);
    let left: Left;
    if (node.type === "visit") {
      left = this.#visit(site, node, around, within);
    } else {
      const { inside, inner } =
        node.type === "graph" ? this.#graph(within, node, around) : this.#fork(within, node, around);
      const added = net.join(within === site ? undefined : rules.handedTo(net, site), net.surprisesAt(node));
      const written = labelWrites(node, (key) => rules.onClosing(net, site, key, inside.get(key), inner, added));
      left = { site, written, inner };
    }
    this.written.set(node, left.written);
    return left;
  }

  #visit(site: Site<Vertex>, node: VisitPlan, { clearedBy }: Around, within: Within): Left {
    const { net } = this;
    if (isEffect(node, this.#capabilitiesOf)) {
      const own = net.arriving(node, sourcesBeforeActing(node, this.#capabilitiesOf));
      const results = rules.throughModel(net, node, net.pass("call", own, node));
      const reached = { ...exposureAt(net, site), results };
      const unseen = within === site ? reached : within.otherwise && exposureAt(net, within.otherwise);
      this.effects.push({ node, reached, uncleared: { keys: [], route: undefined, ...unseen, results }, clearedBy });
    }
    // Whether this visit takes a message decides which one the next finds.
    if (node.topic !== undefined) net.mailbox(node.topic).take(net.pass("mailbox", site.route, node));
    if (hasModel(node)) net.readAt(node).take(rules.usedBy(net, site));
    const { promises, edits } = flowOf(node);
    const used = rules.writtenFrom(net, site, edits);
    return {
      site,
      written: labelWrites(node, (key) => rules.afterWrite(net, site, key, used, isAmong(promises, key))),
    };
  }

  #fork(site: Site<Vertex>, node: ForkPlan, { later, clearedBy }: Around): Inside {
    const { net } = this;
    const route = rules.routeInside(net, site);
    const item = node.type === "map" ? rules.itemOf(net, node, site.keys.sourcesOf(node.over)) : undefined;
    const keys: Keys<Vertex> =
      node.type === "map" ? { sourcesOf: (key) => (key === node.as ? item : site.keys.sourcesOf(key)) } : site.keys;
    const beside = (labelOf: (site: Site<Vertex>) => Vertex | undefined): (Vertex | undefined)[] => {
      const labels = node.nodes.map((branch) => labelOf({ node: branch, route, keys }));
      return node.type === "map" ? labels : joinOthers(net, labels);
    };
    // A branch that fails or wins stops the others, and their effects then happen or not as it decides.
    const stoppers = beside((branch) => (awaitsPerson(node, branch.node) ? undefined : rules.decisiveFor(net, branch)));
    const failures = beside((branch) => rules.failureAt(net, branch));
    const inside = new Map<string, Vertex | undefined>();
    node.nodes.forEach((branch, position) => {
      const stopping = flowOf(branch).handled ? net.pass("sibling", stoppers[position], node) : undefined;
      const stopper = net.pass("choice", stopping, node);
      const left = this.#node(
        { node: branch, route: net.join(route, stopper), keys },
        { later: net.join(later, failures[position]), clearedBy },
      );
      for (const [key, label] of left.written) inside.set(key, net.join(inside.get(key), label));
    });
    return { inside, inner: rules.routeAtJoin(net, site, route) };
  }

  #graph(site: Site<Vertex>, graph: GraphPlan, around: Around): Inside {
    const { net } = this;
    const entry = new Map(
      rules.keysAtStart(graph).map((key) => [key, rules.onEntering(net, graph, key, site.keys.sourcesOf(key))]),
    );
    const carried = graph.index === 0 ? threadKeys(graph) : [];
    for (const name of carried) entry.set(name, new Vertex().take(entry.get(name)));
    const start: Arrival = { route: site.route, keys: { sourcesOf: (key) => entry.get(key) } };
    const places = new Places(net, graph, start.keys, this.#budget);
    const before = graph.nodes.map(() => places.add());
    const end = places.add();
    const clearings = clearingsIn(graph, places);
    const arrive = (target: number, arrival: Arrival, clears = false): void => {
      places.arrive(before[target] ?? end, arrival);
      const otherwise = clearings.get(target)?.otherwise;
      if (otherwise && !clears) places.arrive(otherwise, arrival);
    };
    // By place: what can decide that the run fails there, or anywhere after it.
    const ahead = graph.nodes.map(() => new Vertex());

    arrive(graph.start, start);
    graph.nodes.forEach((node, position) => {
      const { routes, onError, undo } = graph.links[position] as Link;
      const at = siteAt(node, before[position] as Place);
      const clearing = clearings.get(position);
      const within = clearing ? this.#cleared(at, clearing) : at;
      const later = new Vertex();
      const merging = new Vertex().take(later);
      const clearedBy = clearing ? [...around.clearedBy, ...clearing.by] : around.clearedBy;
      const left = this.#node(at, { later: merging, clearedBy }, within);
      // To fold or check what a fork or subgraph hands up can fail too.
      for (const label of left.written.values()) merging.take(label);
      const leaving = clearing && !clearing.otherwise ? rules.afterClearance(net, within) : within;
      const after: Arrival = { route: rules.routeAfter(net, leaving, left.inner), keys: places.after(left) };
      const conditional =
        routes.some(({ length }) => length > 1) && rules.routeAfterConditions(net, { ...after, node });
      routes.forEach((targets, index) => {
        const outcome = node.outcomes[index] as string;
        const plain = rules.isSilence(node, outcome) ? rules.routeAfter(net, at, undefined, true) : after.route;
        const route = (targets.length > 1 && conditional) || plain;
        for (const target of targets) arrive(target, { ...after, route }, clearsBy(node, outcome));
        for (const target of targets) later.take(ahead[target] ?? around.later);
      });
      if (onError !== undefined) {
        arrive(onError, { route: rules.routeAfterFailure(net, within), keys: keysAfterFailure(graph, at, after.keys) });
        later.take(ahead[onError] ?? around.later);
      }
      ahead[position]?.take(rules.failureAt(net, within)).take(later);
      if (undo) {
        const route = net.join(net.pass("undo", later, undo), after.route);
        this.#node({ node: undo, route, keys: after.keys }, { later: undefined, clearedBy: around.clearedBy });
      }
    });

    const inside = labelWrites(graph, (key) => end.sourcesOf(key));
    // A turn that fails leaves its thread what it has written so far, so any value may come back.
    const turn = { node: graph, route: end.route, keys: { sourcesOf: (key: string) => places.anywhere(key) } };
    for (const name of carried) {
      this.leaves.set(name, rules.onLeavingTurn(net, turn, name));
      if (this.#entrances === undefined) entry.get(name)?.take(this.leaves.get(name));
    }
    this.endings.set(graph, end.route);
    places.connect();
    return { inside, inner: end.route };
  }

  /** What comes by a way that nobody clears stays as it is. */
  #cleared(at: Site<Vertex>, clearing: Clearing): Within {
    const { net } = this;
    const seen = rules.underClearance(net, at);
    if (clearing.otherwise === undefined) return seen;
    const otherwise = siteAt(at.node, clearing.otherwise);
    const keys = { sourcesOf: (key: string) => net.join(seen.keys.sourcesOf(key), otherwise.keys.sourcesOf(key)) };
    return { node: at.node, route: net.join(seen.route, otherwise.route), keys, otherwise };
  }
}

type Within = Site<Vertex> & { readonly otherwise?: Site<Vertex> };

/** What a fork or subgraph has at its end: the labels of its outputs, and its route. */
interface Inside {
  readonly inside: Left["written"];
  readonly inner: Vertex | undefined;
}

function siteAt(node: NodePlan, place: Place): Site<Vertex> {
  return { node, route: place.route, keys: place };
}

function labelWrites(node: NodePlan, labelOf: (key: string) => Vertex | undefined): Left["written"] {
  return new Map(node.writes.map(({ key }) => [key, labelOf(key)]));
}

/** Until a person answers, no model in such a branch runs. So it gets no effect out of the others that silence would not. */
function awaitsPerson(fork: ForkPlan, branch: NodePlan): boolean {
  if (fork.type !== "race" || isStrict(fork)) return false;
  if (branch.type !== "graph") return branch.type === "visit" && branch.kind === "human";
  const first = branch.nodes[branch.start] as NodePlan;
  const { routes, onError = [] } = branch.links[branch.start] as Link;
  const unanswered = routes
    .filter((_, index) => rules.isSilence(first, first.outcomes[index] as string))
    .flat()
    .concat(onError);
  return (
    first.type === "visit" && awaitsPerson(fork, first) && unanswered.every((target) => target >= branch.nodes.length)
  );
}

/** A node that fails writes nothing, but the calls of an agent in it stay in the conversation. */
function keysAfterFailure(graph: GraphPlan, { node, keys }: Site<Vertex>, after: Keys<Vertex>): Keys<Vertex> {
  if (!allNodes(node).some((part) => part !== node && flowOf(part).agentCall)) return keys;
  const { byName } = indexKeys(graph.keys);
  return { sourcesOf: (key) => (byName.get(key)?.reduced ? after : keys).sourcesOf(key) };
}

/** By the position of each node that some question clears. */
function clearingsIn({ nodes, links, start }: GraphPlan, places: Places): Map<number, Clearing> {
  const clearings = new Map<number, Clearing>();
  for (const node of nodes) {
    for (const name of new Set(flowOf(node).clears?.map(([, name]) => name))) {
      const target = positions(nodes).get(name) as number;
      if (!clearings.get(target)?.by.push(node)) clearings.set(target, { by: [node], otherwise: undefined });
    }
  }
  if (clearings.size === 0) return clearings;
  const uncleared = nodes.flatMap((node, position) => {
    const { routes, onError = [] } = links[position] as Link;
    return routes
      .flatMap((targets, index) => (clearsBy(node, node.outcomes[index] as string) ? [] : targets))
      .concat(onError);
  });
  for (const target of [start, ...uncleared]) {
    const clearing = clearings.get(target);
    if (clearing) clearing.otherwise ??= places.add();
  }
  return clearings;
}

/** For each label, the join of all the others, in linear time. */
function joinOthers(net: Net, labels: readonly (Vertex | undefined)[]): (Vertex | undefined)[] {
  const others: (Vertex | undefined)[] = [];
  let [before, after]: (Vertex | undefined)[] = [];
  for (const label of labels) {
    others.push(before);
    before = net.join(before, label);
  }
  for (let index = labels.length - 1; index >= 0; index--) {
    others[index] = net.join(others[index], after);
    after = net.join(after, labels[index]);
  }
  return others;
}
