// One claim, from reading the run to giving up its lease.

import { type Awaitable, andThen } from "../../awaitable.ts";
import type { RunOptions } from "../../driver/options.ts";
import { blame, hasCode, PactError } from "../../errors.ts";
import { encodeValue } from "../../journal/codec.ts";
import type { Lease } from "../../journal/journal.ts";
import { despiteOutage } from "../../journal/outage.ts";
import type { Claim, ClaimEnd } from "../../journal/queue.ts";
import type { JournalRecord } from "../../journal/record.ts";
import { withJournal } from "../../journal/recorder.ts";
import { replayCost } from "../../journal/snapshots.ts";
import { shouldWake } from "../../lifecycle/commands.ts";
import { hasEnded } from "../../lifecycle/phase.ts";
import { ended } from "../../lifecycle/records.ts";
import { firstDue, openWaits } from "../../scheduler/waking.ts";
import { loadRun } from "../../stored/load.ts";
import { FINAL_CANCEL, hasMail } from "../../stored/mail.ts";
import { forLog } from "../../thrown.ts";
import type { RunEvent } from "../../visit/events.ts";
import { type CurrentRun, claimedRun } from "../current-run.ts";
import { EventWriter, readNote } from "../events/writer.ts";
import { goOn } from "../go-on.ts";
import { endRun } from "../lease.ts";
import type { Service } from "../service.ts";
import type { Load } from "./capacity.ts";
import { isProgress, lostWorkers, MOST_DEATHS } from "./deaths.ts";
import { type Graphs, type HeldGraph, versionOf } from "./graphs.ts";

/** How long a worker leaves a run to the others: after trouble that may pass, and after it has refused the run. */
const AVOID_MS = { trouble: 1000, refusal: 60_000 };
const LATER: ClaimEnd = { givenBack: { forMs: AVOID_MS.trouble, problem: undefined } };

/** What a worker brings to each of its claims. */
export interface Workplace {
  readonly service: Service;
  readonly graphs: Graphs;
  readonly options: Pick<RunOptions, "registry" | "logger" | "onEvent">;
  readonly storeRequests: boolean;
  readonly handOver: AbortSignal;
}

/** It never rejects: whatever is wrong with one run stays with that run. */
export async function serve(place: Workplace, claim: Claim, load: Load): Promise<void> {
  const { runId } = claim.entry;
  const { logger } = place.options;
  const serving = new Serving(place, claim, load);
  const end = await serving.run().catch((thrown: unknown): ClaimEnd => {
    // A later turn of its thread has begun.
    if (hasCode(thrown, "run_ended")) return {};
    const { code, message } = thrown instanceof PactError ? thrown : blame("", thrown);
    const passes = hasCode(thrown, "journal_failed", "run_busy", "run_not_found", "thread_busy");
    logger?.[passes ? "warn" : "error"]({ runId, code }, passes ? "Run given back" : "Run cannot be served");
    return passes ? LATER : { givenBack: { forMs: AVOID_MS.refusal, problem: encodeValue({ code, message }) } };
  });
  await endClaim(place, claim, { ...end, follows: serving.follows }, serving.events);
}

/** For a claim that the worker has no room for. The run keeps its place in line. */
export function giveBack(place: Workplace, claim: Claim): Promise<void> {
  return endClaim(place, claim, { givenBack: { forMs: 0, problem: undefined } });
}

/** A claim that is never ended counts as a death, so this waits for a store that is away. */
async function endClaim(place: Workplace, claim: Claim, end: ClaimEnd, writer?: EventWriter): Promise<void> {
  const { runId } = claim.entry;
  const { logger } = place.options;
  const { queue } = place.service.journal;
  try {
    const waiter = { runId, logger, isStopping: () => place.handOver.aborted };
    const events = await despiteOutage(waiter, async () => writer?.close().catch(unlessFenced));
    await despiteOutage(waiter, () => claim.end({ ...end, events }));
    queue.notify(runId);
    if (place.handOver.aborted) queue.notify();
  } catch (err) {
    logger?.warn({ runId, err: forLog(err) }, "The lease could not be given up, and will run out");
  }
}

function unlessFenced(error: unknown): undefined {
  if (!hasCode(error, "run_busy")) throw error;
}

class Serving {
  follows: ClaimEnd["follows"];
  events: EventWriter | undefined;
  readonly #place: Workplace;
  readonly #claim: Claim;
  readonly #load: Load;
  /** How many records the run has. */
  #length: number;
  /** Whether the queue still counts deaths against the run. */
  #hasDeaths: boolean;

  constructor(place: Workplace, claim: Claim, load: Load) {
    this.#place = place;
    this.#claim = claim;
    this.#load = load;
    this.#length = claim.entry.length;
    this.#hasDeaths = claim.attempts > 0;
  }

