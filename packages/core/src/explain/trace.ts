import { addUsage, NO_USAGE, type Usage } from "../capability/model.ts";
import { type NodePlan, targetName } from "../graph/plan.ts";
import type { JournalRecord } from "../journal/record.ts";
import { Replay } from "../journal/replay.ts";
import { allFrames, childrenOf, type Frame, type GraphFrame } from "../scheduler/frame.ts";
import { type InDoubt, isWithdrawn, pendingAt, waitingAt } from "../scheduler/status.ts";
import type { StoredError } from "../scheduler/transition.ts";
import type { Entry } from "../state/envelope.ts";
import { type GraphState, itemsAround, stateOf } from "../stored/moment.ts";
import { Stopwatch } from "./stopwatch.ts";

/** A step, a visit that did not become one, or the edits of a fork. Times are in epoch milliseconds. */
export interface Traced {
  type: "step" | "failed" | "doubted" | "forked";
  /** Its own number if it is a step, and otherwise that of the last step before it. */
  step: number;
  /** The position of the record that ended it. */
  record: number;
  node: string;
  startedAt: number;
  endedAt: number;
  usage: Usage | undefined;
  /** The item of the nearest map around it. */
  item: readonly [key: string, entry: Entry] | undefined;
  /** Its undo has finished. */
  isUndone?: true;
  error?: StoredError;
  /** Where its error route led. */
  to?: string;
}

/** A node that the run is at. One that is `stopped` did nothing wrong, and goes on when the run does. */
interface CurrentNode {
  node: string;
  state: "running" | "waiting" | "in-doubt" | "failed" | "stopped";
  since: number;
  /** Which visit of the node it is, in this entry to its graph. */
  round: number;
}

/** A run visit by visit, the failed ones too, and where it stands now. */
export interface Trace {
  visits: Traced[];
  current: CurrentNode[];
  /** By path. It includes what was spent by visits that were stopped, or still run. */
  usage: Map<string, Usage>;
  /** The root graph, and then the subgraphs that are open. */
  graphs: GraphState[];
}

/**
 * Whether the effect is known to have failed. It is listed as a doubt too, since only a resolution may run it again.
 *
 * @example
 * console.log(hasFailed(doubt) ? "It failed." : "It may have happened.");
 */
export function hasFailed({ id }: Pick<InDoubt, "id">): boolean {
  return id.endsWith("x");
}

/**
 * Whether a doubt with this cause is about an effect that has not started.
 *
 * @example
 * if (isHeldBack(doubt.cause)) console.log("It waits for your consent.");
 */
export function isHeldBack({ code }: StoredError): boolean {
  return code === "held_in_copy" || code === "held_as_untrusted";
}

/**
 * Goes through a run's records. `isRunning` says whether it has an owner, whose open effects are not in doubt.
 *
 * @example
 * const { visits, current } = traceRun(records, run.status === "running");
 */
