// A run's records, retold for people: its steps, and the decisions that were made about it.

import { addUsage, NO_USAGE, type Usage } from "../capability/model.ts";
import { PactError } from "../errors.ts";
import { targetName } from "../graph/plan.ts";
import { checkOptions, rule } from "../options.ts";
import type { ForkFrame, Frame, GraphFrame } from "../scheduler/frame.ts";
import type { Checkpoint } from "../scheduler/scheduler.ts";
import { outcomeOfJoin } from "../scheduler/status.ts";
import type { Change, Pairs, ResolutionAction, StoredError } from "../scheduler/transition.ts";
import { pendingWrites } from "../scheduler/writes.ts";
import type { Origin } from "../state/key.ts";
import { quote } from "../wording.ts";
import type { JournalRecord, Migrated } from "./record.ts";
import { Replay } from "./replay.ts";

/** A write as it is stored, with its source. `readChanges` gives the values before and after. */
export interface StepWrite extends Change {
  readonly origin: Origin;
  readonly writer?: string;
}

/** A visit that committed, or the join of a fork or subgraph. Steps count from 1, in the order of the journal. */
export interface Step {
  readonly step: number;
  readonly at: number;
  readonly node: string;
  readonly type: "visit" | "join";
  readonly outcome: string;
  /** Where its graph went next. Absent for a branch. */
  to?: string;
  readonly writes: readonly StepWrite[];
  readonly usage?: Usage;
}

/** Something that happened between steps. `afterStep` is the last step before it. Later releases may add types. */
export type Incident = { readonly at: number; readonly afterStep: number; readonly by?: string } & (
  | {
      readonly type: "answered";
      readonly node: string;
      readonly id: string;
      readonly prompt: string;
      readonly value: unknown;
    }
  | { readonly type: "resolved"; readonly node: string; readonly id: string; readonly action: ResolutionAction }
  | { readonly type: "received"; readonly node: string; readonly topic: string; readonly payload: unknown }
  | { readonly type: "undoing"; readonly node?: string; readonly error?: StoredError }
  | { readonly type: "cancelled"; readonly final: boolean }
  | { readonly type: "doubted" | "failed"; readonly node?: string; readonly error: StoredError }
  | { readonly type: "caught"; readonly node: string; readonly to: string }
  | Pick<Migrated, "type" | "nodes" | "keys" | "isSameGraph">
  | { readonly type: "forked"; readonly parent: string; readonly edits: Pairs<unknown> }
);

/** A position in a run: after a step (0 is the start), or at a checkpoint, by its id or else its latest reason. */
export type Position = { readonly step: number } | { readonly checkpoint: string };

interface History {
  readonly replay: Replay;
  readonly steps: Step[];
  readonly incidents: Incident[];
  readonly checkpoints: (Checkpoint & { step: number })[];
}

export function retell(records: readonly JournalRecord[]): History {
  const steps: Step[] = [];
  const incidents: Incident[] = [];
  const checkpointSteps: number[] = [];
  const usages = new WeakMap<Frame, Usage>();
  const stepOf = new WeakMap<Frame, Step>();

  function observe(record: JournalRecord, frame: Frame): void {
    const { at } = record;
    const graph = frame.parent?.type === "graph" && !frame.parent.undoing ? frame.parent : undefined;
    if (record.type === "used") {
      usages.set(frame, addUsage(usages.get(frame) ?? NO_USAGE, record.usage));
    } else if (record.type === "finished" || record.type === "merged") {
      const outcome = record.type === "finished" ? record.outcome : outcomeOfJoin(frame as GraphFrame | ForkFrame);
      const usage = usages.get(frame);
      const type = record.type === "finished" ? "visit" : "join";
      const writes = writesOf(frame, record.changes);
      const step: Step = {
        step: steps.length + 1,
        at,
        node: frame.path,
        type,
        outcome,
        writes,
        ...(usage && { usage }),
      };
      const targets = graph?.linkOf(frame).routes[frame.node.outcomes.indexOf(outcome)];
      if (graph && targets?.length === 1) step.to = targetName(graph.node, targets[0] as number);
      else stepOf.set(frame, step);
      steps.push(step);
      if (record.type === "finished") for (const _ of record.checkpoints ?? []) checkpointSteps.push(step.step);
    } else if (record.type === "routed" && graph) {
      (stepOf.get(frame) as Step).to = targetName(graph.node, graph.targetsOf(frame)[record.choice] as number);
    } else {
      const incident = incidentOf(record, frame, steps.length);
      if (incident) incidents.push(incident);
    }
  }
  const replay = new Replay({ observe }).apply(records);
  const checkpoints = replay.scheduler.checkpoints.map((mark, index) => ({
    ...mark,
    step: checkpointSteps[index] as number,
  }));
  return { replay, steps, incidents, checkpoints };
}

