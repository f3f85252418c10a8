// Applies the rules for sources as a run goes on. They follow from its plan, its choices and its transitions alone.
import { indexKeys, type NodePlan, type VisitPlan } from "../graph/plan.ts";
import { flowOf, hasModel, topicSource } from "../graph/untrusted/facts.ts";
import {
  afterClearance,
  afterWrite,
  byEviction,
  handedTo,
  isSilence,
  itemOf,
  keysAtStart,
  onClosing,
  onEntering,
  onLeavingTurn,
  routeAfter,
  routeAfterConditions,
  routeAfterFailure,
  routeAtJoin,
  routeInside,
  type Site,
  underClearance,
  usedBy,
  writtenFrom,
} from "../graph/untrusted/rules.ts";
import { withSources } from "../state/envelope.ts";
import { joinSources, type Sources, sourcesFrom } from "../state/sources.ts";
import { type Frame, type GraphFrame, graphOf, type ParentFrame, type VisitFrame } from "./frame.ts";
import { arriving, labelsFor, type Names, RunLabels } from "./labels.ts";
import type { Scheduler } from "./scheduler.ts";
import { byOrderOfMessages, noteSurprise } from "./surprises.ts";
import type { Change } from "./transition.ts";

type Run = Pick<Scheduler, "root" | "choices" | "surprises" | "readByModels">;

const NO_TOOLS = new RunLabels([]);

export function isCleared(frame: Frame): boolean {
  return frame.parent?.type === "graph" && frame.parent.clearsCurrent && !(frame.type === "visit" && frame.undoes);
}

/** An open frame's route is its parent's, which stays as it is until that frame has ended. */
export function siteOf(frame: Frame): Site<Names> {
  const route = frame.type === "visit" && frame.undoes ? frame.undoes.route : frame.parent?.route;
  const site = { node: frame.node, route, keys: frame.view };
  // The branches of a fork look at the keys of the graph around it.
  let fork = frame;
  while (fork.parent?.type === "fork") fork = fork.parent;
  const isUndo = frame.type === "visit" && frame.undoes;
  return fork !== frame && !isUndo && isCleared(fork) ? underClearance(NO_TOOLS, site) : site;
}

/** The same place, as the node's own code finds it. */
function siteWithin(frame: Frame, site = siteOf(frame)): Site<Names> {
  return isCleared(frame) ? underClearance(NO_TOOLS, site) : site;
}

/** Adds what the run has learned of the node, or of those in it, beyond what they declare. */
function withAllMet(run: Run, site: Site<Names>): Site<Names> {
  const { node } = site;
  if (run.surprises === undefined && run.readByModels === undefined) return site;
  let label = labelsFor(run.choices).calledBy(node);
  for (const [path, sources] of [...(run.surprises?.atNodes ?? []), ...(run.readByModels ?? [])]) {
    if (isWithin(path, node)) label = joinSources(label, sources);
  }
  return { ...site, called: { label } };
}

function isWithin(path: string, node: NodePlan): boolean {
  return node.type === "visit" ? path === node.path : path.startsWith(`${node.path}/`);
}

export function sourcesOfVisit({ choices }: Pick<Run, "choices">, frame: Frame): Sources {
  return frame.node.flow && usedBy(labelsFor(choices), siteOf(frame));
}

/** The same for a visit that was cut short, and may have come across more. */
export function sourcesSoFar(run: Run, frame: Frame): Sources {
  return frame.node.flow && usedBy(labelsFor(run.choices), withAllMet(run, siteOf(frame)));
}

export function enterWithSources({ choices }: Run, frame: ParentFrame): void {
  const labels = labelsFor(choices);
  const site = siteWithin(frame);
  frame.route = routeInside(labels, site);
  if (frame.type === "graph") {
    const entering = (key: string): [string, Sources] => [
      key,
      onEntering(labels, frame.node, key, site.keys.sourcesOf(key)),
    ];
    frame.scope.sources = new Map(keysAtStart(frame.node).map(entering));
  } else if (frame.list && frame.node.type === "map") {
    frame.list = withSources(frame.list, itemOf(labels, frame.node, site.keys.sourcesOf(frame.node.over)));
  }
}

