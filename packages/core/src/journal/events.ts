// What a journal keeps of a run's events. It need not know what their text says.
import type { Awaitable } from "../awaitable.ts";

/** Events that are stored together. They have the positions that follow the batch before, up to `last`. */
export interface EventBatch {
  readonly last: number;
  readonly body: string;
}

/**
 * A batch to be stored, with the events from the position after `after`. It replaces the batches that end later than
 * that, which is how many small ones become one. It is ignored unless it ends later than all that are stored.
 */
export interface NewEvents extends EventBatch {
  readonly after: number;
}

/** The events that workers have stored through their claims. They are deleted with their run. */
export interface EventLog {
  /** The first `limit` batches whose `last` is above `after`, in order. Nothing if there is no such run. */
  read(runId: string, after: number, limit: number): Awaitable<readonly EventBatch[]>;
}
