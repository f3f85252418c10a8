import { PactError } from "../errors.ts";
import { quote } from "../wording.ts";
import type { EndStatus, JournalRecord } from "./record.ts";

/** A journal may answer at once or with a promise. */
export type Awaitable<T> = T | Promise<T>;

export const RUN_STATUSES = ["running", "interrupted", "suspended", "completed", "failed", "cancelled"] as const;

/** `interrupted` is a run that was running when its owner's lease ended. */
export type RunStatus = (typeof RUN_STATUSES)[number];

/** What a run is created with. */
export interface NewRun {
  readonly runId: string;
  /** The name of the root graph. */
  readonly graph: string;
  readonly labels: Readonly<Record<string, string>>;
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
}

/** The sole right to append to a run. Once someone else holds it, `append` and `renew` throw `run_busy`. */
export interface Lease {
  /** How long it lasts unless renewed. `Infinity` where an owner cannot die without the journal. */
  readonly ttlMs: number;
  /** Stores all of the records or none. Calls never overlap. With no records, it may still be asked to sync. */
  append(records: readonly JournalRecord[], options: AppendOptions): Awaitable<void>;
  renew(): Awaitable<void>;
  /** Does nothing if the lease was lost. */
  release(): Awaitable<void>;
}

/** An append-only log for each run. It stores records and guards ownership, and knows nothing of graphs. */
export interface Journal {
  /** Whether it outlives the process. */
  readonly durable: boolean;
  /** Adds a running run with its first records. Throws `run_exists`. */
  create(run: NewRun, records: readonly JournalRecord[]): Awaitable<Lease>;
  /** Throws `run_not_found`; or `run_busy` while another lease lasts, unless `takeOver` is set. */
  acquire(runId: string, options: { readonly takeOver: boolean }): Awaitable<Lease>;
  /** The run's records in order, leaving out the first `skip`. Throws `run_not_found`. */
  read(runId: string, skip?: number): Awaitable<readonly JournalRecord[]>;
  /** Throws `run_not_found`. */
  summary(runId: string): Awaitable<RunSummary>;
  list(query: RunQuery): Awaitable<Page<RunSummary>>;
  /** Throws `run_not_found`, or `run_busy` while a lease lasts. */
  delete(runId: string): Awaitable<void>;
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
  unreadable: (reason: string, cause?: unknown): PactError =>
    new PactError("journal_unreadable", `The journal cannot be read, and was left as it is: ${reason}`, { cause }),
};
