import type { Awaitable } from "../awaitable.ts";
import { messageOf, PactError } from "../errors.ts";
import type { EndStatus } from "../scheduler/scheduler.ts";
import { quote } from "../wording.ts";
import type { Mailbox } from "./mailbox.ts";
import type { NoteStore } from "./notes.ts";
import type { EventLog, RunQueue } from "./queue.ts";
import type { JournalRecord } from "./record.ts";
import type { Threads, TurnLease } from "./threads.ts";

export const RUN_STATUSES = ["running", "interrupted", "suspended", "completed", "failed", "cancelled"] as const;

/** `interrupted` is a run that was running when its owner's lease ended. */
export type RunStatus = (typeof RUN_STATUSES)[number];

/** What a run is created with. */
export interface NewRun {
  readonly runId: string;
  /** The name of the root graph. */
  readonly graph: string;
  readonly labels: Readonly<Record<string, string>>;
  /** The thread that it is a turn of. */
  readonly thread?: string;
}

/** What a journal knows of a run without reading its records. Times are in epoch milliseconds. */
export interface RunSummary extends NewRun {
  readonly status: RunStatus;
  /** The time of the last record that it was created with. */
  readonly createdAt: number;
  /** The time of its last record. */
  readonly updatedAt: number;
  /** How many records it has. */
  readonly length: number;
}

/** Selects runs, newest first. */
export interface RunQuery {
  readonly status?: readonly RunStatus[] | undefined;
  readonly updatedBefore?: number | undefined;
  /** Only runs of the root graph with this name. */
  readonly graph?: string | undefined;
  /** Only runs that have all of these labels. */
  readonly labels?: Readonly<Record<string, string>> | undefined;
  /** Only the turns of this thread. */
  readonly thread?: string | undefined;
  /** Lets the journal leave out runs that have completed, or whose last append said `needsNobody`. */
  readonly mayNeedSomebody?: boolean | undefined;
  /** The `next` of the page before: a whole number in decimal, whose meaning is up to the journal. */
  readonly cursor?: string | undefined;
  readonly limit: number;
}

/** Part of a listing. `next` is there when more may follow. */
export interface Page<Item> {
  readonly items: readonly Item[];
  readonly next?: string;
}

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
  /** Only `release` will follow, so the journal may end the lease in the same commit. */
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
   * After `journalErrors.unavailable`, the caller cannot know whether the append was committed, and may send the same
   * records with the same options again, any number of times, before it sends any others. They are then stored once.
   * That holds even if the lease's time has run out meanwhile, as long as nobody else has taken the run.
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

/** An append-only log for each run. It stores records and guards ownership, and knows nothing of graphs. */
export interface Journal {
  /** Whether it outlives the process. */
  readonly durable: boolean;
  /**
   * Makes or migrates the store's tables, or throws `upgrade_required`. Pactgraph awaits it first in every command, so
   * it must be quick once it has succeeded. After a failure, the next call tries again.
   */
  open(): Awaitable<void>;
  /** The store's time in epoch milliseconds, once it is open. All who share the store go by it, unless given a `clock`. */
  now(): number;
  /**
   * Adds a running run with its first records. Throws `run_exists`; or else `thread_busy` if its thread has a turn in
   * line, unless `queue` is set.
   */
  create(run: NewRun, records: readonly JournalRecord[], options?: { readonly queue: boolean }): Awaitable<Lease>;
  /** Throws `run_not_found`; or `run_busy` while another lease lasts, unless `takeOver` is set. */
  acquire(runId: string, options: { readonly takeOver: boolean }): Awaitable<Lease>;
  /**
   * The run's records in order, leaving out the first `skip`. It may stop once it has `limit` of them, and must not
   * stop sooner. Throws `run_not_found`.
   */
  read(runId: string, skip?: number, limit?: number): Awaitable<readonly JournalRecord[]>;
  /** Throws `run_not_found`. */
  summary(runId: string): Awaitable<RunSummary>;
  list(query: RunQuery): Awaitable<Page<RunSummary>>;
  /** Throws `run_not_found`, or `run_busy` while a lease lasts. */
  delete(runId: string): Awaitable<void>;
  /** Follows one or many calls of `Lease.delete`, and clears what those left of their runs in the store. */
  erase(): Awaitable<void>;
  /** The run's latest snapshot. Nothing if it has none, if that is damaged, or if there is no such run. */
  readSnapshot(runId: string): Awaitable<StoredSnapshot | undefined>;
  readonly mailbox: Mailbox;
  readonly notes: NoteStore;
  readonly threads: Threads;
  readonly queue: RunQueue;
  readonly events: EventLog;
}

/** The errors that a journal throws, so that all journals word them alike. */
export const journalErrors = {
  exists: (runId: string): PactError =>
    new PactError("run_exists", `The run ${quote(runId)} exists already. Resume it, or choose another id.`),
  notFound: (runId: string): PactError =>
    new PactError("run_not_found", `There is no run ${quote(runId)} in this journal. Check the id and the journal.`),
  busy: (runId: string): PactError =>
    new PactError(
      "run_busy",
      `The run ${quote(runId)} has another owner. Wait until it is done or its lease runs out, or take the run over.`,
    ),
  fenced: (runId: string): PactError =>
    new PactError("run_busy", `The run ${quote(runId)} was taken over by another owner, so this one has stopped.`),
  ended: (runId: string): PactError =>
    new PactError("run_ended", `The run ${quote(runId)} has ended, so nothing was stored for it.`),
  mailboxFull: (runId: string): PactError =>
    new PactError("limit_exceeded", `The run ${quote(runId)} has too many unread messages. Let it take some first.`),
  threadBusy: (thread: string): PactError =>
    new PactError(
      "thread_busy",
      `The thread ${quote(thread)} has an open turn. Wait until it has ended, or cancel it.`,
    ),
  turnPassed: (runId: string): PactError =>
    new PactError("run_ended", `The run ${quote(runId)} cannot go on, since a later turn of its thread has begun.`),
  closed: (): PactError =>
    new PactError(
      "journal_failed",
      "The journal has been closed. Keep it open until its runs and calls have returned.",
      {
        details: { closed: true },
      },
    ),
  /** The store is away or full, and may come back. Whether it did what it was asked is unknown. */
  unavailable: (cause: unknown): PactError =>
    new PactError(
      "journal_failed",
      `The journal is unavailable: ${messageOf(cause).replace(/\.$/, "")}. Try again once the store is back.`,
      { details: { transient: true }, cause },
    ),
  unreadable: (reason: string, cause?: unknown): PactError =>
    new PactError("journal_unreadable", `The journal cannot be read, and was left as it is: ${reason}`, { cause }),
};
