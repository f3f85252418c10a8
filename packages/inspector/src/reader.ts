// Reads runs for a page that asks again and again. Each record of an open run is fetched once.
import { type Journal, journalErrors, listRuns, PactError, type RunSummary } from "pactgraph";
import { ignoring } from "pactgraph/authoring";
import { readHistory, traceRun, workersOf } from "pactgraph/explain";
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
    const snapshot = await this.#read(await this.summary(name));
    this.#open.set(name.run, snapshot);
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
    const snapshot = await this.snapshot(name).catch(ignoring("run_not_found"));
    return snapshot ? fateOf(snapshot.run, id) : { settled: "Its run was deleted" };
  }

  /** The last snapshot that a page has asked for of this very run. */
  #last({ runId, createdAt }: RunSummary): Snapshot | undefined {
    const last = this.#open.get(runId);
    return last?.run.createdAt === createdAt ? last : undefined;
  }

  /** A decision or a cancel counts from when it is in the run's mail, before it adds any record. */
  async #versionOf({ runId, createdAt, length, status }: RunSummary): Promise<string> {
    return `${createdAt} ${length} ${status} ${(await this.#journal.queue.entry(runId)).mailLength}`;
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

  async #waitingIn(summary: RunSummary): Promise<WaitingList> {
    const version = await this.#versionOf(summary);
    const known = this.#asked.get(summary.runId);
    if (known?.version === version) return known.list;
    const { run, records } = await readHistory(this.#journal, summary, this.#last(summary)?.records);
    // Tracing replays the run again, which the inbox would otherwise do for every busy run at every poll.
    const list =
      run.waiting.length === 0
        ? { items: [], omitted: 0 }
        : waitingOf(run, traceRun(records, summary.status === "running"));
    this.#asked.set(run.runId, { version, list });
    return list;
  }
}
