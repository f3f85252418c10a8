// The driver in this process. It carries out the dispatcher's commands with the user's code and the journal.

import { setImmediate } from "node:timers/promises";
import type { Logger } from "pino";
import { inOwnContext } from "../async-context.ts";
import type { Awaitable } from "../awaitable.ts";
import type { Usage } from "../capability/model.ts";
import type { Registry } from "../capability/registry.ts";
import { blame, hasCode, PactError } from "../errors.ts";
import type { CodeTable } from "../graph/code.ts";
import type { Bindings } from "../graph/placement.ts";
import { reachesOut } from "../graph/plan.ts";
import { registryOf } from "../graph/preflight.ts";
import type { Journal } from "../journal/journal.ts";
import { visitKey } from "../journal/keys.ts";
import type { JournalRecord } from "../journal/record.ts";
import { DEFAULT_MAX_STEPS, type RunLimits } from "../limits.ts";
import { randomUUID } from "../platform.ts";
import { lacksUndoables } from "../scheduler/abridge.ts";
import { refuseSpending } from "../scheduler/bounds.ts";
import { Dispatcher } from "../scheduler/dispatcher.ts";
import type { Driver } from "../scheduler/driver.ts";
import type { Frame, GraphFrame, ParentFrame, VisitFrame } from "../scheduler/frame.ts";
import { visitIdentity } from "../scheduler/identity.ts";
import type { Job, JobResult, VisitEnd } from "../scheduler/job.ts";
import { intentOf, viewForRoute } from "../scheduler/results.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { type Question, waitingAt } from "../scheduler/status.ts";
import { sourcesOfVisit } from "../scheduler/taint/sources.ts";
import type { RecordedCall, Transition, TransitionOf } from "../scheduler/transition.ts";
import { pendingWrites } from "../scheduler/writes.ts";
import type { Sources } from "../state/sources.ts";
import type { Decided } from "../stored/decide.ts";
import { type Clock, SYSTEM_CLOCK } from "../time.ts";
import { createEmit, type Emit, type RunEvent, type Wrapper } from "../visit/events.ts";
import { foldMerge } from "../visit/fold.ts";
import { Halt } from "../visit/halt.ts";
import type { VisitHost } from "../visit/host.ts";
import { withLazyFields } from "../visit/lazy-fields.ts";
import { chooseRoute } from "../visit/route.ts";
import { runVisit } from "../visit/run-visit.ts";
import { checkAnswer, openWait } from "../visit/waits.ts";
import { lateResolution } from "./late-result.ts";
import { MailReader } from "./mail-reader.ts";
import { EventObserver } from "./observer.ts";
import type { RunOptions } from "./options.ts";
import { pauseIfDue } from "./pace.ts";
import { type Owned, RunLog } from "./run-log.ts";
import { HANDED_OVER, outlastsHandover } from "./serve.ts";

export interface DriverParts {
  readonly runId: string;
  readonly code: CodeTable;
  readonly scheduler: Scheduler;
  readonly bindings: ReadonlyMap<string, Bindings>;
  readonly limits: RunLimits;
  readonly owned: Owned | undefined;
  /** A worker's. It is aborted when the run is to go back to the queue. */
  readonly handOver?: AbortSignal | undefined;
  /** A worker's too. */
  readonly storeEvent?: ((event: RunEvent) => void) | undefined;
}

export type WorkerParts = Pick<DriverParts, "handOver" | "storeEvent">;

