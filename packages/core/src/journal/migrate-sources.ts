// A migration may distrust what the run has used already. Nobody followed that, so it may be wherever it could have got.
import type { Choice } from "../graph/placement.ts";
import { allNodes, anyItem, type GraphPlan, type NodePlan, nodesByPath, threadKeys } from "../graph/plan.ts";
import { bringsText, chosen, hasModel, isStrict, onArrival, ownSources } from "../graph/untrusted/facts.ts";
import type { Vertex } from "../graph/untrusted/net.ts";
import { Trace } from "../graph/untrusted/trace.ts";
import { allFrames, type ParentFrame, type Undoable, viewOf } from "../scheduler/frame.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { inputSourcesOf } from "../scheduler/sources.ts";
import { bringAlong, evidentIn, NO_SURPRISES } from "../scheduler/surprises.ts";
import { aimAt } from "../scheduler/undo.ts";
import { sourcesOfUnfollowed } from "../scheduler/unfollowed.ts";
import { isDefault, withSources } from "../state/envelope.ts";
import { joinSources, MAY_POSE_AS_USER, type Sources, sourceIn, sourcesFrom } from "../state/sources.ts";
import type { Migrated } from "./record.ts";
import type { Renaming } from "./renaming.ts";

/** What is added to an open fork or graph. */
interface Reach {
  readonly keys: readonly (readonly [key: string, sources: Sources])[];
  readonly route: Sources;
  /** For the route of an undo, or with a key for that entry. */
  ofUndo(undoable: Undoable, key?: string): Sources;
}

type Move = Pick<Migrated, "plan" | "choices">;

/** Looks at the run before it is moved, and gives what to do once it has been. */
export function planSources(scheduler: Scheduler, renaming: Renaming, move: Move, isSameGraph: boolean): () => void {
  const { root } = scheduler;
  const wasFollowed = root.node.flow !== undefined && (isStrict(root.node) || !isStrict(move.plan));
  const paths = new Set(["", ...[...scheduler.visits.keys()].map(anyItem)]);
  const visited = allNodes(root.node).filter(({ path }) => paths.has(anyItem(path)));
  // Of a node that an earlier migration removed, nothing is known but that it ran.
  const known = new Set(visited.map(({ path }) => anyItem(path)));
  const gone = wasFollowed ? [] : [...paths].filter((path) => !known.has(path));
  const met = [
    ...gone.map((path) => `node:${path}`),
    ...newlyUntrusted(visited, renaming, scheduler.choices, move.choices),
  ];
  const carried = scheduler.carried && !wasFollowed ? threadKeys(root.node) : [];
  const frames = allFrames(root).filter((frame): frame is ParentFrame => frame.type !== "visit" && frame.begun);

  if (isSameGraph && gone.length === 0) {
    const ran = new Set(visited.map(({ path }) => path));
    return () => {
      const brought = wasFollowed ? [] : bringWhatItStartedWith(scheduler, carried);
      const reachOf = asSealTraces(scheduler, ran, [...met, ...brought]);
      for (const frame of frames) spread(frame, reachOf(frame));
    };
  }
  const all = [...met, ...carried.map((key) => `thread:${key}`)];
  const sources = asPosing(
    visited.some(hasModel) || gone.length > 0 ? all : all.map((name) => onArrival(move.plan, name)),
  );
  const reach = frames.map((frame) => {
    const { keys, chose } = anywhereIn(frame, new Set(visited), frame === root ? carried : [], gone.length > 0);
    const renamed = keys.flatMap((key) => renaming.key(key) ?? []);
    return {
      keys: renamed.map((key) => [key, sources] as const),
      route: chose ? sources : undefined,
      ofUndo: () => sources,
    };
  });
  return () => {
    if (!wasFollowed) bringWhatItStartedWith(scheduler, []);
    for (const [at, frame] of frames.entries()) spread(frame, reach[at] as Reach);
  };
}

function newlyUntrusted(
  visited: readonly NodePlan[],
  renaming: Renaming,
  before: readonly Choice[],
  after: readonly Choice[],
): string[] {
  const toolsBefore = chosen(before);
  const now = new Map([...before, ...after].map((choice) => [choice.selected, choice]));
  return visited.flatMap((node) => {
    const followed = node.flow?.setting ? ownSources(node, toolsBefore) : [];
    const { flow = {} } = renaming.successors.get(node) ?? node;
    const untrusted = ownSources({ ...node, flow }, (visit) =>
      toolsBefore(visit).map((tool) => {
        const { trusted = false, inert } = now.get(tool.source) ?? {};
        return {
          source: tool.source,
          acts: false,
          trusted: !!tool.isModel || !bringsText({ ...tool, trusted, ...(inert && { inert }) }),
        };
      }),
    );
    const renamed = node.flow?.setting ? node.flow.untrusted?.map((key) => `input:${renaming.key(key)}`) : [];
    const hasGotStrict = node.flow?.setting === "default" && flow.setting === "strict";
    return hasGotStrict
      ? untrusted
      : untrusted.filter((source) => !followed.includes(source) && !renamed?.includes(source));
  });
}

