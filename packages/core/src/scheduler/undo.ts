// The list of finished visits that can be reversed: how it grows, travels up the tree, and is worked off.
// An unsettled visit travels in the same list, since it may have to be reversed too. A person says whether it happened.
import { expiresBy, type GraphPlan, nodesByPath, type VisitPlan } from "../graph/plan.ts";
import { entriesOf, Scope } from "../state/envelope.ts";
import { applyPatches } from "../state/patch.ts";
import { keysOf } from "../state/reference.ts";
import {
  allFrames,
  type ForkFrame,
  type Frame,
  type GraphFrame,
  type Intent,
  type ParentFrame,
  type Undoable,
  type Undoing,
  VisitFrame,
} from "./frame.ts";
import { placeOf } from "./identity.ts";
import { forgetKeysOf, holdKeysIn } from "./same-keys.ts";
import type { Scheduler } from "./scheduler.ts";
import { routeOfUndo } from "./sources.ts";
import { hasErrorRoute, isUnsettled } from "./status.ts";
import { storeError } from "./stored-error.ts";
import type { Change, StoredError } from "./transition.ts";
import { asDoubt } from "./visit-state.ts";

/** People are asked before anything is undone. */
const LAST = Number.MAX_SAFE_INTEGER;

/** Remembers a node that has just written to its graph, if the graph says how to reverse it. */
export function noteUndoable(scheduler: Scheduler, graph: GraphFrame, frame: Frame, outcome: string): void {
  const { undo } = graph.linkOf(frame);
  if (undo === undefined || expiresBy(frame.node, outcome)) return;
  const entries = entriesOf(graph.scope, keysOf(undo.reads));
  const order = ++scheduler.undoables;
  graph.undoable ??= [];
  const kept = { node: undo.path, path: frame.path, place: placeOf(scheduler, frame), entries, order };
  const route = undo.flow && routeOfUndo(graph, undo);
  graph.undoable.push(route ? { ...kept, route } : kept);
}

/** It keeps what a resolution may build on, and what its undo will read. */
function unsettledAt(scheduler: Scheduler, frame: VisitFrame): Undoable[] {
  if (!isUnsettled(frame) || frame.undoes) return [];
  const { node, path, parent, view, calls } = frame;
  const undo = parent?.type === "graph" ? parent.linkOf(frame).undo : undefined;
  const entries = entriesOf(view, keysOf([...node.writes, ...(undo?.reads ?? [])]));
  const intent = frame.intent as Intent;
  const unsettled = { intent: asDoubt(intent, intent.cause && storeError(intent.cause)), calls };
  const route = parent?.route && { route: parent.route };
  return [{ node: node.path, path, place: placeOf(scheduler, frame), entries, order: LAST, unsettled, ...route }];
}

/** What has finished in a frame that is about to close stays undoable, through its parent. */
export function passUndoablesUp(scheduler: Scheduler, frame: Frame): void {
  const parent = frame.parent as ParentFrame;
  for (const undoable of undoablesIn(scheduler, frame)) {
    const { branch: _, ...plain } = undoable;
    parent.undoable ??= [];
    parent.undoable.push(parent.node.type === "race" ? { ...plain, branch: frame.position } : plain);
  }
  if (frame.type !== "visit") frame.undoable = undefined;
}

/** All that is still to be reversed or settled in a frame, at any depth. */
export function undoablesIn(scheduler: Scheduler, frame: Frame = scheduler.root): Undoable[] {
  return allFrames(frame).flatMap((inner) =>
    inner.type === "visit"
      ? unsettledAt(scheduler, inner)
      : [...(inner.undoable ?? []), ...(inner.undoing?.queue ?? [])],
  );
}

/** Whether a graph that has failed must undo. Unsettled visits alone do not make it, since a resume can repeat them. */
export function owesUndo(scheduler: Scheduler, graph: GraphFrame): boolean {
  return scheduler.undoables > 0 && undoablesIn(scheduler, graph).some((one) => graph.cancelled || !one.unsettled);
}

/** Whether a failure of this frame would make a graph undo. */
export function wouldUndo(scheduler: Scheduler, frame: Frame): boolean {
  const { parent } = frame;
  if (parent === undefined || hasErrorRoute(frame) || parent.node.type === "race") return false;
  return (parent.type === "graph" && owesUndo(scheduler, parent)) || wouldUndo(scheduler, parent);
}

export function undoablesOfLosers(scheduler: Scheduler, race: ForkFrame): Undoable[] {
  const finished = race.undoable?.filter(({ branch }) => branch !== race.winner) ?? [];
  return [...finished, ...[...race.open.values()].flatMap((loser) => undoablesIn(scheduler, loser))];
}

/** Drops whatever is open in the frame, which from now on only undoes. */
export function beginUndoing(scheduler: Scheduler, frame: ParentFrame, error: StoredError | undefined): void {
  const queue = frame.type === "graph" ? undoablesIn(scheduler, frame) : undoablesOfLosers(scheduler, frame);
  holdKeysIn(scheduler, frame);
  if (frame.type === "graph") {
    frame.current = frame.undoable = undefined;
  } else {
    frame.undoable = frame.undoable?.filter(({ branch }) => branch === frame.winner);
    frame.open.clear();
  }
  frame.undoing = { error, queue: queue.sort((a, b) => a.order - b.order), current: undefined };
  forgetKeysOf(scheduler, frame, queue);
  openNextUndo(frame, scheduler.root.node);
}

/** An undo has finished, or a person has settled a visit: with its `changes` if it did happen. */
export function closeUndo(scheduler: Scheduler, frame: VisitFrame, changes: readonly Change[] | undefined): void {
  const parent = frame.parent as ParentFrame;
  const { queue } = parent.undoing as Undoing;
  const { unsettled, ...done } = queue.pop() as Undoable;
  const undo = nodesByPath(scheduler.root.node).get(`${done.node}/undo`);
  if (!unsettled) scheduler.undone.push(done.path);
  else if (changes && undo) {
    const entries = new Map(done.entries);
    for (const { key, patches, ...change } of changes) {
      const value = patches ? applyPatches(entries.get(key)?.value, patches) : change.value;
      if (patches || "value" in change) entries.set(key, { value, origin: frame.node.origin, writer: frame.path });
    }
    const owed = { ...done, node: undo.path, entries: [...entries], order: ++scheduler.undoables };
    queue.splice(queue.findLastIndex((one) => !one.unsettled) + 1, 0, owed);
    forgetKeysOf(scheduler, parent, [owed]);
  }
  openNextUndo(parent, scheduler.root.node);
}

export function openNextUndo(frame: ParentFrame, root: GraphPlan): void {
  if (frame.undoing === undefined) return;
  const undoes = frame.undoing.queue.at(-1);
  frame.undoing.current =
    undoes && new VisitFrame(nodesByPath(root).get(undoes.node) as VisitPlan, frame, 0, 1, frame.undoing.error);
  if (undoes && frame.undoing.current) aimAt(frame.undoing.current, undoes);
  if (undoes?.unsettled) Object.assign(frame.undoing.current as VisitFrame, undoes.unsettled, { begun: true });
}

/** An undo stands outside its graph's state: it sees only what was kept for it. */
export function aimAt(frame: VisitFrame, undoes: Undoable): void {
  frame.undoes = undoes;
  frame.path = undoes.unsettled ? undoes.path : `${undoes.path}/undo`;
  frame.view = new Scope(new Map(undoes.entries));
}
