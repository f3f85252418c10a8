// A walk decides what happens next. It goes down the tree of frames, only to where something has changed, and takes
// each frame one step further:
// - A visit is started, opens its wait, or is left for a person if it is in doubt.
// - A graph goes on to its current node, or has that node's route chosen.
// - A fork opens branches up to its concurrency. A race that has a winner stops and undoes the losers.
// - A graph or fork that is done inside has its writes merged into its parent.
// - A frame that has failed is unwound: its jobs are stopped, its doubts settled, and its finished visits undone.
//
// A walk never waits. It hands jobs and records to `Work`, and when one ends, the next walk comes by again.

import { blame } from "../errors.ts";
import { isWait } from "../graph/plan.ts";
import type { Write } from "../state/envelope.ts";
import { abortReason } from "./abort-reason.ts";
import { capExceeded, refuseList, stepLimitExceeded } from "./bounds.ts";
import { keptAtEnd, keptOfDropped } from "./conversation.ts";
import type { Driver } from "./driver.ts";
import type { ForkFrame, Frame, GraphFrame, Keyed, ParentFrame, VisitFrame } from "./frame.ts";
import { allFrames, childrenOf } from "./frame.ts";
import { doubtWithoutJournal, heldBack, openingOf, undoFailed } from "./results.ts";
import { findRepeated } from "./same-keys.ts";
import type { Scheduler } from "./scheduler.ts";
import { awaitsMerge, failureOf, hasErrorRoute, holdsDoubt, isInDoubt } from "./status.ts";
import { refuseUntrusted } from "./taint/tainted-effects.ts";
import type { StoredError, Transition } from "./transition.ts";
import { owesUndo, undoablesOfLosers } from "./undo.ts";
import { awaitsEarlierWakes } from "./waking.ts";
import type { Work } from "./work.ts";

const RACE_LOST = abortReason("Another branch has won the race.");

export class Walk {
  readonly #scheduler: Scheduler;
  readonly #driver: Driver;
  readonly #work: Work;
  readonly #onWait: (frame: VisitFrame) => void;
  /**
   * Keys that a visit has claimed, but whose record is not stored yet. Without this, two map items could get the same.
   */
  #takenKeys: WeakSet<Keyed> | undefined;

  /** `onWait` hears of each visit that can go on only once it is woken. */
  constructor(scheduler: Scheduler, driver: Driver, work: Work, onWait: (frame: VisitFrame) => void) {
    this.#scheduler = scheduler;
    this.#driver = driver;
    this.#work = work;
    this.#onWait = onWait;
  }

  advance(frame: Frame): void {
    const { activity } = frame;
    activity.changed = false;
    if (activity.job || activity.recording > 0 || frame.outcome !== undefined) return;
    const failure = this.#failureOf(frame);
    if (failure) this.#unwind(frame, failure);
    else if (frame.type === "visit") this.#advanceVisit(frame);
    else this.#advanceComposite(frame);
    this.#work.rest(frame);
  }