/** One call of `execute` or `resume`: a run's state, together with all that this process brings to it. */
export class LocalDriver implements Driver, VisitHost<VisitFrame> {
  readonly runId: string;
  readonly scheduler: Scheduler;
  readonly dispatcher: Dispatcher;
  readonly options: RunOptions;
  readonly limits: RunLimits;
  readonly registry: Registry;
  readonly bindings: ReadonlyMap<string, Bindings>;
  readonly clock: Clock;
  readonly emit: Emit | undefined;
  readonly logger: Logger | undefined;
  readonly observer: EventObserver | undefined;
  readonly log: RunLog | undefined;
  readonly mail: MailReader | undefined;
  readonly handOver: AbortSignal | undefined;
  readonly canSuspend: boolean;
  readonly isRecorded: boolean;
  readonly listens: boolean;
  readonly maxSteps: number;
  readonly maxMapItems: number;
  readonly #code: CodeTable;
  /** Whether anything outside the run can stop it. */
  readonly #stoppable: boolean;
  #onRest: (() => void) | undefined;
  #pause: Promise<void> | undefined;
  #cancelAlarm: (() => void) | undefined;

  constructor(parts: DriverParts, options: RunOptions) {
    const { runId, code, scheduler, bindings, limits, owned, handOver } = parts;
    this.runId = runId;
    this.scheduler = scheduler;
    this.options = options;
    this.limits = limits;
    this.registry = registryOf(options);
    this.bindings = bindings;
    this.clock = options.clock ?? SYSTEM_CLOCK;
    this.emit = createEmit(runId, options.onEvent, options.logger, parts.storeEvent);
    this.logger = options.logger;
    this.observer = this.emit && new EventObserver(this.emit);
    this.canSuspend = this.isRecorded = owned !== undefined;
    this.listens = options.onQuestion !== undefined;
    this.maxSteps = options.maxSteps ?? scheduler.bounds?.maxSteps ?? DEFAULT_MAX_STEPS;
    this.maxMapItems = limits.mapItems;
    this.dispatcher = new Dispatcher(scheduler, this);
    this.handOver = handOver;
    const isStopping = (): boolean => Boolean(options.signal?.aborted || handOver?.aborted);
    const waiter = { runId, logger: options.logger, isStopping, hasCaller: handOver === undefined };
    this.log = owned && new RunLog(owned, scheduler, this.clock, waiter, (error) => this.dispatcher.abandon(error));
    const { journal } = options;
    this.mail = owned && journal && new MailReader(journal, waiter, owned.createdAt, this.dispatcher);
    this.#code = code;
    this.#stoppable = options.signal !== undefined || owned !== undefined;
  }

  /** Resolves once nothing is under way, and nothing more can start. */
  drive(): Promise<void> {
    return new Promise((resolve) => {
      this.#onRest = resolve;
      this.changed();
    });
  }

