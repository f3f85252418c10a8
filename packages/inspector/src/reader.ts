// Reads runs for a page that asks again and again. Each record of an open run is fetched once.
import {
  type Journal,
  type JournalRecord,
  journalErrors,
  listRuns,
  PactError,
  type RunSummary,
  readRun,
  type StoredRun,
} from "pactgraph";
import { readRecords } from "pactgraph/internal/library";
import { sentDecisions, type Trace, traceRun } from "pactgraph/internal/operator";
import type { Fate, InboxView, RunView, WaitingList } from "./api.ts";
import { ModelLog } from "./model-log.ts";
import { unless } from "./problems.ts";
import { Recent } from "./recent.ts";
import { problemOf } from "./show/values.ts";
import { liveOf } from "./views/model.ts";
import { overviewOf } from "./views/run.ts";
import { Timeline } from "./views/timeline.ts";
import { fateOf, waitingOf } from "./views/waiting.ts";
import { workersOf } from "./workers.ts";

/** Enough for a page of a thread, and a few runs besides. */
const OPEN_RUNS = 28;
const INBOX_ITEMS = 25;
/** Most failed and cancelled runs wait for nothing, so one request looks through this many batches. */
const INBOX_BATCHES = 80;

/** A run at one moment. */
export interface Snapshot {
  run: StoredRun;
  records: readonly JournalRecord[];
  trace: Trace;
  timeline: Timeline;
  overview: ReturnType<typeof overviewOf>;
  models: ModelLog;
}

/** A run, and not just its id: that of a deleted run can be used again. */
export interface RunName {
  run: string;
  created?: number | undefined;
}

interface Asked {
  version: string;
  ids: string[];
  /** How many of them were decided when the list was made. */
  decided: number;
  list: WaitingList;
}

function versionOf({ createdAt, length, status }: RunSummary): string {
  return `${createdAt} ${length} ${status}`;
}

function isCurrent({ run }: Snapshot, summary: RunSummary): boolean {
  return versionOf(run) === versionOf(summary);
}

export class Reader {
  readonly #journal: Journal;
  readonly #open = new Recent<Snapshot>(OPEN_RUNS);
  readonly #asked = new Recent<Asked>(2 * INBOX_ITEMS * INBOX_BATCHES);

  constructor(journal: Journal) {
    this.#journal = journal;
  }

  /** Throws `run_not_found`. */
  async summary({ run: runId, created }: RunName): Promise<RunSummary> {
    const summary = await this.#journal.summary(runId);
    if (created !== undefined && created !== summary.createdAt) throw journalErrors.notFound(runId);
    return summary;
  }

  async snapshot(name: RunName): Promise<Snapshot> {
    const snapshot = await this.#read(await this.summary(name));
    this.#open.set(name.run, snapshot);
    return snapshot;
  }

  async overview({ run, overview, models }: Snapshot): Promise<RunView> {
    const workers = overview.isOver ? "none" : await workersOf(this.#journal, run);
    const isOpen = run.status !== "failed" && run.status !== "cancelled";
    return {
      ...overview,
      waiting: await this.#waitingIn(run),
      live: run.status === "running" ? liveOf(await models.catchUp()) : [],
      hasWorker: workers === "serving",
      unserved: typeof workers === "object" && isOpen && run.status !== "running" ? workers : undefined,
    };
  }

  async inbox(cursor: string | undefined): Promise<InboxView> {
    const inbox: InboxView = { items: [], omitted: 0, next: cursor, unreadable: [] };
    const status = ["running", "suspended", "interrupted", "cancelled", "failed"] as const;
    for (let batch = 0; batch < INBOX_BATCHES && inbox.items.length + inbox.unreadable.length < INBOX_ITEMS; batch++) {
      const query = { status, mayNeedSomebody: true, cursor: inbox.next, limit: INBOX_ITEMS };
      const page = await listRuns(this.#journal, query);
      for (const summary of page.items) {
        try {
          const { items, omitted } = await this.#waitingIn(summary);
          inbox.items.push(...items.filter((item) => item.kind === "question" || !item.hasFailed));
          inbox.omitted += omitted;
        } catch (error) {
          const problem = problemOf(
            error instanceof PactError ? error : new PactError("journal_failed", String(error)),
          );
          // Another process may delete a run between the listing and the reading.
          if (problem.code !== "run_not_found") inbox.unreadable.push({ runId: summary.runId, ...problem });
        }
      }
      inbox.next = page.next;
      if (page.next === undefined) break;
    }
    return inbox;
  }

  async fate(name: RunName, id: string): Promise<Fate> {
    const snapshot = await unless("run_not_found", this.snapshot(name));
    if (snapshot === undefined) return { settled: "Its run was deleted" };
    return fateOf(snapshot.run, id, (await sentDecisions(this.#journal, name.run, [id])).get(id));
  }

  /** The last snapshot that a page has asked for of this very run. */
  #last({ runId, createdAt }: RunSummary): Snapshot | undefined {
    const last = this.#open.get(runId);
    return last?.run.createdAt === createdAt ? last : undefined;
  }

  async #read(summary: RunSummary): Promise<Snapshot> {
    const known = this.#last(summary);
    if (known && isCurrent(known, summary)) return known;
    const { run, records } = await this.#stored(summary, known?.records);
    const trace = traceRun(records, summary.status === "running");
    const models = known?.models ?? new ModelLog(this.#journal, summary.runId);
    const timeline = new Timeline(run, trace.visits);
    return { run, records, trace, models, timeline, overview: overviewOf(run, trace, timeline) };
  }

  /** Reads only the records that follow those which were `kept`. */
  async #stored(summary: RunSummary, kept: readonly JournalRecord[] = []): Promise<Pick<Snapshot, "run" | "records">> {
    const { runId, length } = summary;
    const records = kept.concat(await readRecords(this.#journal, runId, kept.length)).slice(0, length);
    const journal = {
      summary: () => summary,
      read: () => records,
      mailbox: this.#journal.mailbox,
    } as unknown as Journal;
    return { run: await readRun(journal, runId), records };
  }

  /** A decision that waits in the mailbox for the run's owner has been made all the same. */
  async #waitingIn(summary: RunSummary): Promise<WaitingList> {
    const sent = (ids: string[]) => sentDecisions(this.#journal, summary.runId, ids);
    const known = this.#asked.get(summary.runId);
    if (known?.version === versionOf(summary) && known.decided === (await sent(known.ids)).size) return known.list;
    const last = this.#last(summary);
    const open = last && isCurrent(last, summary) ? last : undefined;
    const { run, records } = open ?? (await this.#stored(summary, last?.records));
    const ids = run.waiting.map(({ id }) => id);
    const decided = await sent(ids);
    // Tracing replays the run again, which the inbox would otherwise do for every busy run at every poll.
    const list =
      ids.length === 0
        ? { items: [], omitted: 0 }
        : waitingOf(run, open?.trace ?? traceRun(records, summary.status === "running"), decided);
    this.#asked.set(run.runId, { version: versionOf(run), ids, decided: decided.size, list });
    return list;
  }
}
