// Reading a stored run. None of it needs the run's code, or takes its lease.
import type { Usage } from "../capability/model.ts";
import type { GraphPlan } from "../graph/plan.ts";
import { findPosition, type Incident, type Position, retell, type Step } from "../journal/history.ts";
import type { Journal, RunSummary } from "../journal/journal.ts";
import type { JournalRecord } from "../journal/record.ts";
import { withJournal } from "../journal/recorder.ts";
import { latestPlan, replay } from "../journal/replay.ts";
import { allFrames, type Frame } from "../scheduler/frame.ts";
import type { Checkpoint, Scheduler } from "../scheduler/scheduler.ts";
import { openItems, type Waiting } from "../scheduler/status.ts";
import type { Change, StoredError } from "../scheduler/transition.ts";
import { pendingWrites } from "../scheduler/writes.ts";
import { type Entry, type Envelope, envelopeOf } from "../state/envelope.ts";
import { applyPatches } from "../state/patch.ts";
import { pick } from "./reads.ts";

/** All that a journal knows of a run. */
export interface StoredRun extends RunSummary {
  readonly plan: GraphPlan;
  readonly fingerprint: string;
  /** The capability that each node was given, by the node's path in the plan. */
  readonly capabilities: readonly { readonly node: string; readonly selected: string }[];
  readonly envelope: Envelope;
  readonly visits: Readonly<Record<string, number>>;
  readonly checkpoints: readonly (Checkpoint & { readonly step: number })[];
  readonly usage: Usage;
  readonly steps: readonly Step[];
  readonly incidents: readonly Incident[];
  /** The paths of the nodes that the run is at, outer ones first. */
  readonly current: readonly string[];
  readonly waiting: readonly Waiting[];
  /** Once it has completed. */
  readonly outcome?: string;
  readonly output?: Readonly<Record<string, unknown>>;
  /** If it has failed. */
  readonly error?: StoredError;
}

/** One key as a step changed it. For a branch's write to a key with a reducer, `after` is only the update. */
export interface KeyChange {
  readonly key: string;
  readonly before: Entry | undefined;
  readonly after: Entry;
  readonly isUpdate: boolean;
}

/** A run's history and present state. */
export async function readRun(journal: Journal, runId: string): Promise<StoredRun> {
  const summary = await withJournal(() => journal.summary(runId));
  const records = await recordsOf(journal, summary);
  const { state, steps, incidents } = retell(records);
  const { root, visits, usage, checkpoints } = state.scheduler;
  const { plan, fingerprint } = latestPlan(records);
  const marked = records
    .filter((record) => record.type === "finished" || record.type === "merged")
    .flatMap((record, index) => ((record.type === "finished" && record.checkpoints) || []).map(() => index + 1));
  return {
    ...summary,
    plan,
    fingerprint,
    capabilities: state.choices.flatMap(({ node, selected }) => (selected === null ? [] : { node, selected })),
    envelope: envelopeOf(root.scope),
    visits: Object.fromEntries(visits),
    checkpoints: checkpoints.map((checkpoint, index) => ({ ...checkpoint, step: marked[index] as number })),
    usage,
    steps,
    incidents,
    current: allFrames(root).flatMap(({ parent, path }) => (parent ? path : [])),
    waiting: waitingIn(state.scheduler, summary),
    ...(summary.status === "completed" && { outcome: root.exit as string, output: pick(root.scope, plan.writes) }),
    ...(state.end?.error && { error: state.end.error }),
  };
}

/** The records that a summary has counted, so that the two agree although the run goes on. */
export async function recordsOf(journal: Journal, { runId, length }: RunSummary): Promise<readonly JournalRecord[]> {
  return (await withJournal(() => journal.read(runId))).slice(0, length);
}

/** While a run has an owner, an intent with no word of a failure is an effect under way and not a doubt. */
export function waitingIn({ root }: Scheduler, { status }: RunSummary): Waiting[] {
  return openItems(root)
    .filter(({ frame: { intent } }) => status !== "running" || intent === undefined || intent.cause !== undefined)
    .map(({ item }) => item);
}

/** The root graph's state at a position. Writes inside a fork or subgraph show from its join on. */
export async function readState(journal: Journal, runId: string, position: Position): Promise<Envelope> {
  const records = await withJournal(() => journal.read(runId));
  return envelopeOf(replay(records.slice(0, findPosition(records, position).length)).scheduler.root.scope);
}

/** What one step wrote, at any depth, with the values that it replaced. */
export async function readChanges(journal: Journal, runId: string, position: Position): Promise<KeyChange[]> {
  const all = await withJournal(() => journal.read(runId));
  const records = all.slice(0, findPosition(all, position).length);
  const last = records.at(-1);
  if (last?.type === "started") {
    return last.input.map(([key, value]) => ({
      key,
      before: undefined,
      after: { value, origin: "input" },
      isUpdate: false,
    }));
  }
  let changes: KeyChange[] = [];
  replay(records, {
    observe(record, frame) {
      if (record === last && "changes" in record) changes = changesAt(frame, record.changes);
    },
  });
  return changes;
}

function changesAt(frame: Frame, changes: readonly Change[]): KeyChange[] {
  const writes =
    frame.type === "visit"
      ? changes.map(({ key }) => ({ key, value: undefined, origin: frame.node.origin, writer: frame.path }))
      : pendingWrites(frame);
  return [...new Map(writes.map((write) => [write.key, write])).values()].map(({ key, ...written }) => {
    const before = frame.view.get(key);
    const change = changes.find((candidate) => candidate.key === key) ?? { key, value: written.value };
    const isUpdate = change.patches === undefined && !("value" in change);
    const value = change.patches
      ? applyPatches(before?.value, change.patches)
      : isUpdate
        ? change.update
        : change.value;
    return { key, before: before && { ...before }, after: { ...written, value }, isUpdate };
  });
}
