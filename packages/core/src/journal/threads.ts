import type { Awaitable } from "../awaitable.ts";

/** What one turn has left to its thread. A store need not know what the text says. */
export interface TurnChanges {
  readonly body: string;
  /** It holds every value, so nothing before it need be read. */
  readonly whole: boolean;
  /** The length of all the bodies that a reader needs, with this one. It spares a claim adding them up. */
  readonly total?: number;
}

/** One turn's part of a thread, as it is read. */
export interface LeftByTurn {
  /**
   * Names the thread's values as this turn has left them. It is never empty, and it differs from that of any other
   * body or turn, also in a deleted thread of the same name.
   */
  readonly stamp: string;
  /** Absent if the reader knows the stamp. */
  readonly body?: string;
}

/**
 * The runs that were created with the same `thread` are its turns, in the order of their creation. A turn is in line
 * while it is running, interrupted or suspended. Only the first in line may begin.
 *
 * A journal keeps one rule more, in the transaction of every write and deletion: if the first in line is
 * suspended, has not begun and has no due time, it becomes due.
 */
export interface Threads {
  /**
   * What the turns have left, in order, from the last that is `whole` or has a `known` stamp. It outlives their runs.
   * With `before`, only what the turns before that run have left; it throws `run_not_found` if the thread has no such run.
   */
  read(thread: string, before?: string, known?: readonly string[]): Awaitable<readonly LeftByTurn[]>;
  /**
   * A text that changes whenever a turn is added or leaves something, and whenever the last turn, or one in line, gets
   * a record or mail, has its mail seen, or gains or loses an owner. A chat's page asks for it every second.
   */
  version(thread: string): Awaitable<string>;
  /** Removes the thread and its runs, if there are any. Throws `thread_busy` while one of them has an owner. */
  delete(thread: string): Awaitable<void>;
}

/** What the owner of a turn can do, besides leaving its changes with an append. */
export interface TurnLease {
  /**
   * Makes this the latest turn to have begun, and a failed or cancelled one running again. It may be repeated.
   * It gives the stamp of what the turns before it have left, which is empty if that is nothing. Throws `run_busy` if
   * the lease was lost, `run_ended` if a later turn has begun, or else `thread_busy` if an earlier one is in line.
   */
  begin(): Awaitable<string>;
  /** The stamp with which these changes will be read, if this turn leaves them. */
  stampOf(changes: TurnChanges): string;
}
