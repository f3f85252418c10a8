import type { Awaitable } from "../awaitable.ts";
import type { PactError } from "../errors.ts";
import { toRecord } from "../journal/compact.ts";
import type { Journal, Lease, StoredSnapshot } from "../journal/journal.ts";
import { despiteOutage, type Waiter } from "../journal/outage.ts";
import type { JournalRecord } from "../journal/record.ts";
import { asJournalError, Recorder, withJournal } from "../journal/recorder.ts";
import { replayCost, Snapshots, type Tail } from "../journal/snapshots.ts";
import { ended } from "../lifecycle/records.ts";
import { recallUndoables } from "../scheduler/abridge.ts";
import type { Ending } from "../scheduler/ending.ts";
import type { Frame, ParentFrame } from "../scheduler/frame.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { storeError } from "../scheduler/stored-error.ts";
import type { Transition } from "../scheduler/transition.ts";
import { firstDue, openWaits } from "../scheduler/waking.ts";
import { loadRun } from "../stored/load.ts";
import type { Turn } from "../stored/thread/turn.ts";
import type { Clock } from "../time.ts";
import type { TraceContext } from "../trace-context.ts";

/** How far a run may be ahead of a journal that allows it, counted as `replayCost` does: roughly, in bytes. */
const MOST_BEHIND = 1_000_000;

/** A stored run whose lease this process holds. */
export interface Owned extends Tail {
  readonly lease: Lease;
  readonly fingerprint: string;
  readonly createdAt: number;
  readonly turn?: Turn | undefined;
}

/** One execution's side of the journal: its records, its snapshots, and the end of its lease. */
export class RunLog {
  /**
   * The `resumed` record, held back until there is another to store. A resume that finds nothing to do then writes
   * nothing.
   */
  opening: JournalRecord | undefined = undefined;
  readonly turn: Turn | undefined;
  /** Whether a plain step may start before the steps before it are stored. */
  readonly writesBehind: boolean;
  /** Set while records that were applied already are on their way. It resolves once they are stored or refused. */
  #behind: Promise<void> | undefined;
  /** Records that were applied already, and wait for the next write. */
  #held: JournalRecord[] = [];
  #newTrace: { trace: TraceContext } | undefined;
  /** How much of `MOST_BEHIND` is left. */
  #credit: number;
  /** How many writes wait to be applied. None may overtake them. */
  #awaited = 0;
  readonly #recorder: Recorder;
  readonly #snapshots: Snapshots;
  readonly #scheduler: Scheduler;
  readonly #clock: Clock;
  readonly #waiter: Waiter;

  constructor(owned: Owned, scheduler: Scheduler, clock: Clock, waiter: Waiter, onLost: (error: PactError) => void) {
    const { lease } = owned;
    this.turn = owned.turn;
    this.#recorder = new Recorder(lease, waiter, onLost);
    this.writesBehind = lease.writesBehind;
    this.#credit = lease.writesBehind ? MOST_BEHIND : 0;
    const save = async (snapshot: StoredSnapshot): Promise<void> => {
      if (this.catchUp()) await this.#recorder.write([], false);
      await lease.saveSnapshot(snapshot);
    };
    this.#snapshots = new Snapshots(save, scheduler, owned, waiter.hasCaller === true);
    this.#scheduler = scheduler;
    this.#clock = clock;
    this.#waiter = waiter;
  }

