// The driver in a workflow. It carries out the dispatcher's commands with activities and timers.
import { type CancellationScope, patched, uuid4, workflowInfo } from "@temporalio/workflow";
import {
  type CancelRequest,
  canMoveTo,
  Dispatcher,
  type Driver,
  intentOf,
  type Job,
  type JobResult,
  moveRun,
  needsIntent,
  orderFor,
  type Report,
  reviveError,
  routesAfter,
  type Scheduler,
  startRun,
  storeError,
  type Transition,
} from "pactgraph/internal";
import { schedulerOf, upgradeOpening, upgradeVisitEnd } from "../formats/format-1.ts";
import { replaysFormat2 } from "../formats/format-2.ts";
import { Inbox } from "../inbox.ts";
import {
  ADMITS_HERE,
  type Admission,
  type Admitted,
  DEFAULT_TUNING,
  type DecideRequest,
  type JobOf,
  type ResultOf,
  type Settings,
  type Tuning,
  type WorkflowInput,
} from "../protocol.ts";
import { Alarm } from "./alarm.ts";
import { Pool } from "./pool.ts";

type JobName = Exclude<Job["command"], "listen">;

/** One execution of the workflow. Its history is its journal, so a transition needs only to be applied. */
export class WorkflowDriver implements Driver {
  readonly canSuspend = true;
  readonly listens = false;
  readonly observer = undefined;
  readonly scheduler: Scheduler;
  readonly inbox: Inbox;
  readonly pool: Pool = new Pool(this);
  readonly alarm: Alarm = new Alarm(() => {
    this.hasWorked = true;
    this.dispatcher.nudge();
  });
  /** When a run that was started with a delay may begin. */
  readonly startAt: number | undefined;
  /** Set in an execution that only stores a message for a run that has ended. */
  keptEnding: Report["ending"] | undefined;
  dispatcher: Dispatcher;
  settings: Settings;
  admission: Admission | undefined;
  /** Something has happened that the dispatcher has not yet acted on. */
  hasNews = false;
  /** Nothing is left but waiting. */
  suspended = false;
  /** The run has ended, and the workflow is about to close or has closed. */
  closed = false;
  /** A final cancel that came while the run was stopping. */
  lateCancel: CancelRequest | undefined;
  /** How many Updates this execution has accepted. */
  updates = 0;
  /** Whether this execution has done anything. Until then, continuing as new would gain nothing. */
  hasWorked = false;
  #admitting: CancellationScope | undefined;
  /** A worker must be asked for its plan before anything more starts. */
  #isOutdated = false;
  readonly #format: number;

  constructor(given: WorkflowInput, format: number) {
    this.#format = format;
    this.settings = given.charter;
    this.scheduler = "input" in given ? startRun(this.settings, given.input) : schedulerOf(given);
    this.dispatcher = new Dispatcher(this.scheduler, this);
    this.inbox = new Inbox(this.scheduler, "input" in given ? undefined : given.inbox);
    if ("input" in given) {
      this.startAt = given.delayMs ? workflowInfo().runStartTime.getTime() + given.delayMs : undefined;
    } else {
      this.startAt = given.startAt;
      this.admission = given.admission;
      this.#isOutdated = given.isOutdated === true;
      this.keptEnding = given.onlyStores?.ending;
      if (given.onlyStores) this.inbox.add(given.onlyStores.message, this.now());
      else this.resume();
      if (given.decided) this.dispatcher.decide(given.decided);
      if (given.cancel) this.cancel(given.cancel);
    }
    if (given.cancelled || this.keptEnding) this.dispatcher.cancel(undefined);
  }

  get maxSteps(): number {
    return this.settings.maxSteps;
  }

  get maxMapItems(): number {
    return this.settings.limits.mapItems;
  }

  get tuning(): Tuning {
    return this.admission?.tuning ?? DEFAULT_TUNING;
  }

  hasLongHistory(): boolean {
    const { historyLength, historySize, continueAsNewSuggested } = workflowInfo();
    const { historyEvents, historyBytes } = this.tuning;
    return this.hasWorked && (continueAsNewSuggested || historyLength >= historyEvents || historySize >= historyBytes);
  }

  /** Whether it is cancelled for good, or about to be. */
  get isCancelledForGood(): boolean {
    return this.scheduler.root.cancelled || this.lateCancel !== undefined;
  }

  /** Whether it only waits for the end of its delay. */
  isDelayed(): boolean {
    return (this.startAt ?? 0) > this.now() && !this.dispatcher.stopped && !this.isCancelledForGood;
  }

  /** Says whether the run is busy. Nothing of it starts before a worker has admitted it. */
  advance(): boolean {
    const busy = this.admission ? this.#awaitMove() || this.dispatcher.advance() : this.#awaitAdmission();
    const request = this.lateCancel;
    if (busy || request === undefined) {
      this.alarm.update();
      return busy;
    }
    // The run has stopped, and is now cancelled as if it had ended first.
    this.lateCancel = undefined;
    this.keptEnding = undefined;
    this.scheduler.clearFailures();
    this.dispatcher = new Dispatcher(this.scheduler, this);
    this.cancel(request);
    return this.advance();
  }

