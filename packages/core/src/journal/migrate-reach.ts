// Where content that a run did not follow may have got to by now.
import { type NodePlan, nodesByPath } from "../graph/plan.ts";
import { TaintAnalysis } from "../graph/untrusted/analysis.ts";
import { chosen } from "../graph/untrusted/facts.ts";
import type { Vertex } from "../graph/untrusted/net.ts";
import type { ParentFrame, Undoable } from "../scheduler/frame.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { NO_RUNTIME_TAINT } from "../scheduler/taint/runtime-taint.ts";
import { asPosing } from "../scheduler/taint/untracked.ts";
import { type Sources, sourceIn } from "../state/sources.ts";

/** The sources to add in each place of a run, once it has been moved. */
export interface Reach {
  ofKeys(frame: ParentFrame): (readonly [key: string, sources: Sources])[];
  ofRoute(frame: ParentFrame): Sources;
  /** For the route of an undo, or with a key for that entry. */
  ofUndo(undoable: Undoable, key?: string): Sources;
  /** What the node's model may have read. */
  ofModel(node: NodePlan): Sources;
}

/** What a run may have done in an open fork or graph. */
export interface Trail {
  /** The keys that it may have written. */
  readonly keys: readonly string[];
  /** Whether it may have chosen its way there. */
  readonly hasChosen: boolean;
}

/**
 * For a run that has only ever had this graph. Each source that it has `met` can be only where `seal` says, so no effect
 * that `seal` has passed is held up. `ran` has the paths of the nodes that it has visited.
 */
export function asSealTraces(
  { root, choices, runtimeTaint = NO_RUNTIME_TAINT }: Scheduler,
  ran: ReadonlySet<string>,
  met: readonly string[],
): Reach {
  const analysis = new TaintAnalysis(root.node, chosen(choices), runtimeTaint);
  const found = analysis.net.allSources();
  const isMet = new Set(met.map(sourceIn));
  const sourcesOf = (...vertices: (Vertex | undefined)[]): Sources =>
    asPosing(vertices.flatMap((vertex) => found(vertex) ?? []).filter((name) => isMet.has(sourceIn(name))));
  const routeTo = (node: NodePlan | undefined, frame: ParentFrame): Vertex | undefined =>
    node ? analysis.routes.get(node) : analysis.endings.get(frame.node);
  return {
    ofKeys: ({ node }) =>
      node.nodes
        .flatMap((part) => (ran.has(part.path) ? [...(analysis.written.get(part) ?? [])] : []))
        .map(([key, vertex]) => [key, sourcesOf(vertex)]),
    ofRoute(frame) {
      if (frame.type === "fork") return sourcesOf(routeTo(frame.node.nodes[0], frame));
      const { current, node } = frame;
      // A node that waits only for its edge's conditions has made its own choice already.
      const next =
        current?.outcome === undefined ? [current?.node] : frame.targetsOf(current).map((at) => node.nodes[at]);
      return sourcesOf(...next.map((part) => routeTo(part, frame)));
    },
    ofUndo({ node }, key) {
      const undo = nodesByPath(root.node).get(node);
      const { route, keys = [] } = analysis.effects.find((effect) => effect.node === undo)?.reached ?? {};
      return sourcesOf(key === undefined ? route : new Map(keys).get(key));
    },
    ofModel: (node) => sourcesOf(analysis.net.readAt(node)),
  };
}

/** For a run whose graph has changed. Today's plan does not say how its values were made, so any may hold any source. */
export function anywhereOn(trails: ReadonlyMap<ParentFrame, Trail>, met: readonly string[]): Reach {
  const sources = asPosing(met);
  return {
    ofKeys: (frame) => trails.get(frame)?.keys.map((key) => [key, sources]) ?? [],
    ofRoute: (frame) => (trails.get(frame)?.hasChosen ? sources : undefined),
    ofUndo: () => sources,
    ofModel: () => sources,
  };
}

/** A node that an earlier migration has removed may have done anything. */
export function trailIn({ node }: ParentFrame, ran: ReadonlySet<string>, hasLostNodes: boolean): Trail {
  const keys = node.nodes.flatMap(({ path, writes }) => (ran.has(path) ? writes.map(({ key }) => key) : []));
  if (hasLostNodes && node.type === "graph") keys.push(...node.keys.map(({ name }) => name));
  const mayChoose = ({ path }: NodePlan, position: number): boolean => {
    const { routes = [], onError } = (node.type === "graph" && node.links[position]) || {};
    return ran.has(path) && (routes.flat().length > 1 || onError !== undefined);
  };
  return { keys, hasChosen: hasLostNodes || node.type === "map" || node.nodes.some(mayChoose) };
}
