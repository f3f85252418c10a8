// How jobs get to workers within Temporal's limits, and what becomes of one whose worker is lost or turns it down.
import {
  ActivityCancellationType,
  CancellationScope,
  isCancellation,
  scheduleActivity,
  scheduleLocalActivity,
  sleep,
  TemporalFailure,
  TimeoutFailure,
  workflowInfo,
} from "@temporalio/workflow";
import type { Dispatcher, Job, Scheduler, StoredError } from "pactgraph/internal";
import { blame, isRacing, reviveError } from "pactgraph/internal";
import { type Packed, pack, sizeOf, unpack } from "../payload.ts";
import {
  type ActivityName,
  type Admission,
  type Extras,
  type JobOf,
  type Outcome,
  type Progress,
  type Refusal,
  type ResultOf,
  type Settings,
  type Tuning,
  wireName,
} from "../protocol.ts";

/** What the pool needs of the workflow's driver, which owns it. */
interface Owner {
  readonly scheduler: Scheduler;
  readonly settings: Settings;
  readonly tuning: Tuning;
  readonly dispatcher: Dispatcher;
  readonly admission: Admission | undefined;
  hasWorked: boolean;
  changed(): void;
  hasLongHistory(): boolean;
  noteOutdated(): boolean;
}

/** Temporal allows a workflow 2,000 pending activities. */
const MAX_PENDING = 1000;
/** All that one workflow task schedules travels in one message of at most 4 MiB. One more payload fits on top of this. */
const BYTES_PER_TASK = 1_000_000;
/** The SDK spends milliseconds on each launch, and workflow code that runs for 5 s on end can abort the worker. */
const LAUNCHES_PER_TASK = 100;
/** Temporal demands a bound. A node's own is its `timeoutMs`, and heartbeats show whether its worker lives. */
const NO_DEADLINE = "3650 days";
/** A job that is tried on the workflow's own worker runs none of the user's code, and holds up its workflow task. */
const LOCAL_DEADLINE = "5 seconds";
/** After this many refusals in a row, it is unlikely that any worker on the queue can serve the run. */
const MOST_REFUSALS = 12;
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

interface Launch<Name extends ActivityName> {
  readonly name: Name;
  readonly job: JobOf<Name>;
  readonly at: Frame;
  /** Whether it may go to a second worker when the first is lost. */
  readonly repeatable: boolean;
  readonly routeIn?: Extras["routeIn"];
  /** The worker that holds the workflow gets the first offer. If it takes it, that spares two trips through the server. */
  readonly triesHere?: boolean;
}

/** Nothing if it was withdrawn or turned down, and has left no trace. */
type Ended<Name extends ActivityName> = Outcome<ResultOf<Name>> | { readonly lost: string } | undefined;

/** Why a job was last turned down, and how many times in a row. */
interface Refusals {
  readonly error: StoredError;
  readonly count: number;
  /** How many of them came under `admission`. Each move gives the run a new one. */
  readonly sinceMove: number;
  readonly admission: Admission | undefined;
}

/** This takes an idempotent effect's intent back. With one, it would count as begun, and could not be held. */
const NOT_BEGUN: Ended<"visit"> = { value: { transition: undefined, effectStarted: false } };

export class Pool {
  readonly #driver: Owner;
  readonly #running = new Set<Frame>();
  /** For each frame whose last job was turned down. */
  readonly #refusals = new WeakMap<Frame, Refusals>();
  /** What the workflow task under way has scheduled. Each one sees a longer history than the last. */
  #task = { historyLength: 0, launches: 0, bytes: 0 };

  constructor(driver: Owner) {
    this.#driver = driver;
  }

  isIdle(): boolean {
    return this.#running.size === 0;
  }

