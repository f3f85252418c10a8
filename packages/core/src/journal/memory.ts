import {
  type AppendOptions,
  type Journal,
  journalErrors,
  type Lease,
  type NewRun,
  type Page,
  type RunQuery,
  type RunSummary,
} from "./journal.ts";
import type { JournalRecord } from "./record.ts";

interface StoredRun {
  readonly run: NewRun;
  readonly serial: number;
  readonly createdAt: number;
  readonly records: JournalRecord[];
  status: AppendOptions["status"];
  owner: Lease | undefined;
}

/** A journal that lasts as long as the process. Runs can suspend and resume in it, but do not survive a crash. */
export function memoryJournal(): Journal {
  const runs = new Map<string, StoredRun>();
  let serial = 0;

  function find(runId: string): StoredRun {
    const stored = runs.get(runId);
    if (stored === undefined) throw journalErrors.notFound(runId);
    return stored;
  }

  return {
    durable: false,
    create(run, records) {
      if (runs.has(run.runId)) throw journalErrors.exists(run.runId);
      const createdAt = records.at(-1)?.at ?? 0;
      const stored: StoredRun = {
        run,
        serial: ++serial,
        createdAt,
        records: [...records],
        status: "running",
        owner: undefined,
      };
      runs.set(run.runId, stored);
      return new MemoryLease(stored);
    },
    acquire(runId, { takeOver }) {
      const stored = find(runId);
      if (stored.owner && !takeOver) throw journalErrors.busy(runId);
      return new MemoryLease(stored);
    },
    read: (runId, skip = 0) => find(runId).records.slice(skip),
    summary: (runId) => summarize(find(runId)),
    list: (query) => pageOf([...runs.values()].reverse(), query),
    delete(runId) {
      if (find(runId).owner) throw journalErrors.busy(runId);
      runs.delete(runId);
    },
  };
}

class MemoryLease implements Lease {
  readonly ttlMs = Infinity;
  readonly #stored: StoredRun;

  constructor(stored: StoredRun) {
    this.#stored = stored;
    stored.owner = this;
  }

  append(records: readonly JournalRecord[], { status }: AppendOptions): void {
    this.renew();
    for (const record of records) this.#stored.records.push(record);
    this.#stored.status = status;
  }

  renew(): void {
    if (this.#stored.owner !== this) throw journalErrors.fenced(this.#stored.run.runId);
  }

  release(): void {
    if (this.#stored.owner === this) this.#stored.owner = undefined;
  }
}

function summarize({ run, createdAt, records, status, owner }: StoredRun): RunSummary {
  return {
    ...run,
    labels: { ...run.labels },
    status: status === "running" && owner === undefined ? "interrupted" : status,
    createdAt,
    updatedAt: records.at(-1)?.at ?? 0,
    length: records.length,
  };
}

function pageOf(newestFirst: readonly StoredRun[], query: RunQuery): Page<RunSummary> {
  const { status, updatedBefore = Infinity, cursor, limit } = query;
  const items: RunSummary[] = [];
  for (const stored of newestFirst) {
    if (stored.serial > Number(cursor ?? Infinity)) continue;
    const summary = summarize(stored);
    if (summary.updatedAt >= updatedBefore || (status && !status.includes(summary.status))) continue;
    if (items.length === limit) return { items, next: String(stored.serial) };
    items.push(summary);
  }
  return { items };
}
