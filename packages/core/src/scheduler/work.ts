// Work keeps count of what is under way in one execution: jobs that the driver runs, and records that it is storing.
// Each makes its frame and every frame around it busy. When one ends, those frames are marked as changed, which leads
// the next walk to them. The execution is over when the root is not busy.
//
// It also holds whether the run has been stopped, and why. After that nothing new starts, but an effect that has begun
// is awaited, so that its result is not lost.
//
import type { Awaitable } from "../awaitable.ts";
import { blame, PactError } from "../errors.ts";
import { needsIntent } from "../graph/plan.ts";
import type { Command } from "./activity.ts";
import type { Driver } from "./driver.ts";
import { allFrames, type Frame, type VisitFrame } from "./frame.ts";
import { type Job, jobFor } from "./job.ts";
import type { Scheduler } from "./scheduler.ts";
import { hasErrorRoute } from "./status.ts";
import type { StoredError, Transition } from "./transition.ts";

export class Work {
  /** A failure of the run as a whole, which no error route can take. */
  fatal: PactError | undefined = undefined;
  cancelled = false;
  /** Nothing more may start. */
  stopped = false;
  reason: unknown = undefined;
  /** How many jobs and records have ended. By comparing it, the dispatcher tells whether the run has made progress. */
  ended = 0;
  readonly #scheduler: Scheduler;
  readonly #driver: Driver;
  #withoutRoom: Frame[] = [];

  constructor(scheduler: Scheduler, driver: Driver) {
    this.#scheduler = scheduler;
    this.#driver = driver;
  }

