import type { EventLog, NewEvents } from "./events.ts";
import { journalErrors, type Lease, type NewRun } from "./journal.ts";
import type { MemoryRun } from "./memory-run.ts";
import type { MemoryThreads } from "./memory-threads.ts";
import type { Claim, ClaimQuery, QueueEntry, RunQueue, ServedGraph } from "./queue.ts";
import { isServed, localHints } from "./queue.ts";
import type { JournalRecord } from "./record.ts";

/** The parts of a memory journal that its queue works on. */
export interface MemoryStore {
  readonly runs: ReadonlyMap<string, MemoryRun>;
  readonly threads: MemoryThreads;
  find(runId: string): MemoryRun;
  insert(run: NewRun, records: readonly JournalRecord[], queue: boolean): MemoryRun;
  lease(stored: MemoryRun, end: () => void): Lease;
}

export function memoryQueue(store: MemoryStore): { queue: RunQueue; events: EventLog } {
  const { runs } = store;
  const workers = new Map<string, { serves: readonly ServedGraph[]; until: number }>();
  const queue: RunQueue = {
    ...localHints(),
    add({ fingerprint, version, ...run }, records, { dueAt, queue }) {
      const stored = store.insert(run, records, queue);
      Object.assign(stored, { status: "suspended", follows: { fingerprint, version } });
      if (!store.threads.mustWait(stored)) stored.dueAt = dueAt;
    },
    addClaimed({ fingerprint, version, ...turn }, records, { worker, stamp }) {
      const { runId, thread } = turn;
      if (runs.has(runId) || !store.threads.isFree(thread) || store.threads.stamp(thread) !== stamp) return undefined;
      const stored = Object.assign(store.insert(turn, records, false), { follows: { fingerprint, version } });
      const claim = claimOf(store, stored, worker);
      void claim.lease.turn?.begin();
      return claim;
    },
    claim(query) {
      const time = Date.now();
      const waited = (stored: MemoryRun): number => waitedMs(stored, query.now, time);
      return [...runs.values()]
        .filter((stored) => waited(stored) >= 0 && isOffered(stored, query))
        .sort((a, b) => waited(b) - waited(a))
        .slice(0, query.limit)
        .map((stored) => claimOf(store, stored, query.worker));
    },
    entry: (runId) => entryOf(store.find(runId)),
    forgetGraph(runId) {
      store.find(runId).follows = undefined;
    },
    register(worker, serves, forMs) {
      if (forMs > 0) workers.set(worker, { serves, until: Date.now() + forMs });
      else workers.delete(worker);
    },
    served: () => [...workers.values()].flatMap(({ serves, until }) => (until > Date.now() ? serves : [])),
    unserved(serves, { cursor, limit }) {
      const found = [...runs.values()]
        .reverse()
        .filter(({ serial, status }) => serial <= Number(cursor ?? Infinity) && /running|suspended/.test(status))
        .filter(
          ({ run, follows, givenBack }) => givenBack?.problem || !follows || !isServed(serves, run.graph, follows),
        );
      const next = found[limit];
      return { items: found.slice(0, limit).map(entryOf), ...(next && { next: String(next.serial) }) };
    },
  };
  const read: EventLog["read"] = (runId, after, limit) =>
    (runs.get(runId)?.events ?? []).filter(({ last }) => last > after).slice(0, limit);
  return { queue, events: { read } };
}

function isOffered(stored: MemoryRun, { worker, serves, except, maxAttempts }: ClaimQuery): boolean {
  const { run, follows, givenBack, attempts = 0 } = stored;
  if (stored.owner || attempts > maxAttempts || except.includes(run.runId)) return false;
  if (givenBack?.by.includes(worker) && givenBack.until > Date.now()) return false;
  return follows ? isServed(serves, run.graph, follows) : serves.some(({ graph }) => graph === run.graph);
}

/** How long a run has been due. It is negative if it is not. `now` may come from an injected clock, and `time` is real. */
function waitedMs(stored: MemoryRun, now: number, time: number): number {
  const { status, dueAt = Infinity, mailAt = 0 } = stored;
  // A lease in memory never runs out, and one that was released counts as having run out long ago.
  if (status === "running") return Number.MAX_VALUE;
  return Math.max(now - dueAt, status !== "completed" && hasMail(stored) ? Math.max(0, time - mailAt) : -1);
}

export function hasMail({ mail, mailSeen = 0 }: MemoryRun): boolean {
  return (mail?.byId.size ?? 0) > mailSeen;
}

function entryOf(stored: MemoryRun): QueueEntry {
  const { run, status, createdAt, dueAt } = stored;
  return {
    runId: run.runId,
    graph: run.graph,
    ...(run.thread !== undefined && { thread: run.thread }),
    fingerprint: stored.follows?.fingerprint,
    status,
    owned: stored.owner !== undefined,
    createdAt,
    length: stored.records.length,
    dueAt,
    mailLength: stored.mail?.byId.size ?? 0,
    hasMail: hasMail(stored),
    lastEvent: stored.events?.at(-1)?.last ?? 0,
    problem: stored.givenBack?.problem,
  };
}

export function addEvents(stored: MemoryRun, { after, last, body }: NewEvents): void {
  stored.events ??= [];
  const { events } = stored;
  if (last <= (events.at(-1)?.last ?? 0)) return;
  events.length = events.findLastIndex((batch) => batch.last <= after) + 1;
  events.push({ last, body });
}

function claimOf(store: MemoryStore, stored: MemoryRun, worker: string): Claim {
  const entry = entryOf(stored);
  const lease = store.lease(stored, () => claim.end({}));
  function appendEvents(batch: NewEvents): void {
    if (stored.owner !== lease) throw journalErrors.fenced(entry.runId);
    addEvents(stored, batch);
  }
  const { attempts = 0 } = stored;
  stored.attempts = attempts + 1;
  const claim: Claim = {
    entry,
    lease,
    attempts,
    bytes: 0,
    appendEvents,
    progressed() {
      if (stored.owner === lease) stored.attempts = 1;
    },
    end({ follows, dueAt, givenBack, events }) {
      stored.attempts = Math.max(0, (stored.attempts ?? 0) - 1);
      if (stored.owner !== lease) return;
      if (events) appendEvents(events);
      if (follows) stored.follows = follows;
      if (dueAt !== undefined) stored.dueAt = dueAt ?? undefined;
      if (!givenBack) Object.assign(stored, { attempts: 0, mailSeen: entry.mailLength, mailAt: Date.now() });
      const others = stored.givenBack && stored.givenBack.until > Date.now() ? stored.givenBack.by : [];
      stored.givenBack = givenBack && {
        by: [...others, worker],
        until: Date.now() + givenBack.forMs,
        problem: givenBack.problem,
      };
      stored.owner = undefined;
    },
  };
  return claim;
}
