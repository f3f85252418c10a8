// Reads runs for a page that asks again and again. Each record of an open run is fetched once.
import { type Journal, type JournalRecord, listRuns, type RunSummary, readRun, type StoredRun } from "pactgraph";
import type { InboxView, RunView, WaitingList } from "./api.ts";
import { Recent } from "./recent.ts";
import { overviewOf, problemOf, waitingOf } from "./views.ts";

const OPEN_RUNS = 8;
const INBOX_ITEMS = 25;
/** Most failed and cancelled runs wait for nothing, so one request looks through this many batches. */
const INBOX_BATCHES = 80;

/** A run at one moment. */
export interface Snapshot {
  run: StoredRun;
  overview: RunView;
  records: readonly JournalRecord[];
  /** Answers for this run from memory. */
  journal: Journal;
}

function versionOf({ createdAt, length, status }: RunSummary): string {
  return `${createdAt} ${length} ${status}`;
}

export class Reader {
  readonly #journal: Journal;
  readonly #open = new Recent<Snapshot>(OPEN_RUNS);
  readonly #waiting = new Recent<{ version: string; list: WaitingList }>(2 * INBOX_ITEMS * INBOX_BATCHES);

  constructor(journal: Journal) {
    this.#journal = journal;
  }

  async snapshot(runId: string): Promise<Snapshot> {
    const summary = await this.#journal.summary(runId);
    const known = this.#open.get(runId);
    const snapshot = known && versionOf(known.run) === versionOf(summary) ? known : await this.#read(summary, known);
    this.#open.set(runId, snapshot);
    return snapshot;
  }

  async #read(summary: RunSummary, known: Snapshot | undefined): Promise<Snapshot> {
    // A deleted run's id can be used again.
    const kept = known?.run.createdAt === summary.createdAt ? known.records : [];
    const records = kept.concat(await this.#journal.read(summary.runId, kept.length)).slice(0, summary.length);
    const journal = { summary: () => summary, read: () => records } as Pick<Journal, "summary" | "read"> as Journal;
    const run = await readRun(journal, summary.runId);
    return { run, overview: overviewOf(run), records, journal };
  }

  async inbox(cursor: string | undefined): Promise<InboxView> {
    const inbox: InboxView = { items: [], omitted: 0, next: cursor, unreadable: [] };
    const status = ["suspended", "interrupted", "cancelled", "failed"] as const;
    for (let batch = 0; batch < INBOX_BATCHES && inbox.items.length + inbox.unreadable.length < INBOX_ITEMS; batch++) {
      const page = await listRuns(this.#journal, { status, cursor: inbox.next, limit: INBOX_ITEMS });
      for (const summary of page.items) {
        try {
          const { items, omitted } = await this.#waitingIn(summary);
          inbox.items.push(...items);
          inbox.omitted += omitted;
        } catch (error) {
          const problem = problemOf(error);
          // Another process may delete a run between the listing and the reading.
          if (problem.code !== "run_not_found") inbox.unreadable.push({ runId: summary.runId, ...problem });
        }
      }
      inbox.next = page.next;
      if (page.next === undefined) break;
    }
    return inbox;
  }

  async #waitingIn(summary: RunSummary): Promise<WaitingList> {
    const known = this.#waiting.get(summary.runId);
    if (known?.version === versionOf(summary)) return known.list;
    const run = await readRun(this.#journal, summary.runId);
    const list = waitingOf(run);
    this.#waiting.set(run.runId, { version: versionOf(run), list });
    return list;
  }
}
