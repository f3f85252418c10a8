// Applies the rules for sources as a run goes on. They follow from its plan, its choices and its transitions alone.
import type { Choice } from "../graph/placement.ts";
import { allNodes, derived, indexKeys, type NodePlan, type VisitPlan } from "../graph/plan.ts";
import {
  afterWrite,
  byEviction,
  chosenTools,
  flowOf,
  itemOf,
  type Labels,
  onClosing,
  onEntering,
  onLeavingTurn,
  ownSources,
  type Rule,
  routeAfter,
  routeAfterConditions,
  routeAtJoin,
  routeInside,
  type Site,
  type ToolsOf,
  usedBy,
} from "../graph/untrusted/rules.ts";
import { withSources } from "../state/envelope.ts";
import { joinSources, type Sources, sourcesFrom } from "../state/sources.ts";
import { type Frame, type GraphFrame, graphOf, type ParentFrame } from "./frame.ts";
import type { Change } from "./transition.ts";

type Names = readonly string[];
interface Run {
  readonly choices: readonly Choice[];
}

export class RunLabels implements Labels<Names> {
  readonly toolsOf: ToolsOf;
  readonly join = joinSources;
  readonly calledBy = derived((node: NodePlan) =>
    sourcesFrom(allNodes(node).flatMap((part) => ownSources(part, this.toolsOf))),
  );

  constructor(choices: readonly Choice[]) {
    this.toolsOf = chosenTools(choices);
  }

  source(name: string): Names {
    return Object.freeze([name]);
  }

  pass(_: Rule, label: Sources): Sources {
    return label;
  }
}

const NO_TOOLS = new RunLabels([]);

export const labelsFor: (choices: readonly Choice[]) => RunLabels = derived((choices) => new RunLabels(choices));

/** An open frame's route is its parent's, which stays as it is until that frame has ended. */
export function siteOf(frame: Frame): Site<Names> {
  const route = frame.type === "visit" && frame.undoes ? frame.undoes.route : frame.parent?.route;
  return { node: frame.node, route, keys: frame.view };
}

export function sourcesOfVisit({ choices }: Run, frame: Frame): Sources {
  return frame.node.flow && usedBy(labelsFor(choices), siteOf(frame));
}

export function enterWithSources({ choices }: Run, frame: ParentFrame): void {
  const labels = labelsFor(choices);
  frame.route = routeInside(labels, siteOf(frame));
  if (frame.type === "graph") {
    frame.scope.sources = new Map(frame.node.reads.map(({ key }) => [key, inputSourcesOf(frame, key)]));
  } else if (frame.list && frame.node.type === "map") {
    frame.list = withSources(frame.list, itemOf(labels, frame.node, frame.list.sources));
  }
}

/** A node has its outcome. Gives its graph, or its fork, the sources of its keys and of the way on. */
export function leaveSources({ choices }: Run, frame: Frame, changes: readonly Change[]): void {
  const labels = labelsFor(choices);
  const site = siteOf(frame);
  const { writes } = frame.node;
  const used = frame.type === "visit" ? usedBy(labels, site) : undefined;
  const inner = frame.type === "visit" ? undefined : routeAtJoin(labels, site, frame.route);
  // Each rule looks at the keys as they were, so nothing is stored until all have been applied.
  let next = 0;
  const written = writes.map(({ key }) => {
    if (frame.type === "visit") {
      // A visit's changes come in the order of its writes, unless it was recorded under another order of declaration.
      const change = changes[next]?.key === key ? changes[next++] : changes.find((made) => made.key === key);
      return afterWrite(labels, site, key, used, change !== undefined && replaces(frame, change));
    }
    return onClosing(labels, site, key, (frame.type === "graph" ? frame.scope : frame).sources?.get(key), inner);
  });

  const parent = frame.parent as ParentFrame;
  if (parent.type === "fork") {
    parent.sources ??= new Map();
    const { sources } = parent;
    for (const [index, { key }] of writes.entries()) sources.set(key, joinSources(sources.get(key), written[index]));
    return;
  }
  const sources = parent.scope.sources as Map<string, Sources>;
  const { ephemeral } = indexKeys(parent.node.keys);
  const evicting = ephemeral.length > 0 ? byEviction(labels, site) : undefined;
  parent.route = routeAfter(labels, site, inner);
  parent.clearsCurrent = flowOf(frame.node).clears?.some(([outcome]) => outcome === frame.outcome) ?? false;
  for (let index = 0; index < writes.length; index++) sources.set(writes[index]?.key as string, written[index]);
  for (const key of ephemeral) sources.set(key, joinSources(sources.get(key), evicting));
}

function replaces(frame: Frame, { key, edited }: Change): boolean {
  return !edited && !indexKeys(graphOf(frame).node.keys).byName.get(key)?.reduced;
}

export function followConditions({ choices }: Run, frame: Frame): void {
  (frame.parent as GraphFrame).route = routeAfterConditions(labelsFor(choices), siteOf(frame));
}

/** The node's error route is taken. Its message has no sources that the route now lacks. */
export function followFailure({ choices }: Run, frame: Frame): void {
  const graph = frame.parent as GraphFrame;
  graph.route = routeAfter(labelsFor(choices), siteOf(frame), undefined);
  graph.clearsCurrent = false;
}

/** An undo keeps only entries, so the sources of a key that has none count with its route. */
export function routeOfUndo({ route, scope }: GraphFrame, { reads, contract }: VisitPlan): Sources {
  const absent = reads.filter(({ key }) => !scope.get(key) && !contract.acceptsUntrusted?.keys?.includes(key));
  return absent.reduce((all, { key }) => joinSources(all, scope.sourcesOf(key)), route);
}

/** What a key has if it is handed to the graph as an input. */
export function inputSourcesOf({ node, view }: GraphFrame, key: string): Sources {
  return onEntering(NO_TOOLS, node, key, view.sourcesOf(key));
}

export function sourcesForThread({ choices, root }: Run & { root: GraphFrame }, key: string): Sources {
  return onLeavingTurn(labelsFor(choices), { node: root.node, route: root.route, keys: root.scope }, key);
}
