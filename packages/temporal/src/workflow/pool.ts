import { CancellationScope, isCancellation, sleep, workflowInfo } from "@temporalio/workflow";
import { blame, type Dispatcher, isRacing, type Job, type StoredError } from "pactgraph/internal";
import { sizeOf } from "../payload.ts";
import type { ActivityName, Admission, Extras, JobOf, Outcome, Progress, Refusal, ResultOf } from "../protocol.ts";
import { dispatch, MOST_REFUSALS, type PackedJob, packJob, type Sender, workersLost } from "./dispatch.ts";

/** What the pool needs of the workflow's driver, which owns it. */
interface Owner extends Sender {
  readonly dispatcher: Dispatcher;
  readonly admission: Admission | undefined;
  changed(): void;
  hasLongHistory(): boolean;
  noteOutdated(): boolean;
}

/** Temporal allows a workflow 2,000 pending activities. */
const MAX_PENDING = 1000;
/** All that one workflow task schedules travels in one message of at most 4 MiB. One more payload fits on top of this. */
const BYTES_PER_WORKFLOW_TASK = 1_000_000;
/** The SDK spends milliseconds on each launch, and workflow code that runs for 5 s on end can abort the worker. */
const LAUNCHES_PER_WORKFLOW_TASK = 100;
const LONGEST_PAUSE_MS = 10_000;
/** If each refusal moved the run, two kinds of worker could move it to and fro, and neither get a job that it can serve. */
const OFFERS_PER_MOVE = 3;
/** The nth pending activity may return an nth of this without claiming room: 18 MB for a thousand, with the floor. */
const FREE_BYTES = 2_000_000;
const LEAST_FREE_BYTES = 8000;
/** Results that pass a long history by this much could not be carried into the next one anyway. */
const BYTES_PAST_LONG_HISTORY = 12_000_000;
/** How far a race may take a long history. Temporal ends a run at 51,200 events or 50 MiB. */
const RESERVE = { events: 30_000, bytes: 20_000_000 };

type Frame = Job["frame"];

export interface Launch<Name extends ActivityName> {
  readonly name: Name;
  readonly job: JobOf<Name>;
  readonly at: Frame;
  /** Whether it may go to a second worker when the first is lost. */
  readonly repeatable: boolean;
  readonly routeIn?: Extras["routeIn"];
}

/** Nothing if it was withdrawn or turned down, and has left no trace. */
type Ended<Name extends ActivityName> = Outcome<ResultOf<Name>> | { readonly lost: string } | undefined;

/** This takes an idempotent effect's intent back. With one, it would count as begun, and could not be held. */
const NOT_BEGUN: Ended<"visit"> = { value: { transition: undefined, effectStarted: false } };

export interface Launched {
  cancel(): void;
}

/** The activities that are with workers, kept within Temporal's limits. */
export class Pool {
  readonly #driver: Owner;
  readonly #running = new Set<Frame>();
  /** For each frame whose last job was turned down: why, and how many times in a row. */
  readonly #refusals = new WeakMap<Frame, NonNullable<Progress["refusal"]>>();
  /** What the workflow task under way has scheduled. Each one sees a longer history than the last. */
  #workflowTask = { historyLength: 0, launches: 0, bytes: 0 };

  constructor(driver: Owner) {
    this.#driver = driver;
  }

  isIdle(): boolean {
    return this.#running.size === 0;
  }

  /** A job that workers keep turning down. */
  refusal(): Progress["refusal"] {
    return [...this.#running]
      .map((frame) => this.#refusals.get(frame))
      .find((found) => found && found.count >= MOST_REFUSALS);
  }

  /** When there is none, something will bring news: an activity that ends, the next workflow task, or a new history. */
  hasRoom(): boolean {
    const { historyLength } = workflowInfo();
    if (this.#workflowTask.historyLength !== historyLength)
      this.#workflowTask = { historyLength, launches: 0, bytes: 0 };
    return this.#running.size < MAX_PENDING && !this.#isWorkflowTaskFull() && !this.#awaitsNewHistory();
  }

  launch<Name extends ActivityName>(launch: Launch<Name>, onEnd: (ended: Ended<Name>) => void): Launched {
    const scope = new CancellationScope();
    this.#running.add(launch.at);
    this.#workflowTask.launches++;
    void scope
      .run(() => this.#perform(launch))
      .catch((thrown) => void (isCancellation(thrown) || this.#driver.dispatcher.abandon(thrown)))
      .then((ended) => {
        this.#running.delete(launch.at);
        this.#driver.changed();
        onEnd(ended);
      });
    if (this.#isWorkflowTaskFull()) void sleep(1).then(() => this.#driver.changed());
    return { cancel: () => scope.cancel() };
  }

  /** To hold up some branches of a race could change its winner, so a race under way gets more of the old history. */
  #awaitsNewHistory(): boolean {
    const driver = this.#driver;
    if (!driver.hasLongHistory()) return false;
    const { historyLength, historySize } = workflowInfo();
    const hasReserve = historyLength < RESERVE.events && historySize < RESERVE.bytes;
    return this.isIdle() || !hasReserve || !isRacing(driver.scheduler.root);
  }

  #isWorkflowTaskFull(): boolean {
    return (
      this.#workflowTask.launches >= LAUNCHES_PER_WORKFLOW_TASK || this.#workflowTask.bytes >= BYTES_PER_WORKFLOW_TASK
    );
  }

  async #perform<Name extends ActivityName>({
    name,
    job,
    at,
    repeatable,
    routeIn,
  }: Launch<Name>): Promise<Ended<Name>> {
    const driver = this.#driver;
    let sent: PackedJob<Name>;
    try {
      sent = packJob(driver, name, job, at);
    } catch (thrown) {
      return { error: blame(at.path, thrown) };
    }
    this.#workflowTask.bytes += sizeOf(sent.request);
    const room = {
      freeBytes: Math.max(LEAST_FREE_BYTES, Math.floor(FREE_BYTES / this.#running.size)),
      ceiling: driver.tuning.historyBytes + BYTES_PAST_LONG_HISTORY,
    };
    const { admission } = driver;
    const end = await dispatch(driver, sent, repeatable, { routeIn, room });
    if ("refused" in end) {
      // The run may have moved since the job was sent.
      const error = await this.#afterRefusal(at, admission === driver.admission ? end : { refused: end.refused });
      return error ?? (name === "visit" && end.isUntried ? (NOT_BEGUN as Ended<Name>) : undefined);
    }
    this.#refusals.delete(at);
    if ("withdrawn" in end) return undefined;
    return "lost" in end && repeatable ? { error: workersLost(driver, at.path, end.lost) } : end;
  }

  /** During a deployment another worker may hold the graph. A run that has begun waits for one as long as it takes. */
  async #afterRefusal(
    frame: Frame,
    { refused: error, isOutdated }: Refusal,
  ): Promise<{ error: StoredError } | undefined> {
    const count = (this.#refusals.get(frame)?.count ?? 0) + 1;
    this.#refusals.set(frame, { error, count });
    const moves = isOutdated && count % OFFERS_PER_MOVE === 1 && this.#driver.noteOutdated();
    if (moves || count < MOST_REFUSALS) return undefined;
    if (this.#driver.admission === undefined) return { error };
    await sleep(Math.min(500 * 2 ** (count - MOST_REFUSALS), LONGEST_PAUSE_MS));
    return undefined;
  }
}