  /** Stops the run. Effects that have begun are seen through, and only `cancelled` aborts their signals. */
  stop(reason: unknown, cancelled = false): void {
    if (!this.stopped || cancelled) this.reason = reason;
    this.stopped = true;
    this.cancelled ||= cancelled;
    this.markChanged(this.#scheduler.root);
  }

  abandon(thrown: unknown, node = ""): void {
    const error = thrown instanceof PactError ? thrown : blame(node, thrown);
    this.fatal ??= error;
    this.stop(error);
  }

  /** Hands the driver a job. If it has no room, the frame counts as busy until the next walk tries again. */
  start(command: Command, frame: Frame): void {
    const job = jobFor(command, frame);
    if (!this.#driver.hasRoom(job)) return this.waitForRoom(frame);
    if (frame.outcome === undefined) this.begin(frame);
    if (this.stopped) return;
    frame.activity.job = job;
    this.#count(frame, 1);
    this.#driver.start(job);
  }

  /** Ends a job. Its frame stays busy until the result is stored, or a walk could start the same job again. */
  end({ frame }: Job, transitions: Awaitable<readonly Transition[]> | undefined, sync: boolean): void {
    frame.activity.job = undefined;
    if (transitions) this.#store(frame, transitions, sync);
    else this.#release(frame);
  }

  begin(frame: Frame): void {
    this.#scheduler.begin(frame);
    const { observer } = this.#driver;
    if (observer === undefined || frame.activity.announced || frame.parent === undefined) return;
    frame.activity.announced = true;
    observer.started(frame);
  }

  /**
   * For a wait that has ended. Observers were told that it and the frames around it had stopped, so they start again.
   */
  beginAll(frame: Frame): void {
    if (frame.parent) this.beginAll(frame.parent);
    this.begin(frame);
  }

  /** Tells observers of a frame in which nothing is under way any more. */
  rest(frame: Frame): void {
    if (!frame.activity.announced || frame.activity.busy > 0) return;
    frame.activity.announced = false;
    this.#driver.observer?.ended(frame);
  }

  waitForRoom(frame: Frame): void {
    this.#count(frame, 1);
    this.#withoutRoom.push(frame);
  }

  retryWithoutRoom(): void {
    if (this.#withoutRoom.length === 0) return;
    for (const frame of this.#withoutRoom.splice(0)) {
      this.#count(frame, -1);
      this.markChanged(frame);
    }
  }

  /** The frame is busy until the transitions are stored and applied. If they cannot be, the run stops. */
  record(frame: Frame, transitions: Awaitable<readonly Transition[]>, sync = false): void {
    this.#count(frame, 1);
    this.#store(frame, transitions, sync);
  }

  /** Stops the jobs in a frame, and says whether anything in it has yet to end. An undo stops only with the run. */
  stopWithin(frame: Frame, reason: unknown): boolean {
    const frames = allFrames(frame);
    const abortsEffects = this.cancelled || this.#scheduler.root.cancelled;
    for (const inner of frames) {
      const { job } = inner.activity;
      const isUndo = inner.type === "visit" && inner.undoes !== undefined;
      if (job && (this.stopped || !isUndo)) this.stopJob(job, reason, isUndo ? this.cancelled : abortsEffects);
    }
    if (this.#driver.observer) for (const inner of frames.reverse()) if (inner !== frame) this.rest(inner);
    return frame.activity.busy > 0;
  }

  stopJob(job: Job, reason: unknown, abortsEffect = false): void {
    const isRepeatable = job.isEffect && !needsIntent((job.frame as VisitFrame).node);
    const aborted = abortsEffect || !job.isEffect || (isRepeatable && this.#driver.replaysFormat2());
    if (job.stopped && (job.aborted || !aborted)) return;
    job.stopped = true;
    job.aborted = aborted;
    this.#driver.stop(job, reason);
  }

  /** Leads the next walk to this frame. */
  markChanged(frame: Frame): void {
    for (let at: Frame | undefined = frame; at; at = at.parent) {
      if (at.activity.changed) continue;
      at.activity.changed = true;
      if (at.parent?.type !== "fork" || at.outcome !== undefined) continue;
      if (!at.parent.branches.changed?.push(at)) at.parent.branches.changed = [at];
    }
  }

  #store(frame: Frame, transitions: Awaitable<readonly Transition[]>, sync: boolean): void {
    const { activity } = frame;
    let storing: Awaitable<void> | undefined;
    activity.recording++;
    try {
      storing =
        transitions instanceof Promise
          ? transitions.then((known) => this.#driver.record(frame, known, sync))
          : this.#driver.record(frame, transitions, sync);
    } catch (thrown) {
      this.abandon(thrown, frame.path);
    }
    if (storing === undefined) {
      activity.recording--;
      return this.#release(frame);
    }
    const last = transitions instanceof Promise ? undefined : transitions.at(-1);
    if (last?.type === "failed") this.#haltForksAround(frame, last.error);
    this.#releaseOnceStored(frame, storing);
  }

  #releaseOnceStored(frame: Frame, storing: Promise<void>): void {
    const done = (): void => {
      frame.activity.recording--;
      this.#release(frame);
      this.#driver.changed();
    };
    storing.then(done, (thrown: unknown) => {
      this.abandon(thrown, frame.path);
      done();
    });
  }

  /**
   * A failure counts only once it is stored, and until then a sibling branch could start an effect. So the forks that
   * will fail with it stop now.
   */
  #haltForksAround(frame: Frame, error: StoredError): void {
    if (frame.type === "visit" && frame.undoes) return;
    for (let at = frame; at.parent && !hasErrorRoute(at) && at.parent.node.type !== "race"; at = at.parent) {
      if (at.parent.type !== "fork") continue;
      at.parent.branches.halted = true;
      this.stopWithin(at.parent, error);
    }
  }

  #release(frame: Frame): void {
    this.ended++;
    this.#count(frame, -1);
    this.markChanged(frame);
    const { observer } = this.#driver;
    if (observer === undefined || frame.activity.busy > 0) return;
    const { parent } = frame;
    if (frame.outcome !== undefined) this.rest(frame);
    const isUndo = frame.type === "visit" && frame.undoes !== undefined;
    if (parent?.type === "graph" && parent.current !== frame && !isUndo && !parent.undoing)
      observer.routed(parent, frame);
    // A branch ends with its last node.
    for (let around = parent; around?.outcome !== undefined; around = around.parent) this.rest(around);
  }

  #count(frame: Frame, more: 1 | -1): void {
    for (let at: Frame | undefined = frame; at; at = at.parent) {
      at.activity.busy += more;
      if (at.parent?.type === "fork" && at.activity.busy === (more > 0 ? 1 : 0)) at.parent.branches.busy += more;
    }
  }
}
