// Goes down the tree of frames to wherever something has happened, and starts what is due there.

import { blame } from "../errors.ts";
import { isWait } from "../graph/plan.ts";
import { abortReason } from "./abort-reason.ts";
import { capExceeded, refuseList, stepLimitExceeded } from "./bounds.ts";
import { refuseUntrusted } from "./clearing.ts";
import type { Driver } from "./driver.ts";
import {
  allFrames,
  childrenOf,
  type ForkFrame,
  type Frame,
  type GraphFrame,
  type ParentFrame,
  type VisitFrame,
} from "./frame.ts";
import { heldBack, openingOf, undoFailed } from "./results.ts";
import type { Scheduler } from "./scheduler.ts";
import { awaitsMerge, failureOf, hasErrorRoute, holdsDoubt, isInDoubt } from "./status.ts";
import type { StoredError } from "./transition.ts";
import { undoablesIn, undoablesOfLosers } from "./undo.ts";
import { awaitsTurn } from "./waking.ts";
import type { Work } from "./work.ts";

const RACE_LOST = abortReason("Another branch has won the race.");

export class Walk {
  readonly #scheduler: Scheduler;
  readonly #driver: Driver;
  readonly #work: Work;
  readonly #onWait: (frame: VisitFrame) => void;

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
    // Undos cannot run away, and a run that has used up its steps must still be able to clean up.
    if (!frame.begun && this.#scheduler.steps >= maxSteps && frame.undoes === undefined)
      return work.abandon(stepLimitExceeded(frame.path, maxSteps));
    if (isInDoubt(frame)) return work.begin(frame);
    const exposed = node.flow && refuseUntrusted(this.#scheduler, frame);
    if (exposed) return work.abandon(exposed);
    if (!isWait(node) || (frame.answer && !awaitsTurn(frame))) {
      const doubt = heldBack(this.#scheduler, this.#driver, frame);
      if (doubt === undefined) return work.start("visit", frame);
      work.begin(frame);
      return work.record(frame, doubt);
    }
    if (frame.wait === undefined) {
      if (node.kind === "human" || (node.kind === "sleep" && node.waitMs === undefined))
        return work.start("ask", frame);
      work.begin(frame);
      work.record(frame, [openingOf(this.#driver, frame, {})], true);
      if (frame.wait === undefined) return;
    }
    if (frame.answer) return this.#onWait(frame);
    if (!activity.noted) {
      activity.noted = true;
      work.begin(frame);
      this.#driver.observer?.waits(frame);
      this.#onWait(frame);
    }
    if (node.kind !== "human" || !this.#driver.listens || activity.offered) return;
    work.start("listen", frame);
    activity.offered = activity.job !== undefined;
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
        // Without a route the failure is the graph's own, and the next walk meets it further up.
        if (!hasErrorRoute(child) || !this.#unwind(child, failure)) return;
        work.rest(child);
        work.record(child, [{ type: "caught", error: failure }]);
      } else if (!child.begun && child.round > graph.linkOf(child).cap) {
        return work.record(graph, [{ type: "failed", error: capExceeded(graph) }]);
      } else {
        this.advance(child);
        if (graph.current === child && child.outcome === undefined && !this.#failureOf(child)) return;
      }
    }
  }

  /** Branches with work under way come first, then the others in order. One that only waits takes up no place. */
  #advanceBranches(fork: ForkFrame): void {
    const { branches } = fork;
    if (branches.halted) return;
    if (branches.changed && !this.#advanceChanged(fork, branches.changed)) return;
    while (branches.cursor < fork.results.length) {
      const position = branches.cursor;
      if (fork.results[position] === undefined && !this.#hasPlace(fork)) return;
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
      } else if (!this.#hasPlace(fork)) {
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
    const failure = fork.node.type === "race" ? undefined : this.#failureOf(branch);
    if (failure) this.#work.stopWithin(fork, failure);
    return !failure && !this.#work.stopped && !fork.branches.halted && fork.winner === undefined;
  }

  #hasPlace(fork: ForkFrame): boolean {
    const { busy } = fork.branches;
    if (busy >= fork.node.concurrency) return false;
    if (busy === 0 || this.#driver.hasRoom()) return true;
    this.#work.waitForRoom(fork);
    return false;
  }

  /** Stops the losers of a race, waits for their effects and doubts, and undoes them. Says whether all that is done. */
  #dismissLosers(race: ForkFrame): boolean {
    if (race.undoing === undefined) {
      if (!this.#bringToRest(race, RACE_LOST)) return false;
      if (this.#scheduler.undoables === 0 || undoablesOfLosers(race).length === 0) return true;
      this.#work.record(race, [{ type: "undoing" }], true);
    }
    return this.#undo(race);
  }

  /**
   * Takes a failed frame as far as it can be dropped, and says whether it is there. Its work is stopped, its doubts
   * are settled, and each graph that has failed in it is undone, from the outermost on.
   */
  #unwind(frame: Frame, failure: StoredError): boolean {
    if (frame.type !== "visit" && frame.undoing) return this.#undo(frame);
    if (!this.#bringToRest(frame, failure)) return false;
    if (frame.type === "visit" || this.#scheduler.undoables === 0) return true;
    if (frame.type === "fork") return this.#undoWhatIsOwed(frame);
    if (undoablesIn(frame).length === 0) return true;
    this.#work.record(frame, [{ type: "undoing", error: failure }], true);
    return this.#undo(frame);
  }

  /** A fork that is dropped keeps its finished visits, but for those of failed graphs and of losers, at any depth. */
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
    } else if (current) {
      this.advance(current);
    }
    return current === undefined && activity.busy === 0;
  }

  #failureOf(frame: Frame): StoredError | undefined {
    return this.#scheduler.mayHoldFailure ? failureOf(frame) : undefined;
  }
}