  /** A run that has no trace yet takes this one, which is stored as its owner leaves it. */
  keepTrace(trace: TraceContext | undefined): void {
    if (this.#scheduler.trace || trace === undefined) return;
    this.#scheduler.trace = trace;
    this.#newTrace = { trace };
  }

  recordsOf(frame: Frame, transitions: readonly Transition[]): JournalRecord[] {
    const at = this.#clock.now();
    return transitions.map((transition) => toRecord(frame, transition, at));
  }

  /** Stores the records and only then calls `apply`, so that the state is never ahead of the journal. */
  async write(records: JournalRecord[], sync: boolean, apply?: () => void): Promise<void> {
    this.#awaited++;
    await this.#send(records, sync);
    this.#awaited--;
    this.#stored(records, apply);
  }

  /** As `write`, but where the journal allows it, the run goes on at once. A failure then stops it a little later. */
  writeBehind(records: JournalRecord[], apply: () => void): Awaitable<void> {
    if (this.#credit <= 0 || this.#awaited > 0) return this.write(records, false, apply);
    const cost = records.reduce((sum, record) => sum + replayCost(record), 0);
    this.#credit -= cost;
    void this.#sendBehind(records).then(() => (this.#credit += cost));
    this.#stored(records, apply);
  }

  /** Reads back the visits that a frame has to undo, and that were dropped to keep the run small. */
  async recall(journal: Journal, frame: ParentFrame): Promise<void> {
    const options = { length: this.#snapshots.length, withoutSnapshot: true };
    if (this.catchUp()) await this.#recorder.write([], false);
    const load = () => loadRun(journal, this.#waiter.runId, options);
    const whole = await withJournal(() => despiteOutage(this.#waiter, load));
    recallUndoables(this.#scheduler, frame, whole.scheduler);
  }

  /**
   * For records that are no node's result, and that another usually follows at once. They are applied now, and share its
   * round trip. They go by themselves before a node starts, or at the end of this turn of the event loop.
   */
  writeWithNext(records: JournalRecord[], apply: () => void): Awaitable<void> {
    if (this.#awaited > 0 || this.opening) return this.write(records, false, apply);
    this.#held.push(...records);
    setImmediate(() => this.catchUp());
    this.#stored(records, apply);
  }

  /** Resolves once all that has been applied is stored or refused. Nothing if that is so already. */
  catchUp(): Promise<void> | undefined {
    return this.#held.length > 0 ? this.#sendBehind([]) : this.#behind;
  }

  /**
   * Records how the execution ended, and gives up the lease. It gives another ending if that cannot be stored.
   * A run that is `queued` has work left, which the next worker is to take at once.
   */
  async close(ending: Ending, queued: boolean): Promise<Ending> {
    try {
      if (this.opening && ending.status === "suspended" && !queued) return ending;
      const isOver = ending.status !== "suspended";
      const leaves = isOver ? await despiteOutage(this.#waiter, () => this.turn?.leaves(this.#scheduler)) : undefined;
      await this.#snapshots.atRest(ending.status === "completed");
      const dueAt = queued ? 0 : ending.status === "suspended" ? firstDue(openWaits(this.#scheduler)) : Infinity;
      const needsNobody = ending.status === "suspended" && ending.waiting.length === 0;
      this.#recorder.atRest = { dueAt: dueAt === Infinity ? undefined : dueAt, needsNobody, leaves };
      const error = ending.status === "failed" && { error: storeError(ending.error) };
      const end = { status: ending.status, ...error, ...(queued && { queued: {} }), ...this.#newTrace };
      const last = ended(end, this.#clock.now());
      await this.#send([last], false);
      if (queued) this.#scheduler.endWith(last);
      return ending;
    } catch (thrown) {
      return { status: "failed", error: asJournalError(thrown) };
    } finally {
      await this.release();
    }
  }

  release(): Promise<void> {
    return this.#recorder.close();
  }

  #send(records: JournalRecord[], sync: boolean): Promise<void> {
    if (this.opening) records.unshift(this.opening);
    this.opening = undefined;
    return this.#recorder.write([...this.#held.splice(0), ...records], sync);
  }

  #sendBehind(records: JournalRecord[]): Promise<void> {
    const settle = (): void => {
      if (this.#behind === behind) this.#behind = undefined;
    };
    const behind = this.#send(records, false).then(settle, settle);
    this.#behind = behind;
    return behind;
  }

  #stored(records: readonly JournalRecord[], apply: (() => void) | undefined): void {
    apply?.();
    this.#snapshots.count(records);
  }
}
