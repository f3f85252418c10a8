import type { Journal, Lease, NewRun, Page, RunQuery, RunSummary } from "./journal.ts";
import { journalErrors } from "./journal.ts";
import type { Mail, MailQuery, PostOptions, StoredMail } from "./mailbox.ts";
import { addEvents, hasMail, memoryQueue } from "./memory-queue.ts";
import type { MemoryRun, RunMail } from "./memory-run.ts";
import { MemoryThreads } from "./memory-threads.ts";
import { notesInMemory } from "./notes.ts";
import type { JournalRecord } from "./record.ts";
import { isUnchanged } from "./summary.ts";

/**
 * A journal that lasts as long as the process. Runs can suspend and resume in it, but do not survive a crash.
 *
 * @example
 * const run = await execute(sealed, input, { journal: memoryJournal() });
 */
export function memoryJournal(): Journal {
  const runs = new Map<string, MemoryRun>();
  const threads = new MemoryThreads(runs);
  let serial = 0;

  function find(runId: string): MemoryRun {
    const stored = runs.get(runId);
    if (stored === undefined) throw journalErrors.notFound(runId);
    return stored;
  }

  function insert(run: NewRun, records: readonly JournalRecord[], queue: boolean): MemoryRun {
    if (runs.has(run.runId)) throw journalErrors.exists(run.runId);
    const stored: MemoryRun = {
      run,
      serial: ++serial,
      createdAt: records.at(-1)?.at ?? 0,
      records: [...records],
      status: "running",
      owner: undefined,
      dueAt: undefined,
      needsNobody: false,
    };
    threads.add(stored, queue);
    runs.set(run.runId, stored);
    return stored;
  }

  function remove(stored: MemoryRun): void {
    threads.remove(stored);
    runs.delete(stored.run.runId);
  }

  /** Fences any former owner. `end` ends a worker's claim, with the last append. */
  function lease(stored: MemoryRun, end?: () => void): Lease {
    /** The records of the latest append, which may be sent again. */
    let latest: readonly JournalRecord[] | undefined;
    let hasEnded = false;
    function fence(): void {
      if (stored.owner !== own) throw journalErrors.fenced(stored.run.runId);
    }
    const own: Lease = {
      ttlMs: Infinity,
      writesBehind: false,
      turn: threads.leaseOf(stored, fence),
      renew: fence,
      append(records, { status, dueAt, needsNobody = false, leaves, events, last }) {
        if (records === latest && hasEnded) return;
        fence();
        if (leaves) threads.leave(stored, leaves);
        if (events) addEvents(stored, events);
        if (records !== latest) for (const record of records) stored.records.push(record);
        latest = records;
        Object.assign(stored, { status, dueAt, needsNobody });
        if (status !== "running") threads.wakeFirst(stored);
        hasEnded = last === true;
        if (!hasEnded) return;
        end?.();
        stored.owner = undefined;
      },
      release() {
        if (stored.owner === own) stored.owner = undefined;
      },
      delete() {
        fence();
        stored.owner = undefined;
        remove(stored);
      },
      saveSnapshot(snapshot) {
        if (stored.owner === own) stored.snapshot = snapshot;
      },
    };
    stored.owner = own;
    return own;
  }

  return {
    ...memoryQueue({ runs, find, insert, lease, threads }),
    durable: false,
    open() {},
    now: () => Date.now(),
    create: (run, records, options) => lease(insert(run, records, options?.queue ?? false)),
    acquire(runId, { takeOver }) {
      const stored = find(runId);
      if (stored.owner && !takeOver) throw journalErrors.busy(runId);
      stored.attempts = 0;
      return lease(stored);
    },
    read: (runId, skip = 0, limit = Infinity) => find(runId).records.slice(skip, skip + limit),
    summary: (runId) => summarize(find(runId)),
    list: (query) => pageOf([...runs.values()].reverse(), query),
    delete(runId) {
      if (find(runId).owner) throw journalErrors.busy(runId);
      remove(find(runId));
    },
    prune: (listed) =>
      listed.flatMap((run) => {
        const stored = runs.get(run.runId);
        if (stored === undefined || stored.owner || !isUnchanged(run, summarize(stored))) return [];
        remove(stored);
        return run.runId;
      }),
    erase() {},
    readSnapshot: (runId) => runs.get(runId)?.snapshot,
    notes: notesInMemory(),
    threads,
    mailbox: {
      post: (runId, mail, options) => post(find(runId), mail, options),
      read: (runId, query) => select(runs.get(runId)?.mail, query),
    },
  };
}

function post(stored: MemoryRun, mail: readonly Mail[], { createdAt, most = Infinity }: PostOptions): boolean {
  const { runId } = stored.run;
  if (stored.createdAt !== createdAt) throw journalErrors.notFound(runId);
  stored.mail ??= { byId: new Map(), byTopic: new Map() };
  const { byId, byTopic } = stored.mail;
  if (new Set(mail.map(({ id }) => id)).size < mail.length || mail.some(({ id }) => byId.has(id))) return false;
  if (stored.status === "completed") throw journalErrors.ended(runId);
  const counted = byId.size - (byTopic.get("")?.length ?? 0) + mail.filter(({ topic }) => topic !== "").length;
  if (counted > most) throw journalErrors.mailboxFull(runId);
  if (!hasMail(stored)) stored.mailAt = Date.now();
  for (const { id, topic, body } of mail) {
    const item = Object.freeze({ seq: byId.size + 1, id, topic, body });
    byId.set(id, item);
    if (!byTopic.has(topic)) byTopic.set(topic, []);
    byTopic.get(topic)?.push(item);
  }
  return true;
}

function select(mail: RunMail | undefined, { topics, ids }: MailQuery): StoredMail[] {
  if (mail === undefined) return [];
  const next = topics.flatMap(({ topic, after, limit }) => {
    const items = mail.byTopic.get(topic) ?? [];
    const first = items.findLastIndex(({ seq }) => seq <= after) + 1;
    return items.slice(first, first + limit);
  });
  return [...new Set([...next, ...ids.flatMap((id) => mail.byId.get(id) ?? [])])].sort((a, b) => a.seq - b.seq);
}

function summarize({ run, createdAt, records, status, owner }: MemoryRun): RunSummary {
  return {
    ...run,
    labels: { ...run.labels },
    status: status === "running" && owner === undefined ? "interrupted" : status,
    createdAt,
    updatedAt: records.at(-1)?.at ?? 0,
    length: records.length,
  };
}

function pageOf(newestFirst: readonly MemoryRun[], query: RunQuery): Page<RunSummary> {
  const { status, updatedBefore = Infinity, graph, cursor, limit } = query;
  const labels = Object.entries(query.labels ?? {});
  const items: RunSummary[] = [];
  for (const stored of newestFirst) {
    if (stored.serial > Number(cursor ?? Infinity)) continue;
    if (graph !== undefined && stored.run.graph !== graph) continue;
    if (query.thread !== undefined && stored.run.thread !== query.thread) continue;
    if (query.mayNeedSomebody && stored.needsNobody) continue;
    if (labels.some(([name, value]) => stored.run.labels[name] !== value)) continue;
    const summary = summarize(stored);
    if (summary.updatedAt >= updatedBefore || (status && !status.includes(summary.status))) continue;
    if (items.length === limit) return { items, next: String(stored.serial) };
    items.push(summary);
  }
  return { items };
}