  /** A job that workers keep turning down. A move shows that one of them can serve it, so only later refusals count. */
  refusal(): Progress["refusal"] {
    const stuck = [...this.#running]
      .map((frame) => this.#refusals.get(frame))
      .find((found) => found && found.sinceMove >= MOST_REFUSALS);
    return stuck && { error: stuck.error, count: stuck.sinceMove };
  }

  /** When there is none, something will bring news: an activity that ends, the next workflow task, or a new history. */
  hasRoom(): boolean {
    const { historyLength } = workflowInfo();
    if (this.#task.historyLength !== historyLength) this.#task = { historyLength, launches: 0, bytes: 0 };
    return this.#running.size < MAX_PENDING && !this.#isTaskFull() && !this.#awaitsNewHistory();
  }

  /** To cancel the scope withdraws the job, or aborts it on its worker. */
  launch<Name extends ActivityName>(launch: Launch<Name>, onEnd: (ended: Ended<Name>) => void): CancellationScope {
    const scope = new CancellationScope();
    this.#running.add(launch.at);
    this.#task.launches++;
    void scope
      .run(() => this.#perform(launch))
      .catch((thrown) => void (isCancellation(thrown) || this.#driver.dispatcher.abandon(thrown)))
      .then((ended) => {
        this.#running.delete(launch.at);
        this.#driver.changed();
        onEnd(ended);
      });
    if (this.#isTaskFull()) void sleep(1).then(() => this.#driver.changed());
    return scope;
  }

  /** Has a worker check decisions, since schemas are user code. An Update waits for this, so it needs no room. */
  async check(job: JobOf<"check">): Promise<ResultOf<"check">> {
    const launch = { name: "check", job, at: this.#driver.scheduler.root, repeatable: true } as const;
    const request = this.#pack(launch);
    for (let tries = 1; ; tries++) {
      const end = await this.#send(launch, request);
      if (end === undefined) continue;
      if ("value" in end) return end.value;
      if ("error" in end) throw reviveError(end.error);
      if ("lost" in end) throw reviveError(this.#workersLost(job[0]?.place.path ?? "", end.lost));
      if (tries >= MOST_REFUSALS) throw reviveError(end.refused);
    }
  }

  /** To hold up some branches of a race could change its winner, so a race under way gets more of the old history. */
  #awaitsNewHistory(): boolean {
    const driver = this.#driver;
    if (!driver.hasLongHistory()) return false;
    const { historyLength, historySize } = workflowInfo();
    const hasReserve = historyLength < RESERVE.events && historySize < RESERVE.bytes;
    return this.isIdle() || !hasReserve || !isRacing(driver.scheduler.root);
  }

  #isTaskFull(): boolean {
    return this.#task.launches >= LAUNCHES_PER_TASK || this.#task.bytes >= BYTES_PER_TASK;
  }

  async #perform<Name extends ActivityName>(launch: Launch<Name>): Promise<Ended<Name>> {
    const { name, at, repeatable, routeIn } = launch;
    const driver = this.#driver;
    let request: string;
    try {
      request = this.#pack(launch);
    } catch (thrown) {
      return { error: blame(at.path, thrown) };
    }
    this.#task.bytes += sizeOf(request);
    const room = {
      freeBytes: Math.max(LEAST_FREE_BYTES, Math.floor(FREE_BYTES / this.#running.size)),
      ceiling: driver.tuning.historyBytes + BYTES_PAST_LONG_HISTORY,
    };
    const { admission } = driver;
    const here = launch.triesHere && !this.#refusals.has(at) && (await this.#tryHere(name, request));
    const end = here || (await this.#send(launch, request, { routeIn, room }));
    if (end && "refused" in end) {
      // The run may have moved since the job was sent.
      const error = await this.#afterRefusal(at, admission === driver.admission ? end : { refused: end.refused });
      return error ?? (name === "visit" && end.isUntried ? (NOT_BEGUN as Ended<Name>) : undefined);
    }
    this.#refusals.delete(at);
    return end && "lost" in end && repeatable ? { error: this.#workersLost(at.path, end.lost) } : end;
  }

  /** Throws `payload_too_large`. */
  #pack({ name, job, at }: Launch<ActivityName>): string {
    const { plan, fingerprint, trust, limits } = this.#driver.settings;
    // A node may ask what its siblings were given. An agent's tools may stand further in, and `admit` needs every choice.
    const around = parentOf(at.node.path);
    const looksDeeper = name === "admit" || at.node.flow?.inAgent;
    const choices = this.#driver.scheduler.choices.filter(({ node }) =>
      looksDeeper ? node.startsWith(around) : parentOf(node) === around,
    );
    const ticket = { graph: plan.graph, fingerprint, ...(trust && { trust }), limits, choices };
    return pack({ ticket, job }, "what a worker must be sent");
  }

  /** Nothing unless that gives a result. The job then goes to the task queue, which tells why it cannot be done. */
  async #tryHere<Name extends ActivityName>(name: Name, request: string): Promise<Ended<Name>> {
    const options = { scheduleToCloseTimeout: LOCAL_DEADLINE, retry: { maximumAttempts: 1 } } as const;
    try {
      const end = unpack<Outcome<ResultOf<Name>> | Refusal>(
        await scheduleLocalActivity(wireName(name), [request], options),
      );
      return "value" in end ? end : undefined;
    } catch (thrown) {
      if (thrown instanceof TemporalFailure) return undefined;
      throw thrown;
    }
  }

  /** An activity always returns, so whatever Temporal reports as a failure is a lost worker. */
  async #send<Name extends ActivityName>(
    { name, at, repeatable }: Launch<Name>,
    request: string,
    extras: Extras = {},
  ): Promise<Ended<Name> | Refusal> {
    const { heartbeatTimeoutMs, maxLostWorkers } = this.#driver.tuning;
    this.#driver.hasWorked = true;
    try {
      const reply: Packed<Ended<Name> | Refusal> = await scheduleActivity(wireName(name), [request, extras], {
        summary: at.path.slice(-100),
        startToCloseTimeout: NO_DEADLINE,
        heartbeatTimeout: heartbeatTimeoutMs,
        retry: { maximumAttempts: repeatable ? maxLostWorkers : 1, initialInterval: 100 },
        cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
        // Or the worker that holds the workflow would take branches ahead of the others.
        allowEagerDispatch: false,
      });
      return unpack(reply);
    } catch (thrown) {
      if (isCancellation(thrown)) return undefined;
      const cause = ((thrown as Error).cause ?? thrown) as Error;
      return { lost: cause instanceof TimeoutFailure ? `no heartbeat for ${heartbeatTimeoutMs} ms` : cause.message };
    }
  }

  #workersLost(node: string, reason: string): StoredError {
    const message = `The run lost ${this.#driver.tuning.maxLostWorkers} workers in a row at node ${JSON.stringify(node)} (${reason}).`;
    return { code: "worker_lost", message: `${message} See whether the node crashes or blocks its process.`, node };
  }

  /** During a deployment another worker may hold the graph. A run that has begun waits for one as long as it takes. */
  async #afterRefusal(frame: Frame, { refused: error, isOutdated }: Refusal): Promise<Outcome<never> | undefined> {
    const { admission } = this.#driver;
    const last = this.#refusals.get(frame);
    const count = (last?.count ?? 0) + 1;
    const sinceMove = last && last.admission === admission ? last.sinceMove + 1 : 1;
    this.#refusals.set(frame, { error, count, sinceMove, admission });
    const moves = isOutdated && count % OFFERS_PER_MOVE === 1 && this.#driver.noteOutdated();
    if (moves || count < MOST_REFUSALS) return undefined;
    if (admission === undefined) return { error };
    await sleep(Math.min(500 * 2 ** (count - MOST_REFUSALS), LONGEST_PAUSE_MS));
    return undefined;
  }
}

function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}