export function traceRun(records: readonly JournalRecord[], isRunning: boolean): Trace {
  const trace: Trace = { visits: [], current: [], usage: new Map(), graphs: [] };
  const watch = new Stopwatch(records[0]?.at ?? 0);
  const spent = new WeakMap<Frame, Usage>();
  let failures = new WeakMap<Frame, Traced>();
  let step = 0;
  let subject: Frame | undefined;

  function observe(record: JournalRecord, frame: Frame, _: unknown, position: number): void {
    subject = frame;
    const add = (type: Traced["type"], error?: StoredError): Traced => {
      const times = { startedAt: Math.min(watch.startOf(frame), record.at), endedAt: record.at };
      const item = itemsAround(frame).at(-1);
      const visit: Traced = { type, step, record: position, node: frame.path, ...times, usage: spent.get(frame), item };
      spent.delete(frame);
      trace.visits.push(visit);
      if (error) failures.set(frame, Object.assign(visit, { error }));
      return visit;
    };
    if (record.type === "used") {
      spent.set(frame, addUsage(spent.get(frame) ?? NO_USAGE, record.usage));
      trace.usage.set(frame.path, addUsage(trace.usage.get(frame.path) ?? NO_USAGE, record.usage));
    } else if (record.type === "finished" || record.type === "merged") {
      step++;
      // Visits are undone latest first.
      const undone = frame.type === "visit" && frame.undoes?.path;
      const reversed =
        undone && trace.visits.findLast((one) => one.type === "step" && one.node === undone && !one.isUndone);
      if (reversed) reversed.isUndone = true;
      add("step");
    } else if (record.type === "doubted") add("doubted", record.cause);
    else if (record.type === "failed" && frame.parent) add("failed", record.error);
    else if (record.type === "forked") add("forked");
    else if (record.type === "resumed") failures = new WeakMap();
    else if (record.type === "caught") {
      const graph = frame.parent as GraphFrame;
      const known = failures.get(frame);
      const visit = known?.type === "failed" ? known : add("failed", record.error);
      visit.to = targetName(graph.node, graph.linkOf(frame).onError as number);
    }
  }
  const replay = new Replay({ observe });
  for (const record of records) {
    replay.apply([record]);
    if (subject) watch.note(record, subject);
  }

  const active = isRunning ? "running" : "stopped";
  function stateAt(frame: Frame): CurrentNode["state"] | undefined {
    if (frame.failure || failures.get(frame)?.type === "failed") return "failed";
    if (frame.type !== "visit") return undefined;
    const item = waitingAt(frame);
    if (item?.kind !== "in-doubt") return item || pendingAt(frame) ? "waiting" : active;
    if (hasFailed(item)) return "failed";
    if (isHeldBack(item.cause)) return "waiting";
    return isRunning && frame.intent?.cause === undefined ? "running" : "in-doubt";
  }

  /** Gives whether the frame takes up a place in its fork. */
  function stand(frame: Frame): boolean {
    if (frame.outcome !== undefined) return false;
    const state = stateAt(frame);
    if (state === undefined && !frame.begun) return enter(frame.node, frame.path, watch.startOf(frame), frame);
    if (state === undefined) return standWithin(frame);
    if (state === active && isWithdrawn(frame) && !(frame.type === "visit" && frame.intent)) return false;
    trace.current.push({ node: frame.path, state, since: watch.startOf(frame), round: frame.round });
    return state === active;
  }

  function standWithin(frame: Frame): boolean {
    let busy = childrenOf(frame).filter(stand).length;
    if (frame.type !== "fork" || frame.winner !== undefined) return busy > 0;
    for (const position of frame.unfinishedPositions()) {
      if (busy >= frame.node.concurrency) break;
      if (frame.open.has(position)) continue;
      const node = frame.node.nodes[frame.node.type === "map" ? 0 : position] as NodePlan;
      const name = frame.node.type === "map" ? position : node.name;
      if (enter(node, `${frame.path}/${name}`, watch.startWithin(frame, position), frame)) busy++;
    }
    return busy > 0;
  }

  /** No record names a node before its first result, so the plan has to say where such a one begins. */
  function enter(node: NodePlan, path: string, since: number, around: Frame): boolean {
    if (node.type === "visit") {
      trace.current.push({ node: path, state: active, since, round: 1 });
      return true;
    }
    const list = node.type === "map" ? around.view.get(node.over)?.value : undefined;
    const firsts = node.type === "graph" ? node.nodes.slice(node.start, node.start + 1) : node.nodes;
    const count = node.type === "graph" ? 1 : Math.min((Array.isArray(list) ? list : firsts).length, node.concurrency);
    for (let position = 0; position < count; position++) {
      const first = firsts[node.type === "map" ? 0 : position];
      if (first) enter(first, `${path}/${node.type === "map" ? position : first.name}`, since, around);
    }
    return count > 0;
  }

  const { root } = replay.scheduler;
  standWithin(root);
  trace.graphs = allFrames(root).flatMap((frame) => (frame.type === "graph" && frame.begun ? stateOf(frame) : []));
  return trace;
}
