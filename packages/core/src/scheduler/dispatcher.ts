// The dispatcher stands between a run's state (`Scheduler`) and a driver, which runs code and stores records. It lives
// for one execution, and does no I/O itself, so the same decisions are made in one process and on Temporal.
//
// The driver tells it what has happened: a job ended (`finish`), a person decided (`decide`), someone stopped the run
// (`cancel`, `pause`, `abandon`), or mail or an alarm came (`nudge`). It then calls `advance`, which has `Walk` start
// all that is due. `Work` counts what is under way. When nothing is, `ending` says how the execution ends.
//
// Waits end through a poll. `advance` asks the driver for one; the driver calls `beginPoll`, reads the mailbox, and
// gives what it found to `wake`.
//
import type { Awaitable } from "../awaitable.ts";
import type { PactError } from "../errors.ts";
import { abortReason } from "./abort-reason.ts";
import { isOverdue, suitsVisit } from "./decisions.ts";
import type { Driver } from "./driver.ts";
import { type Ending, endingOf } from "./ending.ts";
import { allFrames, type Frame, type VisitFrame } from "./frame.ts";
import { visitIdentity } from "./identity.ts";
import type { Job, JobResult } from "./job.ts";
import { consequencesOf, doubtAgain } from "./results.ts";
import type { Scheduler } from "./scheduler.ts";
import { openItems } from "./status.ts";
import { type Message, type RecordedCall, reviveError, type Transition } from "./transition.ts";
import { chooseWakes, firstDue, openWaits, type Poll, pollOf } from "./waking.ts";
import { Walk } from "./walk.ts";
import { Work } from "./work.ts";

const SETTLED = abortReason("The question has been settled, or has expired.");

type CheckedDecision = readonly [id: string, transitions: readonly Transition[]];

export class Dispatcher {
  readonly scheduler: Scheduler;
  readonly #driver: Driver;
  readonly #work: Work;
  readonly #walk: Walk;
  #walking = false;
  /** A wait may be able to end, so the run must not suspend before the next poll. */
  #mustPoll = false;
  #polling = false;
  /** `Work.ended` when a poll last held a wait back behind a rival in its race. Any later progress may free it. */
  #deferredAt: number | undefined;
  /** `Work.ended` at the last poll for messages. A node that has run since may have sent one to its own run. */
  #readMailAt = Infinity;
  /** `Scheduler.returned` at the last poll. A message that is given back may end another wait. */
  #returned: readonly Message[];
  /** Decisions that came while their visit was busy. They are tried again in each `advance`, or they would be lost. */
  #putOff: Map<string, readonly Transition[]> | undefined;
  #dueAt = Infinity;
  #alarmAt = Infinity;

  constructor(scheduler: Scheduler, driver: Driver) {
    this.scheduler = scheduler;
    this.#driver = driver;
    this.#returned = scheduler.returned;
    this.#work = new Work(scheduler, driver);
    this.#walk = new Walk(scheduler, driver, this.#work, (frame) => this.#noteWait(frame));
  }

  get stopped(): boolean {
    return this.#work.stopped;
  }

  get fatal(): PactError | undefined {
    return this.#work.fatal;
  }

