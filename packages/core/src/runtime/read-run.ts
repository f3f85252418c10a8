// Reading a stored run. None of it needs the run's code, or takes its lease.
import type { Usage } from "../capability/model.ts";
import type { GraphPlan } from "../graph/plan.ts";
import {
  findPosition,
  type Incident,
  type Position,
  retell,
  type Step,
  type StepWrite,
  writesOf,
} from "../journal/history.ts";
import type { Journal, RunSummary } from "../journal/journal.ts";
import type { JournalRecord } from "../journal/record.ts";
import { withJournal } from "../journal/recorder.ts";
import { latestPlan, replay } from "../journal/replay.ts";
import { allFrames } from "../scheduler/frame.ts";
import type { Checkpoint, Scheduler } from "../scheduler/scheduler.ts";
import { openItems, type Waiting } from "../scheduler/status.ts";
import type { StoredError } from "../scheduler/transition.ts";
import { type Entry, type Envelope, envelopeOf, type View } from "../state/envelope.ts";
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
  const { state, steps, incidents, checkpoints } = retell(records);
  const { root, visits, usage } = state.scheduler;
  const { plan, fingerprint } = latestPlan(records);
  return {
    ...summary,
    plan,
    fingerprint,
    capabilities: state.choices.flatMap(({ node, selected }) => (selected === null ? [] : { node, selected })),
    envelope: envelopeOf(root.scope),
    visits: Object.fromEntries(visits),
    checkpoints,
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
      if (record === last && "changes" in record) {
        changes = writesOf(frame, record.changes).map((write) => asKeyChange(write, frame.view));
      }
    },
  });
  return changes;
}

function asKeyChange(write: StepWrite, view: View): KeyChange {
  const { key, value, patches, update, ...source } = write;
  const before = view.get(key);
  const isUpdate = patches === undefined && !("value" in write);
  const after = patches ? applyPatches(before?.value, patches) : isUpdate ? update : value;
  return { key, before: before && { ...before }, after: { value: after, ...source }, isUpdate };
}
