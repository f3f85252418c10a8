import type { Awaitable } from "../awaitable.ts";
import { messageOf, PactError } from "../errors.ts";
import { quote } from "../wording.ts";
import type { EventLog } from "./events.ts";
import type { Lease, StoredSnapshot } from "./lease.ts";
import type { Mailbox } from "./mailbox.ts";
import type { NoteStore } from "./notes.ts";
import type { RunQueue } from "./queue.ts";
import type { JournalRecord } from "./record.ts";
import type { NewRun, Page, RunQuery, RunSummary } from "./summary.ts";
import type { Threads } from "./threads.ts";

export type { AppendOptions, Lease, StoredSnapshot } from "./lease.ts";
export type { NewRun, Page, RunQuery, RunStatus, RunSummary } from "./summary.ts";

/**
 * An append-only log for each run. It stores records and guards ownership, and knows nothing of graphs.
 * Every member is required.
 */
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
   * The run's records in order, leaving out the first `skip`. It gives at most `limit`, and no fewer
   * if there are that many. Throws `run_not_found`.
   */
  read(runId: string, skip?: number, limit?: number): Awaitable<readonly JournalRecord[]>;
  /** Throws `run_not_found`. */
  summary(runId: string): Awaitable<RunSummary>;
  list(query: RunQuery): Awaitable<Page<RunSummary>>;
  /** Throws `run_not_found`, or `run_busy` while a lease lasts. */
  delete(runId: string): Awaitable<void>;
  /**
   * Removes those of the runs that have no owner, and still have the `length`, `createdAt` and `updatedAt` that are
   * given. The check and the removal are one step. It gives their ids, in any order.
   */
  prune(runs: readonly RunSummary[]): Awaitable<readonly string[]>;
  /** Follows one or many calls of `prune` or `Lease.delete`, and clears what those left of their runs in the store. */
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
      { details: { closed: true } },
    ),
  /** The store is away or full, and may come back. Whether it did what it was asked is unknown. */
  unavailable: (cause: unknown, { isDiskFull = false } = {}): PactError =>
    new PactError(
      "journal_failed",
      `The journal is unavailable: ${messageOf(cause).replace(/\.$/, "")}. Try again once the store is back.`,
      { details: { transient: true, ...(isDiskFull && { isDiskFull }) }, cause },
    ),
  unreadable: (reason: string, cause?: unknown): PactError =>
    new PactError("journal_unreadable", `The journal cannot be read, and was left as it is: ${reason}`, { cause }),
};
