// Applies the rules to every way through a plan at once.
import {
  type ForkPlan,
  type GraphPlan,
  type Link,
  type NodePlan,
  positions,
  threadKeys,
  type VisitPlan,
} from "../plan.ts";
import { Net, Vertex } from "./net.ts";
import { type Arrival, Budget, type Left, type Place, Places } from "./places.ts";
import {
  afterWrite,
  decisiveFor,
  type Exposure,
  exposureAt,
  flowOf,
  isAmong,
  isEffect,
  itemOf,
  type Keys,
  onClosing,
  onEntering,
  onLeavingTurn,
  routeAfter,
  routeAfterConditions,
  routeAtJoin,
  routeInside,
  type Site,
  type ToolsOf,
  usedBy,
} from "./rules.ts";

export interface TracedEffect {
  readonly node: VisitPlan;
  readonly reached: Exposure<Vertex>;
  /** What reaches it on the ways that nobody clears, if there are any. That is known once the trace is done. */
  readonly uncleared: () => Exposure<Vertex> | undefined;
  readonly clearedBy: readonly NodePlan[];
}

/** The ways to a node, where some of them clear it. */
interface Clearing {
  readonly by: NodePlan[];
  readonly otherwise: Place;
}

export class Trace {
  readonly net: Net;
  readonly effects: TracedEffect[] = [];
  /** For each node, the labels of the keys that it may write. */
  readonly written = new Map<NodePlan, Left["written"]>();
  readonly #toolsOf: ToolsOf;
  readonly #budget = new Budget();

  constructor(root: GraphPlan, toolsOf: ToolsOf) {
    this.net = new Net(toolsOf);
    this.#toolsOf = toolsOf;
    this.#graph(nowhere(root), root, undefined);
    this.net.spread();
  }