  #advanceVisit(frame: VisitFrame): void {
    const work = this.#work;
    const { node, activity } = frame;
    const { maxSteps } = this.#driver;
    // An undo is exempt: there is at most one for each visit, and a run that is out of steps must still clean up.
    if (!frame.begun && this.#scheduler.steps >= maxSteps && frame.undoes === undefined)
      return work.abandon(stepLimitExceeded(frame.path, maxSteps));
    if (isInDoubt(frame)) return work.begin(frame);
    const exposed = node.flow && refuseUntrusted(this.#scheduler, frame, this.#driver.canSuspend);
    if (exposed) return work.abandon(exposed);
    if (!isWait(node) || (frame.answer && !awaitsEarlierWakes(frame))) {
      const first = this.#sameKeys(frame) ?? heldBack(this.#scheduler, this.#driver, frame);
      if (first === undefined) return work.start("visit", frame);
      work.begin(frame);
      return work.record(frame, first);
    }
    if (frame.wait === undefined) {
      if (node.kind === "human" || (node.kind === "sleep" && node.waitMs === undefined))
        return work.start("ask", frame);
      work.begin(frame);
      work.record(frame, [openingOf(this.#driver, frame, {})], true);
      if (frame.wait === undefined) return;
    }
    if (frame.answer) return this.#onWait(frame);
    this.#noteWait(frame);
    if (node.kind !== "human" || !this.#driver.listens || activity.offered) return;
    work.start("listen", frame);
    activity.offered = activity.job !== undefined;
  }

  #sameKeys(frame: VisitFrame): Transition[] | undefined {
    if (this.#scheduler.spareKeys === undefined) return undefined;
    this.#takenKeys ??= new WeakSet();
    const repeated = findRepeated(this.#scheduler, frame, this.#takenKeys);
    if (repeated === undefined || this.#driver.replaysFormat2()) return undefined;
    this.#takenKeys.add(repeated);
    return [{ type: "repeats", place: repeated.place }];
  }

  #noteWait(frame: VisitFrame): void {
    if (frame.activity.noted) return;
    frame.activity.noted = true;
    this.#work.begin(frame);
    this.#driver.observer?.waits(frame);
    this.#onWait(frame);
  }

  #advanceComposite(frame: ParentFrame): void {
    const work = this.#work;
    const refusal = frame.type === "fork" && !frame.begun && refuseList(frame, this.#driver.maxMapItems);
    if (refusal) return work.record(frame, [{ type: "failed", error: blame(frame.path, refusal) }]);
    work.begin(frame);
    if (frame.type === "graph") this.#advanceGraph(frame);
    else if (frame.winner === undefined) this.#advanceBranches(frame);
    if (work.stopped || !awaitsMerge(frame)) return;
    if (frame.type === "fork" && frame.winner !== undefined && !this.#dismissLosers(frame)) return;
    if (frame.activity.busy === 0) work.start("merge", frame);
  }

  #advanceGraph(graph: GraphFrame): void {
    const work = this.#work;
    for (let child = graph.current; child && !work.stopped; child = graph.current) {
      if (child.activity.job || child.activity.recording > 0) return;
      const failure = child.outcome === undefined ? this.#failureOf(child) : undefined;
      if (child.outcome !== undefined) {
        return work.start("route", child);
      } else if (failure) {
        // With no error route the whole graph has failed, and the next walk unwinds it from its parent.
        if (!hasErrorRoute(child) || !this.#unwind(child, failure)) return;
        work.rest(child);
        work.record(child, [
          { type: "caught", error: failure, ...this.#keeping(keptOfDropped(this.#scheduler, child)) },
        ]);
      } else if (!child.begun && child.round > graph.linkOf(child).cap) {
        return work.record(graph, [{ type: "failed", error: capExceeded(graph) }]);
      } else {
        this.advance(child);
        if (graph.current === child && child.outcome === undefined && !this.#failureOf(child)) return;
      }
    }
  }

  /**
   * Busy branches go first, then the others in order. A branch that only waits does not count against the concurrency.
   */
  #advanceBranches(fork: ForkFrame): void {
    const { branches } = fork;
    if (branches.halted) return;
    for (const branch of branches.inDoubt ? (branches.changed ?? []) : fork.open.values()) noteDoubt(fork, branch);
    if (branches.changed && !this.#advanceChanged(fork, branches.changed)) return;
    while (branches.cursor < fork.results.length) {
      const position = branches.cursor;
      if (fork.results[position] === undefined && !this.#hasPlace(fork, position)) return;
      branches.cursor++;
      if (fork.results[position] === undefined && !this.#advanceBranch(fork, fork.branch(position))) return;
    }
  }

  /** Says whether further branches may be opened. */
  #advanceChanged(fork: ForkFrame, changed: Frame[]): boolean {
    const { branches } = fork;
    branches.changed = undefined;
    if (changed.length > 1) changed.sort((a, b) => a.position - b.position);
    const idle = changed.filter((branch) => branch.activity.busy === 0 && branch.outcome === undefined);
    for (const branch of changed) if (branch.activity.busy > 0 && !this.#advanceBranch(fork, branch)) return false;
    for (const branch of idle) {
      if (branch.position >= branches.cursor) {
        branch.activity.changed = false;
      } else if (!this.#hasPlace(fork, branch.position)) {
        branches.changed = idle.slice(idle.indexOf(branch)).concat(branches.changed ?? []);
        return false;
      } else if (!this.#advanceBranch(fork, branch)) {
        return false;
      }
    }
    return true;
  }

  /** Says whether the fork's other branches may go on. */
  #advanceBranch(fork: ForkFrame, branch: Frame): boolean {
    this.advance(branch);
    noteDoubt(fork, branch);
    const failure = fork.node.type === "race" ? undefined : this.#failureOf(branch);
    if (failure) this.#work.stopWithin(fork, failure);
    return !failure && !this.#work.stopped && !fork.branches.halted && fork.winner === undefined;
  }

  /** Whether the concurrency allows one more branch. One in doubt counts, since its effect may still be under way. */
  #hasPlace(fork: ForkFrame, position: number): boolean {
    const { busy, inDoubt } = fork.branches;
    if (busy >= fork.node.concurrency) return false;
    const others = inDoubt?.size ? inDoubt.size - Number(inDoubt.has(fork.open.get(position) as Frame)) : 0;
    if (busy + others >= fork.node.concurrency && !this.#driver.replaysFormat2()) {
      // Doubts block the fork, so the run may suspend before a walk reaches the other branches. Note their waits now,
      // or their timers would never wake it.
      for (const frame of busy === 0 ? allFrames(fork) : []) {
        if (frame.type === "visit" && frame.wait && !frame.answer && frame.outcome === undefined) this.#noteWait(frame);
      }
      return false;
    }
    if (busy === 0 || this.#driver.hasRoom()) return true;
    this.#work.waitForRoom(fork);
    return false;
  }

  /** Stops the losers of a race, waits for their effects and doubts, and undoes them. Says whether all that is done. */
  #dismissLosers(race: ForkFrame): boolean {
    if (race.undoing === undefined) {
      if (!this.#bringToRest(race, RACE_LOST)) return false;
      const scheduler = this.#scheduler;
      const keeping = this.#keeping(keptOfDropped(scheduler, race));
      if (!keeping && (scheduler.undoables === 0 || undoablesOfLosers(scheduler, race).length === 0)) return true;
      this.#work.record(race, [{ type: "undoing", ...keeping }], true);
    }
    return this.#undo(race);
  }

  /**
   * Cleans up a failed frame, and says whether it can be dropped now. Its jobs are stopped, its doubts are settled, and
   * each failed graph in it is undone, the outermost first.
   */
  #unwind(frame: Frame, failure: StoredError): boolean {
    if (frame.type !== "visit" && frame.undoing) return this.#undo(frame);
    if (!this.#bringToRest(frame, failure)) return false;
    const scheduler = this.#scheduler;
    if (frame.type === "visit" || scheduler.undoables === 0) return true;
    if (frame.type === "fork") return this.#undoWhatIsOwed(frame);
    if (!owesUndo(scheduler, frame)) return true;
    // A run that has hit `maxVisits` can be resumed under a higher cap, so its work must not be undone.
    const isLimit = failure.code === "visit_cap_exceeded" && frame === scheduler.root && !frame.cancelled;
    if (isLimit && !this.#driver.replaysFormat2()) return true;
    const keeping = this.#keeping(keptAtEnd(scheduler, frame));
    this.#work.record(frame, [{ type: "undoing", error: failure, ...keeping }], true);
    return this.#undo(frame);
  }

  #keeping(kept: Write[]): { kept: Write[] } | undefined {
    return kept.length > 0 && !this.#driver.replaysFormat2() ? { kept } : undefined;
  }

  /**
   * A failed fork passes its finished visits up to its graph, which may never undo them. Only those of race losers and
   * of failed subgraphs are undone here.
   */
  #undoWhatIsOwed(frame: ParentFrame): boolean {
    if (frame.type === "fork" && frame.winner !== undefined) return this.#dismissLosers(frame);
    const done = childrenOf(frame).map((child) => {
      if (child.type === "visit" || child.outcome !== undefined) return true;
      const failure = failureOf(child);
      return failure ? this.#unwind(child, failure) : this.#undoWhatIsOwed(child);
    });
    return done.every(Boolean);
  }

  /** Stops the work in a frame, and says whether it has ended with no doubt and no failed undo left behind. */
  #bringToRest(frame: Frame, reason: unknown): boolean {
    if (this.#work.stopWithin(frame, reason) || holdsDoubt(frame)) return false;
    for (const inner of this.#scheduler.undoables > 0 ? allFrames(frame) : []) {
      if (inner.type === "visit" && inner.undoes && inner.failure) this.#work.abandon(undoFailed(inner, inner.failure));
    }
    return !this.#work.stopped;
  }

  /** Reverses one visit at a time, and says whether none is left. */
  #undo({ undoing, activity }: ParentFrame): boolean {
    if (undoing === undefined || activity.recording > 0 || this.#work.stopped) return false;
    const { current } = undoing;
    if (current?.failure) {
      this.#work.abandon(undoFailed(current, current.failure));
    } else if (current?.undoes?.unsettled && !this.#driver.canSuspend) {
      this.#work.abandon(doubtWithoutJournal(current, current.intent?.cause));
    } else if (current) {
      this.advance(current);
    }
    return current === undefined && activity.busy === 0;
  }

  #failureOf(frame: Frame): StoredError | undefined {
    return this.#scheduler.mayHoldFailure ? failureOf(frame) : undefined;
  }
}

function noteDoubt({ branches }: ForkFrame, branch: Frame): void {
  branches.inDoubt ??= new Set();
  if (branch.activity.busy === 0 && branch.outcome === undefined && holdsDoubt(branch)) branches.inDoubt.add(branch);
  else if (branches.inDoubt.size > 0) branches.inDoubt.delete(branch);
}
