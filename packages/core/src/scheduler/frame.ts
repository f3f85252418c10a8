// A run is a tree of frames: one for each visit, fork and graph that has not yet handed over its result.
import { type ForkPlan, type GraphPlan, indexKeys, type Link, type NodePlan, type VisitPlan } from "../graph/plan.ts";
import { type Entry, ItemView, Scope, type View, type Write } from "../state/envelope.ts";
import type { Sources } from "../state/sources.ts";
import { Activity, BranchActivity } from "./activity.ts";
import type { Pairs, RecordedCall, StoredError } from "./transition.ts";

export type Frame = VisitFrame | GraphFrame | ForkFrame;
export type ParentFrame = GraphFrame | ForkFrame;

const NOTHING: View = { get: () => undefined, sourcesOf: () => undefined };

// The fields that are not readonly change in a migration.
abstract class BaseFrame<Plan extends NodePlan> {
  node: Plan;
  readonly parent: ParentFrame | undefined;
  /** Its place among its parent's nodes, or the index of its map item. */
  position: number;
  /** Which visit of this node it is, in this entry to its graph. */
  readonly round: number;
  path: string;
  view: View;
  /** The failure whose error route led here. */
  readonly caught: StoredError | undefined;
  begun = false;
  /** Set once its writes are with its parent. */
  outcome: string | undefined = undefined;
  failure: StoredError | undefined = undefined;
  /** A checkpoint in it asked to drop the ephemeral keys. */
  evicts = false;
  /** What the dispatcher knows of it during one execution. It is never stored. */
  readonly activity = new Activity<Frame>();

  constructor(node: Plan, parent: ParentFrame | undefined, position: number, round: number, caught?: StoredError) {
    this.node = node;
    this.parent = parent;
    this.position = position;
    this.round = round;
    this.caught = caught;
    this.path = pathOf(node, parent, position);
    this.view = viewOf(parent, position);
  }
}

export function pathOf(node: NodePlan, parent: ParentFrame | undefined, position: number): string {
  if (parent?.node.type === "map") return `${parent.path}/${position}`;
  // Outside maps the plan has the path already.
  return parent === undefined || parent.path === parent.node.path ? node.path : `${parent.path}/${node.name}`;
}

export function viewOf(parent: ParentFrame | undefined, position: number): View {
  if (parent === undefined) return NOTHING;
  if (parent.type === "graph") return parent.scope;
  if (parent.node.type !== "map") return parent.view;
  const list = parent.list as Entry;
  return new ItemView(parent.view, parent.node.as, { ...list, value: (list.value as unknown[])[position] });
}

export interface Intent {
  readonly id: string;
  readonly idempotencyKey: string;
  readonly cause?: StoredError;
  /** Set while the effect may simply run again, and needs no person. "again" if an earlier try may have acted. */
  readonly repeatable?: "first" | "again";
}

/** What a visit waits for: an answer, a time or a message. Times are in epoch milliseconds. */
export interface Wait {
  readonly id: string;
  readonly since: number;
  readonly dueAt?: number | undefined;
  readonly prompt?: string | undefined;
  readonly data?: unknown;
  /** The question was asked before a migration gave its node `clears`, so its answer must not clear any effect. */
  readonly clearsNothing?: true;
}

/** A finished visit that can be reversed, or an unsettled one, about which a person must be asked first. */
export interface Undoable {
  /** The path in the plan of the node that reverses it. For an unsettled visit, that of its own node. */
  readonly node: string;
  /** The visit's own path. */
  readonly path: string;
  /** Tells the visit from every other of its run. */
  readonly place: string;
  /** What the reversing node reads, as it was just after the visit. */
  readonly entries: Pairs<Entry>;
  /** The sources of the visit's route, and of the keys that had no entry. */
  readonly route?: readonly string[];
  /** Later visits have higher numbers. */
  readonly order: number;
  /** While a race holds it: the branch that it came from. */
  readonly branch?: number;
  /** The visit was made by the run that this one was copied from. */
  readonly inherited?: true;
  /** Other finished visits were dropped from the list, and must be recalled before it is worked off. */
  readonly standsForMore?: true;
  readonly unsettled?: Pick<VisitFrame, "intent" | "calls">;
}

/** A visit whose keys a later visit of its node may need. */
export interface Keyed {
  /** Of its node. */
  readonly lineage: string;
  readonly path: string;
  readonly place: string;
  readonly values: Pairs<unknown>;
  /** Where it had finished: the fork or subgraph around it that then failed, which must read the same values too. */
  readonly within?: Pick<Keyed, "lineage" | "values">;
}

/** A graph or a race that has begun to undo. */
export interface Undoing {
  /** The failure of the graph. A race has none. */
  readonly error: StoredError | undefined;
  /** Oldest first. The last is the one that `current` reverses. */
  queue: Undoable[];
  current: VisitFrame | undefined;
}

