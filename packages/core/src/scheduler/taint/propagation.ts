// Propagates taint when a node ends: to the keys that it writes, and to the route that follows it.
import { derived, indexKeys, type NodePlan, type VisitPlan } from "../../graph/plan.ts";
import { clearsBy, flowOf, hasModel, topicSource } from "../../graph/untrusted/facts.ts";
import type { Site } from "../../graph/untrusted/rules.ts";
import * as rules from "../../graph/untrusted/rules.ts";
import { joinSources, type Sources, sourcesFrom } from "../../state/sources.ts";
import { type Frame, graphOf, type ParentFrame, type VisitFrame } from "../frame.ts";
import type { RunState } from "../run-state.ts";
import type { Change } from "../transition.ts";
import { arriving, labelsFor, type Names, type RunTaintLabels } from "./labels.ts";
import { Memo } from "./memo.ts";
import { noteRuntimeTaint } from "./runtime-taint.ts";
import { isCleared, siteOf, siteWithin, withRuntimeTaint } from "./sources.ts";

interface Left {
  /** For each of the node's writes. */
  readonly written: readonly Sources[];
  readonly route: Sources;
  /** What the ephemeral keys of its graph gain. */
  readonly evicting: Sources;
  readonly clears: boolean;
}

/** A cache for one node. Its result depends on only a few labels, which seldom change between visits. */
interface Known {
  readonly labels: RunTaintLabels;
  readonly keys: readonly string[];
  left: Memo<Left>;
  /** How many combinations `left` holds. */
  size: number;
  readonly took: Memo<{ readonly label: Sources; readonly unforeseen: Sources }>;
}

const MOST_COMBINATIONS = 256;

const knownOf = derived((choices: RunState["choices"]) =>
  derived((node: NodePlan): Known => {
    const keys = new Set([...[...node.reads, ...node.writes].map(({ key }) => key), ...(flowOf(node).shows ?? [])]);
    return { labels: labelsFor(choices), keys: [...keys], left: new Memo(), size: 0, took: new Memo() };
  }),
);

/** A visit has ended, in any way. `took` is what its calls brought in, where that is not just what it declares. */
export function noteVisitTaint(
  run: RunState,
  frame: VisitFrame,
  took: Names | undefined,
  known = knownOf(run.choices)(frame.node),
): Site<Names> {
  const { node } = frame;
  let site = siteOf(frame);
  if (took) {
    const memo = took.reduce((found, source) => found.at(source), known.took);
    memo.value ??= taintOfCalls(known.labels, node, took);
    noteRuntimeTaint(run, "atNodes", node.path, memo.value.unforeseen);
    site = { ...site, called: memo.value };
  }
  // If this node fails or loses a race, what its model has read still taints the route that follows.
  const read = flowOf(node).handled && hasModel(node) ? rules.usedBy(known.labels, site) : undefined;
  if (read) {
    run.readByModels ??= new Map();
    run.readByModels.set(node.path, joinSources(run.readByModels.get(node.path), read));
  }
  return site;
}

function taintOfCalls(labels: RunTaintLabels, node: VisitPlan, took: Names): { label: Sources; unforeseen: Sources } {
  const label = arriving(node, [...took, ...topicSource(node)]);
  return { label, unforeseen: sourcesFrom(label?.filter((name) => !labels.calledBy(node)?.includes(name)) ?? []) };
}

/** A node has its outcome. Gives its graph, or its fork, the sources of its keys and of the way on. */
export function propagateTaint(run: RunState, frame: Frame, changes: readonly Change[], took?: Names): void {
  // Each rule looks at the keys as they were, so nothing is stored until all have been applied.
  const { written, route, evicting, clears } =
    frame.type === "visit" ? leftByVisit(run, frame, changes, took) : leftByComposite(run, frame, took);
  const { writes } = frame.node;
  const parent = frame.parent as ParentFrame;
  if (parent.type === "fork") {
    parent.sources ??= new Map();
    const { sources } = parent;
    for (const [index, { key }] of writes.entries()) sources.set(key, joinSources(sources.get(key), written[index]));
    return;
  }
  const sources = parent.scope.sources as Map<string, Sources>;
  parent.route = route;
  parent.clearsCurrent = clears && !(frame as VisitFrame).wait?.clearsNothing;
  for (let index = 0; index < writes.length; index++) sources.set(writes[index]?.key as string, written[index]);
  if (evicting === undefined) return;
  for (const key of indexKeys(parent.node.keys).ephemeral) sources.set(key, joinSources(sources.get(key), evicting));
}

function leftByVisit(run: RunState, frame: VisitFrame, changes: readonly Change[], took: Names | undefined): Left {
  const known = knownOf(run.choices)(frame.node);
  const site = noteVisitTaint(run, frame, took, known);
  let memo = known.left.at(site.route).at(site.called).at(isCleared(frame));
  for (const key of known.keys) memo = memo.at(site.keys.sourcesOf(key));
  for (const { key, edited } of changes) memo = edited ? memo.at(key).at(edited) : memo.at(key);
  memo = memo.at(frame.node.outcomes.indexOf(frame.outcome as string));
  if (memo.value) return memo.value;
  if (++known.size > MOST_COMBINATIONS) [known.left, known.size] = [new Memo(), 0];
  memo.value = leaving(known.labels, frame, site, writtenByVisit(known.labels, frame, site, changes), undefined);
  return memo.value;
}

function writtenByVisit(
  labels: RunTaintLabels,
  frame: VisitFrame,
  site: Site<Names>,
  changes: readonly Change[],
): Sources[] {
  const edited = changes.flatMap(({ key, edited }) => (edited ? key : []));
  const replaced = new Set(changes.flatMap(({ key, edited }) => (edited ? [] : key)));
  const used = rules.writtenFrom(labels, site, edited);
  const { byName } = indexKeys(graphOf(frame).node.keys);
  return frame.node.writes.map(({ key }) =>
    rules.afterWrite(labels, site, key, used, replaced.has(key) && !byName.get(key)?.reduced),
  );
}

function leftByComposite(run: RunState, frame: ParentFrame, took: Names | undefined): Left {
  const labels = labelsFor(run.choices);
  const site = withRuntimeTaint(run, siteOf(frame));
  const inner = rules.routeAtJoin(labels, site, frame.route);
  const inside = (frame.type === "graph" ? frame.scope : frame).sources;
  const brought = took && arriving(frame.node, took);
  if (brought) noteRuntimeTaint(run, "atNodes", frame.node.path, brought);
  const added = joinSources(isCleared(frame) ? rules.handedTo(labels, site) : undefined, brought);
  const written = frame.node.writes.map(({ key }) =>
    rules.onClosing(labels, site, key, inside?.get(key), inner, added),
  );
  return leaving(labels, frame, site, written, inner);
}

function leaving(labels: RunTaintLabels, frame: Frame, site: Site<Names>, written: Sources[], inner: Sources): Left {
  const { node, parent, outcome } = frame;
  if (parent?.type !== "graph") return { written, route: undefined, evicting: undefined, clears: false };
  const from = isCleared(frame) ? rules.afterClearance(labels, siteWithin(frame, site)) : site;
  return {
    written,
    route: rules.routeAfter(labels, from, inner, rules.isSilence(node, outcome as string)),
    evicting: indexKeys(parent.node.keys).ephemeral.length > 0 ? rules.byEviction(labels, site) : undefined,
    clears: clearsBy(node, outcome as string),
  };
}
