import { addUsage, NO_USAGE, type Usage } from "../capability/model.ts";
import type { CheckpointRequest } from "../graph/context.ts";
import type { Choice, GraphPlan, NodePlan } from "../graph/plan.ts";
import type { RunLimits } from "../limits.ts";
import type { Entry, Write } from "../state/envelope.ts";
import type { TraceContext } from "../trace-context.ts";
import { quote } from "../wording.ts";
import { keep } from "./conversation.ts";
import type { ForkFrame, Frame, ParentFrame, VisitFrame } from "./frame.ts";
import { allFrames, frameFor, GraphFrame, graphOf } from "./frame.ts";
import { RunState } from "./run-state.ts";
import { noteFinished, passKeyedUp, spareKeysIn, supersede, takeOver } from "./same-keys.ts";
import { isUnsettled, isWithdrawn, outcomeOfJoin } from "./status.ts";
import { noteVisitTaint, propagateTaint } from "./taint/propagation.ts";
import { evidentInInput, noteUntracked, taintAtStart } from "./taint/runtime-taint.ts";
import { enterWithSources, followConditions, followFailure } from "./taint/sources.ts";
import { returnMessagesIn, take } from "./taking.ts";
import type { Change, Pairs, StoredError, Transition, TransitionOf } from "./transition.ts";
import { beginUndoing, closeUndo, noteUndoable, passUndoablesUp } from "./undo.ts";
import { failVisit, updateVisit } from "./visit-state.ts";
import { branchWrites, commitMerge, commitVisit, evict, pendingWrites } from "./writes.ts";

/** How a call of `execute` or `resume` can end. */
export type EndStatus = "completed" | "suspended" | "failed" | "cancelled";

/** The options that a run was given, and that bind whoever goes on with it. */
export interface Bounds {
  readonly maxSteps?: number;
  readonly limits?: Partial<RunLimits>;
}

/** A suspended run waits for a worker. */
export interface Queued {
  /** Not before this time. */
  readonly dueAt?: number;
  /** How it had ended, if it was resumed from a failure or a cancel. */
  readonly after?: { readonly status: EndStatus; readonly error?: StoredError };
}

/** How an owner has left a run. */
export interface End {
  readonly status: EndStatus;
  readonly error?: StoredError;
  readonly queued?: Queued;
  /** The trace that this owner began, for a run that was started outside any. */
  readonly trace?: TraceContext;
}

/** What a run may be given anew when it is resumed. */
export interface Resumption {
  readonly maxTokens?: number;
  readonly bounds?: Bounds;
  readonly choices?: readonly Choice[];
}

/** What a run starts with, besides its plan. */
export interface Start {
  /** Random, so that a run id that is used again does not bring its idempotency keys back. */
  readonly token: string;
  readonly input: Pairs<unknown>;
  readonly choices: readonly Choice[];
  readonly maxTokens?: number | undefined;
  readonly bounds?: Bounds | undefined;
  readonly trace?: TraceContext | undefined;
  /** Only where it starts from a snapshot. */
  readonly stopping?: boolean | undefined;
}

/** What the taint rules need to know of the migrations that a run has been through. */
export interface Moved {
  /** One of them was made with nobody asking for it. */
  readonly byItself?: true;
  /** One of them changed its graph. */
  readonly toOtherGraph?: true;
  /** A model had run before one of them. */
  readonly afterModel?: true;
}

/** The values that a run was given, and those that it took from its thread. */
export interface Beginning {
  readonly input: Pairs<unknown>;
  readonly carried: Pairs<Entry>;
}

/** A named position in a run. */
export type Checkpoint = CheckpointRequest & { id: string; node: string };

/**
 * The state of one run, and the rules by which it changes. It is synchronous and deterministic, and has no I/O,
 * clock or user code: applying a journal's transitions rebuilds exactly the state that the live run had.
 */
