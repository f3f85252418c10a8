// One claim, from reading the run to giving up its lease.

import type { RunOptions } from "../../driver/options.ts";
import { blame, hasCode, PactError } from "../../errors.ts";
import { encodeValue } from "../../journal/codec.ts";
import type { Lease } from "../../journal/journal.ts";
import { despiteOutage } from "../../journal/outage.ts";
import type { Claim, ClaimEnd } from "../../journal/queue.ts";
import { shouldWake } from "../../lifecycle/commands.ts";
import { diedWhileStopping } from "../../lifecycle/phase.ts";
import { ended } from "../../lifecycle/records.ts";
import type { End } from "../../scheduler/scheduler.ts";
import { storeError } from "../../scheduler/stored-error.ts";
import { firstDue, openWaits } from "../../scheduler/waking.ts";
import { loadRun } from "../../stored/load.ts";
import { forLog } from "../../thrown.ts";
import type { RunEvent } from "../../visit/events.ts";
import { type CurrentRun, claimedRun } from "../current-run.ts";
import { EventWriter, readNote } from "../events/writer.ts";
import { goOn } from "../go-on.ts";
import { endRun } from "../lease.ts";
import type { Service } from "../service.ts";
import { deathsOf, MOST_DEATHS, SUSPECT_DEATHS, workerLost } from "./deaths.ts";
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
  /** The claim on a run that has lost several workers, if the worker has one. */
  suspect: Claim | undefined;
}

/** It never rejects: whatever is wrong with one run stays with that run. */
export async function serve(place: Workplace, claim: Claim): Promise<void> {
  const { runId } = claim.entry;
  const { logger } = place.options;
  const { queue } = place.service.journal;
  const serving = new Serving(place, claim);
  const end = await serving.run().catch((thrown: unknown): ClaimEnd => {
    // A later turn of its thread has begun.
    if (hasCode(thrown, "run_ended")) return {};
    const { code, message } = thrown instanceof PactError ? thrown : blame("", thrown);
    const passes = hasCode(thrown, "journal_failed", "run_busy", "run_not_found", "thread_busy");
    logger?.[passes ? "warn" : "error"]({ runId, code }, passes ? "Run given back" : "Run cannot be served");
    return passes ? LATER : { givenBack: { forMs: AVOID_MS.refusal, problem: encodeValue({ code, message }) } };
  });
  if (place.suspect === claim) place.suspect = undefined;
  try {
    // Until the claim is ended, the queue takes this worker for dead.
    const waiter = { runId, logger, isStopping: () => place.handOver.aborted };
    const events = await despiteOutage(waiter, async () => serving.events?.close().catch(unlessFenced));
    await despiteOutage(waiter, () => claim.end({ ...end, follows: serving.follows, events }));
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
  /** How many records the run has. */
  #length: number;

  constructor(place: Workplace, claim: Claim) {
    this.#place = place;
    this.#claim = claim;
    this.#length = claim.entry.length;
  }

  async run(): Promise<ClaimEnd> {
    const place = this.#place;
    const { service, graphs } = place;
    const { journal, clock } = service;
    const { entry } = this.#claim;
    const { runId } = entry;
    if (place.handOver.aborted) return LATER;
    const inHand = graphs.guess(entry.graph, entry.fingerprint);
    let [loaded, note, deaths] = await Promise.all([
      loadRun(journal, runId, { inHand, records: entry.records }),
      readNote(journal, runId, entry.lastEvent),
      deathsOf(journal, entry),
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
    if (diedWhileStopping(scheduler)) return this.#end({ status: "cancelled" }, run);
    if (deaths >= MOST_DEATHS) return this.#end({ status: "failed", error: storeError(workerLost()) }, run);
    if (deaths >= SUSPECT_DEATHS) {
      if (place.suspect) return LATER;
      place.suspect = this.#claim;
    }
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

  async #end(end: End, run: CurrentRun): Promise<ClaimEnd> {
    const { service, options } = this.#place;
    const { status, error } = end;
    const at = service.clock.now();
    await endRun(service, this.#lease(), run, [ended(end, at)], status);
    this.events?.addEnd(end, run.scheduler.usage, at);
    options.logger?.[error ? "error" : "info"](
      { runId: this.#claim.entry.runId, status, code: error?.code },
      "Run ended",
    );
    return {};
  }

  /** The claim's lease, but it keeps events in step with records, and lasts until the claim ends. */
  #lease(): Lease {
    const { lease } = this.#claim;
    const append: Lease["append"] = (records, options) => {
      const stored = (): void => {
        this.#length += records.length;
        for (const record of records) {
          if (record.type === "migrated")
            this.follows = { fingerprint: record.fingerprint, version: versionOf(record) };
        }
      };
      const appending = lease.append(records, { ...options, last: false });
      return appending ? appending.then(stored) : stored();
    };
    return {
      ttlMs: lease.ttlMs,
      writesBehind: lease.writesBehind,
      append: (...given) => this.events?.beforeAppend()?.then(() => append(...given)) ?? append(...given),
      renew: () => lease.renew(),
      release() {},
      turn: lease.turn,
      delete: () => lease.delete(),
      saveSnapshot: (snapshot) => lease.saveSnapshot(snapshot),
    };
  }
}
