// The list of finished visits that can be reversed: how it grows, travels up the tree, and is worked off.
import { expiresBy, type GraphPlan, nodesByPath, type VisitPlan } from "../graph/plan.ts";
import { Scope } from "../state/envelope.ts";
import {
  allFrames,
  type ForkFrame,
  type Frame,
  type GraphFrame,
  type ParentFrame,
  type Undoable,
  VisitFrame,
} from "./frame.ts";
import { placeOf } from "./identity.ts";
import type { Scheduler } from "./scheduler.ts";
import { routeOfUndo } from "./sources.ts";
import type { StoredError } from "./transition.ts";

/** Remembers a node that has just written to its graph, if the graph says how to reverse it. */
export function noteUndoable(scheduler: Scheduler, graph: GraphFrame, frame: Frame, outcome: string): void {
  const { undo } = graph.linkOf(frame);
  if (undo === undefined || expiresBy(frame.node, outcome)) return;
  const entries = undo.reads.flatMap(({ key }) => {
    const entry = graph.scope.get(key);
    return entry ? [[key, entry] as const] : [];
  });
  const order = ++scheduler.undoables;
  graph.undoable ??= [];
  const kept = { node: undo.path, path: frame.path, place: placeOf(scheduler, frame), entries, order };
  const route = undo.flow && routeOfUndo(graph, undo);
  graph.undoable.push(route ? { ...kept, route } : kept);
}

/** What has finished in a frame that is about to close stays undoable, through its parent. */
export function passUndoablesUp(frame: Frame): void {
  if (frame.type === "visit") return;
  const parent = frame.parent as ParentFrame;
  for (const undoable of undoablesIn(frame)) {
    const { branch: _, ...plain } = undoable;
    parent.undoable ??= [];
    parent.undoable.push(parent.node.type === "race" ? { ...plain, branch: frame.position } : plain);
  }
  frame.undoable = undefined;
}

/** All that is still to be reversed in a frame, at any depth. */
export function undoablesIn(frame: Frame): Undoable[] {
  return allFrames(frame).flatMap((inner) =>
    inner.type === "visit" ? [] : [...(inner.undoable ?? []), ...(inner.undoing?.queue ?? [])],
  );
}

export function undoablesOfLosers(race: ForkFrame): Undoable[] {
  const finished = race.undoable?.filter(({ branch }) => branch !== race.winner) ?? [];
  return [...finished, ...[...race.open.values()].flatMap(undoablesIn)];
}

/** Drops whatever is open in the frame, which from now on only undoes. */
export function beginUndoing(frame: ParentFrame, error: StoredError | undefined, root: GraphPlan): void {
  const queue = frame.type === "graph" ? undoablesIn(frame) : undoablesOfLosers(frame);
  if (frame.type === "graph") {
    frame.current = frame.undoable = undefined;
  } else {
    frame.undoable = frame.undoable?.filter(({ branch }) => branch === frame.winner);
    frame.open.clear();
  }
  frame.undoing = { error, queue: queue.sort((a, b) => a.order - b.order), current: undefined };
  openNextUndo(frame, root);
}

export function openNextUndo(frame: ParentFrame, root: GraphPlan): void {
  if (frame.undoing === undefined) return;
  const undoes = frame.undoing.queue.at(-1);
  frame.undoing.current =
    undoes && new VisitFrame(nodesByPath(root).get(undoes.node) as VisitPlan, frame, 0, 1, frame.undoing.error);
  if (undoes && frame.undoing.current) aimAt(frame.undoing.current, undoes);
}

/** An undo stands outside its graph's state: it sees only what was kept for it. */
export function aimAt(frame: VisitFrame, undoes: Undoable): void {
  frame.undoes = undoes;
  frame.path = `${undoes.path}/undo`;
  frame.view = new Scope(new Map(undoes.entries));
}
