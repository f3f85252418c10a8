// Records what a person decides. A run that has workers is left to them, and any other goes on in this process.

import { setTimeout as pause } from "node:timers/promises";
import {
  deleteRun,
  forkRun,
  type Journal,
  PactError,
  type Registry,
  type ResumeOptions,
  type RunSummary,
  readRun,
  resume,
  type Sealed,
  type StoredRun,
  send,
} from "pactgraph";
import { hasCode } from "pactgraph/internal/library";
import { journalRuns } from "pactgraph/runs";
import { workersOf } from "./workers.ts";

const POLL_MS = 100;

export interface Code {
  graph: Sealed;
  registry: Registry;
}

export interface DriverOptions {
  journal: Journal;
  /** Who is recorded as deciding. The page has no say in it. */
  by: string;
  /** Gives the code of a run. Reading needs none. */
  load(run: RunSummary): Promise<Code>;
  newRunId(): string;
}

type Decisions = Pick<ResumeOptions, "answers" | "resolutions">;

export class Driver {
  readonly #options: DriverOptions;
  readonly #journal: Journal;
  readonly #stopping = new AbortController();
  readonly #working = new Set<Promise<unknown>>();
  /** By run: why it could not go on here, after the page had been told that all was well. */
  readonly refusals = new Map<string, unknown>();

  constructor(options: DriverOptions) {
    this.#options = options;
    this.#journal = options.journal;
  }

  async codeOf(runId: string): Promise<Code> {
    return this.#options.load(await this.#journal.summary(runId));
  }

  async decide(runId: string, decisions: Decisions): Promise<void> {
    const code = await this.codeOf(runId);
    const run = await readRun(this.#journal, runId);
    const answer = () => journalRuns(this.#journal).answer(code.graph, { runId, ...decisions });
    if ((await workersOf(this.#journal, run)) !== "none") {
      return hasStopped(run) ? this.#requeue(code, run, decisions) : answer();
    }
    try {
      await this.#drive(code, runId, decisions);
    } catch (error) {
      if (!hasCode(error, "run_busy") || !this.#journal.queue) throw error;
      await answer();
      const ids = Object.keys({ ...decisions.answers, ...decisions.resolutions });
      this.#seeThrough(runId, (now) => !hasStopped(now) && now.waiting.some(({ id }) => ids.includes(id)));
    }
  }

  /** A stopped run goes back to the workers that serve it now. Any other goes on here. */
  async resume(runId: string): Promise<void> {
    const code = await this.codeOf(runId);
    const run = await readRun(this.#journal, runId);
    const isTheirs = hasStopped(run) && (await workersOf(this.#journal, run)) === "serving";
    return isTheirs ? this.#requeue(code, run, {}) : this.#drive(code, runId, {});
  }

  async send(runId: string, message: { topic: string; payload: unknown; id?: string }): Promise<void> {
    const { graph } = await this.codeOf(runId);
    const journal = this.#journal;
    const given = { runId, ...message } as never;
    await (journal.queue
      ? journalRuns(journal).send(graph, given)
      : send(graph, { ...message, runId, journal } as never));
    if ((await workersOf(journal, await readRun(journal, runId))) !== "none") return;
    const takes = (wait: StoredRun["pending"][number]): boolean =>
      wait.kind === "topic" && wait.topic === message.topic;
    this.#seeThrough(runId, (now) => !hasStopped(now) && now.pending.some(takes));
  }

  async cancel(runId: string, final: boolean): Promise<void> {
    await journalRuns(this.#journal).cancel(runId, { final, by: this.#options.by });
    if (!final || (await workersOf(this.#journal, await readRun(this.#journal, runId))) !== "none") return;
    // Undoing takes the run's code.
    this.#seeThrough(runId, (now) => now.status !== "completed" && !isCancelledForGood(now));
  }

  /** The copy runs here, so that it runs the code which the person has in front of them. Gives its id. */
  async fork(parent: string, step: number, edits: Record<string, unknown>, live: boolean): Promise<string> {
    const { journal, by, newRunId } = this.#options;
    const code = await this.codeOf(parent);
    // The other labels could put the copy in a customer's inbox. Without this one, its code could not be found again.
    const { module } = (await journal.summary(parent)).labels;
    const labels = module === undefined ? {} : { module };
    const options = { journal, runId: parent, newRunId: newRunId(), at: { step }, edits, labels, live, by };
    const { runId } = await forkRun(code.graph, options);
    try {
      await this.#drive(code, runId, {});
    } catch (refusal) {
      // Nothing has run, and each new try would leave another copy behind.
      await deleteRun(journal, runId);
      throw refusal;
    }
    return runId;
  }

  /** Cancels the runs under way here, and waits until each has recorded that. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.allSettled(this.#working);
  }

  /** Settles once the decisions are recorded or refused. What happens after that is in the journal. */
  #drive({ graph, registry }: Code, runId: string, decisions: Decisions): Promise<void> {
    this.refusals.delete(runId);
    return new Promise((accepted, refused) => {
      const driving = resume(graph, {
        ...decisions,
        runId,
        registry,
        journal: this.#journal,
        // A signal of its own, since Node warns of an eleventh listener on a shared one.
        signal: AbortSignal.any([this.#stopping.signal]),
        onEvent: ({ type }) => type === "run-start" && accepted(),
      });
      this.#track(driving.then(() => accepted(), refused));
    });
  }

  /** `Runs.resume` waits for the whole run, and the page only until the run is back in the queue. */
  async #requeue({ graph }: Code, { runId, length }: StoredRun, decisions: Decisions): Promise<void> {
    const resuming = journalRuns(this.#journal).resume(graph, { runId, ...decisions });
    while (!(await Promise.race([resuming, this.#pause()]))) {
      if ((await this.#journal.summary(runId)).length > length) return;
    }
  }

  /** An owner reads its run's mail, but may leave just before some arrives. No worker would make up for that. */
  #seeThrough(runId: string, isUnread: (run: StoredRun) => boolean): void {
    const goOn = async (): Promise<void> => {
      for (; ; await this.#pause()) {
        if ((await this.#journal.summary(runId)).status === "running") continue;
        if (!isUnread(await readRun(this.#journal, runId))) return;
        try {
          return await this.#drive(await this.codeOf(runId), runId, {});
        } catch (error) {
          if (!hasCode(error, "run_busy")) throw error;
        }
      }
    };
    this.#track(goOn().catch((error) => error instanceof PactError && this.refusals.set(runId, error)));
  }

  #pause(): Promise<undefined> {
    return pause(POLL_MS, undefined, { signal: AbortSignal.any([this.#stopping.signal]) });
  }

  #track(work: Promise<unknown>): void {
    this.#working.add(work);
    void work.finally(() => this.#working.delete(work));
  }
}

function hasStopped({ status }: RunSummary): boolean {
  return status === "failed" || status === "cancelled";
}

export function isCancelledForGood({ incidents }: StoredRun): boolean {
  return incidents.some((incident) => incident.type === "cancelled" && incident.final);
}
