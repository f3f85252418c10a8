// The command that starts a run: for the caller to drive, or for the workers.

import { ignoring } from "../errors.ts";
import type { Choice } from "../graph/plan.ts";
import { programOf, type Sealed } from "../graph/seal.ts";
import { wholeLease } from "../journal/complete.ts";
import { type Journal, journalErrors, type Lease, type NewRun } from "../journal/journal.ts";
import type { NewTurn } from "../journal/queue.ts";
import { MAY_BE_STORED, withJournal } from "../journal/recorder.ts";
import * as records from "../lifecycle/records.ts";
import { RUN_LIMITS, withLimits } from "../limits.ts";
import { refuseOptions } from "../options.ts";
import { randomUUID } from "../platform.ts";
import { lendAll } from "../state/loan.ts";
import { filledKeys } from "../stored/thread/carry.ts";
import { listTurns } from "../stored/thread/manage-threads.ts";
import { readValues, type ThreadValues, valuesInMemory } from "../stored/thread/values.ts";
import { toMilliseconds } from "../time.ts";
import { activeTrace } from "../trace-context.ts";
import { checkInput } from "../visit/input.ts";
import { cancel } from "./cancel.ts";
import type { StartOptions } from "./doors/runs-types.ts";
import type { Service } from "./service.ts";
import { offerTurn } from "./worker/nearby.ts";

/** A run that has passed its checks, and is not stored yet. */
export interface CheckedStart {
  readonly run: NewRun;
  readonly start: records.NewStart;
}

/** Throws `input_invalid` or `limit_exceeded`. A client leaves `choices` to the first worker, which has the registry. */
export async function checkStart(
  sealed: Sealed,
  given: unknown,
  options: StartOptions,
  choices: readonly Choice[] = [],
): Promise<CheckedStart> {
  const token = randomUUID();
  const trace = activeTrace();
  const { runId = token, labels, thread } = options;
  // Reading `sealed.plan` would freeze the plan, and V8 is slower to loop over frozen arrays in every visit.
  const program = programOf(sealed);
  const input = await checkInput(program, given, withLimits(RUN_LIMITS, options.limits));
  const filled = thread !== undefined && filledKeys(program.plan, given, input);
  return {
    run: { runId, graph: program.plan.graph, labels: { ...labels }, ...(thread !== undefined && { thread }) },
    start: { token, choices, input, ...records.keptFields(options), ...filled, ...(trace && { trace }) },
  };
}

/** Stores the run with the caller as its owner. */
export async function startOwned(
  { journal, clock }: Service,
  sealed: Sealed,
  { run, start }: CheckedStart,
): Promise<{ lease: Lease; createdAt: number }> {
  await withJournal(() => journal.open());
  const createdAt = clock.now();
  const lease = await wholeLease(() => journal.create(run, [records.started(sealed, start, createdAt)]), MAY_BE_STORED);
  return { lease, createdAt };
}

/** Stores the run for the workers, and gives its id. */
export function startQueued(service: Service, sealed: Sealed, input: unknown, options: StartOptions): Promise<string> {
  const { thread, whenBusy, isRepeat } = options;
  const store = (): Promise<string> => enqueue(service, sealed, input, options);
  if (thread !== undefined) return inCallOrder(service, thread, store);
  if (whenBusy || isRepeat)
    refuseOptions([`option ${whenBusy ? "whenBusy" : "isRepeat"} without a thread. Give it one.`]);
  return store();
}

async function enqueue(service: Service, sealed: Sealed, input: unknown, options: StartOptions): Promise<string> {
  const { journal, clock } = service;
  const { delay = 0, whenBusy = "reject" } = options;
  const delayMs = toMilliseconds(delay, "The option delay");
  const { run, start } = await checkStart(sealed, input, options);

  await withJournal(() => journal.open());
  const follows = { fingerprint: sealed.fingerprint, version: sealed.plan.version ?? 1 };
  const { thread } = run;
  if (thread !== undefined) {
    const turn = { ...run, ...follows, thread };
    const offer = (before: ThreadValues): Promise<boolean> | boolean =>
      delayMs === 0 && offerTurn(journal, { sealed, turn, start, before });
    if (await beginsAtOnce(journal, turn, offer, options.isRepeat)) return run.runId;
  }

  const at = clock.now();
  const dueAt = Math.min(Math.ceil(at + delayMs), Number.MAX_SAFE_INTEGER);
  const first = [records.started(sealed, start, at), records.queued(at, delayMs > 0 ? dueAt : at)];
  await withJournal(() => journal.queue.add({ ...run, ...follows }, first, { dueAt, queue: whenBusy !== "reject" }));
  if (whenBusy === "interrupt") await interruptTurnsBefore(service, run);
  if (delayMs === 0) journal.queue.notify();
  return run.runId;
}

/**
 * Offers a turn to the workers in this process, with the values that its thread had when the process last saw it. The
 * store takes it only if those are still the latest, so a repeat is noticed although the store was not asked first.
 */
async function beginsAtOnce(
  journal: Journal,
  { runId, thread }: NewTurn,
  offer: (before: ThreadValues) => Promise<boolean> | boolean,
  isRepeat: StartOptions["isRepeat"],
): Promise<boolean> {
  const remembered = valuesInMemory(journal, thread);
  if (!isRepeat?.(lentValues(remembered)) && (await offer(remembered))) return true;
  if (isRepeat === undefined) return false;
  const latest = await readValues(journal, thread);
  if (isRepeat(lentValues(latest))) throw journalErrors.exists(runId);
  return latest !== remembered && offer(latest);
}

function lentValues({ entries }: ThreadValues): Readonly<Record<string, unknown>> {
  return lendAll(Object.fromEntries([...entries].map(([key, { value }]) => [key, value])));
}

/** By journal and thread: the latest start that is under way in this process. */
const starting = new WeakMap<Journal, Map<string, Promise<string>>>();

/** Starts that nobody awaits one by one would otherwise race each other to the database. */
async function inCallOrder({ journal }: Service, thread: string, start: () => Promise<string>): Promise<string> {
  const latest = starting.get(journal) ?? new Map<string, Promise<string>>();
  const own = latest.get(thread)?.then(start, start) ?? start();
  starting.set(journal, latest.set(thread, own));
  try {
    return await own;
  } finally {
    if (latest.get(thread) === own) latest.delete(thread);
  }
}

/** Newest first, so that none of them runs a node when the one before it stops. */
async function interruptTurnsBefore(service: Service, { thread, runId }: NewRun): Promise<void> {
  const line = (await listTurns(service.journal, thread as string, "in-line")).map((turn) => turn.runId);
  for (const earlier of line.slice(0, Math.max(0, line.indexOf(runId))).reverse()) {
    // It may have been deleted, or have ended and been passed.
    await cancel(service, earlier, { final: true, inTurn: true }).catch(ignoring("run_not_found", "run_ended"));
  }
}
