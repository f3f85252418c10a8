// What the owner of a run can store.
import type { Awaitable } from "../awaitable.ts";
import type { EndStatus } from "../scheduler/scheduler.ts";
import type { NewEvents } from "./events.ts";
import type { JournalRecord } from "./record.ts";
import type { TurnChanges, TurnLease } from "./threads.ts";

/** How a batch of records is to be stored. */
export interface AppendOptions {
  /** The records, and all before them, must be on disk before the call returns. */
  readonly sync: boolean;
  /** The run's status once they are stored. */
  readonly status: EndStatus | "running";
  /** For a run that they suspend: when its first timer or deadline is due, in epoch milliseconds. */
  readonly dueAt?: number | undefined;
  /** For a run that they suspend: it has no question or doubt, and waits only for time, a message or a worker. */
  readonly needsNobody?: boolean | undefined;
  /** For a turn: what it leaves to its thread, in place of what it left before. It is ignored unless this turn began last. */
  readonly leaves?: TurnChanges | undefined;
  /** For a claim's lease: events to store as `Claim.appendEvents` does, in the same commit. */
  readonly events?: NewEvents | undefined;
  /** Ends the lease in the same commit. A claim's lease ends its claim, as `end({})` does. */
  readonly last?: boolean | undefined;
}

/** The sole right to append to a run. Once someone else holds it, `append` and `renew` throw `run_busy`. */
export interface Lease {
  /** How long it lasts unless renewed. `Infinity` where an owner cannot die without the journal. */
  readonly ttlMs: number;
  /** Whether a run may go on while its steps without effects, tools or models are still being stored. */
  readonly writesBehind: boolean;
  /**
   * Stores all of the records or none. Calls never overlap. With no records, it may still be asked to sync.
   *
   * After `journalErrors.unavailable`, the caller cannot know whether the append was committed, so it may send it again:
   * the very same array, with the same options, before any other. The records are then stored once, whether the earlier
   * call threw or returned. That holds even if the lease's time has run out, as long as nobody else has taken the run.
   */
  append(records: readonly JournalRecord[], options: AppendOptions): Awaitable<void>;
  renew(): Awaitable<void>;
  /** Does nothing if the lease was lost. */
  release(): Awaitable<void>;
  /** Removes the run in place of releasing it, or throws `run_busy` if the lease was lost. */
  delete(): Awaitable<void>;
  /** Replaces the run's snapshot, unless the lease was lost. It need not sync. */
  saveSnapshot(snapshot: StoredSnapshot): Awaitable<void>;
  /** Undefined for a run that has no thread. */
  readonly turn: TurnLease | undefined;
}

/** A run's state after its first `length` records, as text. It only saves time, so a journal may lose it. */
export interface StoredSnapshot {
  readonly length: number;
  readonly body: string;
}