/** The last write to each key by a step that is about to be applied. */
export function writesOf(frame: Frame, changes: readonly Change[]): StepWrite[] {
  if (frame.type === "visit")
    return changes.map((change) => ({ ...change, origin: frame.node.origin, writer: frame.path }));
  const last = new Map(pendingWrites(frame as GraphFrame | ForkFrame).map((write) => [write.key, write]));
  return [...last.values()].map(({ key, value, ...source }) => ({
    ...(changes.find((change) => change.key === key) ?? { key, value }),
    ...source,
  }));
}

function incidentOf(record: JournalRecord, frame: Frame, afterStep: number): Incident | undefined {
  const { path: node } = frame;
  const common = { at: record.at, afterStep, ...("by" in record && { by: record.by }) };
  switch (record.type) {
    case "answered":
    case "resolved":
      return { ...record, node, afterStep };
    case "received":
      return { type: "received", ...common, node, topic: record.topic, payload: record.payload };
    case "undoing": {
      const { kept: _, ...incident } = record;
      return { ...incident, afterStep };
    }
    case "failed":
    case "cancelled":
      return { ...record, afterStep };
    case "doubted":
      return { type: "doubted", ...common, node, error: record.cause };
    case "caught": {
      const graph = frame.parent as GraphFrame;
      return { type: "caught", ...common, node, to: targetName(graph.node, graph.linkOf(frame).onError as number) };
    }
    case "migrated": {
      const { type, nodes, keys, isSameGraph } = record;
      return { type, ...common, nodes, keys, ...(isSameGraph && { isSameGraph }) };
    }
    case "forked":
      return { type: "forked", ...common, parent: record.parent, edits: record.edits };
    default:
      return undefined;
  }
}

export function isStep({ type }: JournalRecord): boolean {
  return type === "finished" || type === "merged";
}

/** The step at a position, and how many records lead up to and include it. Throws `position_not_found`. */
export function findPosition(records: readonly JournalRecord[], position: Position): { step: number; length: number } {
  const lengths = [1];
  const byId = new Map<string, number>();
  const byReason = new Map<string, number>();
  for (const [index, record] of records.entries()) {
    if (record.type === "carried") lengths[0] = index + 1;
    if (isStep(record)) lengths.push(index + 1);
    for (const { reason } of (record.type === "finished" && record.checkpoints) || []) {
      byId.set(`cp${byId.size + 1}`, lengths.length - 1);
      byReason.set(reason, lengths.length - 1);
    }
  }
  const wanted: Partial<{ step: number; checkpoint: string }> = position ?? {};
  const { checkpoint } = wanted;
  checkOptions(position, {
    step: checkpoint === undefined ? rule.any : rule.unusable("A position is a step or a checkpoint, and not both."),
    checkpoint: rule.any,
  });
  const step = checkpoint === undefined ? wanted.step : (byId.get(checkpoint) ?? byReason.get(checkpoint));
  const length = Number.isInteger(step) ? lengths[step as number] : undefined;
  if (length !== undefined) return { step: step as number, length };
  const message =
    checkpoint === undefined
      ? `The run has no step ${quote(step)}. Its steps go from 0 to ${lengths.length - 1}.`
      : `The run has no checkpoint with the id or reason ${quote(checkpoint)}. It has ${byId.size} in all.`;
  throw new PactError("position_not_found", message);
}
