// What a journal needs so that workers can find its runs, and so that others can follow them.
import type { Awaitable } from "../awaitable.ts";
import type { EventBatch, NewEvents } from "./events.ts";
import type { AppendOptions, Lease } from "./lease.ts";
import type { JournalRecord } from "./record.ts";
import type { NewRun, Page } from "./summary.ts";

/** The graph that a run follows. */
export interface GraphVersion {
  readonly fingerprint: string;
  readonly version: number;
}

/** A graph that a worker holds. It serves the runs with that name and fingerprint, and those of the versions below `adoptsBelow`. */
export interface ServedGraph {
  readonly graph: string;
  readonly fingerprint: string;
  readonly adoptsBelow: number;
}

/** What a queue knows of a run without reading its records. */
export interface QueueEntry {
  readonly runId: string;
  readonly graph: string;
  readonly thread?: string;
  /** Unknown for a run that no worker has met, and that was not started through the queue. */
  readonly fingerprint: string | undefined;
  readonly status: AppendOptions["status"];
  /** Whether a lease on it lasts. */
  readonly owned: boolean;
  readonly createdAt: number;
  readonly length: number;
  readonly dueAt: number | undefined;
  /** How much mail it was ever sent. */
  readonly mailLength: number;
  /** Whether it has mail that was posted after the last claim that was seen through. */
  readonly hasMail: boolean;
  /** The position of its last stored event, or 0. */
  readonly lastEvent: number;
  /** Why the last worker gave it back. */
  readonly problem: string | undefined;
  /** Optional. Its records, or those after `ReadSoFar`, where they are few and asking for them would cost a round trip. */
  readonly records?: readonly JournalRecord[];
  /** Optional, in the same way. The first batches of its events after `ReadSoFar`, or in a claim the last. */
  readonly events?: readonly EventBatch[];
}

/** How far someone has read a run. Without `lastEvent`, they want no events. */
export interface ReadSoFar {
  readonly length: number;
  readonly lastEvent?: number;
}

/** A run of a thread that is about to be stored. */
export interface NewTurn extends NewRun, GraphVersion {
  readonly thread: string;
}

/** What a worker asks for. */
export interface ClaimQuery {
  /** A UUID. */
  readonly worker: string;
  /** A run whose fingerprint is unknown is served by every graph of its name. */
  readonly serves: readonly ServedGraph[];
  /** Due times are compared with this. Leases keep to real time. */
  readonly now: number;
  readonly limit: number;
  /** The runs that it is driving. If it was frozen until their leases ran out, it still goes on with them. */
  readonly except: readonly string[];
  /** Leaves out the runs whose last claim had more `bytes` than this. */
  readonly maxBytes: number;
  /** Leaves out the runs with more `attempts` than this. */
  readonly maxAttempts: number;
}

/** How a worker leaves a run. All of it is stored together with the end of the lease. */
export interface ClaimEnd {
  /** The graph that the run was found to follow. */
  readonly follows?: GraphVersion | undefined;
  /** Replaces its due time. Null is none. */
  readonly dueAt?: number | null | undefined;
  /**
   * The work is still to do: the run keeps its place in line, its mail stays new, and its earlier attempts still count.
   * This worker is not offered it for `forMs`.
   */
  readonly givenBack?: { readonly forMs: number; readonly problem: string | undefined } | undefined;
  readonly events?: NewEvents | undefined;
}

/** A run that a worker has taken. */
export interface Claim {
  /** As it stood just before. */
  readonly entry: QueueEntry;
  readonly lease: Lease;
  /**
   * How many claims in a row before this one were never ended. Each is counted as it is made, since a run may kill its
   * worker while it loads. `Journal.acquire` starts the count anew.
   */
  readonly attempts: number;
  /**
   * About how much loading it will read: its snapshot, the records after that, and its thread's values. It is 0 if
   * they are in this process's memory already.
   */
  readonly bytes: number;
  /** The run has finished a step, so the attempts before this one no longer count. It does nothing if the lease was lost. */
  progressed(): Awaitable<void>;
  /** Throws `run_busy` if the lease was lost. */
  appendEvents(batch: NewEvents): Awaitable<void>;
  /** In place of the lease's `release`. If the lease was lost, it only takes back this attempt, since its worker lives. */
  end(how: ClaimEnd): Awaitable<void>;
}