abstract class CompositeFrame<Plan extends NodePlan> extends BaseFrame<Plan> {
  /** The finished visits in it that can be reversed. */
  undoable: Undoable[] | undefined = undefined;
  undoing: Undoing | undefined = undefined;
  /** The sources of the route that has led to the nodes now open in it. */
  route: Sources = undefined;
  /** The finished visits in it whose keys are needed if it fails and is entered again. */
  keyed: Keyed[] | undefined = undefined;
}

export class VisitFrame extends BaseFrame<VisitPlan> {
  readonly type = "visit";
  /** Recorded before an effect, and cleared only by a result or a resolution. */
  intent: Intent | undefined = undefined;
  /** The calls of tools that the effect has made, or was about to make. */
  calls: RecordedCall[] | undefined = undefined;
  /** Set where it repeats an earlier visit, whose place it has taken. */
  place: string | undefined = undefined;
  /** What its model had said when it was last cut short. */
  said: string | undefined = undefined;
  /** A person has allowed this visit to run again. */
  cleared = false;
  wait: Wait | undefined = undefined;
  /** The answer or message that has ended its wait, and when that was given. Only a message has a `seq`. */
  answer: { readonly value: unknown; readonly at: number; readonly seq?: number } | undefined = undefined;
  /** Set on a visit that reverses another. */
  undoes: Undoable | undefined = undefined;
}

export class GraphFrame extends CompositeFrame<GraphPlan> {
  readonly type = "graph";
  scope: Scope = new Scope(indexKeys(this.node.keys).defaults);
  /** The node that the graph is at. Nothing before it begins, and once it has reached `exit`. */
  current: Frame | undefined = undefined;
  exit: string | undefined = undefined;
  /** By position: how often each node was reached, and from where it was last. */
  rounds: number[] = this.node.nodes.map(() => 0);
  cameFrom: number[] = this.node.nodes.map(() => -1);
  /** What a subgraph will hand up: by output key, each update for a reducer, or no update for a plain key. */
  handed: Map<string, Write[]> | undefined = undefined;
  /** A person has cleared the visit at `current`. */
  clearsCurrent = false;
  /** Only on the root: the run was cancelled for good. */
  cancelled = false;

  linkOf(child: Frame): Link {
    return this.node.links[child.position] as Link;
  }

  /** Where the outcome of a finished child may lead. */
  targetsOf(child: Frame): readonly number[] {
    return this.linkOf(child).routes[child.node.outcomes.indexOf(child.outcome as string)] as number[];
  }
}

export class ForkFrame extends CompositeFrame<ForkPlan> {
  readonly type = "fork";
  /** The list that a map runs over. */
  list: Entry | undefined = undefined;
  /** The branches that were opened and have not finished, by position. */
  open = new Map<number, Frame>();
  /** The writes of each branch that has finished. */
  results: (readonly Write[] | undefined)[] = [];
  unfinished = 0;
  /** In a race: the position of the branch that finished first. */
  winner: number | undefined = undefined;
  /** By key: the sources that its finished branches have left. */
  sources: Map<string, Sources> | undefined = undefined;
  /** Like `activity`, it is never stored. */
  readonly branches = new BranchActivity<Frame>();

  *unfinishedPositions(): Generator<number, void> {
    for (let position = 0; position < this.results.length; position++) {
      if (this.results[position] === undefined) yield position;
    }
  }

  /** The frame of an unfinished branch, opened on first use so that a queued branch costs nothing. */
  branch(position: number): Frame {
    let frame = this.open.get(position);
    if (frame === undefined) {
      const node = this.node.nodes[this.node.type === "map" ? 0 : position] as NodePlan;
      frame = frameFor(node, this, position, 1, this.caught);
      this.open.set(position, frame);
    }
    return frame;
  }
}

export function frameFor(
  node: NodePlan,
  parent: ParentFrame,
  position: number,
  round: number,
  caught: StoredError | undefined,
): Frame {
  if (node.type === "visit") return new VisitFrame(node, parent, position, round, caught);
  if (node.type === "graph") return new GraphFrame(node, parent, position, round, caught);
  return new ForkFrame(node, parent, position, round, caught);
}

/** The open frames directly inside this one, in declaration order. */
export function childrenOf(frame: Frame): Frame[] {
  if (frame.type !== "visit" && frame.undoing?.current) return [frame.undoing.current];
  if (frame.type === "fork") return [...frame.open.values()].sort((a, b) => a.position - b.position);
  return frame.type === "graph" && frame.current ? [frame.current] : [];
}

/** The frame and every open frame inside it, parents first. */
export function allFrames(frame: Frame, found: Frame[] = []): Frame[] {
  found.push(frame);
  for (const child of childrenOf(frame)) allFrames(child, found);
  return found;
}

/** The nearest graph around a frame. The root is its own. */
export function graphOf(frame: Frame): GraphFrame {
  let around = frame.parent ?? frame;
  while (around.type !== "graph") around = around.parent as ParentFrame;
  return around;
}
