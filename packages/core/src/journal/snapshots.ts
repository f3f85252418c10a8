// Snapshots as a journal keeps them: as text, and only where they spare more replay than they cost.

import { crc32 } from "../platform.ts";
import { abridgeResult, abridgeUndoables } from "../scheduler/abridge.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { type RunSnapshot, restore, snapshotOf } from "../scheduler/snapshot.ts";
import { byteSize } from "../state/measure.ts";
import { decodeValue, encodeValue } from "./codec.ts";
import type { StoredSnapshot } from "./journal.ts";
import type { JournalRecord } from "./record.ts";
import type { Replay, StoredPlan } from "./replay.ts";

/** Raise it whenever `RunSnapshot` changes. A snapshot of another version is ignored. */
const VERSION = 5;
/** What replaying a record costs beyond its values, counted in bytes. */
const RECORD_COST = 100;
/** Less replay than this is not worth a write: while the run goes on, and when it comes to rest. */
const LEAST_COST = { running: 100_000, resting: 4000 };
/** Replaying so many records takes far longer than their size says. A run that rests after them may store that size again. */
const MANY_RECORDS = 500;

interface Body extends StoredPlan {
  readonly version: number;
  readonly length: number;
  readonly snapshot: RunSnapshot;
}

/** Starts a replay from a snapshot. Says whether it could; if not, the replay must be thrown away. */
export function startFrom(replay: Replay, { length, body: signed }: StoredSnapshot): boolean {
  try {
    const text = signed.slice(signed.indexOf(" ") + 1);
    if (!signed.startsWith(checksumOf(text))) return false;
    const body = decodeValue(text) as Body;
    if (body.version !== VERSION || body.length !== length) return false;
    replay.skipTo(length, body, (plan) => restore(body.snapshot, plan, body.plan));
    return true;
  } catch {
    return false;
  }
}

/** A user's own journal may keep no checksum, and a changed snapshot could hide an intent. */
function checksumOf(text: string): string {
  return `${crc32(text)} `;
}

export function replayCost(record: JournalRecord): number {
  let cost = RECORD_COST;
  for (const { value, patches, update } of "changes" in record ? record.changes : [])
    cost += byteSize(patches ?? value ?? update, Infinity);
  return cost;
}

/** Where a run stands in its journal. */
export interface Tail {
  /** How many records it has. */
  readonly length: number;
  /** Of replaying those that its snapshot does not cover. */
  readonly cost: number;
  /** Of reading its snapshot. */
  readonly snapshotCost: number;
}

type Store = (snapshot: StoredSnapshot) => Promise<void>;

/** Saves a snapshot whenever that would halve the next load, so that snapshots do not outweigh the records. */
export class Snapshots {
  readonly #store: Store;
  readonly #scheduler: Scheduler;
  readonly #fingerprint: string;
  readonly #givesResult: boolean;
  #length: number;
  /** How many of them this execution has added since its last snapshot. */
  #added = 0;
  #cost: number;
  #snapshotCost: number;
  #saving: Promise<void> | undefined;

  /** With `givesResult`, a caller waits for the run's result, so the lists that it shows are kept. */
  constructor(store: Store, scheduler: Scheduler, run: Tail & { fingerprint: string }, givesResult: boolean) {
    const { fingerprint, length, cost, snapshotCost } = run;
    this.#givesResult = givesResult;
    this.#store = store;
    this.#scheduler = scheduler;
    this.#fingerprint = fingerprint;
    this.#length = length;
    this.#cost = cost;
    this.#snapshotCost = snapshotCost;
  }

  /** How many records the scheduler has been given. */
  get length(): number {
    return this.#length;
  }

  /** For records that have just been stored and applied. */
  count(records: readonly JournalRecord[]): void {
    this.#length += records.length;
    this.#added += records.length;
    for (const record of records) this.#cost += replayCost(record);
    if (this.#cost >= LEAST_COST.running && this.#saving === undefined) this.#save(this.#cost / 2);
  }

  /** A run that has completed is not loaded to go on, so it gets no snapshot at its end. */
  async atRest(isCompleted: boolean): Promise<void> {
    await this.#saving;
    if (isCompleted || this.#cost < LEAST_COST.resting) return;
    this.#save(this.#added >= MANY_RECORDS ? this.#cost : this.#cost / 2);
    await this.#saving;
  }

  #save(mostBytes: number): void {
    if (this.#snapshotCost > mostBytes) return;
    const length = this.#length;
    const { node: plan } = this.#scheduler.root;
    try {
      abridgeUndoables(this.#scheduler);
      if (!this.#givesResult) abridgeResult(this.#scheduler);
      const snapshot = snapshotOf(this.#scheduler);
      // Measuring is much cheaper than encoding.
      this.#snapshotCost = byteSize(snapshot, Infinity);
      if (this.#snapshotCost > mostBytes) return;
      const fingerprint = this.#fingerprint;
      const body = encodeValue({ version: VERSION, length, plan, fingerprint, snapshot } satisfies Body);
      this.#snapshotCost = body.length;
      if (body.length > mostBytes) return;
      this.#cost = this.#added = 0;
      const done = (): undefined => (this.#saving = undefined);
      this.#saving = this.#store({ length, body: checksumOf(body) + body }).then(done, done);
    } catch {
      // A snapshot only saves time, so one that cannot be made or stored is no trouble of the run's.
      this.#snapshotCost = this.#cost;
    }
  }
}