/** A visit has ended, in any way. `took` is what its calls brought in, where that is not just what it declares. */
export function noteIntake(run: Run, frame: VisitFrame, took: Names | undefined): Site<Names> {
  const { node } = frame;
  const labels = labelsFor(run.choices);
  let site = siteOf(frame);
  if (took) {
    const label = arriving(node, [...took, ...topicSource(node)]);
    noteSurprise(
      run,
      "atNodes",
      node.path,
      sourcesFrom(label?.filter((name) => !labels.calledBy(node)?.includes(name)) ?? []),
    );
    site = { ...site, called: { label } };
  }
  // Only whoever goes on after a failure or a race around it has a use for this.
  const read = hasModel(node) && flowOf(node).handled ? usedBy(labels, site) : undefined;
  if (read)
    run.readByModels = (run.readByModels ?? new Map()).set(
      node.path,
      joinSources(run.readByModels?.get(node.path), read),
    );
  return site;
}

/** A node has its outcome. Gives its graph, or its fork, the sources of its keys and of the way on. */
export function leaveSources(run: Run, frame: Frame, changes: readonly Change[], took?: Names): void {
  const labels = labelsFor(run.choices);
  const site = frame.type === "visit" ? noteIntake(run, frame, took) : withAllMet(run, siteOf(frame));
  const within = siteWithin(frame, site);
  const { writes } = frame.node;
  const inner = frame.type === "visit" ? undefined : routeAtJoin(labels, site, frame.route);
  // Each rule looks at the keys as they were, so nothing is stored until all have been applied.
  const written =
    frame.type === "visit" ? writtenByVisit(labels, frame, site, changes) : handedUp(labels, frame, site, inner);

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
  const leaving = within === site ? site : afterClearance(labels, within);
  parent.route = routeAfter(labels, leaving, inner, isSilence(frame.node, frame.outcome as string));
  parent.clearsCurrent = clearsNext(frame);
  for (let index = 0; index < writes.length; index++) sources.set(writes[index]?.key as string, written[index]);
  for (const key of ephemeral) sources.set(key, joinSources(sources.get(key), evicting));
}

function writtenByVisit(
  labels: RunLabels,
  frame: VisitFrame,
  site: Site<Names>,
  changes: readonly Change[],
): Sources[] {
  const edited = flowOf(frame.node).edits && changes.flatMap(({ key, edited }) => (edited ? key : []));
  const used = writtenFrom(labels, site, edited);
  const { byName } = indexKeys(graphOf(frame).node.keys);
  let next = 0;
  return frame.node.writes.map(({ key }) => {
    // A visit's changes come in the order of its writes, unless it was recorded under another order of declaration.
    const change = changes[next]?.key === key ? changes[next++] : changes.find((made) => made.key === key);
    return afterWrite(labels, site, key, used, change !== undefined && !change.edited && !byName.get(key)?.reduced);
  });
}

function handedUp(labels: RunLabels, frame: ParentFrame, site: Site<Names>, route: Sources): Sources[] {
  const inside = (frame.type === "graph" ? frame.scope : frame).sources;
  const shown = isCleared(frame) ? handedTo(labels, site) : undefined;
  return frame.node.writes.map(({ key }) => onClosing(labels, site, key, inside?.get(key), route, shown));
}

function clearsNext(frame: Frame): boolean {
  const isNamed = flowOf(frame.node).clears?.some(([outcome]) => outcome === frame.outcome) ?? false;
  return isNamed && !(frame as VisitFrame).wait?.clearsNothing;
}

export function followConditions({ choices }: Run, frame: Frame): void {
  (frame.parent as GraphFrame).route = routeAfterConditions(labelsFor(choices), siteOf(frame));
}

/** The node's error route is taken. Its message has no sources that the route now lacks. */
export function followFailure(run: Run, frame: Frame): void {
  const graph = frame.parent as GraphFrame;
  graph.route = routeAfterFailure(labelsFor(run.choices), siteWithin(frame, withAllMet(run, siteOf(frame))));
  graph.clearsCurrent = false;
}

/** An undo keeps only entries, so the sources of a key that has none count with its route. */
export function routeOfUndo({ route, scope }: GraphFrame, { reads, contract }: VisitPlan): Sources {
  const absent = reads.filter(({ key }) => !scope.get(key) && !contract.acceptsUntrusted?.keys?.includes(key));
  return absent.reduce((all, { key }) => joinSources(all, scope.sourcesOf(key)), route);
}

/** What a key has if it is handed to the graph as an input. */
export function inputSourcesOf(frame: GraphFrame, key: string): Sources {
  return onEntering(NO_TOOLS, frame.node, key, siteWithin(frame).keys.sourcesOf(key));
}

export function sourcesForThread(run: Run, key: string): Sources {
  const { node, route, scope } = run.root;
  return joinSources(
    onLeavingTurn(labelsFor(run.choices), { node, route, keys: scope }, key),
    byOrderOfMessages(run, key),
  );
}
