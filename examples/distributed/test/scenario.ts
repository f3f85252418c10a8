// A scenario is a graph and a script that plays it. The script knows nothing of where the graph runs.
import { setTimeout } from "node:timers/promises";
import {
  execute,
  type Journal,
  type Registry,
  type ResumeOptions,
  type Run,
  type RunOptions,
  resume,
  type Sealed,
  send,
} from "pactgraph";

type Start = Pick<RunOptions, "signal" | "maxSteps" | "maxTokens" | "onQuestion">;
type Reply = Pick<ResumeOptions, "answers" | "resolutions" | "maxSteps" | "maxTokens">;

/** The calls that every set-up has. */
export interface Runs {
  execute(graph: Sealed, input: object, options: Start & { runId: string }): Promise<Run>;
  resume(graph: Sealed, options: Reply & { runId: string }): Promise<Run>;
  send(graph: Sealed, message: { runId: string; topic: string; payload: unknown; id?: string }): Promise<void>;
}

/** Makes a set-up ready to run these graphs. */
export type SetUp = (graphs: Sealed[], registry: Registry) => Promise<Runs & { close?(): Promise<void> }>;

/** Runs graphs in this process. */
export function onJournal(journal: Journal): SetUp {
  return async (_, registry) => ({
    execute: (graph, input, options) => execute(graph, input, { ...options, journal, registry }),
    resume: (graph, options) => resume(graph, { ...options, journal, registry }),
    send: (graph, message) => send(graph, { ...message, journal }),
  });
}

const DAY_MS = 86_400_000;

function dueOf({ dueAt }: { dueAt?: Date }) {
  return dueAt && { dueInDays: Math.round((dueAt.getTime() - Date.now()) / DAY_MS) };
}

/** In how many milliseconds the run's first timer or deadline is due. */
function firstDueIn(run: Run): number {
  const waits = run.status === "suspended" ? [...run.pending, ...run.waiting] : [];
  return Math.min(...waits.map((wait) => ("dueAt" in wait && wait.dueAt?.getTime()) || Infinity)) - Date.now();
}

/** What must not depend on the set-up. */
export function resultOf(run: Run) {
  const { status, envelope, visits, usage } = run;
  return {
    status,
    outcome: status === "completed" ? run.outcome : undefined,
    output: status === "completed" ? run.output : undefined,
    error: status === "failed" ? { code: run.error.code, node: run.error.node, message: run.error.message } : undefined,
    waiting: (status === "suspended" ? run.waiting : []).map((open) =>
      open.kind === "question"
        ? { node: open.node, prompt: open.prompt, ...dueOf(open) }
        : {
            node: open.node,
            cause: open.cause.code,
            ...(open.calls.length > 0 && { calls: open.calls.map(({ args }) => args) }),
          },
    ),
    pending: run.pending.map((wait) => ({ ...wait, dueAt: undefined, ...("dueAt" in wait && dueOf(wait)) })),
    undone: run.undone,
    entries: Object.fromEntries(envelope.keys().map((key) => [key, envelope.get(key)])),
    visits: { ...visits },
    checkpoints: run.checkpoints.map(({ node, reason }) => ({ node, reason })),
    usage,
  };
}

/** Plays one run, and keeps what each call gave. */
export class Player {
  readonly transcript: unknown[] = [];
  readonly #runId = crypto.randomUUID();
  /** The latest id that each node waited under. A settled one stays, so that a script can send a stale reply. */
  readonly #ids = new Map<string, string>();
  readonly #runs: Runs;
  readonly #graph: Sealed;

  constructor(runs: Runs, graph: Sealed) {
    this.#runs = runs;
    this.#graph = graph;
  }

  execute(input: object = {}, options: Start = {}) {
    return this.#note(this.#runs.execute(this.#graph, input, { ...options, runId: this.#runId }));
  }

  resume(reply: Reply = {}) {
    return this.#note(this.#runs.resume(this.#graph, { ...reply, runId: this.#runId }));
  }

  send(topic: string, payload: unknown, id?: string) {
    return this.#runs.send(this.#graph, { runId: this.#runId, topic, payload, ...(id && { id }) });
  }

  answer(node: string, value: unknown) {
    return this.resume({ answers: { [this.idOf(node)]: { value, by: "operator" } } });
  }

  resolve(node: string, resolution: NonNullable<Reply["resolutions"]>[string]) {
    return this.resume({ resolutions: { [this.idOf(node)]: resolution } });
  }

  idOf(node: string): string {
    const id = this.#ids.get(node);
    if (id === undefined) throw new Error(`The run has never waited at ${node}.`);
    return id;
  }

  async #note(call: Promise<Run>) {
    let run = await call.catch((error) => {
      this.transcript.push({ refused: error.code });
      throw error;
    });
    // Whether a call returns before a short timer is due depends on the machine, so those are sat out.
    while (firstDueIn(run) < 1000) {
      await setTimeout(Math.max(1, firstDueIn(run)));
      run = await this.#runs.resume(this.#graph, { runId: this.#runId });
    }
    if (run.status === "suspended") for (const { node, id } of run.waiting) this.#ids.set(node, id);
    const result = resultOf(run);
    this.transcript.push(result);
    return result;
  }
}

/** Called anew for each set-up, so that what its nodes count starts from nothing. */
export type Scenario = () => { graph: Sealed; play(run: Player): Promise<void> };
