import type { Awaitable } from "../awaitable.ts";
import { hasCode, messageOf, PactError } from "../errors.ts";
import { onEveryTick } from "../ticks.ts";
import type { AppendOptions, Lease } from "./journal.ts";
import { despiteOutage, isTransient, type Waiter } from "./outage.ts";
import type { JournalRecord } from "./record.ts";

/** A lease is renewed this many times in its term, so that one slow renewal does not lose it. */
const RENEWALS_PER_TERM = 3;

interface Batch {
  readonly records: JournalRecord[];
  sync: boolean;
  readonly stored: Promise<void>;
}

/**
 * Appends a run's records in order, under a lease that it keeps alive. It sits out an outage. After any other failure
 * it refuses all else.
 */
export class Recorder {
  readonly #lease: Lease;
  readonly #waiter: Waiter;
  readonly #stopRenewing: (() => void) | undefined;
  readonly #onLost: (error: PactError) => void;
  /** The latest append. Each builds on the one before, so after a failure all are refused. */
  #latest: Promise<void> = Promise.resolve();
  /** Records that wait for it, and will go in one append. */
  #queued: Batch | undefined;

  /** For the append that brings the run to rest: what it waits for, or what it leaves to its thread. */
  atRest: Pick<AppendOptions, "dueAt" | "needsNobody" | "leaves"> | undefined = undefined;

  constructor(lease: Lease, waiter: Waiter, onLost: (error: PactError) => void) {
    this.#lease = lease;
    this.#waiter = waiter;
    this.#onLost = onLost;
    if (lease.ttlMs === Infinity) return;
    this.#stopRenewing = onEveryTick(lease.ttlMs / RENEWALS_PER_TERM, () => void this.#renew());
  }

  write(records: readonly JournalRecord[], sync: boolean): Promise<void> {
    this.#queued ??= this.#nextBatch();
    for (const record of records) this.#queued.records.push(record);
    this.#queued.sync ||= sync;
    return this.#queued.stored;
  }

  async close(): Promise<void> {
    this.#stopRenewing?.();
    // If this fails, the lease runs out by itself, and the run's result matters more to the caller.
    await withJournal(() => this.#lease.release()).catch(() => {});
  }

  #nextBatch(): Batch {
    const stored = this.#latest.then(() => this.#append(batch));
    const batch: Batch = { records: [], sync: false, stored };
    this.#latest = stored;
    return batch;
  }

  async #append({ records, sync }: Batch): Promise<void> {
    this.#queued = undefined;
    const last = records.at(-1);
    const status: AppendOptions["status"] = last?.type === "ended" ? last.status : "running";
    const options = status === "running" ? { sync, status } : { sync, status, ...this.atRest, last: true };
    try {
      await despiteOutage(this.#waiter, () => this.#lease.append(records, options));
    } catch (error) {
      const failure = asJournalError(error);
      // At once: while the error travels up, another branch could start its effect.
      this.#onLost(failure);
      throw failure;
    }
  }

  async #renew(): Promise<void> {
    try {
      await this.#lease.renew();
    } catch (error) {
      // Any other trouble may pass, and appends are fenced whatever happens to the lease.
      if (hasCode(error, "run_busy")) this.#onLost(error);
    }
  }
}

const TRY_AGAIN = "Repair the store, then try again.";
/** A store may have taken a new run although its reply was lost. */
export const MAY_BE_STORED =
  "No node was started. Repair the store, then resume the run; if it is not found, start it again.";
const RUN_STOPPED = "No further node was started. Repair the store, then resume the run.";

export function asJournalError(error: unknown, remedy = RUN_STOPPED): PactError {
  // Only the caller knows what the outage has left undone.
  const { cause, details } = isTransient(error) ? error : { cause: error, details: undefined };
  if (cause instanceof PactError) return cause;
  const reason = messageOf(cause).replace(/\.$/, "");
  return new PactError("journal_failed", `The journal failed: ${reason}. ${remedy}`, { cause, details });
}

/** Calls a journal, and gives the trouble of its store a code. */
export async function withJournal<Result>(call: () => Awaitable<Result>, remedy = TRY_AGAIN): Promise<Result> {
  try {
    return await call();
  } catch (error) {
    throw asJournalError(error, remedy);
  }
}
