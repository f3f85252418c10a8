// Moves the state of a run onto another plan. The migration was checked before it was recorded.
import { allNodes, defaultsOf, type GraphPlan, indexKeys, type NodePlan, positions } from "../graph/plan.ts";
import { allFrames, type ForkFrame, type Frame, type GraphFrame, pathOf, viewOf } from "../scheduler/frame.ts";
import { type Entry, Scope, type Write } from "../state/envelope.ts";
import type { Migrated } from "./record.ts";
import { Renaming } from "./renaming.ts";
import { aliasOf, type RunState } from "./run-state.ts";

export function applyMigration(
  state: RunState,
  migrated: Omit<Migrated, "type" | "fingerprint"> & { at: number },
): void {
  const { scheduler } = state;
  const renaming = new Renaming(scheduler.root.node, migrated);

  // A node keeps its alias, and so the idempotency keys of its visits. A new node gets one that no earlier node had.
  const aliases = new Map(allNodes(migrated.plan).map(({ path, name }) => [path, `${name}@${migrated.at}`]));
  for (const [before, after] of renaming.successors) aliases.set(after.path, aliasOf(state, before));
  state.aliases = aliases;
  state.choices = migrated.choices;
  scheduler.visits = new Map([...scheduler.visits].map(([path, count]) => [renaming.path(path), count]));

  // Parents come first, so each frame finds the path and the view of its parent already moved.
  for (const frame of allFrames(scheduler.root)) {
    const { parent, node: before } = frame;
    const after = renaming.successors.get(before) as NodePlan;
    (frame as { node: NodePlan }).node = after;
    if (parent && parent.node.type !== "map") frame.position = positionIn(parent.node, after);
    frame.path = pathOf(after, parent, frame.position);
    frame.view = viewOf(parent, frame.position);
    if (frame.type === "visit" && !seesTheSame(before, after, renaming)) frame.question = frame.answer = undefined;
    if (frame.type === "graph") moveGraph(frame, before as GraphPlan, renaming);
    if (frame.type === "fork") moveFork(frame, before as ForkFrame["node"], renaming);
  }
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
  const scope = new Scope(defaultsOf(frame.node.keys));
  for (const name of frame.begun ? frame.scope.keys() : []) {
    const key = renaming.key(name);
    if (key !== null && byName.has(key)) scope.set(key, moveEntry(frame.scope.get(name) as Entry, renaming));
  }
  frame.scope = scope;
  frame.handed &&= new Map(
    [...frame.handed].flatMap(([name, writes]) => {
      const key = renaming.key(name);
      return key === null ? [] : [[key, moveWrites(writes, renaming)] as const];
    }),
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
  frame.open = new Map([...frame.open].map(([position, branch]): [number, Frame] => [moved(position), branch]));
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
