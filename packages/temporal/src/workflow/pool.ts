import { CancellationScope, isCancellation, sleep, workflowInfo } from "@temporalio/workflow";
import { allFrames, blame, type Frame, reviveError, type StoredError } from "pactgraph/internal/scheduler";
import { sizeOf } from "../payload.ts";
import type { JobName } from "../protocol.ts";
import { dispatch, PATIENCE, type Parcel, parcel, workersLost } from "./dispatch.ts";
import type { RunState } from "./state.ts";
import type { Task } from "./tasks.ts";

/** Temporal allows a workflow 2,000 pending activities. */
const MAX_PENDING = 1000;
/** All that one workflow task schedules travels in one message of at most 4 MiB. One more payload fits on top of this. */
const BYTES_PER_TURN = 1_000_000;
/** The SDK spends milliseconds on each launch, and workflow code that runs for 5 s on end can abort the worker. */
const LAUNCHES_PER_TURN = 100;
const LONGEST_PAUSE_MS = 10_000;

interface Running {
  readonly scope: CancellationScope;
  readonly isEffect: boolean;
  stopped: boolean;
}

/** The tasks that are with workers, at most one for each frame, and within Temporal's limits. */
export class Pool {
  readonly #run: RunState;
  readonly #running = new Map<Frame, Running>();
  #turn = { historyLength: 0, launches: 0, bytes: 0 };

  constructor(run: RunState) {
    this.#run = run;
  }

  get size(): number {
    return this.#running.size;
  }

  has(frame: Frame): boolean {
    return this.#running.has(frame);
  }

  hasWithin(frame: Frame): boolean {
    return allFrames(frame).some((inner) => this.#running.has(inner));
  }

  /** When there is none, something will wake the driver: a task that ends, the next turn, or a new history. */
  hasRoom(): boolean {
    const { historyLength } = workflowInfo();
    if (this.#turn.historyLength !== historyLength) this.#turn = { historyLength, launches: 0, bytes: 0 };
    return this.size < MAX_PENDING && !this.#isTurnFull() && !this.#run.hasLongHistory();
  }

  launch<Name extends JobName>(frame: Frame, task: Task<Name>): void {
    const running = { scope: new CancellationScope(), isEffect: task.lost !== undefined, stopped: false };
    this.#running.set(frame, running);
    this.#turn.launches++;
    running.scope
      .run(() => this.#perform(frame, task, running))
      .catch((thrown) => isCancellation(thrown) || this.#run.abandon(thrown))
      .finally(() => {
        this.#running.delete(frame);
        this.#run.changed = true;
      });
    if (this.#isTurnFull()) void sleep(1).then(() => (this.#run.changed = true));
  }

  /** Stops the work in a frame, and says whether any has yet to end. Only a cancelled run disturbs its effects. */
  stopWithin(frame: Frame): boolean {
    let busy = false;
    for (const inner of allFrames(frame)) {
      this.#run.refusals.delete(inner);
      const running = this.#running.get(inner);
      if (running === undefined) continue;
      busy = true;
      if (running.stopped || (running.isEffect && !this.#run.cancelled)) continue;
      running.stopped = true;
      running.scope.cancel();
    }
    return busy;
  }

  #isTurnFull(): boolean {
    return this.#turn.launches >= LAUNCHES_PER_TURN || this.#turn.bytes >= BYTES_PER_TURN;
  }

  /** A task that ends with no result leaves its frame as it was, so the driver launches it again if it is still due. */
  async #perform<Name extends JobName>(frame: Frame, task: Task<Name>, running: Running): Promise<void> {
    const run = this.#run;
    let sent: Parcel<Name>;
    try {
      sent = parcel(run, task.name, task.job, frame);
    } catch (thrown) {
      return task.failed(blame(frame.path, thrown));
    }
    this.#turn.bytes += sizeOf(sent.request);
    const delivery = await dispatch(run, sent, !running.isEffect);
    if ("refused" in delivery) return this.#bearRefusal(frame, delivery.refused);
    run.refusals.delete(frame);
    if ("value" in delivery) task.done(delivery.value, running.stopped);
    else if ("lost" in delivery && task.lost) task.lost(delivery.lost);
    else if ("withdrawn" in delivery || running.stopped) return;
    else task.failed("error" in delivery ? delivery.error : workersLost(run, frame.path, delivery.lost));
  }

  /** During a deployment another worker may hold the graph. A run that has begun waits for one as long as it takes. */
  async #bearRefusal(frame: Frame, error: StoredError): Promise<void> {
    const run = this.#run;
    const count = (run.refusals.get(frame)?.count ?? 0) + 1;
    run.refusals.set(frame, { error, count });
    if (count < PATIENCE) return;
    if (run.admission === undefined) return run.abandon(reviveError(error));
    await sleep(Math.min(500 * 2 ** (count - PATIENCE), LONGEST_PAUSE_MS));
  }
}
