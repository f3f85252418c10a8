// Records a person's decision, and goes on with the run in the background.
import {
  deleteRun,
  forkRun,
  type Journal,
  type Registry,
  type ResumeOptions,
  type RunSummary,
  resume,
  type Sealed,
} from "pactgraph";

interface Code {
  graph: Sealed;
  registry: Registry;
}

export interface DriverOptions {
  journal: Journal;
  /** Who is recorded as deciding. The page has no say in it. */
  by: string;
  /** Gives the code of a run. Only a decision or a fork needs it. */
  load(run: RunSummary): Promise<Code>;
  newRunId(): string;
}

type Decisions = Pick<ResumeOptions, "answers" | "resolutions">;

export class Driver {
  readonly #options: DriverOptions;
  readonly #stopping = new AbortController();
  readonly #driving = new Set<Promise<unknown>>();

  constructor(options: DriverOptions) {
    this.#options = options;
  }

  async resume(runId: string, decisions: Decisions): Promise<{ runId: string }> {
    const { journal, load } = this.#options;
    await this.#drive(await load(await journal.summary(runId)), runId, decisions);
    return { runId };
  }

  async fork(parent: string, step: number, edits: Record<string, unknown>): Promise<{ runId: string }> {
    const { journal, load, by, newRunId } = this.#options;
    const code = await load(await journal.summary(parent));
    const { runId } = await forkRun(code.graph, {
      journal,
      runId: parent,
      newRunId: newRunId(),
      at: { step },
      edits,
      by,
    });
    try {
      await this.#drive(code, runId, {});
    } catch (refusal) {
      // Nothing has run, and each new try would leave another copy behind.
      await deleteRun(journal, runId);
      throw refusal;
    }
    return { runId };
  }

  /** Cancels the runs under way, and waits until each has recorded that. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.allSettled(this.#driving);
  }

  /** Settles once the decisions are recorded or refused. What happens after that is in the journal. */
  #drive({ graph, registry }: Code, runId: string, decisions: Decisions): Promise<unknown> {
    return new Promise((accepted, refused) => {
      const driving: Promise<unknown> = resume(graph, {
        ...decisions,
        runId,
        registry,
        journal: this.#options.journal,
        // A signal of its own, since Node warns of an eleventh listener on a shared one.
        signal: AbortSignal.any([this.#stopping.signal]),
        onEvent: ({ type }) => type === "run-start" && accepted(undefined),
      })
        .then(accepted, refused)
        .finally(() => this.#driving.delete(driving));
      this.#driving.add(driving);
    });
  }
}