  /** Goes on with the bounds that the run has, but for those that are given anew. */
  resume(bounds?: DecideRequest["bounds"]): void {
    this.settings = { ...this.settings, ...bounds };
    const { maxTokens } = this.settings;
    this.scheduler.resume(maxTokens ? { maxTokens } : {});
  }

  cancel(request: CancelRequest): void {
    if (!this.dispatcher.stopped || !request.final) this.dispatcher.cancelFromOutside(request);
    else if (!this.isCancelledForGood) this.lateCancel = request;
    this.changed();
  }

  changed(): void {
    this.hasNews = true;
  }

  /** Says whether the run will ask a worker for its plan. */
  noteOutdated(): boolean {
    this.#isOutdated ||= !this.replaysFormat2();
    return this.#isOutdated;
  }

  replaysFormat2(): boolean {
    return replaysFormat2(this.#format);
  }

  now(): number {
    return Date.now();
  }

  newId(prefix: string): string {
    return `${prefix}-${uuid4().slice(-12)}`;
  }

  /** The client hashes it. */
  keyOf(identity: string): string {
    return identity;
  }

  /** A merge with no user code in it takes no worker. */
  hasRoom(job?: Job): boolean {
    return this.pool.hasRoom() || (job?.command === "merge" && orderFor(this.scheduler, job) === undefined);
  }

  start(job: Job): void {
    const { frame: at } = job;
    const name = job.command as JobName;
    const order = orderFor(this.scheduler, job) as JobOf<JobName> | undefined;
    if (order === undefined) return this.dispatcher.finish(job, { changes: [] });
    const routeIn = name === "visit" ? routesAfter(at) : undefined;
    const effect = job.isEffect && at.type === "visit" ? at : undefined;
    const repeatable = !effect || !needsIntent(effect.node);
    // Temporal hands such an effect to a second worker by itself, so no result can tell that it never began.
    if (effect && repeatable && !this.replaysFormat2()) this.record(at, [intentOf(this.scheduler, this, effect)]);
    job.handle = this.pool.launch({ name, job: order, at, repeatable, routeIn }, (ended) => {
      this.dispatcher.finish(job, ended && "value" in ended ? resultOf(name, ended.value) : ended);
    });
  }

  /** An effect is on a worker from the start, so only an abort has anything to tell it. */
  stop({ handle, aborted }: Job): void {
    if (aborted) (handle as CancellationScope | undefined)?.cancel();
  }

  record(frame: Job["frame"], transitions: readonly Transition[]): void {
    for (const transition of transitions) {
      const error = "error" in transition && transition.error;
      this.scheduler.apply(frame, error ? { ...transition, error: storeError(error) } : transition);
    }
  }

  poll(): void {
    this.dispatcher.wake(this.dispatcher.beginPoll(), this.inbox.unread);
  }

  setAlarm(at: number): void {
    this.alarm.at = at;
  }

  #awaitAdmission(): boolean {
    const isOver = this.dispatcher.stopped || this.scheduler.root.cancelled;
    this.alarm.at = this.isDelayed() ? (this.startAt as number) : Infinity;
    if (isOver) this.#admitting?.cancel();
    else if (this.isDelayed()) return false;
    else if (this.#admitting === undefined && this.pool.hasRoom()) this.#admit();
    return this.#admitting !== undefined || !isOver;
  }

  /** It needs no room, since a new history would forget that the run is outdated. Jobs under way just go on. */
  #awaitMove(): boolean {
    if (this.dispatcher.stopped) this.#admitting?.cancel();
    else if (this.#isOutdated && this.#admitting === undefined) this.#admit();
    return this.#admitting !== undefined;
  }

  #admit(): void {
    // A move needs the plan of a worker that has turned a job down.
    const triesHere = this.admission === undefined && patched(ADMITS_HERE);
    const launch = { name: "admit", job: null, at: this.scheduler.root, repeatable: true, triesHere } as const;
    this.#admitting = this.pool.launch(launch, (ended) => {
      this.#admitting = undefined;
      // Refusals must not keep the run in a long history. The next job will find it outdated again.
      this.#isOutdated &&= !ended && !this.hasLongHistory();
      if (ended && "error" in ended) this.dispatcher.abandon(reviveError(ended.error));
      if (ended && "value" in ended) this.#takeAdmission(ended.value);
    });
  }

  /** The worker's reply is in the history, so a replay moves the run at the same point. */
  #takeAdmission({ choices, tuning, moveTo }: Admitted): void {
    const { scheduler, settings, admission } = this;
    // A cancel has overtaken the first admission, which must not undo it. A resume asks a worker again.
    if (admission === undefined && this.dispatcher.stopped) return;
    if (moveTo && canMoveTo(scheduler, moveTo.plan) && !this.replaysFormat2()) {
      this.settings = { ...settings, ...moveTo, plan: moveRun(scheduler, moveTo.plan, choices) };
    } else if (admission) {
      return;
    } else {
      scheduler.resume({ choices });
    }
    this.admission = { choices, tuning: admission?.tuning ?? tuning };
  }
}

function resultOf(name: JobName, value: ResultOf<JobName>): JobResult {
  if (name === "visit") return { visit: upgradeVisitEnd(value as ResultOf<"visit">) };
  if (name === "ask") return { opening: upgradeOpening(value as ResultOf<"ask">) };
  return name === "route" ? { choice: value as number } : { changes: value as ResultOf<"merge"> };
}
