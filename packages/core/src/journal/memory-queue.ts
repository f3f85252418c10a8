import { journalErrors, type Lease, type NewRun } from "./journal.ts";
import type { MemoryRun } from "./memory-run.ts";
import type { MemoryThreads } from "./memory-threads.ts";
import {
  type Claim,
  type ClaimQuery,
  type EventBatch,
  type EventLog,
  isServed,
  localHints,
  type QueueEntry,
  type RunQueue,
  type ServedGraph,
} from "./queue.ts";
import type { JournalRecord } from "./record.ts";

/** The parts of a memory journal that its queue works on. */
export interface MemoryStore {
  readonly runs: ReadonlyMap<string, MemoryRun>;
  readonly threads: MemoryThreads;
  find(runId: string): MemoryRun;
  insert(run: NewRun, records: readonly JournalRecord[], queue: boolean): MemoryRun;
  lease(stored: MemoryRun): Lease;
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
    claim: (query) =>
      [...runs.values()]
        .filter((stored) => isOffered(stored, query))
        .sort((a, b) => turnOf(a) - turnOf(b))
        .slice(0, query.limit)
        .map((stored) => claimOf(stored, entryOf(stored), store.lease(stored), query.worker)),
    entry: (runId) => entryOf(store.find(runId)),
    forgetGraph(runId) {
      store.find(runId).follows = undefined;
    },
    register(worker, serves, forMs) {
      if (forMs > 0) workers.set(worker, { serves, until: Date.now() + forMs });
      else workers.delete(worker);
    },
    served: () => [...workers.values()].flatMap(({ serves, until }) => (until > Date.now() ? serves : [])),
    doubtful(serves, { cursor, limit }) {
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

function isOffered(stored: MemoryRun, { worker, serves, now }: ClaimQuery): boolean {
  const { run, follows, givenBack } = stored;
  if (stored.owner || turnOf(stored) > now) return false;
  if (givenBack?.by.includes(worker) && givenBack.until > Date.now()) return false;
  return follows ? isServed(serves, run.graph, follows) : serves.some(({ graph }) => graph === run.graph);
}

/** When a run is due, with interrupted runs and then those with mail before all others. */
function turnOf(stored: MemoryRun): number {
  if (stored.status === "running") return -2;
  if (stored.status !== "completed" && hasMail(stored)) return -1;
  return stored.dueAt ?? Number.MAX_VALUE;
}

function hasMail({ mail, mailSeen = 0 }: MemoryRun): boolean {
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

function claimOf(stored: MemoryRun, entry: QueueEntry, lease: Lease, worker: string): Claim {
  function appendEvents(batch: EventBatch): void {
    if (stored.owner !== lease) throw journalErrors.fenced(entry.runId);
    stored.events ??= [];
    if (batch.last > (stored.events.at(-1)?.last ?? 0)) stored.events.push(batch);
  }
  return {
    entry,
    lease,
    appendEvents,
    end({ follows, dueAt, givenBack, events }) {
      if (stored.owner !== lease) return;
      if (events) appendEvents(events);
      if (follows) stored.follows = follows;
      if (dueAt !== undefined) stored.dueAt = dueAt ?? undefined;
      if (!givenBack) stored.mailSeen = entry.mailLength;
      const others = stored.givenBack && stored.givenBack.until > Date.now() ? stored.givenBack.by : [];
      stored.givenBack = givenBack && {
        by: [...others, worker],
        until: Date.now() + givenBack.forMs,
        problem: givenBack.problem,
      };
      stored.owner = undefined;
    },
  };
}
