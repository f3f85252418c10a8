// All that a run is, as plain data. Temporal continues from it, and a journal may keep one to spare a long replay.
import { type GraphPlan, type NodePlan, positions } from "../graph/plan.ts";
import type { Entry, Scope, Write } from "../state/envelope.ts";
import type { ForkFrame, Frame, GraphFrame, ParentFrame, Undoing, VisitFrame } from "./frame.ts";
import { childrenOf, frameFor } from "./frame.ts";
import { Scheduler } from "./scheduler.ts";
import { storeError } from "./stored-error.ts";
import type { StoredError } from "./transition.ts";
import { openNextUndo } from "./undo.ts";

type Methods = "begin" | "reachJoin" | "apply" | "clearFailures" | "resume" | "endWith";
type Counters = Omit<Scheduler, Methods | "root" | "end" | "stopping" | "beginning">;

/** It shares its values with the scheduler, and leaves out the plan. */
export interface RunSnapshot extends Counters {
  readonly stopping: boolean;
  readonly root: SavedFrame;
}

interface SavedFrame extends Pick<Frame, "position" | "round" | "caught" | "begun" | "outcome" | "failure" | "evicts"> {
  readonly own: SavedVisit | SavedGraph | SavedFork;
  readonly children: readonly SavedFrame[];
}

type SavedVisit = Pick<VisitFrame, "intent" | "calls" | "place" | "said" | "cleared" | "wait" | "answer">;
/** What a fork and a graph both have. */
type Shared = Pick<ParentFrame, "route" | "undoable" | "keyed"> & { undoing: Omit<Undoing, "current"> | undefined };
type SavedFork = Pick<ForkFrame, "list" | "results" | "unfinished" | "winner" | "sources"> & Shared;
type SavedGraph = Pick<GraphFrame, "exit" | "rounds" | "cameFrom" | "handed" | "cancelled" | "clearsCurrent"> &
  Shared & { entries: [string, Entry][]; sources?: Scope["sources"] };

export function snapshotOf(scheduler: Scheduler): RunSnapshot {
  return { ...copyCounters(scheduler), stopping: scheduler.stopping, root: save(scheduler.root) };
}

/**
 * A scheduler that goes on as the saved one would have. `saved` is the plan that it had. `plan` may be another with
 * the same fingerprint, which allows the nodes of a graph to be declared in another order.
 */
export function restore(snapshot: RunSnapshot, plan: GraphPlan, saved: GraphPlan = plan): Scheduler {
  const scheduler = Object.assign(new Scheduler(plan, { ...snapshot, input: [] }), copyCounters(snapshot));
  load(scheduler.root, snapshot.root, saved, plan);
  return scheduler;
}

// A scheduler changes its lists in place, so neither side may keep the other's.
function copyCounters(from: Counters): Counters {
  const { steps, usage, token, choices, maxTokens, aliases, repeats, cancellations, undoables, mayHoldFailure } = from;
  return {
    ...{ steps, usage, token, choices, maxTokens, aliases, repeats, cancellations, undoables, mayHoldFailure },
    carried: from.carried === true,
    holdsEffects: from.holdsEffects === true,
    spareKeys: from.spareKeys && new Map([...from.spareKeys].map(([lineage, spare]) => [lineage, [...spare]])),
    moved: from.moved,
    runtimeTaint: from.runtimeTaint,
    readByModels: from.readByModels && new Map(from.readByModels),
    bounds: from.bounds,
    trace: from.trace,
    visits: new Map(from.visits),
    checkpoints: [...from.checkpoints],
    unlisted: from.unlisted,
    taken: from.taken && new Map(from.taken),
    returned: from.returned,
    undone: [...from.undone],
  };
}

function save(frame: Frame): SavedFrame {
  const { position, round, begun, outcome, evicts } = frame;
  const [caught, failure] = [plain(frame.caught), plain(frame.failure)];
  const [own, children] = [saveOwn(frame), childrenOf(frame).map(save)];
  return { position, round, caught, begun, outcome, failure, evicts, own, children };
}

function saveOwn(frame: Frame): SavedFrame["own"] {
  if (frame.type === "visit") return copyVisit(frame);
  if (frame.type === "fork") return copyFork(frame);
  const { scope } = frame;
  const entries = scope.keys().map((key): [string, Entry] => [key, scope.get(key) as Entry]);
  return { ...copyGraph(frame), entries, ...(scope.sources && { sources: new Map(scope.sources) }) };
}

function load(frame: Frame, saved: SavedFrame, savedNode: NodePlan, root: GraphPlan): void {
  const { begun, outcome, failure, evicts, own, children } = saved;
  Object.assign(frame, { begun, outcome, failure, evicts });
  if (frame.type === "visit") {
    Object.assign(frame, copyVisit(own as SavedVisit));
    return;
  }
  const { nodes } = savedNode as GraphPlan;
  if (frame.type === "fork") Object.assign(frame, copyFork(own as SavedFork));
  else loadGraph(frame, own as SavedGraph, nodes);
  openNextUndo(frame, root);
  for (const child of children) {
    const node = nodes[frame.node.type === "map" ? 0 : child.position] as NodePlan;
    load(frame.undoing?.current ?? openChild(frame, child, node), child, node, root);
  }
}

function loadGraph(frame: GraphFrame, own: SavedGraph, savedNodes: readonly NodePlan[]): void {
  Object.assign(frame, copyGraph(own), { current: undefined });
  frame.scope.sources = own.sources && new Map(own.sources);
  for (const [key, entry] of own.entries) frame.scope.set(key, entry);
  const moved = savedNodes.map(({ name }) => positions(frame.node.nodes).get(name) as number);
  moved.forEach((position, before) => {
    frame.rounds[position] = own.rounds[before] as number;
    frame.cameFrom[position] = moved[own.cameFrom[before] as number] ?? -1;
  });
}

function openChild(frame: ParentFrame, { position, round, caught }: SavedFrame, { name }: NodePlan): Frame {
  if (frame.type === "fork") return frame.branch(position);
  const moved = positions(frame.node.nodes).get(name) as number;
  frame.current = frameFor(frame.node.nodes[moved] as NodePlan, frame, moved, round, caught);
  return frame.current;
}

function copyVisit({ intent, calls, place, said, cleared, wait, answer }: SavedVisit): SavedVisit {
  const cause = intent?.cause && { cause: storeError(intent.cause) };
  return { intent: intent && { ...intent, ...cause }, calls: calls && [...calls], place, said, cleared, wait, answer };
}

function copyFork(fork: SavedFork): SavedFork {
  const { list, results, unfinished, winner, sources } = fork;
  return { list, results: [...results], unfinished, winner, sources: sources && new Map(sources), ...copyShared(fork) };
}

function copyGraph(graph: Omit<SavedGraph, "entries">): Omit<SavedGraph, "entries"> {
  const { exit, rounds, cameFrom, cancelled = false, clearsCurrent = false } = graph;
  const handed =
    graph.handed && new Map([...graph.handed].map(([key, writes]): [string, Write[]] => [key, [...writes]]));
  return { exit, rounds: [...rounds], cameFrom: [...cameFrom], handed, cancelled, clearsCurrent, ...copyShared(graph) };
}

function copyShared({ route, undoable, undoing, keyed }: Shared): Shared {
  return {
    route,
    keyed: keyed && [...keyed],
    undoable: undoable && [...undoable],
    undoing: undoing && { error: plain(undoing.error), queue: [...undoing.queue] },
  };
}

/** A live error holds its cause and its stack, which cannot be stored. */
function plain(error: StoredError | undefined): StoredError | undefined {
  return error && storeError(error);
}
