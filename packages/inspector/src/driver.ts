// Passes what a person decides to the run service. A request returns once that is recorded, and not when the run ends.
import type { Journal, Registry, ResumeOptions, Run, RunSummary, Sealed } from "pactgraph";
import { deleteRun, forkRun, PactError, resume, send } from "pactgraph";
import { journalRuns, resumeOrHandOver, wake } from "pactgraph/runs";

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
  /** Names a fork. Default: a random UUID. */
  newRunId?(): string;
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

  async resume(runId: string, decisions: Decisions = {}): Promise<void> {
    await this.#drive(resumeOrHandOver, await this.codeOf(runId), runId, decisions);
  }

  async send(runId: string, message: { topic: string; payload: unknown; id?: string }): Promise<void> {
    const { graph } = await this.codeOf(runId);
    await send(graph, { ...message, runId, journal: this.#journal } as never);
    this.#wake(runId);
  }

  async cancel(runId: string, final: boolean): Promise<void> {
    await journalRuns(this.#journal).cancel(runId, { final, by: this.#options.by });
    // Undoing takes the run's code.
    if (final) this.#wake(runId);
  }

  /** The copy runs here, so that it runs the code which the person has in front of them. Gives its id. */
  async fork(parent: string, step: number, edits: Record<string, unknown>, live: boolean): Promise<string> {
    const { journal, by, newRunId = () => crypto.randomUUID() } = this.#options;
    const code = await this.codeOf(parent);
    // The other labels could put the copy in a customer's inbox. Without this one, its code could not be found again.
    const { module } = (await journal.summary(parent)).labels;
    const labels = module === undefined ? {} : { module };
    const options = { journal, runId: parent, newRunId: newRunId(), at: { step }, edits, labels, live, by };
    const { runId } = await forkRun(code.graph, options);
    try {
      await this.#drive(resume, code, runId);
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
    while (this.#working.size > 0) await Promise.allSettled(this.#working);
  }

  /** Settles once the decisions are recorded or refused. What happens after that is in the journal. */
  #drive(
    goOn: (graph: Sealed, options: ResumeOptions) => Promise<Run | undefined>,
    { graph, registry }: Code,
    runId: string,
    decisions: Decisions = {},
  ): Promise<void> {
    this.refusals.delete(runId);
    return new Promise((accepted, refused) => {
      const driving = goOn(graph, {
        ...decisions,
        ...this.#placeOf(runId),
        registry,
        onEvent: ({ type }) => type === "run-start" && accepted(),
      });
      const settled = (run: Run | undefined): void => {
        accepted();
        if (run === undefined) this.#wake(runId);
      };
      this.#track(driving.then(settled, refused));
    });
  }

  /** An owner reads its run's mail, but may leave just before some arrives. Without workers, nobody else would read it. */
  #wake(runId: string): void {
    const waking = this.codeOf(runId).then(({ graph, registry }) => wake(graph, { ...this.#placeOf(runId), registry }));
    this.#track(waking.catch((error) => error instanceof PactError && this.refusals.set(runId, error)));
  }

  #placeOf(runId: string): { journal: Journal; runId: string; signal: AbortSignal } {
    // A signal of its own, since Node warns of an eleventh listener on a shared one.
    return { journal: this.#journal, runId, signal: AbortSignal.any([this.#stopping.signal]) };
  }

  #track(work: Promise<unknown>): void {
    this.#working.add(work);
    void work.finally(() => this.#working.delete(work));
  }
}
