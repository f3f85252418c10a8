import { createHash, randomUUID } from "node:crypto";
import type { Logger } from "pino";
import type { Usage } from "../capability/model.ts";
import type { Registry } from "../capability/registry.ts";
import { blame, PactError } from "../errors.ts";
import type { CodeTable } from "../graph/code.ts";
import type { Bindings } from "../graph/placement.ts";
import { registryOf } from "../graph/preflight.ts";
import { toRecord } from "../journal/compact.ts";
import type { Awaitable, Lease } from "../journal/journal.ts";
import type { JournalRecord } from "../journal/record.ts";
import { Recorder } from "../journal/recorder.ts";
import { type RunState, visitIdentity } from "../journal/run-state.ts";
import { DEFAULT_MAX_STEPS, type RunLimits } from "../limits.ts";
import type { Frame, VisitFrame } from "../scheduler/frame.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { hasErrorRoute } from "../scheduler/status.ts";
import type { Transition } from "../scheduler/transition.ts";
import { refuseSpending } from "./bounds.ts";
import { createEmit, type Emit } from "./events.ts";
import { Halt } from "./halt.ts";
import type { VisitHost } from "./host.ts";
import type { RunOptions } from "./options.ts";

export interface SessionParts {
  readonly runId: string;
  readonly code: CodeTable;
  readonly state: RunState;
  readonly bindings: ReadonlyMap<string, Bindings>;
  readonly limits: RunLimits;
  readonly lease: Lease | undefined;
}

export interface Decided {
  readonly frame: VisitFrame;
  readonly transition: Transition;
}

/** One call of `execute` or `resume`: a run's state, together with all that this process brings to it. */
export class Session implements VisitHost<VisitFrame> {
  readonly runId: string;
  readonly code: CodeTable;
  readonly state: RunState;
  readonly scheduler: Scheduler;
  readonly options: RunOptions;
  readonly limits: RunLimits;
  readonly maxSteps: number;
  readonly registry: Registry;
  readonly bindings: ReadonlyMap<string, Bindings>;
  readonly emit: Emit | undefined;
  readonly logger: Logger | undefined;
  readonly recorder: Recorder | undefined;
  readonly halt: Halt;
  /** A failure of the run as a whole, which no error route can take. */
  fatal: PactError | undefined = undefined;

  constructor({ runId, code, state, bindings, limits, lease }: SessionParts, options: RunOptions) {
    this.runId = runId;
    this.code = code;
    this.state = state;
    this.scheduler = state.scheduler;
    this.options = options;
    this.limits = limits;
    this.maxSteps = options.maxSteps ?? DEFAULT_MAX_STEPS;
    this.registry = registryOf(options);
    this.bindings = bindings;
    this.emit = createEmit(runId, options.onEvent, options.logger);
    this.logger = options.logger;
    this.recorder = lease && new Recorder(lease, (error) => this.abandon(error));
    this.halt = new Halt(options.signal !== undefined || (lease !== undefined && lease.ttlMs !== Infinity));
  }

  /** Stores a transition and only then applies it, so the state is never ahead of the journal. */
  commit(frame: Frame, transition: Transition, sync = false): Awaitable<void> {
    const writing = this.recorder?.write([toRecord(frame, transition)], sync);
    return writing ? writing.then(() => this.#apply(frame, transition)) : this.#apply(frame, transition);
  }

  /** Puts what the journal has so far on disk. If that fails, the recorder has stopped the run. */
  async syncStart(): Promise<void> {
    try {
      await this.recorder?.write([], true);
    } catch {
      // `conduct` reports it as the run's failure.
    }
  }

  /** Stores the records that open a resume together with people's decisions, on disk and all or none. */
  async reopen(opening: readonly JournalRecord[], decisions: readonly Decided[]): Promise<void> {
    const records = [...opening, ...decisions.map(({ frame, transition }) => toRecord(frame, transition))];
    await this.recorder?.write(records, records.length > 1);
    for (const { frame, transition } of decisions) this.#apply(frame, transition);
  }

  /** Fails a frame, and at once stops each fork that the failure will take down on its way to an error route. */
  fail(frame: Frame, error: PactError, halt: Halt): Awaitable<void> {
    let forkHalt: Halt | undefined = halt;
    for (let failing = frame; failing.parent && !hasErrorRoute(failing); failing = failing.parent) {
      if (failing.parent.type !== "fork") continue;
      forkHalt?.stop(error);
      forkHalt = forkHalt?.parent;
    }
    return this.commit(frame, { type: "failed", error });
  }

  abandon(error: PactError): void {
    this.fatal ??= error;
    this.halt.stop(error);
  }

  abandonAt(node: string, thrown: unknown): void {
    this.abandon(thrown instanceof PactError ? thrown : blame(node, thrown));
  }

  idempotencyKeyOf(frame: VisitFrame): string {
    if (frame.intent) return frame.intent.idempotencyKey;
    return keyOfIdentity(visitIdentity(this.state, frame));
  }

  checkBudget({ path: node }: VisitFrame): void {
    const error = refuseSpending(node, this.scheduler.usage, this.state.maxTokens);
    if (error === undefined) return;
    this.abandon(error);
    throw error;
  }

  spend(frame: VisitFrame, usage: Usage): Awaitable<void> {
    return this.commit(frame, { type: "used", usage });
  }

  #apply(frame: Frame, transition: Transition): void {
    const { checkpoints } = this.scheduler;
    const marked = checkpoints.length;
    this.scheduler.apply(frame, transition);
    if (this.emit === undefined) return;
    for (const checkpoint of checkpoints.slice(marked)) {
      this.emit({ type: "checkpoint", node: frame.path, checkpoint: { ...checkpoint } });
    }
  }
}

/** An id for a question or a doubt, short enough to type. It is random, so it fits no other run or fork. */
export function freshId(prefix: "q" | "d"): string {
  return `${prefix}-${randomUUID().slice(-12)}`;
}

/** The idempotency key of the visit that has this `visitIdentity`. */
export function keyOfIdentity(identity: string): string {
  return createHash("sha256").update(identity).digest("hex").slice(0, 32);
}
