// A scheduler as plain data, for a driver that must carry a run on without the transitions that led to it.
import type { Usage } from "../capability/model.ts";
import type { GraphPlan, NodePlan } from "../graph/plan.ts";
import type { Entry, Write } from "../state/envelope.ts";
import { childrenOf, type ForkFrame, type Frame, frameFor, type GraphFrame, type VisitFrame } from "./frame.ts";
import { type Checkpoint, Scheduler } from "./scheduler.ts";

/** It shares its values and errors with the scheduler, and leaves out the plan. */
export interface Snapshot {
  readonly root: SavedFrame;
  readonly visits: ReadonlyMap<string, number>;
  readonly steps: number;
  readonly usage: Usage;
  readonly checkpoints: readonly Checkpoint[];
}

interface SavedFrame extends Pick<Frame, "position" | "round" | "caught" | "begun" | "outcome" | "failure" | "evicts"> {
  readonly own: SavedVisit | SavedGraph | SavedFork;
  readonly children: readonly SavedFrame[];
}

type SavedVisit = Pick<VisitFrame, "intent" | "cleared" | "question" | "answer">;
type SavedFork = Pick<ForkFrame, "list" | "results" | "unfinished">;
type SavedGraph = Pick<GraphFrame, "exit" | "rounds" | "cameFrom" | "handed"> & { entries: [string, Entry][] };

export function snapshotOf({ root, visits, steps, usage, checkpoints }: Scheduler): Snapshot {
  return { root: save(root), visits: new Map(visits), steps, usage, checkpoints: [...checkpoints] };
}

/** A scheduler that goes on as the saved one would have. `plan` must be the one that it had. */
export function restore(plan: GraphPlan, { root, visits, steps, usage, checkpoints }: Snapshot): Scheduler {
  const scheduler = Object.assign(new Scheduler(plan, []), { visits: new Map(visits), steps, usage });
  for (const checkpoint of checkpoints) scheduler.checkpoints.push(checkpoint);
  load(scheduler.root, root);
  return scheduler;
}

function save(frame: Frame): SavedFrame {
  const { position, round, caught, begun, outcome, failure, evicts } = frame;
  const children = childrenOf(frame).map(save);
  return { position, round, caught, begun, outcome, failure, evicts, own: saveOwn(frame), children };
}

function saveOwn(frame: Frame): SavedFrame["own"] {
  switch (frame.type) {
    case "visit":
      return { intent: frame.intent, cleared: frame.cleared, question: frame.question, answer: frame.answer };
    case "fork":
      return copyFork(frame);
    case "graph":
      return { ...copyGraph(frame), entries: frame.scope.keys().map((key) => [key, frame.scope.get(key) as Entry]) };
  }
}

function load(frame: Frame, { begun, outcome, failure, evicts, own, children }: SavedFrame): void {
  Object.assign(frame, { begun, outcome, failure, evicts });
  if (frame.type === "visit") {
    Object.assign(frame, own);
  } else if (frame.type === "fork") {
    Object.assign(frame, copyFork(own as SavedFork));
    for (const child of children) load(frame.branch(child.position), child);
  } else {
    Object.assign(frame, copyGraph(own as SavedGraph), { current: undefined });
    for (const [key, entry] of (own as SavedGraph).entries) frame.scope.set(key, entry);
    for (const child of children) {
      const { position, round, caught } = child;
      frame.current = frameFor(frame.node.nodes[position] as NodePlan, frame, position, round, caught);
      load(frame.current, child);
    }
  }
}

// A scheduler changes these lists in place, so neither side may keep the other's.
function copyFork({ list, results, unfinished }: SavedFork): SavedFork {
  return { list, results: [...results], unfinished };
}

function copyGraph({ exit, rounds, cameFrom, handed }: Omit<SavedGraph, "entries">): Omit<SavedGraph, "entries"> {
  const updates = handed && new Map([...handed].map(([key, writes]): [string, Write[]] => [key, [...writes]]));
  return { exit, rounds: [...rounds], cameFrom: [...cameFrom], handed: updates };
}
