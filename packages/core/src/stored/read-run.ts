// Reading a stored run. None of it needs the run's code, or takes its lease.

import type { Usage } from "../capability/model.ts";
import type { GraphPlan } from "../graph/plan.ts";
import { withOpenJournal } from "../journal/complete.ts";
import { findPosition, type Incident, isStep, type Position, retell, type Step } from "../journal/history.ts";
import { type Journal, journalErrors, type RunStatus, type RunSummary } from "../journal/journal.ts";
import type { JournalRecord, Started } from "../journal/record.ts";
import { replay, type StoredPlan } from "../journal/replay.ts";
import { acceptedCommands, type RunCommand } from "../lifecycle/commands.ts";
import { type Phase, phaseOf } from "../lifecycle/phase.ts";
import { allFrames } from "../scheduler/frame.ts";
import type { Checkpoint, Scheduler } from "../scheduler/scheduler.ts";
import { openItems, type Pending, pendingOf, type Waiting } from "../scheduler/status.ts";
import type { StoredError } from "../scheduler/transition.ts";
import { type Envelope, envelopeOf, lendOutput, pick } from "../state/envelope.ts";
import { detach } from "../state/loan.ts";
import { type Delivery, NO_MAIL, readOrders } from "./mail.ts";
import { type KeyChange, momentOf } from "./moment.ts";
import { readRecords } from "./thread/records.ts";

const MOST_READS = 3;
/** Most steps have fewer. */
const RECORDS_PER_STEP = 8;

/** All that a journal knows of a run. */
export interface StoredRun extends RunSummary {
  /** Says more than `status`: it also knows of a cancel that the run has yet to take. */
  readonly phase: Phase;
  /** The commands that would do something now. */
  readonly accepts: readonly RunCommand[];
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
  /** The questions and doubts that nobody has decided yet. */
  readonly waiting: readonly Waiting[];
  readonly pending: readonly Pending[];
  /** The paths of the visits that were undone, in that order. */
  readonly undone: readonly string[];
  /** Once it has completed. */
  readonly outcome?: string;
  readonly output?: Readonly<Record<string, unknown>>;
  /** If it has failed. */
  readonly error?: StoredError;
}

/**
 * A run's history and present state.
 *
 * @example
 * const { status, steps } = await readRun(journal, runId);
 * @throws `run_not_found`, `journal_unreadable` or `journal_failed`.
 */
export async function readRun(journal: Journal, runId: string): Promise<StoredRun> {
  const { summary, records } = await readWhole(journal, runId);
  return storedRunOf(journal, summary, records);
}

/**
 * As `readRun`, for the run as it was when its summary was read, and with its records. It reads only the records that
 * follow `known`, so a tool that polls fetches each one once.
 *
 * @example
 * const { run, records } = await readHistory(journal, await journal.summary(runId), before?.records);
 * @throws `run_not_found`, `journal_unreadable` or `journal_failed`.
 */
export async function readHistory(
  journal: Journal,
  summary: RunSummary,
  known: readonly JournalRecord[] = [],
): Promise<{ run: StoredRun; records: readonly JournalRecord[] }> {
  const records = known.concat(await readRecords(journal, summary.runId, known.length)).slice(0, summary.length);
  return { run: await storedRunOf(journal, summary, records), records };
}

async function storedRunOf(
  journal: Journal,
  summary: RunSummary,
  records: readonly JournalRecord[],
): Promise<StoredRun> {
  const { runId } = summary;
  const { replay, steps, incidents, checkpoints } = retell(records);
  if (replay.deleted) throw journalErrors.notFound(runId);
  const { scheduler } = replay;
  const { root, visits, usage, choices, undone, end } = scheduler;
  const { plan, fingerprint } = replay.stored as StoredPlan;
  const { status } = summary;
  const mail = status === "completed" ? NO_MAIL : await readOrders(journal, runId, scheduler);
  const phase = phaseOf(scheduler, status, mail.cancel);
  const sent = decisionsIn(mail, scheduler, { at: summary.updatedAt, afterStep: steps.length });
  return {
    ...summary,
    phase,
    accepts: acceptedCommands(phase, status === "running"),
    plan,
    fingerprint,
    capabilities: choices.flatMap(({ node, selected }) => (selected === null ? [] : { node, selected })),
    envelope: envelopeOf(root.scope),
    visits: Object.fromEntries(visits),
    checkpoints,
    usage,
    // A memory journal holds the very values of its records.
    steps: detach(steps, false),
    incidents: detach([...incidents, ...sent], false),
    current: allFrames(root).flatMap(({ parent, path }) => (parent ? path : [])),
    waiting: waitingIn(scheduler, status, mail),
    pending: pendingOf(scheduler),
    undone,
    ...(status === "completed" && {
      outcome: root.exit as string,
      output: lendOutput(pick(root.scope, plan.writes)),
    }),
    ...(end?.error && { error: end.error }),
  };
}