/** Gives the root's keys the sources that its input and its thread would have brought, and lists them. */
function bringWhatItStartedWith(scheduler: Scheduler, carried: readonly string[]): string[] {
  const { node: plan, scope } = scheduler.root;
  return scope.keys().flatMap((key) => {
    const entry = scope.get(key);
    if (entry === undefined || isDefault(entry)) return [];
    const sources = carried.includes(key)
      ? sourcesOfUnfollowed(plan, chosen(scheduler.choices), key, entry)
      : evidentIn(plan, entry.value, `history:${key}`);
    bringAlong(scheduler, key, sources);
    return sources?.map(sourceIn) ?? [];
  });
}

/** The graph is as it was, so each source can be only where `seal` says. No effect that `seal` has passed is then held up. */
function asSealTraces(
  scheduler: Scheduler,
  ran: ReadonlySet<string>,
  met: readonly string[],
): (frame: ParentFrame) => Reach {
  const plan: GraphPlan = scheduler.root.node;
  const trace = new Trace(plan, chosen(scheduler.choices), scheduler.surprises ?? NO_SURPRISES);
  const found = trace.net.allSources();
  const sourcesOf = (vertex: Vertex | undefined): Sources =>
    asPosing(found(vertex)?.filter((name) => met.includes(sourceIn(name))) ?? []);
  const traced = (node: NodePlan): NodePlan => nodesByPath(plan).get(node.path) as NodePlan;
  return (frame) => {
    const next = frame.type === "graph" ? frame.current?.node : frame.node.nodes[0];
    const written = frame.node.nodes.flatMap((part) =>
      ran.has(part.path) ? [...(trace.written.get(traced(part)) ?? [])] : [],
    );
    return {
      keys: written.map(([key, vertex]) => [key, sourcesOf(vertex)]),
      route: sourcesOf(next ? trace.routes.get(traced(next)) : trace.endings.get(traced(frame.node))),
      ofUndo({ node }, key) {
        const { route, keys = [] } = trace.effects.find((effect) => effect.node.path === node)?.reached ?? {};
        return sourcesOf(key === undefined ? route : new Map(keys).get(key));
      },
    };
  };
}

function asPosing(names: readonly string[]): Sources {
  return sourcesFrom(names.length > 0 ? [...names, MAY_POSE_AS_USER] : []);
}

/** The keys that the run may have written in a frame, and whether it may have chosen its way there. */
function anywhereIn(
  { node }: ParentFrame,
  visited: ReadonlySet<NodePlan>,
  carried: readonly string[],
  hasLostNodes: boolean,
): { keys: string[]; chose: boolean } {
  const ran = node.nodes.filter((part) => visited.has(part));
  const keys = [...ran.flatMap(({ writes }) => writes.map(({ key }) => key)), ...carried];
  if (hasLostNodes && node.type === "graph") keys.push(...node.keys.map(({ name }) => name));
  const mayChoose = (part: NodePlan, position: number): boolean => {
    const { routes = [], onError } = (node.type === "graph" && node.links[position]) || {};
    return visited.has(part) && (routes.flat().length > 1 || onError !== undefined);
  };
  return { keys, chose: hasLostNodes || node.type === "map" || node.nodes.some(mayChoose) };
}

/** Parents come first. */
function spread(frame: ParentFrame, { keys, route, ofUndo }: Reach): void {
  frame.route = joinSources(frame.route, route);
  if (frame.parent?.type !== "graph" || !frame.parent.clearsCurrent)
    frame.route = joinSources(frame.route, frame.parent?.route);
  const holder = frame.type === "graph" ? frame.scope : frame;
  const table = holder.sources ?? new Map<string, Sources>();
  holder.sources = table;
  for (const [key, sources] of keys) table.set(key, joinSources(table.get(key), sources));
  if (frame.type === "graph") {
    for (const { key } of frame.node.reads) table.set(key, joinSources(table.get(key), inputSourcesOf(frame, key)));
  } else if (frame.list && frame.node.type === "map") {
    frame.list = withSources(frame.list, joinSources(frame.list.sources, frame.view.sourcesOf(frame.node.over)));
  }

  const reached = (undoable: Undoable): Undoable => {
    const route = joinSources(undoable.route, ofUndo(undoable));
    const entries = undoable.entries.map(
      ([key, entry]) => [key, withSources(entry, joinSources(entry.sources, ofUndo(undoable, key)))] as const,
    );
    return { ...undoable, entries, ...(route && { route }) };
  };
  frame.undoable = frame.undoable?.map(reached);
  if (frame.undoing) frame.undoing.queue = frame.undoing.queue.map(reached);
  if (frame.type === "fork") for (const branch of frame.open.values()) branch.view = viewOf(frame, branch.position);
  if (frame.undoing?.current) aimAt(frame.undoing.current, frame.undoing.queue.at(-1) as Undoable);
}
