// Reads runs for a page that asks again and again. Each record of an open run is fetched once.
import { type Journal, journalErrors, listRuns, PactError, type RunSummary } from "pactgraph";
import { ignoring } from "pactgraph/authoring";
import { readHistory, readWaits, traceRun, workersOf } from "pactgraph/explain";
import type { Fate, InboxView, RunView, WaitingList } from "./api.ts";
import { ModelLog } from "./model-log.ts";
import { Recent } from "./recent.ts";
import { problemOf, showError } from "./show/values.ts";
import { liveOf } from "./views/model.ts";
import { overviewOf } from "./views/run.ts";
import type { Snapshot } from "./views/snapshot.ts";
import { Timeline } from "./views/timeline.ts";
import { fateOf, waitingOf } from "./views/waiting.ts";

/** Enough for a page of a thread, and a few runs besides. */
const OPEN_RUNS = 28;
const INBOX_ITEMS = 25;
/** Most failed and cancelled runs wait for nothing, so one request looks through this many batches. */
const INBOX_BATCHES = 80;
const NOTHING_WAITS: WaitingList = { items: [], omitted: 0 };

/** A run, and not just its id: that of a deleted run can be used again. */
export interface RunName {
  run: string;
  created?: number | undefined;
}

export class Reader {
  readonly #journal: Journal;
  readonly #open = new Recent<Snapshot>(OPEN_RUNS);
  readonly #asked = new Recent<{ version: string; list: WaitingList }>(2 * INBOX_ITEMS * INBOX_BATCHES);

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
    return this.snapshotAt(await this.summary(name));
  }

  /** For a run that has just been listed. If it had completed when it was last read, the journal is asked nothing. */
  async snapshotAt(summary: RunSummary): Promise<Snapshot> {
    const snapshot = await this.#read(summary);
    this.#open.set(summary.runId, snapshot);
    return snapshot;
  }

  async overview({ run, trace, overview, models }: Snapshot): Promise<RunView> {
    const workers = run.accepts.includes("resume") ? await workersOf(this.#journal, run.runId) : "none";
    return {
      ...overview,
      waiting: waitingOf(run, trace),
      live: run.status === "running" ? liveOf(await models.catchUp()) : [],
      hasWorker: workers === "serving",
      unserved: typeof workers === "object" && run.accepts.includes("wake") ? showError(workers) : undefined,
    };
  }

  async inbox(cursor: string | undefined): Promise<InboxView> {
    const inbox: InboxView = { items: [], omitted: 0, next: cursor, unreadable: [] };
    const status = ["running", "suspended", "interrupted", "cancelled", "failed"] as const;
    for (let batch = 0; batch < INBOX_BATCHES && inbox.items.length + inbox.unreadable.length < INBOX_ITEMS; batch++) {
      const query = { status, mayNeedSomebody: true, cursor: inbox.next, limit: INBOX_ITEMS };
      const page = await listRuns(this.#journal, query);
      for (const part of await Promise.all(page.items.map((summary) => this.#inboxOf(summary)))) {
        inbox.items.push(...part.items);
        inbox.omitted += part.omitted;
        if (part.unreadable) inbox.unreadable.push(part.unreadable);
      }
      inbox.next = page.next;
      if (page.next === undefined) break;
    }
    return inbox;
  }

  async fate(name: RunName, id: string): Promise<Fate> {
    const snapshot = await this.snapshot(name).catch(ignoring("run_not_found"));
    return snapshot ? fateOf(snapshot.run, id) : { settled: "Its run was deleted" };
  }

  /** The last snapshot that a page has asked for of this very run. */
  #last({ runId, createdAt }: RunSummary): Snapshot | undefined {
    const last = this.#open.get(runId);
    return last?.run.createdAt === createdAt ? last : undefined;
  }

  /** A decision or a cancel counts from when it is in the run's mail, before it adds any record. */
  async #versionOf(summary: RunSummary): Promise<string> {
    if (summary.status === "completed") return versionOfRecords(summary);
    return `${versionOfRecords(summary)} ${(await this.#journal.queue.entry(summary.runId)).mailLength}`;
  }

  async #read(summary: RunSummary): Promise<Snapshot> {
    const version = await this.#versionOf(summary);
    const known = this.#last(summary);
    if (known?.version === version) return known;
    const { run, records } = await readHistory(this.#journal, summary, known?.records);
    const trace = traceRun(records, summary.status === "running");
    const models = known?.models ?? new ModelLog(this.#journal, summary.runId);
    const timeline = new Timeline(run, trace.visits);
    return { version, run, records, trace, models, timeline, overview: overviewOf(run, trace, timeline) };
  }

  async #inboxOf(summary: RunSummary): Promise<WaitingList & { unreadable?: InboxView["unreadable"][number] }> {
    try {
      return await this.#waitingIn(summary);
    } catch (error) {
      const problem = problemOf(error instanceof PactError ? error : new PactError("journal_failed", String(error)));
      // Another process may delete a run between the listing and the reading.
      if (problem.code === "run_not_found") return NOTHING_WAITS;
      return { ...NOTHING_WAITS, unreadable: { runId: summary.runId, ...problem } };
    }
  }

  async #waitingIn(summary: RunSummary): Promise<WaitingList> {
    const known = this.#asked.get(summary.runId);
    if (known?.version === versionOfRecords(summary)) return known.list;
    // Most runs that are busy or have stopped ask nothing, and it does not take their whole history to see that.
    const mayAsk =
      summary.status === "suspended" ||
      (known !== undefined && !isEmpty(known.list)) ||
      (await readWaits(this.#journal, summary))?.waiting.length;
    if (!mayAsk) return this.#keep(summary, NOTHING_WAITS);
    const version = await this.#versionOf(summary);
    if (known?.version === version) return known.list;
    const { run, records } = await readHistory(this.#journal, summary, this.#last(summary)?.records);
    const { items, omitted } = waitingOf(run, traceRun(records, summary.status === "running"));
    const list = { items: items.filter((item) => item.kind === "question" || !item.hasFailed), omitted };
    return this.#keep(summary, list, isEmpty(list) ? undefined : version);
  }

  /** Mail settles what is open, and opens nothing. So an empty list holds until the run has a new record. */
  #keep(summary: RunSummary, list: WaitingList, version = versionOfRecords(summary)): WaitingList {
    this.#asked.set(summary.runId, { version, list });
    return list;
  }
}

function isEmpty({ items, omitted }: WaitingList): boolean {
  return items.length + omitted === 0;
}

function versionOfRecords({ createdAt, length, status }: RunSummary): string {
  return `${createdAt} ${length} ${status}`;
}
