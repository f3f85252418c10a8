import { messageOf } from "../errors.ts";
import { type GraphPlan, positions, withKeysOf } from "../graph/plan.ts";
import type { Frame } from "../scheduler/frame.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { quote } from "../wording.ts";
import { applyFork } from "./apply-fork.ts";
import { journalErrors } from "./journal.ts";
import { applyMigration } from "./migration.ts";
import type { JournalRecord, Migrated, Started } from "./record.ts";
import { initialState, type RunState } from "./run-state.ts";

export interface ReplayOptions {
  /** The plan in hand, to stand in for the run's latest. It must have the same fingerprint. */
  readonly plan?: GraphPlan | undefined;
  /** Sees each record after the first, just before it is applied. */
  readonly observe?: (record: JournalRecord, frame: Frame, state: RunState) => void;
}

/** The record that holds the plan which a run now follows. */
export function latestPlan(records: readonly JournalRecord[]): Started | Migrated {
  const found = records.findLast((record) => record.type === "started" || record.type === "migrated");
  if (found === undefined || records[0]?.type !== "started") throw journalErrors.unreadable("a run has no beginning.");
  return found;
}

/** Rebuilds a run's state from its records. No node, condition or reducer is called. */
export function replay(records: readonly JournalRecord[], { plan, observe }: ReplayOptions = {}): RunState {
  const latest = latestPlan(records);
  const planOf = (record: Started | Migrated): GraphPlan =>
    plan && record === latest ? withKeysOf(plan, record.plan) : record.plan;
  let position = 0;
  try {
    const started = records[0] as Started;
    const state = initialState(planOf(started), started);
    for (position = 1; position < records.length; position++) {
      const record = records[position] as JournalRecord;
      const frame = locate(state.scheduler, record);
      observe?.(record, frame, state);
      applyRecord(state, record.type === "migrated" ? { ...record, plan: planOf(record) } : record, frame);
    }
    return state;
  } catch (cause) {
    throw journalErrors.unreadable(`record ${position + 1} of a run does not fit (${messageOf(cause)}).`, cause);
  }
}

function applyRecord(state: RunState, record: JournalRecord, frame: Frame): void {
  state.end = undefined;
  switch (record.type) {
    case "started":
      throw new RangeError("the run has started already");
    case "resumed":
      state.maxTokens = record.maxTokens ?? state.maxTokens;
      break;
    case "ended":
      state.end = record;
      if (record.status === "failed" || record.status === "cancelled") state.scheduler.forgive();
      break;
    case "migrated":
      applyMigration(state, record);
      break;
    case "forked":
      applyFork(state, record);
      break;
    default:
      state.scheduler.apply(frame, record);
  }
}

/** Finds the frame that a record is about, and begins the frames on the way, as the live run had. */
export function locate(scheduler: Scheduler, record: JournalRecord): Frame {
  const path = "node" in record ? record.node : undefined;
  let frame: Frame = scheduler.root;
  if (path === undefined) return frame;
  for (const name of path.split("/")) {
    scheduler.begin(frame);
    const child = childNamed(frame, name);
    if (child === undefined) throw new RangeError(`the run was not at node ${quote(path)}`);
    frame = child;
  }
  // A map that was refused for its list never began.
  if (frame.type !== "fork" || record.type === "merged") scheduler.begin(frame);
  return frame;
}

function childNamed(frame: Frame, name: string): Frame | undefined {
  if (frame.type === "visit") return undefined;
  if (frame.type === "graph") return frame.current?.node.name === name ? frame.current : undefined;
  const position = frame.node.type === "map" ? Number(name) : (positions(frame.node.nodes).get(name) ?? -1);
  return position in frame.results && frame.results[position] === undefined ? frame.branch(position) : undefined;
}