export class Scheduler extends RunState {
  readonly root: GraphFrame;
  /** Visits begun, by path. */
  visits: Map<string, number> = new Map();
  /** Visits begun of nodes that run code. */
  steps = 0;
  usage: Usage = NO_USAGE;
  checkpoints: Checkpoint[] = [];
  /** Set once `checkpoints` and `undone` lack their earlier items, with the number of those checkpoints. */
  unlisted: { readonly checkpoints: number } | undefined = undefined;
  token: string;
  choices: readonly Choice[];
  maxTokens: number | undefined;
  bounds: Bounds | undefined;
  /** The span under which the spans of every owner go. */
  trace: TraceContext | undefined;
  moved: Moved | undefined = undefined;
  /** For a migration to look at. Only a replay from the first record knows it. */
  beginning: Beginning | undefined = undefined;
  /** In a copy of a run: the lineages of the nodes whose effects its parent has started. */
  repeats: ReadonlySet<string> | undefined = undefined;
  /** In a copy that is not live: no effect may run without a resolution. */
  holdsEffects = false;
  /** In a thread: whether the run has taken the thread's values. */
  carried = false;
  /** How often the run was cancelled from outside. */
  cancellations = 0;
  /** False only if no frame holds a failure, which spares the search for one. */
  mayHoldFailure = false;
  #end: End | undefined = undefined;
  #stopping: boolean;

  constructor(plan: GraphPlan, { input, token, choices, maxTokens, bounds, trace, stopping = false }: Start) {
    super();
    this.#stopping = stopping;
    this.token = token;
    this.choices = choices;
    this.maxTokens = maxTokens;
    this.bounds = bounds;
    this.trace = trace;
    this.root = new GraphFrame(plan, undefined, 0, 1);
    for (const [key, value] of input) this.root.scope.set(key, { value, origin: "input" });
    this.root.begun = true;
    if (plan.flow) {
      enterWithSources(this, this.root);
      for (const [key, value] of input) taintAtStart(this, key, evidentInInput(this, key, value));
    }
    this.#moveTo(this.root, plan.start, undefined);
  }

  /** How its last owner left the run. Nothing while it is being driven, or if its owner died. */
  get end(): End | undefined {
    return this.#end;
  }

  /** Someone has cancelled the run, but not for good, and it has not been resumed since. */
  get stopping(): boolean {
    return this.#stopping;
  }

  /** Applies a `resumed` record. */
  resume({ maxTokens, bounds, choices }: Resumption): void {
    this.maxTokens = maxTokens ?? this.maxTokens;
    this.choices = choices ?? this.choices;
    const limits = bounds?.limits && { limits: { ...this.bounds?.limits, ...bounds.limits } };
    if (bounds) this.bounds = { ...this.bounds, ...bounds, ...limits };
    this.#end = undefined;
    this.#stopping = false;
  }

  /** Applies an `ended` record. */
  endWith(end: End): void {
    this.#end = end;
    this.trace ??= end.trace;
    this.#stopping &&= end.status === "cancelled";
    if (end.status === "failed" || end.status === "cancelled") this.clearFailures();
  }

  /** Counts the visit, and gives a subgraph its input or a fork its branches. No record is needed to repeat this. */
  begin(frame: Frame): void {
    if (frame.begun) return;
    frame.begun = true;
    this.visits.set(frame.path, (this.visits.get(frame.path) ?? 0) + 1);
    if (frame.type === "visit") this.steps++;
    else if (frame.type === "graph") this.#enterGraph(frame);
    else this.#enterFork(frame);
  }

  /** In a replay, brings a fork or subgraph to where the live run had it at its join, with all its writes pending. */
  reachJoin(frame: Frame): void {
    this.begin(frame);
    if (frame.node.type !== "race") this.#closeEmptyBranches(frame, true);
  }

