import { addUsage, NO_USAGE, type Usage } from "../capability/model.ts";
import type { CheckpointRequest } from "../graph/context.ts";
import type { GraphPlan } from "../graph/plan.ts";
import type { Write } from "../state/envelope.ts";
import { quote } from "../wording.ts";
import { allFrames, type ForkFrame, type Frame, frameFor, GraphFrame, type Intent, type VisitFrame } from "./frame.ts";
import { Tally } from "./tally.ts";
import type { StoredError, Transition, TransitionOf } from "./transition.ts";
import { branchWrites, commitMerge, commitVisit, evict, pendingWrites } from "./writes.ts";

/** A named position in a run. */
export type Checkpoint = CheckpointRequest & { id: string; node: string };

/**
 * The state of one run, and the rules by which it changes. It is synchronous and deterministic, and has no I/O,
 * clock or user code: applying a journal's transitions rebuilds exactly the state that the live run had.
 */
export class Scheduler {
  readonly root: GraphFrame;
  #tally = new Tally();
  /** Visits begun of nodes that run code. */
  steps = 0;
  usage: Usage = NO_USAGE;
  readonly checkpoints: Checkpoint[] = [];

  constructor(plan: GraphPlan, input: readonly (readonly [key: string, value: unknown])[]) {
    this.root = new GraphFrame(plan, undefined, 0, 1);
    for (const [key, value] of input) this.root.scope.set(key, { value, origin: "input" });
    this.root.begun = true;
    this.#moveTo(this.root, plan.start, undefined);
  }

  /** Visits begun, by path. */
  get visits(): Map<string, number> {
    return this.#tally.byPath();
  }

  set visits(visits: Map<string, number>) {
    this.#tally = new Tally(visits);
  }

  /** Counts the visit, and gives a subgraph its input or a fork its branches. No record is needed to repeat this. */
  begin(frame: Frame): void {
    if (frame.begun) return;
    frame.begun = true;
    this.#tally.add(frame);
    if (frame.type === "visit") this.steps++;
    else if (frame.type === "graph") this.#enterGraph(frame);
    else this.#enterFork(frame);
  }

  apply(frame: Frame, transition: Transition): void {
    switch (transition.type) {
      case "finished":
        this.#finish(frame as VisitFrame, transition);
        break;
      case "merged":
        this.#closeEmptyBranches(frame);
        commitMerge(frame.parent as GraphFrame, pendingWrites(frame as GraphFrame | ForkFrame), transition.changes);
        this.#leave(frame, frame.type === "graph" ? (frame.exit as string) : "done");
        break;
      case "routed": {
        const graph = frame.parent as GraphFrame;
        this.#moveTo(graph, graph.targetsOf(frame)[transition.choice] as number, undefined);
        break;
      }
      case "failed":
        frame.failure = transition.error;
        break;
      case "caught": {
        const graph = frame.parent as GraphFrame;
        this.#moveTo(graph, graph.linkOf(frame).onError as number, transition.error);
        break;
      }
      case "used":
        this.usage = addUsage(this.usage, transition.usage);
        break;
      default:
        updateVisit(frame as VisitFrame, transition);
    }
  }

  /** After a run has ended in failure: replay-safe work may be tried again, and anything else needs a resolution. */
  forgive(): void {
    for (const frame of allFrames(this.root)) {
      if (frame.type === "visit" && frame.intent && frame.failure) {
        // A new id, so that a resolution meant for the earlier doubt cannot settle this one.
        frame.intent = { ...frame.intent, id: `${frame.intent.id}x`, cause: frame.failure };
      }
      frame.failure = undefined;
    }
  }

  #enterGraph(frame: GraphFrame): void {
    for (const { key } of frame.node.reads) {
      const entry = frame.view.get(key);
      if (entry) frame.scope.set(key, entry);
    }
    this.#moveTo(frame, frame.node.start, frame.caught);
  }

  #enterFork(frame: ForkFrame): void {
    frame.list = frame.node.type === "map" ? frame.view.get(frame.node.over) : undefined;
    frame.unfinished = ((frame.list?.value ?? frame.node.nodes) as readonly unknown[]).length;
    frame.results = new Array(frame.unfinished).fill(undefined);
    if (frame.unfinished === 0) this.#closeIfBranch(frame);
  }

  /** A branch with nothing to run, such as a map over no items, leaves no record. So replay meets it only here. */
  #closeEmptyBranches(frame: Frame): void {
    if (frame.type !== "fork" || frame.unfinished === 0) return;
    for (const position of frame.unfinishedPositions()) {
      const branch = frame.branch(position);
      this.begin(branch);
      this.#closeEmptyBranches(branch);
    }
  }

  #finish(frame: VisitFrame, { outcome, changes, checkpoints }: TransitionOf<"finished">): void {
    frame.intent = undefined;
    if (checkpoints) {
      for (const request of checkpoints) {
        this.checkpoints.push({ id: `cp${this.checkpoints.length + 1}`, node: frame.path, ...request });
        if (request.evictMemory) frame.evicts = true;
      }
    }
    if (frame.parent?.type === "graph") {
      commitVisit(frame.parent, frame, changes);
      this.#leave(frame, outcome);
    } else {
      this.#closeBranch(frame, branchWrites(frame, changes));
    }
  }

  /** A node's writes are in its graph. Moves on, unless edge conditions have to be asked first. */
  #leave(frame: Frame, outcome: string): void {
    const graph = frame.parent as GraphFrame;
    frame.outcome = outcome;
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
    if (frame.parent?.type === "fork") this.#closeBranch(frame, pendingWrites(frame));
  }

  #closeBranch(frame: Frame, writes: readonly Write[]): void {
    const fork = frame.parent as ForkFrame;
    frame.outcome = "done";
    fork.evicts ||= frame.evicts;
    fork.results[frame.position] = writes;
    fork.open.delete(frame.position);
    if (--fork.unfinished === 0) this.#closeIfBranch(fork);
  }
}

function updateVisit(
  frame: VisitFrame,
  transition: TransitionOf<"intended" | "withdrawn" | "doubted" | "resolved" | "asked" | "answered">,
): void {
  switch (transition.type) {
    case "intended":
      frame.intent = { id: transition.id, idempotencyKey: transition.idempotencyKey };
      break;
    case "withdrawn":
      frame.intent = undefined;
      break;
    case "doubted":
      frame.intent = { ...(frame.intent as Intent), cause: transition.cause };
      break;
    case "resolved":
      resolve(frame, transition);
      break;
    case "asked":
      frame.question = { id: transition.id, prompt: transition.prompt };
      break;
    case "answered":
      frame.answer = { value: transition.value };
      break;
    default:
      throw new RangeError(`There is no transition ${quote((transition as Transition).type)}.`);
  }
}

/** `complete` changes nothing here: the `finished` that is stored with it does. */
function resolve(frame: VisitFrame, { action }: TransitionOf<"resolved">): void {
  if (action === "retry") {
    frame.cleared = true;
    frame.intent = undefined;
  } else if (action === "fail") {
    const { message, details } = frame.intent?.cause ?? {};
    frame.failure = {
      code: "node_failed",
      message: `node ${quote(frame.path)} was in doubt, and was resolved as failed.${message ? ` Before that: ${message}` : ""}`,
      node: frame.path,
      ...(details && { details }),
    };
  }
}