  changed(): void {
    if (this.#onRest === undefined || this.dispatcher.advance()) return;
    this.#cancelAlarm?.();
    this.#onRest();
    this.#onRest = undefined;
  }

  /** Only Temporal replays decisions. A journal stores their results, so old rules are never needed here. */
  replaysFormat2(): boolean {
    return false;
  }

  now(): number {
    return this.clock.now();
  }

  newId(prefix: string): string {
    // The last group of a UUID is twelve random digits, which is short enough for a person to type.
    return `${prefix}-${randomUUID().slice(-12)}`;
  }

  keyOf(identity: string): string {
    return visitKey(identity);
  }

  hasRoom(): boolean {
    this.#pause ??= pauseIfDue()?.then(() => {
      this.#pause = undefined;
      this.changed();
    });
    return this.#pause === undefined;
  }

  start(job: Job): void {
    const { command, frame } = job;
    if (command === "route") return this.dispatcher.finish(job, this.#route(frame));
    // A node is about to run, so the run must show as running. A failure reaches the dispatcher through the log.
    if (this.log?.opening && command !== "listen") this.log.write([], false).catch(() => {});
    const halt = new Halt(this.#stoppable || frame.parent !== this.scheduler.root);
    job.handle = halt;
    if (this.dispatcher.stopped) halt.stop(this.dispatcher.fatal, false);
    const wrap = this.observer?.wrapperOf(frame);
    if (command !== "visit") return this.#startOther(job, halt, wrap);
    const visiting = wrap ? wrap(() => this.#visit(job, halt)) : this.#visit(job, halt);
    void visiting.then((end) => this.dispatcher.finish(job, { visit: this.log ? this.#withRoute(job, end) : end }));
  }

  stop(job: Job, reason: unknown): void {
    if (reason === HANDED_OVER && outlastsHandover(job)) return;
    (job.handle as Halt | undefined)?.stop(reason, job.aborted);
  }

  record(frame: Frame, transitions: readonly Transition[], sync: boolean): Awaitable<void> {
    if (this.log === undefined) return this.#apply(frame, transitions);
    if (transitions[0]?.type === "undoing" && lacksUndoables(this.scheduler, frame as ParentFrame)) {
      const recalling = this.log.recall(this.options.journal as Journal, frame as ParentFrame);
      return recalling.then(() => this.record(frame, transitions, sync));
    }
    const late = frame.type === "visit" ? lateResolution(frame, transitions) : undefined;
    const records = this.log.recordsOf(frame, transitions);
    const apply = (): void => this.#apply(frame, transitions);
    if (!sync && this.#isBookkeeping(frame, transitions)) return this.log.writeWithNext(records, apply);
    const mustWait = sync || (frame.type === "visit" && reachesOut(frame.node));
    const writing = mustWait ? this.log.write(records, sync, apply) : this.log.writeBehind(records, apply);
    return writing?.catch(async (error: unknown) => {
      // The run's next owner finds this visit in doubt, and only this process knows how it ended.
      if (late && hasCode(error, "run_busy")) await this.mail?.sendLate(late);
      throw error;
    });
  }

  /** Stores the records that open a resume together with people's decisions, on disk and all or none. */
  reopen(opening: JournalRecord[], decided: readonly Decided[]): Promise<void> {
    const log = this.log as RunLog;
    const records = opening.concat(decided.flatMap(({ frame, transitions }) => log.recordsOf(frame, transitions)));
    return log.write(records, records.length > 1, () => {
      for (const { frame, transitions } of decided) this.#apply(frame, transitions);
    });
  }

  claim(id: string, transitions: readonly Transition[]): Awaitable<readonly Transition[]> {
    return this.mail?.first(id, transitions) ?? transitions;
  }

  poll(): void {
    this.mail?.startPolling();
    this.#poll().catch((thrown) => this.dispatcher.abandon(thrown));
  }

  setAlarm(at: number): void {
    this.#cancelAlarm?.();
    this.#cancelAlarm =
      at === Infinity ? undefined : this.clock.setTimer(() => this.dispatcher.nudge(), at - this.now());
  }

  idempotencyKeyOf(frame: VisitFrame): string {
    return frame.intent?.idempotencyKey ?? visitKey(visitIdentity(this.scheduler, frame));
  }

  sourcesOf(frame: VisitFrame): Sources {
    return sourcesOfVisit(this.scheduler, frame);
  }

  recordIntent(frame: VisitFrame): Awaitable<void> {
    return this.record(frame, [intentOf(this.scheduler, this, frame)], true);
  }

  recordCall(frame: VisitFrame, call: RecordedCall, sync: boolean): Awaitable<void> {
    return this.record(frame, [{ type: "called", ...call }], sync);
  }

  get hasBudget(): boolean {
    return this.scheduler.maxTokens !== undefined;
  }

  checkBudget({ path }: VisitFrame): void {
    const error = refuseSpending(path, this.scheduler.usage, this.scheduler.maxTokens);
    if (error === undefined) return;
    this.dispatcher.abandon(error);
    throw error;
  }

  spend(frame: VisitFrame, usage: Usage): Awaitable<void> {
    return this.record(frame, [{ type: "used", usage }], false);
  }

  #visit({ frame, isEffect }: Job, halt: Halt): Promise<VisitEnd> {
    const site = frame as VisitFrame;
    const visit = (): Promise<VisitEnd> => runVisit(this, site, this.#code.ofVisit(site.node), halt);
    // Earlier steps may not be stored yet. Wait for them before calling out, or a crash could take back what the
    // outside has seen. An effect's intent is stored after them anyway.
    const mayGoAhead = isEffect || (this.log?.writesBehind && !reachesOut(site.node));
    return (mayGoAhead ? undefined : this.log?.catchUp()?.then(visit)) ?? visit();
  }

  /** A subgraph's handing up its writes, or the usage of a reply whose node ends with it. A budget counts only what is stored. */
  #isBookkeeping(frame: Frame, transitions: readonly Transition[]): boolean {
    const only = transitions.length === 1 && transitions[0]?.type;
    if (frame.type === "visit") return only === "used" && frame.node.kind === "stream" && !this.hasBudget;
    return only === "merged" && frame.type === "graph";
  }

  #startOther(job: Job, halt: Halt, wrap: Wrapper | undefined): void {
    const work = (): Promise<JobResult> => inOwnContext(() => this.#carryOut(job, halt));
    (wrap ? wrap(work) : work()).then(
      (result) => this.dispatcher.finish(job, result),
      (thrown) =>
        this.dispatcher.finish(job, {
          error: job.command === "listen" && thrown instanceof PactError ? thrown : blame(job.frame.path, thrown),
        }),
    );
  }

  #withRoute(job: Job, end: VisitEnd): VisitEnd {
    const view = viewForRoute(job, end);
    if (view === undefined) return end;
    const { node, path, position, parent } = job.frame;
    const { outcome } = end.transition as TransitionOf<"finished">;
    const code = this.#code.ofGraph((parent as GraphFrame).node);
    try {
      return { ...end, choice: chooseRoute(code, { node, path, position, outcome, view }) };
    } catch (error) {
      return { ...end, fatal: error as PactError };
    }
  }

  #route(frame: Frame): JobResult {
    try {
      return { choice: chooseRoute(this.#code.ofGraph((frame.parent as GraphFrame).node), frame) };
    } catch (error) {
      return { error: error as PactError };
    }
  }

  #carryOut({ command, frame }: Job, halt: Halt): Promise<JobResult> {
    if (command === "merge") return this.#merge(frame as ParentFrame);
    return command === "ask" ? this.#ask(frame as VisitFrame) : this.#listen(frame as VisitFrame, halt);
  }

  async #merge(frame: ParentFrame): Promise<JobResult> {
    const code = this.#code.ofGraph((frame.parent as GraphFrame).node);
    return { changes: await foldMerge(code, frame.view, pendingWrites(frame), this.limits) };
  }

  async #ask(frame: VisitFrame): Promise<JobResult> {
    return { opening: await openWait(this.#code.ofVisit(frame.node), frame, this.limits) };
  }

  async #listen(frame: VisitFrame, halt: Halt): Promise<JobResult> {
    this.mail?.startPolling();
    const question = Object.freeze(waitingAt(frame) as Question);
    const options = withLazyFields({}, { signal: () => halt.signal });
    const given = await halt.race(this.options.onQuestion?.(question, options));
    if (given === undefined) return undefined;
    return { answer: await checkAnswer(this.#code.ofVisit(frame.node), question, given, this.now(), this.limits) };
  }

  async #poll(): Promise<void> {
    // A busy run opens many waits in a row, which one poll can serve.
    await (this.scheduler.root.activity.busy > 0 ? setImmediate() : undefined);
    const poll = this.dispatcher.beginPoll();
    const delivery = await this.mail?.read(poll.topics);
    if (this.#onRest === undefined) return;
    if (delivery) this.mail?.deliver(delivery);
    this.dispatcher.wake(poll, delivery?.messages ?? []);
  }

  #apply(frame: Frame, transitions: readonly Transition[]): void {
    const { checkpoints } = this.scheduler;
    const marked = checkpoints.length;
    for (const transition of transitions) this.scheduler.apply(frame, transition);
    if (this.emit === undefined) return;
    for (const checkpoint of checkpoints.slice(marked)) {
      this.emit({ type: "checkpoint", node: frame.path, checkpoint: { ...checkpoint } });
    }
  }
}