  apply(frame: Frame, transition: Transition): void {
    switch (transition.type) {
      case "finished":
        this.#finish(frame as VisitFrame, transition);
        break;
      case "merged":
        if (frame.node.type === "race") returnMessagesIn(this, frame);
        commitMerge(frame.parent as GraphFrame, pendingWrites(frame as GraphFrame | ForkFrame), transition.changes);
        passKeyedUp(this, frame as ParentFrame);
        this.#leave(frame, outcomeOfJoin(frame as ParentFrame), transition.changes, transition.took);
        break;
      case "routed": {
        const graph = frame.parent as GraphFrame;
        if (frame.node.flow) followConditions(this, frame);
        this.#moveTo(graph, graph.targetsOf(frame)[transition.choice] as number, undefined);
        break;
      }
      case "failed":
        frame.failure = transition.error;
        this.mayHoldFailure = true;
        if (frame.type === "visit") failVisit(frame, transition.error);
        if (frame.type === "visit" && frame.node.flow) noteVisitTaint(this, frame, transition.took);
        else if (transition.took) noteUntracked(this, frame.node.path, transition.took);
        break;
      case "undoing":
        returnMessagesIn(this, frame);
        keep(frame.type === "graph" ? frame : graphOf(frame), transition.kept);
        beginUndoing(this, frame as ParentFrame, transition.error);
        break;
      case "repeats":
        takeOver(this, frame as VisitFrame, transition.place);
        break;
      case "received":
        take(this, frame as VisitFrame, transition);
        break;
      case "cancelled":
        this.cancellations++;
        if (transition.final) this.root.cancelled = this.mayHoldFailure = true;
        else this.#stopping = true;
        break;
      case "caught": {
        returnMessagesIn(this, frame);
        spareKeysIn(this, frame);
        if (this.undoables > 0) passUndoablesUp(this, frame);
        const graph = frame.parent as GraphFrame;
        if (frame.node.flow) followFailure(this, frame);
        keep(graph, transition.kept);
        this.#moveTo(graph, graph.linkOf(frame).onError as number, transition.error);
        break;
      }
      case "used":
        this.usage = addUsage(this.usage, transition.usage);
        break;
      default:
        this.#updateVisit(frame as VisitFrame, transition);
    }
  }

  /** After a run has ended in failure: replay-safe work may be tried again, and anything else needs a resolution. */
  clearFailures(): void {
    for (const frame of allFrames(this.root).filter((open) => !isWithdrawn(open))) {
      if (frame.type === "visit" && frame.intent && frame.failure && !isUnsettled(frame)) {
        // A new id, so that a resolution meant for the earlier doubt cannot settle this one.
        frame.intent = { ...frame.intent, id: `${frame.intent.id}x`, cause: frame.failure };
      }
      frame.failure = undefined;
    }
  }

