// Moves the state of a run onto another plan. The migration was checked before it was recorded.

import { allNodes, type GraphPlan, indexKeys, type NodePlan, nodesByPath, positions } from "../graph/plan.ts";
import { keysInHand } from "../graph/untrusted/exposure.ts";
import { hasModel } from "../graph/untrusted/facts.ts";
import type { ForkFrame, Frame, GraphFrame, Keyed, Undoable } from "../scheduler/frame.ts";
import { allFrames, pathOf, viewOf } from "../scheduler/frame.ts";
import { aliasOf, toolsOf } from "../scheduler/identity.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import type { Pairs } from "../scheduler/transition.ts";
import { aimAt } from "../scheduler/undo.ts";
import { type Entry, Scope, type Write } from "../state/envelope.ts";
import { joinSources, type Sources } from "../state/sources.ts";
import { planSources, visitedBy } from "./migrate-sources.ts";
import type { Migrated } from "./record.ts";
import { Renaming } from "./renaming.ts";

export function applyMigration(
  scheduler: Scheduler,
  migrated: Omit<Migrated, "type" | "fingerprint"> & { at: number },
): void {
  const { isSameGraph = false } = migrated;
  const renaming = new Renaming(scheduler.root.node, migrated);
  const spreadSources = migrated.plan.flow && planSources(scheduler, renaming, migrated);
  scheduler.moved = {
    ...scheduler.moved,
    ...(isSameGraph ? { byItself: true } : { toOtherGraph: true }),
    ...(visitedBy(scheduler).visited.some(hasModel) && { afterModel: true }),
  };
  const [toolsBefore, toolsAfter] = [scheduler.choices, migrated.choices];

  // A node keeps its alias, and so the idempotency keys of its visits. A new node gets one that no earlier node had.
  const aliases = new Map(allNodes(migrated.plan).map(({ path, name }) => [path, `${name}@${migrated.at}`]));
  for (const [before, after] of renaming.successors) aliases.set(after.path, aliasOf(scheduler, before));
  scheduler.aliases = aliases;
  scheduler.choices = migrated.choices;
  scheduler.visits = new Map([...scheduler.visits].map(([path, count]) => [renaming.path(path), count]));
  const moveValues = (values: Keyed["values"]): Keyed["values"] =>
    values.map(([key, value]) => [renaming.key(key) ?? key, value]);
  const moveKeyed = ({ within, ...keyed }: Keyed): Keyed => ({
    ...keyed,
    path: renaming.path(keyed.path),
    values: moveValues(keyed.values),
    ...(within && { within: { ...within, values: moveValues(within.values) } }),
  });
  scheduler.spareKeys &&= new Map([...scheduler.spareKeys].map(([lineage, spare]) => [lineage, spare.map(moveKeyed)]));
  const moveNames = (by: ReadonlyMap<string, Sources>): Map<string, Sources> =>
    new Map([...by].map(([path, sources]) => [renaming.path(path), sources]));
  scheduler.readByModels &&= moveNames(scheduler.readByModels);
  scheduler.runtimeTaint &&= {
    atStart: moveSources(scheduler.runtimeTaint.atStart, renaming),
    atNodes: moveNames(scheduler.runtimeTaint.atNodes),
  };
  scheduler.beginning &&= {
    input: movePairs(scheduler.beginning.input, renaming),
    carried: movePairs(scheduler.beginning.carried, renaming),
  };
  scheduler.undone = scheduler.undone.map((path) => renaming.path(path));

  const approved = new Set(allFrames(scheduler.root).filter(comesFromQuestion));
  // Parents come first, so each frame finds the path and the view of its parent already moved.
  for (const frame of allFrames(scheduler.root)) {
    const { parent, node: before } = frame;
    const after = renaming.successors.get(before) as NodePlan;
    (frame as { node: NodePlan }).node = after;
    if (frame.type === "visit" && frame.undoes) {
      aimAt(frame, moveUndoable(frame.undoes, renaming));
      continue;
    }
    if (frame.type !== "visit") {
      frame.keyed = frame.keyed?.map(moveKeyed);
      // An unsettled visit of a node that is gone has nothing left to check a resolution, or to be undone by.
      frame.undoable = frame.undoable
        ?.map((undoable) => moveUndoable(undoable, renaming))
        .filter(({ node }) => nodesByPath(migrated.plan).has(node));
      if (frame.undoing) frame.undoing.queue = frame.undoing.queue.map((undoable) => moveUndoable(undoable, renaming));
    }
    if (parent && parent.node.type !== "map") frame.position = positionIn(parent.node, after);
    frame.path = pathOf(after, parent, frame.position);
    frame.view = viewOf(parent, frame.position);
    if (frame.type === "visit" && frame.node.kind === "human" && !asksTheSame(before, after, renaming)) {
      // People may have the question before them, so it stays open. If its effect needs more, that waits by itself.
      if (!isSameGraph) frame.wait = frame.answer = undefined;
      else if (frame.wait) frame.wait = { ...frame.wait, clearsNothing: true };
    }
    // An agent's question has always shown its call, also in a plan that did not say that it clears.
    const isCleared =
      parent?.type === "graph" && (parent.clearsCurrent || (after.flow?.agentCall && approved.has(frame)));
    if (isCleared && frame.outcome === undefined) {
      const sameTools = String(toolsOf(toolsBefore, before.path)) === String(toolsOf(toolsAfter, after.path));
      const shown = keysInHand(before).map((key) => renaming.key(key));
      const wasShown = seesTheSame(before, after, renaming) && keysInHand(after).every((key) => shown.includes(key));
      parent.clearsCurrent = after.flow !== undefined && sameTools && wasShown;
    }
    if (frame.type === "graph") moveGraph(frame, before as GraphPlan, renaming);
    if (frame.type === "fork") moveFork(frame, before as ForkFrame["node"], renaming);
  }
  spreadSources?.();
}

