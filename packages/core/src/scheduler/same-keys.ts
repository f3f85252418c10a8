// An idempotent effect is safe to repeat only under the same idempotency keys. Keys come from a visit's place in the
// run, and each round of a loop is a new place. So if an error route led back to a payment that timed out, it would pay
// twice. To prevent that, the keys of a dropped visit are kept as "spare", and the next visit of that node that reads
// the same values takes them over.
import { derived, type GraphPlan, hasEffect, needsIntent } from "../graph/plan.ts";
import { contentsOf, isPlainObject } from "../state/containers.ts";
import { isConversation } from "../state/conversation.ts";
import { callToCompare, isToolNode } from "./agent-state.ts";
import { allFrames, type Frame, type Keyed, type ParentFrame, type Undoable, type VisitFrame } from "./frame.ts";
import { lineagesOf, placeOf } from "./identity.ts";
import type { RunState } from "./run-state.ts";
import { hasFailedForCertain, isUnsettled } from "./status.ts";
import type { Pairs } from "./transition.ts";

/** An earlier visit that this one repeats. `taken` has those that others in this execution are about to take over. */
export function findRepeated(run: RunState, frame: VisitFrame, taken: WeakSet<Keyed>): Keyed | undefined {
  if (frame.place !== undefined || frame.intent || frame.cleared || !reliesOnKeys(frame)) return undefined;
  // An error route appends the dropped calls to a conversation, so a retry always reads a longer one. Ignore that in
  // the enclosing frames, unless this is an agent's own call: its model has seen the result, so a second request means
  // a second effect.
  const counted = (at: Frame, values: Pairs<unknown>): object =>
    Object.fromEntries(values.filter(([, value]) => at === frame || isToolNode(frame) || !isConversation(value)));
  const readsAsBefore = (at: Frame | undefined, before: NonNullable<Keyed["within"]>): boolean =>
    at !== undefined &&
    (lineageOf(run, at) === before.lineage
      ? areSame(counted(at, valuesOf(at)), counted(at, before.values))
      : readsAsBefore(at.parent, before));
  return run.spareKeys
    ?.get(lineageOf(run, frame))
    ?.find((one) => !taken.has(one) && readsAsBefore(frame, one) && (!one.within || readsAsBefore(frame, one.within)));
}

export function takeOver(run: RunState, frame: VisitFrame, place: string): void {
  frame.place = place;
  const spare = run.spareKeys?.get(lineageOf(run, frame)) ?? [];
  const index = spare.findIndex((one) => one.place === place);
  if (index >= 0) spare.splice(index, 1);
}

/** A visit and the one that it repeats are one effect, which must be undone, or asked about, only once. */
export function supersede(frame: VisitFrame): void {
  for (let around = frame.parent; around && frame.place !== undefined; around = around.parent) {
    around.undoable = around.undoable?.filter(({ place }) => place !== frame.place);
  }
}

/** Remembers a visit that is finishing, if something around it may yet fail and be entered again. */
export function noteFinished(run: RunState, frame: VisitFrame): void {
  const around = reliesOnKeys(frame) && retriedAround(frame.parent);
  if (!around) return;
  around.keyed ??= [];
  around.keyed.push(keyedOf(run, frame));
}

/** For a fork or subgraph that has finished: drops the keys that were kept for retrying it, and passes its own up. */
export function passKeyedUp(run: RunState, frame: ParentFrame): void {
  const around = frame.keyed && retriedAround(frame.parent);
  if (around) around.keyed = [...(around.keyed ?? []), ...(frame.keyed ?? [])];
  if (run.spareKeys === undefined || retriedAround(frame) !== frame) return;
  const lineage = lineageOf(run, frame);
  dropSpare(run, ({ within, path }) => within?.lineage === lineage && path.startsWith(`${frame.path}/`));
}

/** For a frame whose error route is taken: keeps the keys of each visit in it whose effect may have happened. */
export function spareKeysIn(run: RunState, dropped: Frame): void {
  const within = { lineage: lineageOf(run, dropped), values: valuesOf(dropped) };
  for (const frame of allFrames(dropped)) {
    if (frame.type === "visit") spareIfActed(run, frame);
    else for (const one of frame.keyed ?? []) addSpare(run, { ...one, within });
  }
}

