// One claim, from reading the run to giving up its lease.

import type { RunOptions } from "../../driver/options.ts";
import { resumeOwned } from "../../driver/resume.ts";
import { blame, hasCode, PactError } from "../../errors.ts";
import { encodeValue } from "../../journal/codec.ts";
import type { Lease } from "../../journal/journal.ts";
import type { Claim, ClaimEnd } from "../../journal/queue.ts";
import { withJournal } from "../../journal/recorder.ts";
import { isOverForGood } from "../../scheduler/ending.ts";
import { storeError } from "../../scheduler/stored-error.ts";
import { firstDue, openWaits } from "../../scheduler/waking.ts";
import { type LoadedRun, loadRun } from "../../stored/load.ts";
import { mailQuery, readMail } from "../../stored/mail.ts";
import { Turn } from "../../stored/thread/turn.ts";
import { forLog } from "../../thrown.ts";
import type { Clock } from "../../time.ts";
import type { RunEvent } from "../../visit/events.ts";
import { type End, EventWriter, readNote } from "../events/writer.ts";
import type { QueueJournal } from "../store.ts";
import { deathsOf, MOST_DEATHS, SUSPECT_DEATHS, workerLost } from "./deaths.ts";
import { type Graphs, type HeldGraph, versionOf } from "./graphs.ts";

/** How long a worker leaves a run to the others: after trouble that may pass, and after it has refused the run. */
const AVOID_MS = { trouble: 1000, refusal: 60_000 };
const LATER: ClaimEnd = { givenBack: { forMs: AVOID_MS.trouble, problem: undefined } };

/** What a worker brings to each of its claims. */
export interface Workplace {
  readonly journal: QueueJournal;
  readonly graphs: Graphs;
  readonly clock: Clock;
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
  const service = new Service(place, claim);
  const end = await service.run().catch((thrown: unknown): ClaimEnd => {
    // A later turn of its thread has begun.
    if (hasCode(thrown, "run_ended")) return {};
    const { code, message } = thrown instanceof PactError ? thrown : blame("", thrown);
    const passes = hasCode(thrown, "journal_failed", "run_busy", "run_not_found", "thread_busy");
    logger?.[passes ? "warn" : "error"]({ runId, code }, passes ? "Run given back" : "Run cannot be served");
    return passes ? LATER : { givenBack: { forMs: AVOID_MS.refusal, problem: encodeValue({ code, message }) } };
  });
  if (place.suspect === claim) place.suspect = undefined;
  try {
    await claim.end({ ...end, follows: service.follows, events: await service.events?.close() });
    place.journal.queue.notify(runId);
    if (place.handOver.aborted) place.journal.queue.notify();
  } catch (err) {
    logger?.warn({ runId, err: forLog(err) }, "The lease could not be given up, and will run out");
  }
}

class Service {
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
    const { journal, graphs, clock } = place;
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
    const { end, usage, stopping } = loaded.scheduler;
    // A thread makes its next turn due without knowing of that turn's delay.
    if (!(await this.#hasWork(loaded))) return entry.dueAt === undefined ? {} : { dueAt: end?.queued?.dueAt };

    this.events = new EventWriter(journal, this.#claim, note, place.storeRequests);
    const earlier = end?.status === "suspended" ? end.queued?.after : end;
    if (earlier) this.events.addEnd(earlier, usage, clock.now());
    // Its last worker died after it had taken a cancel.
    if (stopping) return this.#end({ status: "cancelled" }, loaded);
    if (deaths >= MOST_DEATHS) return this.#end({ status: "failed", error: storeError(workerLost()) }, loaded);
    if (deaths >= SUSPECT_DEATHS) {
      if (place.suspect) return LATER;
      place.suspect = this.#claim;
    }
    await this.events.voidUnfinished(clock.now());
    return this.#drive(held, loaded, this.events);
  }

  /** Mail revives no run that has ended, and starts none before its time. Only a cancel concerns those. */
  async #hasWork({ scheduler }: LoadedRun): Promise<boolean> {
    const { journal, clock } = this.#place;
    const { runId, status, dueAt = Infinity } = this.#claim.entry;
    const isOpen = status === "running" || status === "suspended";
    const queued = scheduler.end?.queued;
    if (isOpen && (queued === undefined || Math.max(dueAt, queued.dueAt ?? 0) <= clock.now())) return true;
    if (isOverForGood(scheduler)) return false;
    const { cancel } = await readMail(journal.mailbox, runId, mailQuery(scheduler, []));
    if (cancel?.inTurn && queued && dueAt === Infinity) return false;
    return cancel !== undefined && (isOpen || cancel.final);
  }

  async #drive({ graph, migrate }: HeldGraph, loaded: LoadedRun, events: EventWriter): Promise<ClaimEnd> {
    const { journal, clock, options, handOver } = this.#place;
    const { entry } = this.#claim;
    const { runId, length, dueAt = Infinity } = entry;
    const onEvent = (event: RunEvent): unknown => {
      if (event.type !== "run-end") events.add(event, clock.now(), this.#length);
      return options.onEvent?.(event);
    };
    const given = {
      ...options,
      ...loaded.scheduler.bounds,
      ...(migrate && { migrate }),
      runId,
      journal,
      clock,
      onEvent,
    };
    const run = await resumeOwned(graph, this.#lease(), given, { serving: { loaded, entry, handOver } });

    if (run.status === "failed" && hasCode(run.error, "journal_failed", "run_busy")) return LATER;
    if (run.pending[0]?.kind === "queued") return LATER;
    if (this.#length > length) {
      events.addEnd(run, run.usage, clock.now());
      return {};
    }
    // There was nothing to do. A due time that has passed would have the run claimed again and again.
    if (dueAt > clock.now()) return {};
    const next = firstDue(openWaits(loaded.scheduler));
    return next <= clock.now() ? LATER : { dueAt: next === Infinity ? null : next };
  }

  async #end(end: End, { scheduler }: LoadedRun): Promise<ClaimEnd> {
    const { journal, clock, options } = this.#place;
    const { status, error } = end;
    await Turn.of(journal, this.#claim.lease, this.#claim.entry)?.leave(scheduler);
    const at = clock.now();
    await withJournal(() => this.#lease().append([{ type: "ended", at, ...end }], { sync: true, status }));
    this.events?.addEnd(end, scheduler.usage, at);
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
