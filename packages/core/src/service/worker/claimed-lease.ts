import type { Awaitable } from "../../awaitable.ts";
import { addUsage, NO_USAGE, type Usage } from "../../capability/model.ts";
import { hasCode } from "../../errors.ts";
import type { NewEvents } from "../../journal/events.ts";
import type { AppendOptions, Lease, StoredSnapshot } from "../../journal/lease.ts";
import { isTransient } from "../../journal/outage.ts";
import type { Claim, GraphVersion } from "../../journal/queue.ts";
import type { JournalRecord } from "../../journal/record.ts";
import { replayCost } from "../../journal/snapshots.ts";
import type { Feed } from "../events/feed.ts";
import type { EventLine } from "../events/stored-event.ts";
import { type EventWriter, endLine } from "../events/writer.ts";
import type { Load } from "./capacity.ts";
import { isProgress } from "./deaths.ts";
import { versionOf } from "./graphs.ts";

/** The codes with which a run fails only for now, so that its worker gives it back. */
export const PASSING = ["journal_failed", "run_busy"] as const;

/** A claim's lease as a driver gets it. It lasts until the claim ends, and notes what the worker must know of each append. */
export class ClaimedLease implements Lease {
  readonly ttlMs: number;
  readonly writesBehind: boolean;
  readonly turn: Lease["turn"];
  /** How many records the run has, and the tokens that they add up to. */
  length: number;
  usage: Usage = NO_USAGE;
  /** The graph that the run follows, once it has been read. */
  follows: GraphVersion | undefined;
  events: EventWriter | undefined;
  /** Called when the run has taken a message. */
  onMessage: (() => void) | undefined;
  /** Whether the claim has ended with the run's last append. */
  hasEnded = false;
  readonly claim: Claim;
  readonly load: Load;
  readonly feed: Feed | undefined;
  /** Whether the queue still counts deaths against the run. */
  #hasDeaths: boolean;
  /** The latest append as the store was sent it. If that is sent again, it must be the same. */
  #latest: { readonly records: readonly JournalRecord[]; readonly options: AppendOptions } | undefined;

  constructor(claim: Claim, load: Load, feed: Feed | undefined) {
    this.ttlMs = claim.lease.ttlMs;
    this.writesBehind = claim.lease.writesBehind;
    this.turn = claim.lease.turn;
    this.length = claim.entry.length;
    this.claim = claim;
    this.load = load;
    this.feed = feed;
    this.#hasDeaths = claim.attempts > 0;
  }

  async append(records: readonly JournalRecord[], given: AppendOptions): Promise<void> {
    const usage = records.reduce((sum, one) => (one.type === "used" ? addUsage(sum, one.usage) : sum), this.usage);
    const end = given.last ? this.#endOfClaim(records.at(-1), usage) : undefined;
    const store = (events?: NewEvents): Promise<void> => this.#store(records, { ...given, events, last: !!end });
    if (records === this.#latest?.records) await this.#store(records, this.#latest.options);
    else await (this.events?.withAppend(store, end) ?? store());

    this.usage = usage;
    this.length += records.length;
    this.hasEnded = end !== undefined;
    this.feed?.addRecords(records, { status: given.status, dueAt: given.dueAt });
    for (const record of records) {
      this.load.bytes += replayCost(record);
      if (record.type === "migrated") this.follows = { fingerprint: record.fingerprint, version: versionOf(record) };
      if (record.type === "received") this.onMessage?.();
    }
    // The run waits for this, since its very next node may kill the worker.
    if (this.#hasDeaths && records.some(isProgress)) await this.#clearDeaths();
  }

  renew(): Awaitable<void> {
    return this.claim.lease.renew();
  }

  release(): void {}

  delete(): Awaitable<void> {
    return this.claim.lease.delete();
  }

  saveSnapshot(snapshot: StoredSnapshot): Awaitable<void> {
    this.load.bytes = snapshot.body.length;
    return this.claim.lease.saveSnapshot(snapshot);
  }

  /** The `run-end`, if the record brings the run to rest and leaves the worker nothing more to tell the queue. */
  #endOfClaim(last: JournalRecord | undefined, usage: Usage): EventLine | undefined {
    if (last?.type !== "ended" || last.queued || PASSING.some((code) => code === last.error?.code)) return undefined;
    return this.follows?.fingerprint === this.claim.entry.fingerprint ? endLine(last, usage, last.at) : undefined;
  }

  /** No run depends on its events, so records that the store refuses with them are tried without. */
  async #store(records: readonly JournalRecord[], options: AppendOptions): Promise<void> {
    this.#latest = { records, options };
    try {
      await this.claim.lease.append(records, options);
    } catch (error) {
      if (options.events === undefined || isTransient(error) || hasCode(error, "run_busy")) throw error;
      await this.#store(records, { ...options, events: undefined });
      this.events?.giveUp();
    }
  }

  async #clearDeaths(): Promise<void> {
    this.load.deaths = 0;
    try {
      await this.claim.progressed();
      this.#hasDeaths = false;
    } catch {
      // The records are stored, so their append must not fail. The next step tries again.
    }
  }
}
