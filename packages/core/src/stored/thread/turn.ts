import { hasCode } from "../../errors.ts";
import type { Program } from "../../graph/seal.ts";
import { applyCarried } from "../../journal/apply-carried.ts";
import { turnOfLease } from "../../journal/complete.ts";
import type { Journal, Lease } from "../../journal/journal.ts";
import type { QueueEntry } from "../../journal/queue.ts";
import type { JournalRecord, Started } from "../../journal/record.ts";
import { withJournal } from "../../journal/recorder.ts";
import type { TurnChanges } from "../../journal/threads.ts";
import type { RunLimits } from "../../limits.ts";
import { hasLooseEnds, onlyUndoes } from "../../scheduler/ending.ts";
import type { Scheduler } from "../../scheduler/scheduler.ts";
import { carry } from "./carry.ts";
import { changesOf, keepLeft, readValues, type ThreadValues } from "./values.ts";

/** A run, with whatever its owner has in hand and so need not read. */
interface KnownTurn extends Pick<QueueEntry, "runId" | "thread" | "records"> {
  readonly before?: ThreadValues;
}

/** The owner's side of a run that belongs to a thread. */
export class Turn {
  readonly #journal: Journal;
  readonly #lease: Lease;
  readonly #runId: string;
  readonly thread: string;
  /** The run's first record, and the values that the turns before it have left, once they are known. */
  #started: JournalRecord | undefined;
  #before: ThreadValues | undefined;
  #stamp: string | undefined;

  private constructor(journal: Journal, lease: Lease, { runId, thread, records, before }: KnownTurn) {
    this.#journal = journal;
    this.#lease = lease;
    this.#runId = runId;
    this.thread = thread as string;
    this.#started = records?.[0];
    this.#before = before;
  }

  /** Nothing for a run without a thread. */
  static of(journal: Journal, lease: Lease, run: KnownTurn): Turn | undefined {
    return run.thread === undefined ? undefined : new Turn(journal, lease, run);
  }

  /**
   * Makes this the thread's open turn. Throws `thread_busy`, or `run_ended` if a later turn has begun.
   * A turn that will only undo goes on even then, since undoing leaves nothing to the thread.
   */
  async open(scheduler: Scheduler, isCancelledForGood = false): Promise<void> {
    try {
      this.#stamp = await withJournal(() => turnOfLease(this.#lease).begin());
    } catch (error) {
      const { carried, end } = scheduler;
      const isInLine = end === undefined || end.status === "suspended";
      const undoes = (isCancelledForGood || onlyUndoes(scheduler)) && (isInLine || hasLooseEnds(scheduler));
      // Only such an undoing can stand in line before a turn that is open already, and need not hold that one up.
      const goesOn = hasCode(error, "run_ended") ? undoes : hasCode(error, "thread_busy") && isInLine;
      if (!carried || !goesOn) throw error;
    }
  }

  /** For an open turn that has no values yet. */
  async carry(program: Program, scheduler: Scheduler, limits: RunLimits, at: number): Promise<Beginning> {
    const [before, [started]] = await Promise.all([
      this.#values(),
      this.#started ? [this.#started] : withJournal(() => this.#journal.read(this.#runId, 0, 1)),
    ]);
    return beginning(program, scheduler, before, started as Started, limits, at);
  }

  /** What to store with the record that ends the run, so that no later turn can begin without it. */
  async leaves(scheduler: Scheduler): Promise<TurnChanges | undefined> {
    if (!scheduler.carried) return undefined;
    const before = await this.#values();
    const changes = changesOf(scheduler, before);
    const stamp = turnOfLease(this.#lease).stampOf(changes);
    keepLeft(this.#journal, this.thread, before, { body: changes.body, stamp });
    return changes;
  }

  async #values(): Promise<ThreadValues> {
    this.#before ??= await readValues(this.#journal, this.thread, this.#runId, this.#stamp);
    return this.#before;
  }
}

/** The record that gives a turn its thread's values, and what applies that. */
interface Beginning {
  readonly record: JournalRecord;
  apply(): void;
}

/** Throws `input_invalid`. */
export async function beginning(
  program: Program,
  scheduler: Scheduler,
  before: ThreadValues,
  { filled = [] }: Pick<Started, "filled">,
  limits: RunLimits,
  at: number,
): Promise<Beginning> {
  const carried = await carry(program, scheduler, before, filled, limits);
  return {
    record: { ...carried, at },
    apply: () => applyCarried(scheduler, { ...carried, entries: [...before.entries] }),
  };
}
