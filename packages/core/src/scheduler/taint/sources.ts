// Taint tracking in a run. Each key carries its sources: the untrusted inputs, tools and topics that may have shaped
// its value. Each graph carries those of its route: what may have decided which node runs. The rules are in
// `graph/untrusted/rules.ts`. They need only the plan, the choices and the transitions, so a replay finds the same
// taint.
import type { NodePlan, VisitPlan } from "../../graph/plan.ts";
import type { Site } from "../../graph/untrusted/rules.ts";
import * as rules from "../../graph/untrusted/rules.ts";
import { withSources } from "../../state/envelope.ts";
import { joinSources, type Sources } from "../../state/sources.ts";
import type { Frame, GraphFrame, ParentFrame } from "../frame.ts";
import type { RunState } from "../run-state.ts";
import { labelsFor, type Names, RunTaintLabels } from "./labels.ts";
import { allRuntimeTaint, byOrderOfMessages } from "./runtime-taint.ts";

const NO_TOOLS = new RunTaintLabels([]);

export function isCleared(frame: Frame): boolean {
  return frame.parent?.type === "graph" && frame.parent.clearsCurrent && !(frame.type === "visit" && frame.undoes);
}

/** What the taint rules see at a frame. Its parent's route serves, since that does not change until the frame ends. */
export function siteOf(frame: Frame): Site<Names> {
  const route = frame.type === "visit" && frame.undoes ? frame.undoes.route : frame.parent?.route;
  const site = { node: frame.node, route, keys: frame.view };
  // The branches of a fork look at the keys of the graph around it.
  let fork = frame;
  while (fork.parent?.type === "fork") fork = fork.parent;
  const isUndo = frame.type === "visit" && frame.undoes;
  return fork !== frame && !isUndo && isCleared(fork) ? rules.underClearance(NO_TOOLS, site) : site;
}

/** The same, after a person's clearance has lifted the taint that they were shown. */
export function siteWithin(frame: Frame, site = siteOf(frame)): Site<Names> {
  return isCleared(frame) ? rules.underClearance(NO_TOOLS, site) : site;
}

/** Adds what the run has learned of the node, or of those in it, beyond what they declare. */
export function withRuntimeTaint(run: RunState, site: Site<Names>): Site<Names> {
  const { node } = site;
  if (run.runtimeTaint === undefined && run.readByModels === undefined) return site;
  let label = labelsFor(run.choices).calledBy(node);
  for (const [path, sources] of [...(run.runtimeTaint?.atNodes ?? []), ...(run.readByModels ?? [])]) {
    if (isWithin(path, node)) label = joinSources(label, sources);
  }
  return { ...site, called: { label } };
}

function isWithin(path: string, node: NodePlan): boolean {
  return node.type === "visit" ? path === node.path : path.startsWith(`${node.path}/`);
}

export function sourcesOfVisit(run: RunState, frame: Frame): Sources {
  return frame.node.flow ? rules.usedBy(labelsFor(run.choices), siteOf(frame)) : allRuntimeTaint(run);
}

/** The same for a visit that was cut short, and may have come across more. */
export function sourcesSoFar(run: RunState, frame: Frame): Sources {
  return frame.node.flow && rules.usedBy(labelsFor(run.choices), withRuntimeTaint(run, siteOf(frame)));
}

export function enterWithSources({ choices }: RunState, frame: ParentFrame): void {
  const labels = labelsFor(choices);
  const site = siteWithin(frame);
  frame.route = rules.routeInside(labels, site);
  if (frame.type === "graph") {
    const sources = new Map<string, Sources>();
    for (const key of rules.keysAtStart(frame.node))
      sources.set(key, rules.onEntering(labels, frame.node, key, site.keys.sourcesOf(key)));
    frame.scope.sources = sources;
  } else if (frame.list && frame.node.type === "map") {
    frame.list = withSources(frame.list, rules.itemOf(labels, frame.node, site.keys.sourcesOf(frame.node.over)));
  }
}

export function followConditions({ choices }: RunState, frame: Frame): void {
  (frame.parent as GraphFrame).route = rules.routeAfterConditions(labelsFor(choices), siteOf(frame));
}

/** The node's error route is taken. Its message has no sources that the route now lacks. */
export function followFailure(run: RunState, frame: Frame): void {
  const graph = frame.parent as GraphFrame;
  graph.route = rules.routeAfterFailure(
    labelsFor(run.choices),
    siteWithin(frame, withRuntimeTaint(run, siteOf(frame))),
  );
  graph.clearsCurrent = false;
}

/**
 * An undo stores only the keys that have a value. That a key is absent may be tainted too, so its route carries that.
 */
export function routeOfUndo({ route, scope }: GraphFrame, { reads, contract }: VisitPlan): Sources {
  const absent = reads.filter(({ key }) => !scope.get(key) && !contract.acceptsUntrusted?.keys?.includes(key));
  return absent.reduce((all, { key }) => joinSources(all, scope.sourcesOf(key)), route);
}

/** What a key has if it is handed to the graph as an input. */
export function inputSourcesOf(frame: GraphFrame, key: string): Sources {
  return rules.onEntering(NO_TOOLS, frame.node, key, siteWithin(frame).keys.sourcesOf(key));
}

export function sourcesForThread(run: RunState, key: string): Sources {
  const { node, route, scope } = run.root;
  return joinSources(
    rules.onLeavingTurn(labelsFor(run.choices), { node, route, keys: scope }, key),
    byOrderOfMessages(run, key),
  );
}
