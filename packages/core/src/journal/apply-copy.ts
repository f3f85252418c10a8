import { allFrames, childrenOf, type Frame, type Intent, type Undoable } from "../scheduler/frame.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { evidentInInput, taintAtStart } from "../scheduler/taint/runtime-taint.ts";
import { inputSourcesOf } from "../scheduler/taint/sources.ts";
import { asDoubt } from "../scheduler/visit-state.ts";
import type { Forked } from "./record.ts";

/** Turns a copy of a run into a run of its own. Nothing that was decided for the parent's future carries over. */
export function applyCopy(scheduler: Scheduler, { token, edits, repeats, holdsEffects }: Forked): void {
  scheduler.token = token;
  scheduler.trace = undefined;
  scheduler.repeats = new Set([...(scheduler.repeats ?? []), ...repeats]);
  scheduler.holdsEffects = holdsEffects === true;
  // The copy has a mailbox of its own, which is empty.
  scheduler.taken = undefined;
  scheduler.returned = [];
  scheduler.clearFailures();
  for (const [key, value] of edits) applyEdit(scheduler, scheduler.root, key, value);
  // A resolution that is meant for the parent's doubt must not fit the copy's.
  const ownDoubt = (intent: Intent, id: string | number): Intent => ({
    ...asDoubt(intent, intent.cause),
    id: `d-${token.slice(-12)}-${id}`,
  });
  const inherit = ({ unsettled, ...undoable }: Undoable): Undoable => ({
    ...undoable,
    inherited: true,
    ...(unsettled?.intent && { unsettled: { ...unsettled, intent: ownDoubt(unsettled.intent, unsettled.intent.id) } }),
  });
  for (const [number, frame] of allFrames(scheduler.root).entries()) {
    if (frame.type !== "visit") {
      frame.undoable = frame.undoable?.map(inherit);
      if (frame.undoing) frame.undoing.queue = frame.undoing.queue.map(inherit);
      continue;
    }
    frame.undoes &&= inherit(frame.undoes);
    frame.cleared = false;
    frame.answer &&= { value: frame.answer.value, at: frame.answer.at };
    if (frame.answer === undefined && frame.node.kind === "human") frame.wait = undefined;
    if (frame.intent) frame.intent = ownDoubt(frame.intent, number);
  }
}

/** An edit goes down as far as its key is shared, and replaces the writes to it that still wait for a join. */
function applyEdit(scheduler: Scheduler, frame: Frame, key: string, value: unknown): void {
  if (frame.type === "visit" || !frame.begun) return;
  const { node } = frame;
  if (node.type === "map" && node.as === key) return;
  if (frame.parent && ![...node.reads, ...node.writes].some((use) => use.key === key)) return;
  if (frame.type === "graph") {
    frame.scope.set(key, { value, origin: "input" });
    frame.handed?.delete(key);
    frame.scope.sources?.set(key, inputSourcesOf(frame, key));
    if (frame === scheduler.root && node.flow) taintAtStart(scheduler, key, evidentInInput(scheduler, key, value));
  } else {
    frame.results = frame.results.map((writes) => writes?.filter((write) => write.key !== key));
  }
  for (const child of childrenOf(frame)) applyEdit(scheduler, child, key, value);
}