  async run(): Promise<ClaimEnd> {
    const place = this.#place;
    const { service, graphs } = place;
    const { journal, clock } = service;
    const { entry, attempts: deaths } = this.#claim;
    const { runId } = entry;
    if (place.handOver.aborted) return LATER;
    // No other mail concerns a run that has ended, and loading one that failed for its size would kill this worker too.
    if (hasEnded(entry.status) && !(await hasMail(journal, runId, [FINAL_CANCEL]))) return {};
    // Even the worker that loaded it only to give it up has died.
    if (deaths > MOST_DEATHS) return hasEnded(entry.status) ? {} : this.#giveUp(undefined);
    const inHand = graphs.guess(entry.graph, entry.fingerprint);
    let [loaded, note] = await Promise.all([
      loadRun(journal, runId, { inHand, records: entry.records }),
      readNote(journal, runId, entry.lastEvent),
    ]);
    this.follows = { fingerprint: loaded.stored.fingerprint, version: versionOf(loaded.stored) };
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

    this.events = new EventWriter(journal, this.#claim, note, place.storeRequests);
    const earlier = end?.status === "suspended" ? end.queued?.after : end;
    if (earlier) this.events.addEnd(earlier, usage, clock.now());
    if (deaths === MOST_DEATHS) return this.#giveUp(run);
    await this.events.voidUnfinished(clock.now());
    return this.#drive(held, run, this.events);
  }

  async #drive({ graph, migrate }: HeldGraph, current: CurrentRun, events: EventWriter): Promise<ClaimEnd> {
    const { service, options, handOver } = this.#place;
    const { journal, clock } = service;
    const { entry } = this.#claim;
    const { runId, length, dueAt = Infinity } = entry;
    const onEvent = (event: RunEvent): unknown => {
      if (event.type !== "run-end") events.add(event, clock.now(), this.#length);
      return options.onEvent?.(event);
    };
    const given = { ...options, ...(migrate && { migrate }), runId, journal, onEvent };
    const run = await goOn(service, graph, this.#lease(), current, given, { wakes: true, handOver });

    if (run.status === "failed" && hasCode(run.error, "journal_failed", "run_busy")) return LATER;
    if (run.pending[0]?.kind === "queued") return LATER;
    if (this.#length > length) {
      events.addEnd(run, run.usage, clock.now());
      return {};
    }
    // There was nothing to do. A due time that has passed would have the run claimed again and again.
    if (dueAt > clock.now()) return {};
    const next = firstDue(openWaits(current.scheduler));
    return next <= clock.now() ? LATER : { dueAt: next === Infinity ? null : next };
  }

  /** A run that could not be loaded gets no last event, and leaves nothing to its thread. */
  async #giveUp(run: CurrentRun | undefined): Promise<ClaimEnd> {
    const { service, options } = this.#place;
    const { entry, lease } = this.#claim;
    const end = lostWorkers();
    const { status } = end;
    const last = ended(end, service.clock.now());
    if (run) await endRun(service, this.#lease(), run, [last], status);
    else await withJournal(() => lease.append([last], { sync: true, status }));
    if (run) this.events?.addEnd(end, run.scheduler.usage, last.at);
    options.logger?.error({ runId: entry.runId, status, code: end.error?.code }, "Run ended");
    return {};
  }

  /** The claim's lease, but it keeps events and the worker's books in step with records, and lasts until the claim ends. */
  #lease(): Lease {
    const { lease } = this.#claim;
    const append: Lease["append"] = (records, options) =>
      andThen(lease.append(records, { ...options, last: false }), () => this.#stored(records));
    return {
      ttlMs: lease.ttlMs,
      writesBehind: lease.writesBehind,
      append: (...given) => this.events?.beforeAppend()?.then(() => append(...given)) ?? append(...given),
      renew: () => lease.renew(),
      release() {},
      turn: lease.turn,
      delete: () => lease.delete(),
      saveSnapshot: (snapshot) => {
        this.#load.bytes = snapshot.body.length;
        return lease.saveSnapshot(snapshot);
      },
    };
  }

  #stored(records: readonly JournalRecord[]): Awaitable<void> {
    this.#length += records.length;
    for (const record of records) {
      this.#load.bytes += replayCost(record);
      if (record.type === "migrated") this.follows = { fingerprint: record.fingerprint, version: versionOf(record) };
    }
    // The run waits for this, since its very next node may kill the worker.
    if (this.#hasDeaths && records.some(isProgress)) return this.#clearDeaths();
  }

  async #clearDeaths(): Promise<void> {
    this.#load.isSuspect = false;
    try {
      await this.#claim.progressed();
      this.#hasDeaths = false;
    } catch {
      // The records are stored, so their append must not fail. The next step tries again.
    }
  }
}
