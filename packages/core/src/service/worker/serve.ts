// One claim, from reading the run to giving up its lease.

import { onAbort } from "../../driver/abort.ts";
import type { WorkerParts } from "../../driver/local-driver.ts";
import type { ResumeOptions, Run, RunOptions } from "../../driver/options.ts";
import { blame, hasCode, PactError } from "../../errors.ts";
import { encodeValue } from "../../journal/codec.ts";
import { checkLease } from "../../journal/complete.ts";
import type { NewEvents } from "../../journal/events.ts";
import { despiteOutage, type Waiter } from "../../journal/outage.ts";
import type { Claim, ClaimEnd } from "../../journal/queue.ts";
import { withJournal } from "../../journal/recorder.ts";
import { shouldWake } from "../../lifecycle/commands.ts";
import { hasEnded } from "../../lifecycle/phase.ts";
import { ended } from "../../lifecycle/records.ts";
import type { Scheduler } from "../../scheduler/scheduler.ts";
import { firstDue, openWaits } from "../../scheduler/waking.ts";
import { loadRun } from "../../stored/load.ts";
import { FINAL_CANCEL, hasMail } from "../../stored/mail.ts";
import { forLog } from "../../thrown.ts";
import type { RunEvent } from "../../visit/events.ts";
import { type CurrentRun, claimedRun } from "../current-run.ts";
import type { Note } from "../events/batch.ts";
import { Feed } from "../events/feed.ts";
import { announce, EventWriter, readNote } from "../events/writer.ts";
import { goOn } from "../go-on.ts";
import { endRun } from "../lease.ts";
import type { Service } from "../service.ts";
import type { Capacity, Load } from "./capacity.ts";
import { ClaimedLease, PASSING } from "./claimed-lease.ts";
import { lostWorkers, MOST_DEATHS } from "./deaths.ts";
import { type Graphs, versionOf } from "./graphs.ts";

/** How long a worker leaves a run to the others: after trouble that may pass, and after it has refused the run. */
const AVOID_MS = { trouble: 1000, refusal: 60_000 };
const LATER: ClaimEnd = { givenBack: { forMs: AVOID_MS.trouble, problem: undefined } };

/** What a worker brings to each of its claims. */
export interface Workplace {
  readonly service: Service;
  readonly graphs: Graphs;
  readonly options: Pick<RunOptions, "registry" | "logger" | "onEvent">;
  readonly storeRequests: boolean;
  readonly capacity: Capacity;
  /** Aborted when the worker shuts down. */
  readonly drain: AbortSignal;
}

/** Goes on with a claimed run by these options, until it rests or is handed over. */
export type Go = (options: ResumeOptions, parts: WorkerParts) => Promise<Run>;

/** It never rejects: whatever is wrong with one run stays with that run. `work` says how the claim is to end. */
export async function serve(place: Workplace, claim: Claim, load: Load, work = attend): Promise<void> {
  const { runId, thread } = claim.entry;
  const { logger } = place.options;
  const feed = thread === undefined ? undefined : new Feed(place.service.journal, claim.entry);
  const lease = new ClaimedLease(claim, load, feed);
  const end = await work(place, lease).catch((thrown: unknown): ClaimEnd => {
    // A later turn of its thread has begun.
    if (hasCode(thrown, "run_ended")) return {};
    const { code, message } = thrown instanceof PactError ? thrown : blame("", thrown);
    const passes = hasCode(thrown, ...PASSING, "run_not_found", "thread_busy");
    logger?.[passes ? "warn" : "error"]({ runId, code }, passes ? "Run given back" : "Run cannot be served");
    return passes ? LATER : { givenBack: { forMs: AVOID_MS.refusal, problem: encodeValue({ code, message }) } };
  });
  const { events, follows, hasEnded } = lease;
  const endWith = (last?: NewEvents): Promise<void> => endClaim(place, claim, { ...end, follows, events: last });
  if (hasEnded) announceEnd(place, claim, feed);
  else await (events?.withEnd(endWith) ?? endWith());
  // The end of a claim does not say whether its lease had been lost, and so whether it has stored the last events.
  feed?.close(events === undefined || (hasEnded && events.areAllStored));
  events?.giveUp();
}

/** For a claim that the worker has no room for. The run keeps its place in line. */
export function giveBack(place: Workplace, claim: Claim): Promise<void> {
  return endClaim(place, claim, { givenBack: { forMs: 0, problem: undefined } });
}

/** A claim that is never ended counts as a death, so this waits for a store that is away. */
async function endClaim(place: Workplace, claim: Claim, end: ClaimEnd): Promise<void> {
  const { runId } = claim.entry;
  try {
    await despiteOutage(waiterOf(place, runId), () => claim.end(end));
    announceEnd(place, claim, undefined);
  } catch (err) {
    place.options.logger?.warn({ runId, err: forLog(err) }, "The lease could not be given up, and will run out");
  }
}

function announceEnd({ service: { journal }, drain }: Workplace, claim: Claim, feed: Feed | undefined): void {
  announce({ journal, claim, feed });
  if (drain.aborted) journal.queue.notify();
}