  /** Starts all that is due. Says whether the run is busy; if it is not, `ending` says where it stands. */
  advance(): boolean {
    if (this.#walking) return true;
    const { root } = this.scheduler;
    const work = this.#work;
    this.#walking = true;
    work.retryWithoutRoom();
    do {
      root.activity.changed = false;
      try {
        if (work.stopped) {
          work.retryWithoutRoom();
          work.stopWithin(root, work.reason);
        } else {
          if (this.#putOff?.size) this.#take([...this.#putOff]);
          this.#walk.advance(root);
          this.#pollIfDue();
        }
      } catch (thrown) {
        if (work.stopped) break;
        work.abandon(thrown);
      }
    } while (root.activity.changed);
    this.#walking = false;
    return root.activity.busy > 0 || this.#isWaitingHere();
  }

  ending(): Ending {
    return endingOf(this.scheduler, this.#work, this.#driver.canSuspend);
  }

  finish(job: Job, result: JobResult): void {
    const work = this.#work;
    const { transitions, sync = false, fatal } = consequencesOf(this.scheduler, this.#driver, job, result);
    if (fatal) work.abandon(reviveError(fatal));
    if (transitions.length === 0) work.end(job, undefined, sync);
    else work.end(job, job.command === "listen" ? this.#claimIfInTime(job, transitions) : transitions, sync);
    this.#driver.changed();
  }

  /**
   * Takes answers and resolutions that have been checked, and that no other can overtake. A run that has stopped could
   * not act on them, so it leaves them in its mail for a resume.
   */
  decide(decisions: Iterable<CheckedDecision>): void {
    if (!this.stopped) this.#take(decisions);
    this.#driver.changed();
  }

  /**
   * Records a tool call that a remote worker announces. One that was thought lost may still make calls, and whoever
   * settles its doubt must see them.
   */
  recordCall(identity: string, call: RecordedCall): void {
    const scheduler = this.scheduler;
    const frame = allFrames(scheduler.root).find(
      (open) => open.type === "visit" && visitIdentity(scheduler, open) === identity,
    );
    if (frame) void this.#driver.record(frame, [{ type: "called", ...call }], true);
  }

  /** Stops the run in a way that `resume` can go on from. */
  cancel(reason: unknown): void {
    this.#work.stop(reason, true);
    this.#driver.changed();
  }

  /** Starts nothing more, and sees through the effects that have begun. The run has neither failed nor been cancelled. */
  pause(reason: unknown): void {
    this.#work.stop(reason);
    this.#driver.changed();
  }

  /** Records that someone outside has cancelled the run. A final cancel withdraws its waits and undoes its visits. */
  cancelFromOutside({ final, by }: { readonly final: boolean; readonly by?: string }): void {
    const { root } = this.scheduler;
    if (root.cancelled || root.exit !== undefined || root.activity.recording > 0) return;
    const reason = abortReason("The run was cancelled.");
    this.#work.record(root, [{ type: "cancelled", final, ...(by !== undefined && { by }) }], true);
    if (final) this.#work.stopWithin(root, reason);
    else this.#work.stop(reason, true);
    this.#driver.changed();
  }

  /** Fails the run as a whole. */
  abandon(thrown: unknown): void {
    this.#work.abandon(thrown);
    this.#driver.changed();
  }

  /** Something may have come in or fallen due. */
  nudge(): void {
    this.#mustPoll = true;
    this.#driver.changed();
  }

  /**
   * The time is read before the mailbox. The other way round, a deadline could expire although its message came in
   * time, between the two.
   */
  beginPoll(): Poll {
    return pollOf(this.scheduler, this.#driver.now(), this.#work.ended);
  }

  wake(poll: Poll, messages: readonly Message[]): void {
    const work = this.#work;
    this.#polling = false;
    if (!work.stopped) {
      const { wakes, nextAt, deferred } = chooseWakes(this.scheduler, poll, messages);
      this.#dueAt = nextAt;
      this.#readMailAt = poll.topics.length > 0 ? poll.ended : Infinity;
      this.#deferredAt = deferred ? work.ended : undefined;
      for (const { frame, transition } of wakes) this.#endWait(frame, transition);
    }
    this.#driver.changed();
  }

  #take(decisions: Iterable<CheckedDecision>): void {
    const open = new Map(openItems(this.scheduler.root).map(({ item, frame }) => [item.id, frame]));
    for (const [id, transitions] of decisions) {
      const frame = open.get(id);
      this.#putOff?.delete(id);
      if (frame === undefined) continue;
      if (isRecording(frame) || frame.activity.job?.command === "visit") {
        this.#putOff ??= new Map();
        this.#putOff.set(id, transitions);
        continue;
      }
      if (frame.activity.job) this.#work.stopJob(frame.activity.job, SETTLED);
      this.#work.record(frame, suitsVisit(frame, transitions) ? transitions : doubtAgain(this.#driver, frame), true);
    }
  }

  #endWait(frame: VisitFrame, transition: Transition | undefined): void {
    const work = this.#work;
    const { activity } = frame;
    activity.woken = true;
    if (activity.job) work.stopJob(activity.job, SETTLED);
    if (transition === undefined) return work.markChanged(frame);
    work.beginAll(frame);
    if (frame.node.kind === "human") return work.record(frame, this.#claim(frame, [transition]), true);
    if (transition.type === "received") activity.taking = transition;
    work.record(frame, [transition], true);
  }

  /** A person may be answering the same question through another process. The mailbox decides who was first. */
  #claim(frame: VisitFrame, transitions: readonly Transition[]): Awaitable<readonly Transition[]> {
    return this.#driver.claim?.(frame.wait?.id as string, transitions) ?? transitions;
  }

  #claimIfInTime({ frame, stopped }: Job, answer: readonly Transition[]): Awaitable<readonly Transition[]> | undefined {
    const visit = frame as VisitFrame;
    return stopped || isOverdue(visit, this.#driver.now()) ? undefined : this.#claim(visit, answer);
  }

  #noteWait({ node, wait, answer }: VisitFrame): void {
    if (answer || node.topic !== undefined) this.#mustPoll = true;
    else this.#dueAt = Math.min(this.#dueAt, wait?.dueAt ?? Infinity);
  }

  #pollIfDue(): void {
    const { root, returned } = this.scheduler;
    if (this.#polling || root.activity.changed) return;
    this.#mustPoll ||= returned !== this.#returned || (root.activity.busy === 0 && this.#work.ended > this.#readMailAt);
    const isDue = this.#dueAt !== Infinity && this.#dueAt <= this.#driver.now();
    if (this.#mustPoll || isDue || this.#work.ended > (this.#deferredAt ?? Infinity)) {
      this.#mustPoll = false;
      this.#returned = returned;
      this.#deferredAt = undefined;
      this.#dueAt = this.#alarmAt = Infinity;
      this.#polling = true;
      this.#driver.setAlarm(Infinity);
      this.#driver.poll();
    }
    if (this.#alarmAt === this.#dueAt) return;
    this.#alarmAt = this.#dueAt;
    this.#driver.setAlarm(this.#dueAt);
  }

  /** A run with no journal cannot suspend, so it stays busy until its timers have fired. */
  #isWaitingHere(): boolean {
    if (this.stopped) return false;
    if (this.#polling) return true;
    if (this.#driver.canSuspend || this.#dueAt === Infinity) return false;
    return firstDue(openWaits(this.scheduler)) !== Infinity;
  }
}

/**
 * A record that is being stored for an enclosing frame may drop this one. A later record that named it could not be
 * replayed.
 */
function isRecording(frame: Frame | undefined): boolean {
  return frame !== undefined && (frame.activity.recording > 0 || isRecording(frame.parent));
}
