import type { Awaitable } from "../awaitable.ts";

/** Something sent to a run from outside: a message, an answer or a request to cancel. A mailbox need not know which. */
export interface Mail {
  /** Unique within the run. */
  readonly id: string;
  readonly topic: string;
  readonly body: string;
}

/** Mail as it was stored. */
export interface StoredMail extends Mail {
  /** Its place among all of the run's mail, from 1 and without gaps, in the order in which it was committed. */
  readonly seq: number;
}

/** Selects a run's mail. */
export interface MailQuery {
  /** For each topic, the first `limit` items whose `seq` is above `after`. */
  readonly topics: readonly { readonly topic: string; readonly after: number; readonly limit: number }[];
  /** And the items with these ids. */
  readonly ids: readonly string[];
}

/** What must hold, in the same transaction, for mail to be stored. */
export interface PostOptions {
  /** The run's `createdAt` when the sender checked it. A run with another has replaced it: `run_not_found`. */
  readonly createdAt: number;
  /** Throws `limit_exceeded` if the run would then have more mail than this, not counting that with the topic "". */
  readonly most?: number | undefined;
  /** The run's owner makes a synced append next. A journal in which that takes this mail to disk need not sync now. */
  readonly syncFollows?: boolean | undefined;
}

/** An append-only list for each run, which anyone may add to without its lease. It is deleted with the run. */
export interface Mailbox {
  /**
   * Stores all of the mail, on disk, and gives true. If one of the ids is taken, it stores none and gives false.
   * Throws `run_not_found`, or `run_ended` if the run has completed and no id is taken.
   */
  post(runId: string, mail: readonly Mail[], options: PostOptions): Awaitable<boolean>;
  /** In the order of `seq`. Nothing if there is no such run. */
  read(runId: string, query: MailQuery): Awaitable<readonly StoredMail[]>;
}