/** Finds the runs that have work to do. */
export interface RunQueue {
  /**
   * Adds a suspended run that has no owner, and throws what `Journal.create` throws. A turn that has another before it
   * in line gets no due time, until its thread gives it one.
   */
  add(
    run: NewRun & GraphVersion,
    records: readonly JournalRecord[],
    options: { readonly dueAt: number; readonly queue: boolean },
  ): Awaitable<void>;
  /**
   * Adds a running turn that has begun, and claims it for the caller. It gives nothing, and stores nothing, if the id is
   * taken, if the thread has a turn in line, or if the thread's values no longer have this `stamp`.
   */
  addClaimed(
    turn: NewTurn,
    records: readonly JournalRecord[],
    options: { readonly worker: string; readonly stamp: string },
  ): Awaitable<Claim | undefined>;
  /**
   * Leases up to `limit` free runs, in the order in which they became due. An interrupted run did so when its lease ran
   * out. Any other did at its due time, or when its new mail began to wait, unless it has completed.
   */
  claim(query: ClaimQuery): Awaitable<readonly Claim[]>;
  /** With `since`, the entry may bring along what is new since then. Throws `run_not_found`. */
  entry(runId: string, since?: ReadSoFar): Awaitable<QueueEntry>;
  /** Makes the run's fingerprint unknown. Its owner calls this before it migrates the run. */
  forgetGraph(runId: string): Awaitable<void>;

  /** Says what a worker serves for the next `forMs`. With 0, the worker has left. */
  register(worker: string, serves: readonly ServedGraph[], forMs: number): Awaitable<void>;
  /** What the workers that are registered now serve. */
  served(): Awaitable<readonly ServedGraph[]>;
  /** Newest first, the running and suspended runs that have a problem, or no known fingerprint that `serves` covers. */
  unserved(
    serves: readonly ServedGraph[],
    page: { cursor?: string | undefined; limit: number },
  ): Awaitable<Page<QueueEntry>>;

  /**
   * Hints to the listeners of a topic, such as a run's id, or else to workers that there is work. It may be lost. With
   * `isLocal`, it is not worth a statement to tell other processes.
   */
  notify(topic?: string, options?: { readonly isLocal: boolean }): void;
  /**
   * Hears those hints, perhaps too often, until the function that it returns is called. With `isLocal`, those of this
   * process are enough, so it is not worth a connection of its own.
   */
  listen(topic: string | undefined, listener: () => void, options?: { readonly isLocal: boolean }): () => void;
}

/**
 * A queue's `notify` and `listen`, for a store that cannot carry hints from one process to another.
 *
 * @example
 * const queue: RunQueue = { ...localHints(), add, addClaimed, claim, entry, forgetGraph, register, served, unserved };
 */
export function localHints(): Pick<RunQueue, "notify" | "listen"> {
  const listeners = new Map<string | undefined, Set<() => void>>();
  return {
    notify(topic) {
      for (const listener of [...(listeners.get(topic) ?? [])]) listener();
    },
    listen(topic, listener) {
      const own = listeners.get(topic) ?? new Set();
      listeners.set(topic, own.add(listener));
      return () => {
        if (own.delete(listener) && own.size === 0) listeners.delete(topic);
      };
    },
  };
}

/** The topic on which a run's owner hears of its mail. */
export function mailTopic(runId: string): string {
  return `mail:${runId}`;
}

/** Tells the run's owner of new mail, and the workers in case it has none. */
export function announceMail(queue: RunQueue, runId: string): void {
  queue.notify();
  queue.notify(mailTopic(runId));
}

/** Whether one of the graphs serves a run whose own graph is known. */
export function isServed(serves: readonly ServedGraph[], graph: string, follows: GraphVersion): boolean {
  return serves.some(
    (served) =>
      served.graph === graph && (served.fingerprint === follows.fingerprint || follows.version < served.adoptsBelow),
  );
}