export function writerOf(place: Workplace, { claim, feed }: ClaimedLease, note: Note | undefined): EventWriter {
  const { service, storeRequests } = place;
  const waiter = waiterOf(place, claim.entry.runId);
  return new EventWriter({ journal: service.journal, claim, waiter, feed, storeRequests }, note);
}

function waiterOf({ options, drain }: Workplace, runId: string): Waiter {
  return { runId, logger: options.logger, isStopping: () => drain.aborted };
}

/** Finds out what a claimed run needs, does that, and says how the claim is to end. */
async function attend(place: Workplace, lease: ClaimedLease): Promise<ClaimEnd> {
  const { service, graphs } = place;
  const { journal, clock } = service;
  const { entry, attempts: deaths } = lease.claim;
  const { runId } = entry;
  if (place.drain.aborted) return LATER;
  checkLease(lease.claim.lease);
  // No other mail concerns a run that has ended, and loading one that failed for its size would kill this worker too.
  if (hasEnded(entry.status) && !(await hasMail(journal, runId, [FINAL_CANCEL]))) return {};
  // Even the worker that loaded it only to give it up has died.
  if (deaths > MOST_DEATHS) return hasEnded(entry.status) ? {} : giveUp(place, lease);
  const inHand = graphs.guess(entry.graph, entry.fingerprint);
  let [loaded, note] = await Promise.all([
    loadRun(journal, runId, { inHand, records: entry.records }),
    readNote(journal, entry),
  ]);
  lease.follows = { fingerprint: loaded.stored.fingerprint, version: versionOf(loaded.stored) };
  const held = graphs.find(loaded.stored);
  // Now that its graph is known, the run is offered only to the workers that hold it.
  if (held === undefined) return LATER;
  if (held.graph !== inHand) loaded = await loadRun(journal, runId, { inHand: held.graph });
  const run = await claimedRun(service, entry, loaded);
  const { scheduler, phase, mail } = run;
  const { end, usage } = scheduler;
  const hasWork = shouldWake(scheduler, phase, { now: clock.now(), dueAt: entry.dueAt, cancel: mail.cancel });
  // A thread makes its next turn due without knowing of that turn's delay.
  if (!hasWork) return entry.dueAt === undefined ? {} : { dueAt: end?.queued?.dueAt };

  const events = writerOf(place, lease, note);
  lease.events = events;
  lease.usage = usage;
  const earlier = end?.status === "suspended" ? end.queued?.after : end;
  if (earlier) events.addEnd(earlier, usage, clock.now());
  if (deaths === MOST_DEATHS) return giveUp(place, lease, run);
  await events.voidUnfinished(clock.now());
  const { graph, migrate } = held;
  return driveClaim(place, lease, scheduler, (options, parts) =>
    goOn(service, graph, lease, run, { ...options, ...(migrate && { migrate }) }, { wakes: true, ...parts }),
  );
}

/** Drives a run as a worker does: with its events stored, and only until it must be handed over. */
export async function driveClaim(
  place: Workplace,
  lease: ClaimedLease,
  scheduler: Scheduler,
  go: Go,
): Promise<ClaimEnd> {
  const { service, options, capacity, drain } = place;
  const { journal, clock } = service;
  const { runId, length, dueAt = Infinity } = lease.claim.entry;
  const storeEvent = (event: RunEvent): void => {
    if (event.type !== "run-end") lease.events?.add(event, clock.now(), lease.length);
  };
  const handOver = new AbortController();
  const forget = onAbort(drain, () => handOver.abort());
  // A run whose messages never end would keep its place for ever. It makes way when nothing else in it is under way.
  lease.onMessage = () => {
    if (scheduler.root.activity.busy === 1 && capacity.mustMakeWay(lease.load)) handOver.abort();
  };
  const run = await go({ ...options, runId, journal }, { handOver: handOver.signal, storeEvent }).finally(forget);

  if (lease.hasEnded) return {};
  if (run.status === "failed" && hasCode(run.error, ...PASSING)) return LATER;
  const hasMadeWay = handOver.signal.aborted && !drain.aborted;
  if (run.pending[0]?.kind === "queued") return hasMadeWay ? { dueAt: clock.now() } : LATER;
  if (lease.length > length) {
    lease.events?.addEnd(run, run.usage, clock.now());
    return {};
  }
  // There was nothing to do. A due time that has passed would have the run claimed again and again.
  if (dueAt > clock.now()) return {};
  const next = firstDue(openWaits(scheduler));
  return next <= clock.now() ? LATER : { dueAt: next === Infinity ? null : next };
}

/** A run that could not be loaded gets no last event, and leaves nothing to its thread. */
async function giveUp({ service, options }: Workplace, lease: ClaimedLease, run?: CurrentRun): Promise<ClaimEnd> {
  const end = lostWorkers();
  const { status } = end;
  const last = ended(end, service.clock.now());
  if (run) await endRun(service, lease, run, [last], status);
  else await withJournal(() => lease.append([last], { sync: true, status }));
  if (run) lease.events?.addEnd(end, run.scheduler.usage, last.at);
  options.logger?.error({ runId: lease.claim.entry.runId, status, code: end.error?.code }, "Run ended");
  return {};
}
