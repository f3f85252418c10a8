// Compensation, as in a saga. Each finished visit that has an undo is noted in its graph, and passed up as frames
// close. When a graph fails or a race is lost, those visits are undone, the newest first.
// An idempotent effect with no result ("unsettled") is in the same list. A person says whether it happened, and if so,
// it is undone too.
import { expiresBy, type GraphPlan, nodesByPath, type VisitPlan } from "../graph/plan.ts";
import { entriesOf, Scope } from "../state/envelope.ts";
import { applyPatches } from "../state/patch.ts";
import { keysOf } from "../state/reference.ts";
import type { ForkFrame, Frame, GraphFrame, Intent, ParentFrame, Undoable, Undoing } from "./frame.ts";
import { allFrames, VisitFrame } from "./frame.ts";
import { placeOf } from "./identity.ts";
import type { RunState } from "./run-state.ts";
import { forgetKeysOf, holdKeysIn } from "./same-keys.ts";
import { hasErrorRoute, isUnsettled } from "./status.ts";
import { storeError } from "./stored-error.ts";
import { routeOfUndo } from "./taint/sources.ts";
import type { Change, StoredError } from "./transition.ts";
import { asDoubt } from "./visit-state.ts";

/** The list is worked off from its end, so this order has unsettled visits settled before anything is undone. */
const LAST = Number.MAX_SAFE_INTEGER;

/** Remembers a node that has just written to its graph, if the graph says how to reverse it. */
export function noteUndoable(run: RunState, graph: GraphFrame, frame: Frame, outcome: string): void {
  const { undo } = graph.linkOf(frame);
  if (undo === undefined || expiresBy(frame.node, outcome)) return;
  const entries = entriesOf(graph.scope, keysOf(undo.reads));
  const order = ++run.undoables;
  graph.undoable ??= [];
  const kept = { node: undo.path, path: frame.path, place: placeOf(run, frame), entries, order };
  const route = undo.flow && routeOfUndo(graph, undo);
  graph.undoable.push(route ? { ...kept, route } : kept);
}

/**
 * An unsettled visit as an item of the list. Its frame will be dropped, so this keeps the values that a resolution and
 * its undo will need.
 */
function unsettledAt(run: RunState, frame: VisitFrame): Undoable[] {
  if (!isUnsettled(frame) || frame.undoes) return [];
  const { node, path, parent, view, calls } = frame;
  const undo = parent?.type === "graph" ? parent.linkOf(frame).undo : undefined;
  const entries = entriesOf(view, keysOf([...node.writes, ...(undo?.reads ?? [])]));
  const intent = frame.intent as Intent;
  const unsettled = { intent: asDoubt(intent, intent.cause && storeError(intent.cause)), calls };
  const route = parent?.route && { route: parent.route };
  return [{ node: node.path, path, place: placeOf(run, frame), entries, order: LAST, unsettled, ...route }];
}

/** What has finished in a frame that is about to close stays undoable, through its parent. */
export function passUndoablesUp(run: RunState, frame: Frame): void {
  const parent = frame.parent as ParentFrame;
  for (const undoable of undoablesIn(run, frame)) {
    const { branch: _, ...plain } = undoable;
    parent.undoable ??= [];
    parent.undoable.push(parent.node.type === "race" ? { ...plain, branch: frame.position } : plain);
  }
  if (frame.type !== "visit") frame.undoable = undefined;
}

/** All that is still to be reversed or settled in a frame, at any depth. */
export function undoablesIn(run: RunState, frame: Frame = run.root): Undoable[] {
  return allFrames(frame).flatMap((inner) =>
    inner.type === "visit" ? unsettledAt(run, inner) : [...(inner.undoable ?? []), ...(inner.undoing?.queue ?? [])],
  );
}

/** Whether a graph that has failed must undo. Unsettled visits alone do not make it, since a resume can repeat them. */
export function owesUndo(run: RunState, graph: GraphFrame): boolean {
  return run.undoables > 0 && undoablesIn(run, graph).some((one) => graph.cancelled || !one.unsettled);
}

/** Whether a failure of this frame would make a graph undo. */
export function wouldUndo(run: RunState, frame: Frame): boolean {
  const { parent } = frame;
  if (parent === undefined || hasErrorRoute(frame) || parent.node.type === "race") return false;
  return (parent.type === "graph" && owesUndo(run, parent)) || wouldUndo(run, parent);
}

export function undoablesOfLosers(run: RunState, race: ForkFrame): Undoable[] {
  const finished = race.undoable?.filter(({ branch }) => branch !== race.winner) ?? [];
  return [...finished, ...[...race.open.values()].flatMap((loser) => undoablesIn(run, loser))];
}

/** What a graph or a race would reverse or settle, if it began to undo now. */
export function owedBy(run: RunState, frame: ParentFrame): Undoable[] {
  return frame.type === "graph" ? undoablesIn(run, frame) : undoablesOfLosers(run, frame);
}

/** Drops whatever is open in the frame, which from now on only undoes. */
export function beginUndoing(run: RunState, frame: ParentFrame, error: StoredError | undefined): void {
  const queue = owedBy(run, frame);
  if (queue.some(({ standsForMore }) => standsForMore)) throw new RangeError("some visits to undo were not recalled");
  holdKeysIn(run, frame);
  if (frame.type === "graph") {
    frame.current = frame.undoable = undefined;
  } else {
    frame.undoable = frame.undoable?.filter(({ branch }) => branch === frame.winner);
    frame.open.clear();
  }
  frame.undoing = { error, queue: queue.sort((a, b) => a.order - b.order), current: undefined };
  forgetKeysOf(run, frame, queue);
  openNextUndo(frame, run.root.node);
}

/** An undo has finished, or a person has settled a visit: with its `changes` if it did happen. */
export function closeUndo(run: RunState, frame: VisitFrame, changes: readonly Change[] | undefined): void {
  const parent = frame.parent as ParentFrame;
  const { queue } = parent.undoing as Undoing;
  const { unsettled, ...done } = queue.pop() as Undoable;
  const undo = nodesByPath(run.root.node).get(`${done.node}/undo`);
  if (!unsettled) run.undone.push(done.path);
  else if (changes && undo) {
    const entries = new Map(done.entries);
    for (const { key, patches, ...change } of changes) {
      const value = patches ? applyPatches(entries.get(key)?.value, patches) : change.value;
      if (patches || "value" in change) entries.set(key, { value, origin: frame.node.origin, writer: frame.path });
    }
    const owed = { ...done, node: undo.path, entries: [...entries], order: ++run.undoables };
    queue.splice(queue.findLastIndex((one) => !one.unsettled) + 1, 0, owed);
    forgetKeysOf(run, parent, [owed]);
  }
  openNextUndo(parent, run.root.node);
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
