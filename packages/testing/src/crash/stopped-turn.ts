// A turn of a thread that is cut short at one point, and the turn that comes after it.
import { setImmediate } from "node:timers/promises";
import type { Journal, ModelRequest, Run, RunEvent, RunStatus } from "pactgraph";
import { deleteRun, execute, PactError, readRun, readThread, resume } from "pactgraph";
import { hasCode, hasEffects } from "pactgraph/authoring";
import { journalRuns } from "pactgraph/runs";
import type { FakeClock } from "../fake-clock.ts";
import { type Crash, crashOf, type Faults, Machine, type Write } from "./machine.ts";
import { runningClock } from "./outside.ts";
import type { Aftermath, MadeCall } from "./told.ts";
import { type CallOptions, type CrashScenario, failedRun, RUN_ID, runTrial, startOrResume } from "./trial.ts";
import { describeCrash, describeWrite, show } from "./verdict.ts";

/** The last two are crashes, just before and just after a write. A final cancel follows them. */
export const WAYS = ["stop", "final cancel", "model failure", "journal failure", "before", "after"] as const;

export interface Stop {
  readonly way: (typeof WAYS)[number];
  /** Counts the writes from 1. The first three ways also count the calls with an effect, and strike while one is under way. */
  readonly point: number;
  readonly powerCut?: boolean;
}

const THREAD = "crash-test";
const ENDED: readonly RunStatus[] = ["completed", "failed", "cancelled"];

export class StoppedTurn {
  readonly machine: Machine;
  /** What has cut the turn short, and where. Nothing until then, and so also if the turn has fewer points. */
  cause: string | undefined;
  readonly #scenario: CrashScenario & { thread: string; clock: FakeClock };
  readonly #stop: Stop;
  /** By the id that the conversation has for each. */
  readonly #made = new Map<string, MadeCall>();
  #points = 0;
  #lastWrite = "";
  #modelFails = false;
  #crash: Crash | undefined;
  #current: { journal: Journal; controller: AbortController } | undefined;

  /** `faults` come on top of the stop. */
  constructor(scenario: CrashScenario, stop: Stop, faults?: Faults) {
    this.#scenario = { ...scenario, thread: scenario.thread ?? THREAD, clock: scenario.clock ?? runningClock() };
    this.#stop = stop;
    this.machine = new Machine({
      ...faults,
      meddle: (write) => this.#atWrite(write),
      crashAt: (write) => {
        const crash = this.#crash;
        this.#crash = undefined;
        return crash ?? faults?.crashAt(write);
      },
    });
  }

  /** Takes the turn to its end, and then runs the next with the same input. */
  async runWithNext(): Promise<Aftermath> {
    const { graph, input, answer, resolve, message, check, ...options } = this.#scenario;
    const onEvent = (event: RunEvent): unknown => {
      this.#hear(event);
      return options.onEvent?.(event);
    };
    const { run } = await runTrial({ ...this.#scenario, onEvent }, this.machine, (given) => this.#call(given));
    const journal = await this.machine.copy();
    await this.#clearLine(journal);
    const { values } = await readThread(journal, options.thread);

    const requests: ModelRequest[] = [];
    await execute(graph, input, {
      ...options,
      journal,
      onEvent(event) {
        if (event.type === "call-start" && event.request) requests.push(event.request);
        return options.onEvent?.(event);
      },
    });
    return { graph, run, records: this.machine.records, made: [...this.#made.values()], values, requests };
  }

  async #call(given: CallOptions): Promise<Run> {
    const { way } = this.#stop;
    const { journal } = given;
    const controller = new AbortController();
    const options = { ...given, signal: AbortSignal.any([given.signal, controller.signal]) };
    this.#current = { journal, controller };
    if (this.cause && way === "stop") controller.abort();
    if (this.cause && this.machine.status && ["final cancel", "before", "after"].includes(way)) {
      await this.#cancel(journal, true);
      const { phase } = await readRun(journal, RUN_ID);
      if (phase === "closed") return journalRuns(journal).result(this.#scenario.graph, RUN_ID);
      // The cancel has withdrawn the questions.
      return resume(this.#scenario.graph, { ...options, answers: {} });
    }
    return startOrResume(this.#scenario, this.machine, options).catch((error) => {
      // A resume throws if its first write fails.
      if (way !== "journal failure" || !this.cause || !hasCode(error, "journal_failed")) throw error;
      return failedRun(journal, error);
    });
  }

  #cancel(journal: Journal, final: boolean): Promise<void> {
    return journalRuns(journal, { clock: this.#scenario.clock }).cancel(RUN_ID, { final });
  }

  /** A turn that still waits for something would keep the next one out. No cancel ends one that is undoing. */
  async #clearLine(journal: Journal): Promise<void> {
    const isInLine = async (): Promise<boolean> => !ENDED.includes((await journal.summary(RUN_ID)).status);
    if (await isInLine()) await this.#cancel(journal, false);
    if (await isInLine()) await deleteRun(journal, RUN_ID);
  }

  #isDue(): boolean {
    return this.#current !== undefined && ++this.#points === this.#stop.point;
  }

  #atWrite(write: Write): Promise<void> | undefined {
    const { way, powerCut } = this.#stop;
    this.#lastWrite = describeWrite(write);
    // Until it has its thread's values, the run is no turn yet.
    if (write.records.some(({ type }) => type === "started" || type === "carried") || !this.#isDue()) return;
    if (way !== "before" && way !== "after") return this.#strike(`at ${this.#lastWrite}`);
    this.#crash = crashOf(way, powerCut);
    this.cause = `${describeCrash({ ...write, ...this.#crash })}, and a final cancel`;
    return;
  }

  #strike(where: string): Promise<void> | undefined {
    const { way } = this.#stop;
    this.cause = `${way} ${where}`;
    if (way === "journal failure") throw new Error("simulated failure of the journal");
    if (way === "model failure") this.#modelFails = true;
    if (way === "stop") this.#current?.controller.abort();
    return way === "final cancel" ? this.#cancelAndWait(this.#current?.journal as Journal) : undefined;
  }

  /** The owner takes a turn of the event loop to read its mail. */
  async #cancelAndWait(journal: Journal): Promise<void> {
    await this.#cancel(journal, true);
    await setImmediate();
    await setImmediate();
  }

  #hear(event: RunEvent): void {
    if (event.type === "call-start" && event.request && this.#modelFails) {
      this.#modelFails = false;
      event.around?.(() => {
        throw new PactError("model_unreachable", "simulated failure of the model", { details: { retryable: false } });
      });
    }
    if ((event.type !== "call-start" && event.type !== "call-end") || !hasEffects(event.capability)) return;
    const { toolCallId: id, node, capability } = event;
    if (id === undefined) return;
    const call = this.#made.get(id) ?? { id, node, tool: capability.name, mayHaveActed: 0 };
    this.#made.set(id, call);
    if (event.type === "call-end") {
      if (event.error?.definite) call.mayHaveActed--;
      return;
    }
    call.mayHaveActed++;
    if (WAYS.indexOf(this.#stop.way) > WAYS.indexOf("model failure") || !this.#isDue()) return;
    const strikeDuring = async (work: () => unknown): Promise<unknown> => {
      const running = (async () => work())();
      await Promise.allSettled([running, this.#strike(`in the call of ${show(call.tool)} after ${this.#lastWrite}`)]);
      return running;
    };
    event.around?.(<Result>(work: () => Result) => strikeDuring(work) as Result);
  }
}