/** Undoing drops the open visits before any error route is taken, so their keys have to be saved here. */
export function holdKeysIn(run: RunState, undoing: ParentFrame): void {
  const around = retriedAround(undoing);
  if (around === undefined) return;
  for (const frame of allFrames(undoing).slice(1)) {
    if (frame.type === "visit") spareIfActed(run, frame);
    else if (frame.keyed) around.keyed = [...(around.keyed ?? []), ...frame.keyed];
  }
}

function spareIfActed(run: RunState, frame: VisitFrame): void {
  const mayHaveActed =
    isUnsettled(frame) || frame.place !== undefined || (frame.failure && !hasFailedForCertain(frame));
  if (mayHaveActed && frame.outcome === undefined && reliesOnKeys(frame)) addSpare(run, keyedOf(run, frame));
}

function addSpare(run: RunState, one: Keyed): void {
  run.spareKeys ??= new Map();
  if (!run.spareKeys.get(one.lineage)?.push(one)) run.spareKeys.set(one.lineage, [one]);
}

/**
 * An effect that is undone must really happen again on a retry. Under its old keys, the outside system would skip it.
 */
export function forgetKeysOf(run: RunState, frame: ParentFrame, queue: readonly Undoable[]): void {
  const paths = new Set(queue.flatMap(({ path, unsettled }) => (unsettled ? [] : path)));
  const isUndone = ({ path }: Keyed): boolean =>
    path.split("/").some((_, index, names) => paths.has(names.slice(0, index + 1).join("/")));
  const around = retriedAround(frame);
  if (around) around.keyed = around.keyed?.filter((one) => !isUndone(one));
  dropSpare(run, isUndone);
}

function dropSpare({ spareKeys }: RunState, isDropped: (one: Keyed) => boolean): void {
  const isKept = (one: Keyed): boolean => !isDropped(one);
  for (const [lineage, spare] of spareKeys ?? []) spareKeys?.set(lineage, spare.filter(isKept));
}

function reliesOnKeys({ node, undoes }: VisitFrame): boolean {
  return hasEffect(node) && !needsIntent(node) && undoes === undefined;
}

function keyedOf(run: RunState, frame: VisitFrame): Keyed {
  const { path } = frame;
  return { lineage: lineageOf(run, frame), path, place: placeOf(run, frame), values: valuesOf(frame) };
}

function lineageOf(run: RunState, frame: Frame): string {
  return lineagesOf(run, frame)[0] as string;
}

function valuesOf(frame: Frame): Pairs<unknown> {
  return frame.node.reads.map(({ key }) => [key, callToCompare(frame, key) ?? frame.view.get(key)?.value]);
}

/** The nearest of a frame and those around it whose error route can lead back to it. */
function retriedAround(frame: ParentFrame | undefined): ParentFrame | undefined {
  if (frame?.parent === undefined) return undefined;
  const { parent, position } = frame;
  return parent.type === "graph" && retriedIn(parent.node)(position) ? frame : retriedAround(parent);
}

const retriedIn = derived(({ links }: GraphPlan) => {
  const known = new Map<number, boolean>();
  return (position: number): boolean => {
    if (!known.has(position)) {
      const reached = new Set([links[position]?.onError]);
      for (const at of reached) {
        const link = at === undefined ? undefined : links[at];
        for (const next of link ? [...link.routes.flat(), link.onError] : []) reached.add(next);
      }
      known.set(position, reached.has(position));
    }
    return known.get(position) as boolean;
  };
});

/** Node's own comparison cannot be loaded in Temporal's sandbox. */
function areSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  const [one, other] = [partsOf(a), partsOf(b)];
  return one !== undefined && one.length === other?.length && one.every((part, index) => areSame(part, other[index]));
}

function partsOf(value: unknown): readonly unknown[] | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  if (isPlainObject(value))
    return Object.keys(value)
      .sort()
      .flatMap((name) => [name, value[name]]);
  return contentsOf(value) ?? (value instanceof Date ? [value.getTime()] : [...(value as Uint8Array)]);
}
