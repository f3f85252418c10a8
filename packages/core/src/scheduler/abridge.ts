// A loop that never ends adds to some lists with each round: the visits to undo, the checkpoints, and the visits that
// were undone. Going forward needs none of them, and a replay of all records gives them back. So a stored run drops
// them once they are long, which keeps its snapshot small.
import { allFrames, childrenOf, type Frame, type ParentFrame, type Undoable } from "./frame.ts";
import type { RunState } from "./run-state.ts";
import type { Scheduler } from "./scheduler.ts";
import { owedBy } from "./undo.ts";

/** A list up to this long is kept, so that a short run never has to be replayed for it. */
const LONGEST_KEPT = 64;

/** Drops the lists that only a run's result shows. */
export function abridgeResult(run: Scheduler): void {
  if (run.unlisted === undefined && run.checkpoints.length + run.undone.length <= LONGEST_KEPT) return;
  run.unlisted = { checkpoints: (run.unlisted?.checkpoints ?? 0) + run.checkpoints.length };
  run.checkpoints = [];
  run.undone = [];
}

/** Lets one finished visit in each graph stand for the others, so that the graph still knows that it has some to undo. */
export function abridgeUndoables(run: RunState): void {
  if (run.undoables <= LONGEST_KEPT) return;
  const repeatable = repeatablePlaces(run);
  const isFinal = ({ unsettled, place }: Undoable): boolean => !unsettled && !repeatable.has(place);
  const abridge = (frame: Frame): void => {
    // The record that is on its way may be the one that begins to undo.
    if (frame.activity.recording > 0) return;
    childrenOf(frame).forEach(abridge);
    if (frame.type !== "graph" || frame.undoable === undefined) return;
    const final = frame.undoable.filter(isFinal);
    if (final.length <= LONGEST_KEPT && !final.some(({ standsForMore }) => standsForMore)) return;
    frame.undoable = [
      { ...(final[0] as Undoable), standsForMore: true },
      ...frame.undoable.filter((one) => !isFinal(one)),
    ];
  };
  abridge(run.root);
}

/** A later visit may repeat one of these, and then takes it off the list. */
function repeatablePlaces({ root, spareKeys }: RunState): Set<string | undefined> {
  const spare = [...(spareKeys?.values() ?? [])].flat().map(({ place }) => place);
  const open = allFrames(root).flatMap((frame) =>
    frame.type === "visit" ? frame.place : frame.keyed?.map(({ place }) => place),
  );
  return new Set([...spare, ...open]);
}

/** Whether the frame needs `recallUndoables` before it can begin to undo. */
export function lacksUndoables(run: RunState, frame: ParentFrame): boolean {
  return owedBy(run, frame).some(({ standsForMore }) => standsForMore);
}

/** Gives a frame all that it has to undo. `whole` is the same run, replayed from its first record. */
export function recallUndoables(run: RunState, frame: ParentFrame, whole: RunState): void {
  const twin = allFrames(whole.root).find(({ path }) => path === frame.path);
  if (twin === undefined) throw new RangeError("its records do not lead to the node that is to undo");
  const standIns = new Set(owedBy(run, frame).filter(({ standsForMore }) => standsForMore));
  for (const inner of allFrames(frame)) {
    if (inner.type !== "visit") inner.undoable = inner.undoable?.filter((one) => !standIns.has(one));
  }
  const known = new Set(owedBy(run, frame).map(({ order }) => order));
  const missing = owedBy(whole, twin as ParentFrame).filter(({ order }) => !known.has(order));
  frame.undoable = [...(frame.undoable ?? []), ...missing];
}
