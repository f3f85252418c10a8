import type { Awaitable } from "../../awaitable.ts";
import type { AppendOptions, Lease, StoredSnapshot } from "../../journal/lease.ts";
import type { Claim, GraphVersion } from "../../journal/queue.ts";
import type { JournalRecord } from "../../journal/record.ts";
import { replayCost } from "../../journal/snapshots.ts";
import type { EventWriter } from "../events/writer.ts";
import type { Load } from "./capacity.ts";
import { isProgress } from "./deaths.ts";
import { versionOf } from "./graphs.ts";

/** A claim's lease as a driver gets it. It lasts until the claim ends, and notes what the worker must know of each append. */
export class ClaimedLease implements Lease {
  readonly ttlMs: number;
  readonly writesBehind: boolean;
  readonly turn: Lease["turn"];
  /** How many records the run has. */
  length: number;
  /** The graph that the run follows, once it has been read. */
  follows: GraphVersion | undefined;
  events: EventWriter | undefined;
  /** Called when the run has taken a message. */
  onMessage: (() => void) | undefined;
  readonly claim: Claim;
  readonly load: Load;
  /** Whether the queue still counts deaths against the run. */
  #hasDeaths: boolean;

  constructor(claim: Claim, load: Load) {
    this.ttlMs = claim.lease.ttlMs;
    this.writesBehind = claim.lease.writesBehind;
    this.turn = claim.lease.turn;
    this.length = claim.entry.length;
    this.claim = claim;
    this.load = load;
    this.#hasDeaths = claim.attempts > 0;
  }

  async append(records: readonly JournalRecord[], options: AppendOptions): Promise<void> {
    await this.events?.beforeAppend();
    await this.claim.lease.append(records, { ...options, last: false });
    this.length += records.length;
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

  async #clearDeaths(): Promise<void> {
    this.load.isSuspect = false;
    try {
      await this.claim.progressed();
      this.#hasDeaths = false;
    } catch {
      // The records are stored, so their append must not fail. The next step tries again.
    }
  }
}