  #updateVisit(frame: VisitFrame, transition: Parameters<typeof updateVisit>[1]): void {
    updateVisit(frame, transition);
    if (transition.type === "said" && frame.node.flow) noteVisitTaint(this, frame, transition.took);
    this.mayHoldFailure ||= frame.failure !== undefined;
    if (transition.type === "intended" && transition.repeatable) {
      this.undoables++;
      supersede(frame);
    }
    // The graph is being undone, so even a `retry` only says that the effect did not happen. It is not run again.
    const hasNotHappened = transition.type === "resolved" && transition.action !== "complete";
    if (hasNotHappened && frame.undoes?.unsettled) closeUndo(this, frame, undefined);
  }

  #enterGraph(frame: GraphFrame): void {
    for (const { key } of frame.node.reads) {
      const entry = frame.view.get(key);
      if (entry) frame.scope.set(key, entry);
    }
    if (frame.node.flow) enterWithSources(this, frame);
    this.#moveTo(frame, frame.node.start, frame.caught);
  }

  #enterFork(frame: ForkFrame): void {
    frame.list = frame.node.type === "map" ? frame.view.get(frame.node.over) : undefined;
    if (frame.node.flow) enterWithSources(this, frame);
    frame.unfinished = ((frame.list?.value ?? frame.node.nodes) as readonly unknown[]).length;
    frame.results = new Array(frame.unfinished).fill(undefined);
    if (frame.unfinished === 0) this.#closeIfBranch(frame);
    // An empty branch wins a race at once and leaves no record. Close it here, so that a replay finds the same winner.
    else if (frame.node.type === "race") this.#closeEmptyBranches(frame, false);
  }

  /** A branch with nothing to run, such as a map over no items, leaves no record. So replay meets it only here. */
  #closeEmptyBranches(frame: Frame, allAreEmpty: boolean): void {
    if (frame.type !== "fork" || frame.unfinished === 0) return;
    for (const position of frame.unfinishedPositions()) {
      const { type } = frame.node.nodes[frame.node.type === "map" ? 0 : position] as NodePlan;
      if (!allAreEmpty && (type === "visit" || type === "graph")) continue;
      const branch = frame.branch(position);
      if (branch.node.type === "map" && !Array.isArray(branch.view.get(branch.node.over)?.value)) continue;
      this.begin(branch);
      this.#closeEmptyBranches(branch, allAreEmpty);
    }
  }

  #finish(frame: VisitFrame, { outcome, changes, checkpoints, took }: TransitionOf<"finished">): void {
    frame.intent = undefined;
    if (took && !frame.node.flow) noteUntracked(this, frame.node.path, took);
    if (frame.answer && isWithdrawn(frame)) returnMessagesIn(this, frame);
    if (checkpoints) {
      for (const request of checkpoints) {
        const number = (this.unlisted?.checkpoints ?? 0) + this.checkpoints.length + 1;
        this.checkpoints.push({ id: `cp${number}`, node: frame.path, ...request });
        if (request.evictMemory) frame.evicts = true;
      }
    }
    if (frame.undoes) {
      frame.outcome = outcome;
      closeUndo(this, frame, changes);
      return;
    }
    if (frame.place !== undefined) supersede(frame);
    if (frame.parent !== this.root) noteFinished(this, frame);
    if (frame.parent?.type === "graph") {
      commitVisit(frame.parent, frame, changes);
      this.#leave(frame, outcome, changes, took);
    } else {
      this.#closeBranch(frame, branchWrites(frame, changes), changes, took);
    }
  }

  /** A node's writes are in its graph. Moves on, unless edge conditions have to be asked first. */
  #leave(frame: Frame, outcome: string, changes: readonly Change[], took?: readonly string[]): void {
    const graph = frame.parent as GraphFrame;
    frame.outcome = outcome;
    if (frame.node.flow) propagateTaint(this, frame, changes, took);
    if (this.undoables > 0 && frame.type !== "visit") passUndoablesUp(this, frame);
    noteUndoable(this, graph, frame, outcome);
    if (frame.evicts) evict(graph, frame.type === "visit" ? [] : pendingWrites(frame));
    const targets = graph.targetsOf(frame);
    if (targets.length === 1) this.#moveTo(graph, targets[0] as number, undefined);
  }

  #moveTo(graph: GraphFrame, target: number, caught: StoredError | undefined): void {
    const { nodes, outcomes } = graph.node;
    const node = nodes[target];
    if (node === undefined) {
      graph.current = undefined;
      graph.exit = outcomes[target - nodes.length];
      if (graph.exit === undefined) throw new RangeError(`There is no target ${target} in ${quote(graph.node.graph)}.`);
      this.#closeIfBranch(graph);
      return;
    }
    const round = (graph.rounds[target] as number) + 1;
    graph.rounds[target] = round;
    graph.cameFrom[target] = graph.current?.position ?? -1;
    graph.current = frameFor(node, graph, target, round, caught);
  }

  /** A branch only passes its writes on, which takes no user code and so no merge of its own. */
  #closeIfBranch(frame: GraphFrame | ForkFrame): void {
    if (frame.parent?.type === "fork") this.#closeBranch(frame, pendingWrites(frame), []);
  }

  #closeBranch(frame: Frame, writes: readonly Write[], changes: readonly Change[], took?: readonly string[]): void {
    const fork = frame.parent as ForkFrame;
    frame.outcome = "done";
    if (frame.node.flow) propagateTaint(this, frame, changes, took);
    if (this.undoables > 0 && frame.type !== "visit") passUndoablesUp(this, frame);
    if (fork.node.type === "race") fork.winner ??= frame.position;
    if (fork.winner === undefined || fork.winner === frame.position) fork.evicts ||= frame.evicts;
    fork.results[frame.position] = writes;
    fork.open.delete(frame.position);
    if (--fork.unfinished === 0) this.#closeIfBranch(fork);
  }
}