/** A run's summary and the records that it has counted. They agree although the run goes on, or is replaced. */
export async function readWhole(
  journal: Journal,
  runId: string,
): Promise<{ summary: RunSummary; records: JournalRecord[] }> {
  for (let tries = 1; ; tries++) {
    const summary = await withOpenJournal(journal, () => journal.summary(runId));
    const records = (await readRecords(journal, runId)).slice(0, summary.length);
    if (records.at(-1)?.at === summary.updatedAt || tries === MOST_READS) return { summary, records };
  }
}

/** A decision counts from when it was stored, although the run's owner has yet to record it. */
function decisionsIn(
  { decisions }: Delivery,
  { root }: Scheduler,
  when: Pick<Incident, "at" | "afterStep">,
): Incident[] {
  return openItems(root).flatMap(({ item: { id, node } }) => {
    const [first] = decisions.get(id) ?? [];
    return first?.type === "answered" || first?.type === "resolved" ? { ...when, ...first, node } : [];
  });
}

/** The questions and doubts that nobody has decided, or withdrawn by a final cancel. */
export function waitingIn({ root }: Scheduler, status: RunStatus, { decisions, cancel }: Delivery): Waiting[] {
  return openItems(root)
    .filter(({ item, frame: { intent } }) => {
      // While a run has an owner, an intent with no word of a failure is an effect under way and not a doubt.
      const isUnderWay = status === "running" && intent !== undefined && intent.cause === undefined;
      return !isUnderWay && !decisions.has(item.id) && !(cancel?.final && item.kind === "question");
    })
    .map(({ item }) => item);
}

/**
 * The root graph's state at a position. Writes inside a fork or subgraph show from its join on.
 *
 * @example
 * const envelope = await readState(journal, runId, { step: 2 });
 * @throws `position_not_found`, `run_not_found`, `journal_unreadable` or `journal_failed`.
 */
export async function readState(journal: Journal, runId: string, position: Position): Promise<Envelope> {
  return envelopeOf(replay(await recordsUpTo(journal, runId, position)).scheduler.root.scope);
}

/**
 * What one step wrote, at any depth, with the values that it replaced.
 *
 * @example
 * for (const change of await readChanges(journal, runId, { step: 2 })) console.log(change.key);
 * @throws `position_not_found`, `run_not_found`, `journal_unreadable` or `journal_failed`.
 */
export async function readChanges(journal: Journal, runId: string, position: Position): Promise<KeyChange[]> {
  return detach(changesBy(await recordsUpTo(journal, runId, position)), false);
}

/** It reads little beyond a step. Each try begins at the first record, so that all are of one run. */
async function recordsUpTo(journal: Journal, runId: string, position: Position): Promise<JournalRecord[]> {
  const { step = -1 }: { step?: number; checkpoint?: string } = position ?? {};
  // A checkpoint's reason means the latest that has it, which only the whole run can tell.
  const first = Number.isSafeInteger(step) && step >= 0 ? (step + 1) * RECORDS_PER_STEP : Infinity;
  for (let limit = first; ; limit *= RECORDS_PER_STEP) {
    const records = await withOpenJournal(journal, () => readRecords(journal, runId, 0, limit));
    if (records.length < limit || records.filter(isStep).length > step) {
      return records.slice(0, findPosition(records, position).length);
    }
  }
}

function changesBy(records: readonly JournalRecord[]): KeyChange[] {
  const last = records.at(-1);
  if (last?.type === "started" || last?.type === "carried") {
    const [started] = records as [JournalRecord & Started];
    const { scope } = replay(records).scheduler.root;
    const left = new Map(last.type === "carried" ? last.entries : []);
    return started.input.flatMap(([key]) => {
      const after = scope.get(key);
      return after ? { key, before: left.get(key), after: { ...after }, isUpdate: false } : [];
    });
  }
  return momentOf(records).changes;
}