function comesFromQuestion({ parent, position }: Frame): boolean {
  const before = parent?.type === "graph" ? parent.node.nodes[parent.cameFrom[position] as number] : undefined;
  return before?.type === "visit" && before.kind === "human";
}

/** A question that clears must have shown what its effects will now read, and have named those effects. */
function asksTheSame(before: NodePlan, after: NodePlan, renaming: Renaming): boolean {
  if (after.flow?.inAgent) return seesTheSame(before, after, renaming);
  const { clears = [], shows = [] } = after.flow ?? {};
  const beside = before.path.slice(0, before.path.length - before.name.length);
  const newName = (name: string): string => renaming.path(beside + name).replace(/.*\//s, "");
  const shown = before.flow?.shows?.map((key) => renaming.key(key));
  return (
    seesTheSame(before, after, renaming) &&
    shows.every((key) => shown?.includes(key)) &&
    clears.every(([outcome, name]) =>
      before.flow?.clears?.some((old) => old[0] === outcome && newName(old[1]) === name),
    )
  );
}

/** If not, what a person was shown is no longer what the answer would be applied to, and the node must ask again. */
function seesTheSame(before: NodePlan, after: NodePlan, renaming: Renaming): boolean {
  const seen = new Set(before.reads.map(({ key }) => renaming.key(key)));
  return before.reads.length === after.reads.length && after.reads.every(({ key }) => seen.has(key));
}

function positionIn(parent: GraphPlan | ForkFrame["node"], child: NodePlan | undefined): number {
  return (child && positions(parent.nodes).get(child.name)) ?? -1;
}

function moveGraph(frame: GraphFrame, before: GraphPlan, renaming: Renaming): void {
  const { byName } = indexKeys(frame.node.keys);
  const scope = new Scope(indexKeys(frame.node.keys).defaults);
  for (const name of frame.begun ? frame.scope.keys() : []) {
    const key = renaming.key(name);
    if (key !== null && byName.has(key)) scope.set(key, moveEntry(frame.scope.get(name) as Entry, renaming));
  }
  if (frame.begun && frame.node.flow) scope.sources = moveSources(frame.scope.sources, renaming);
  frame.scope = scope;
  frame.handed &&= new Map(
    movePairs([...frame.handed], renaming).map(([key, writes]) => [key, moveWrites(writes, renaming)]),
  );

  const rounds = frame.node.nodes.map(() => 0);
  before.nodes.forEach((node, position) => {
    const moved = positionIn(frame.node, renaming.successors.get(node));
    if (moved >= 0) rounds[moved] = frame.rounds[position] as number;
  });
  frame.rounds = rounds;
  frame.cameFrom = rounds.map(() => -1);
}

function moveFork(frame: ForkFrame, before: ForkFrame["node"], renaming: Renaming): void {
  const moved = (position: number): number =>
    before.type === "map"
      ? position
      : positionIn(frame.node, renaming.successors.get(before.nodes[position] as NodePlan));
  const results = [...frame.results];
  frame.results.forEach((writes, position) => {
    results[moved(position)] = writes && moveWrites(writes, renaming);
  });
  frame.results = results;
  frame.sources &&= moveSources(frame.sources, renaming);
  if (frame.winner !== undefined) frame.winner = moved(frame.winner);
  frame.undoable = frame.undoable?.map((kept) =>
    kept.branch === undefined ? kept : { ...kept, branch: moved(kept.branch) },
  );
  frame.open = new Map([...frame.open].map(([position, branch]): [number, Frame] => [moved(position), branch]));
}

function movePairs<Value>(pairs: Pairs<Value>, renaming: Renaming): Pairs<Value> {
  return pairs.flatMap(([name, value]) => {
    const key = renaming.key(name);
    return key === null ? [] : [[key, value] as const];
  });
}

function moveSources(sources: ReadonlyMap<string, Sources> | undefined, renaming: Renaming): Map<string, Sources> {
  const moved = new Map<string, Sources>();
  for (const [key, names] of movePairs([...(sources ?? [])], renaming))
    moved.set(key, joinSources(moved.get(key), names));
  return moved;
}

function moveWrites(writes: readonly Write[], renaming: Renaming): Write[] {
  return writes.flatMap((write) => {
    const key = renaming.key(write.key);
    return key === null ? [] : { ...moveEntry(write, renaming), key };
  });
}

function moveEntry(entry: Entry, renaming: Renaming): Entry {
  return entry.writer === undefined ? entry : { ...entry, writer: renaming.path(entry.writer) };
}

function moveUndoable(undoable: Undoable, renaming: Renaming): Undoable {
  const entries = movePairs(undoable.entries, renaming).map(
    ([key, entry]) => [key, moveEntry(entry, renaming)] as const,
  );
  return { ...undoable, node: renaming.path(undoable.node), path: renaming.path(undoable.path), entries };
}