  /** `later` is what can decide, once the node has finished, that it is undone. */
  #node(site: Site<Vertex>, later: Vertex | undefined, clearing?: Clearing): Left {
    const { node } = site;
    const left =
      node.type === "visit"
        ? this.#visit(site, node, clearing)
        : node.type === "graph"
          ? this.#graph(site, node, later)
          : this.#fork(site, node, later);
    this.written.set(node, left.written);
    return left;
  }

  #visit(site: Site<Vertex>, node: VisitPlan, clearing?: Clearing): Left {
    const { net } = this;
    if (isEffect(node, this.#toolsOf)) {
      const reached = exposureAt(site);
      const otherwise = clearing && exposureAt(siteAt(node, clearing.otherwise));
      const uncleared = (): Exposure<Vertex> | undefined =>
        clearing?.otherwise.arrivals.length === 0 ? undefined : (otherwise ?? reached);
      this.effects.push({ node, reached, uncleared, clearedBy: [...new Set(clearing?.by)] });
    }
    // Whether this visit takes a message decides which one the next finds.
    if (node.topic !== undefined) net.mailbox(node.topic).take(net.pass("mailbox", site.route, node));
    const used = usedBy(net, site);
    const { promises } = flowOf(node);
    return { site, written: labelWrites(node, (key) => afterWrite(net, site, key, used, isAmong(promises, key))) };
  }

  #fork(site: Site<Vertex>, node: ForkPlan, later: Vertex | undefined): Left {
    const { net } = this;
    const route = routeInside(net, site);
    const item = node.type === "map" ? itemOf(net, node, site.keys.sourcesOf(node.over)) : undefined;
    const keys: Keys<Vertex> =
      node.type === "map" ? { sourcesOf: (key) => (key === node.as ? item : site.keys.sourcesOf(key)) } : site.keys;
    const decisive = node.nodes.map((branch) => decisiveFor(net, { node: branch, route, keys }));
    const siblings = node.type === "map" ? decisive : joinOthers(net, decisive);
    const inside = new Map<string, Vertex | undefined>();
    node.nodes.forEach((branch, position) => {
      // A branch that fails or wins stops the others, and their effects then happen or not as it decides.
      const stopper = flowOf(branch).handled ? net.pass("sibling", siblings[position], node) : undefined;
      const left = this.#node(
        { node: branch, route: net.join(route, stopper), keys },
        net.join(later, siblings[position]),
      );
      for (const [key, label] of left.written) inside.set(key, net.join(inside.get(key), label));
    });
    const inner = routeAtJoin(net, site, route);
    return { site, written: labelWrites(node, (key) => onClosing(net, site, key, inside.get(key), inner)), inner };
  }

  #graph(site: Site<Vertex>, graph: GraphPlan, afterwards: Vertex | undefined): Left {
    const { net } = this;
    const entry = new Map(graph.reads.map(({ key }) => [key, onEntering(net, graph, key, site.keys.sourcesOf(key))]));
    const carried = graph.index === 0 ? threadKeys(graph) : [];
    for (const name of carried) entry.set(name, new Vertex().take(entry.get(name)));
    const start: Arrival = { route: site.route, keys: { sourcesOf: (key) => entry.get(key) } };
    const places = new Places(net, graph, start.keys, this.#budget);
    const before = graph.nodes.map(() => places.add());
    const end = places.add();
    const clearings = clearingsIn(graph, places);
    const arrive = (target: number, arrival: Arrival, clears = false): void => {
      places.arrive(before[target] ?? end, arrival);
      const clearing = clearings.get(target);
      if (clearing && !clears) places.arrive(clearing.otherwise, arrival);
    };
    // By place: what can decide that the run fails there, or anywhere after it.
    const ahead = graph.nodes.map(() => new Vertex());

    arrive(graph.start, start);
    graph.nodes.forEach((node, position) => {
      const { routes, onError, undo } = graph.links[position] as Link;
      const at = siteAt(node, before[position] as Place);
      const later = new Vertex();
      const merging = new Vertex().take(later);
      const left = this.#node(at, merging, clearings.get(position));
      // To fold or check what a fork or subgraph hands up can fail too.
      for (const label of left.written.values()) merging.take(label);
      const after: Arrival = { route: routeAfter(net, at, left.inner), keys: places.after(left) };
      const conditional = routes.some(({ length }) => length > 1) && routeAfterConditions(net, { ...after, node });
      routes.forEach((targets, index) => {
        const route = (targets.length > 1 && conditional) || after.route;
        const clears = flowOf(node).clears?.some(([outcome]) => outcome === node.outcomes[index]);
        for (const target of targets) arrive(target, { ...after, route }, clears);
        for (const target of targets) later.take(ahead[target] ?? afterwards);
      });
      if (onError !== undefined) arrive(onError, { route: after.route, keys: at.keys });
      if (onError !== undefined) later.take(ahead[onError] ?? afterwards);
      ahead[position]?.take(decisiveFor(net, at)).take(later);
      if (undo) {
        const route = net.join(net.pass("undo", later, undo), after.route);
        this.#node({ node: undo, route, keys: after.keys }, undefined);
      }
    });

    const written = labelWrites(graph, (key) => onClosing(net, site, key, end.sourcesOf(key), end.route));
    // A turn that fails leaves its thread what it has written so far, so any value may come back.
    const turn = { node: graph, route: end.route, keys: { sourcesOf: (key: string) => places.anywhere(key) } };
    for (const name of carried) entry.get(name)?.take(onLeavingTurn(net, turn, name));
    places.connect();
    return { site, written, inner: end.route };
  }
}

function nowhere(node: NodePlan): Site<Vertex> {
  return { node, route: undefined, keys: { sourcesOf: () => undefined } };
}

function siteAt(node: NodePlan, place: Place): Site<Vertex> {
  return { node, route: place.route, keys: place };
}

function labelWrites(node: NodePlan, labelOf: (key: string) => Vertex | undefined): Left["written"] {
  return new Map(node.writes.map(({ key }) => [key, labelOf(key)]));
}

/** By the position of each effect that some question clears. */
function clearingsIn(graph: GraphPlan, places: Places): Map<number, Clearing> {
  const clearings = new Map<number, Clearing>();
  for (const node of graph.nodes) {
    for (const [, name] of flowOf(node).clears ?? []) {
      const target = positions(graph.nodes).get(name) as number;
      if (!clearings.get(target)?.by.push(node)) clearings.set(target, { by: [node], otherwise: places.add() });
    }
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
