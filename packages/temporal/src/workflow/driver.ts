// The driver keeps no place of its own in the run. Whenever something has happened it walks the open frames, and
// launches what the scheduler says is due. So an answer, or a snapshot in a new history, needs no special handling.
import {
  awaitsMerge,
  blame,
  capExceeded,
  childrenOf,
  type ForkFrame,
  type Frame,
  failureOf,
  type GraphFrame,
  nextForGraph,
  nextForVisit,
  refuseList,
  type StoredError,
  stepLimitExceeded,
  type VisitFrame,
} from "pactgraph/internal/scheduler";
import type { JobName } from "../protocol.ts";
import { Pool } from "./pool.ts";
import type { RunState } from "./state.ts";
import { admitting, asking, merging, routing, type Task, visiting } from "./tasks.ts";

/** Each method that takes a frame says whether it is busy: work in it is under way, or waits only for room. */
export class Driver {
  readonly #run: RunState;
  readonly #pool: Pool;

  constructor(run: RunState) {
    this.#run = run;
    this.#pool = new Pool(run);
  }

  isIdle(): boolean {
    return this.#pool.size === 0;
  }

  advance(): boolean {
    const run = this.#run;
    const { root } = run.scheduler;
    const busy = !run.stopped && (run.admission ? this.#advance(root) : this.#launch(root, () => admitting(run)));
    return run.stopped ? this.#pool.stopWithin(root) : busy;
  }

  #advance(frame: Frame): boolean {
    if (this.#pool.has(frame)) return true;
    if (failureOf(frame)) return this.#pool.stopWithin(frame);
    if (frame.type === "visit") return this.#advanceVisit(frame);

    const run = this.#run;
    const refusal = frame.type === "fork" && !frame.begun && refuseList(frame, run.charter.limits.mapItems);
    if (refusal) {
      run.fail(frame, blame(frame.path, refusal));
      return false;
    }
    run.scheduler.begin(frame);
    if (frame.type === "graph" ? this.#advanceGraph(frame) : this.#advanceFork(frame)) return true;
    if (!awaitsMerge(frame)) return false;
    const merge = merging(run, frame);
    if (merge.job.writes.length > 0) return this.#launch(frame, () => merge);
    merge.done([], false);
    return false;
  }

  #advanceVisit(frame: VisitFrame): boolean {
    const run = this.#run;
    const command = nextForVisit(frame);
    if (command === "rest" || command === "listen") return false;
    if (!frame.begun && run.scheduler.steps >= run.charter.maxSteps) {
      run.abandon(stepLimitExceeded(frame.path, run.charter.maxSteps));
    }
    return this.#launch<"ask" | "visit">(frame, () => {
      run.scheduler.begin(frame);
      return command === "ask" ? asking(run, frame) : visiting(run, frame);
    });
  }

  #advanceGraph(graph: GraphFrame): boolean {
    for (let child = graph.current; child !== undefined; child = graph.current) {
      const current = child;
      switch (nextForGraph(graph)) {
        case "descend":
          if (this.#advance(child)) return true;
          if (child.outcome === undefined && failureOf(child) === undefined) return false;
          break;
        case "route":
          return this.#launch(child, () => routing(this.#run, current));
        case "catch":
          if (this.#pool.stopWithin(child)) return true;
          this.#run.scheduler.apply(child, { type: "caught", error: failureOf(child) as StoredError });
          break;
        case "cap":
          this.#run.fail(graph, capExceeded(graph));
          return false;
        case "rest":
          return this.#pool.stopWithin(child);
      }
    }
    return false;
  }

  /** A branch that waits for a person takes up none of the fork's concurrency. */
  #advanceFork(fork: ForkFrame): boolean {
    const underWay = new Set(childrenOf(fork).filter((branch) => this.#pool.hasWithin(branch)));
    let busy = 0;
    const step = (branch: Frame): boolean => {
      if (this.#advance(branch)) busy++;
      return failureOf(branch) === undefined;
    };
    if (![...underWay].every(step)) return this.#pool.stopWithin(fork);
    for (const position of fork.unfinishedPositions()) {
      if (busy >= fork.node.concurrency || (busy > 0 && !this.#pool.hasRoom())) break;
      const branch = fork.branch(position);
      if (!underWay.has(branch) && !step(branch)) return this.#pool.stopWithin(fork);
    }
    return busy > 0;
  }

  #launch<Name extends JobName>(frame: Frame, task: () => Task<Name>): true {
    if (!this.#run.stopped && !this.#pool.has(frame) && this.#pool.hasRoom()) this.#pool.launch(frame, task());
    return true;
  }
}
