import { hasCode } from "../../errors.ts";
import type { Program } from "../../graph/seal.ts";
import { applyCarried } from "../../journal/apply-carried.ts";
import { turnOfLease } from "../../journal/complete.ts";
import type { Journal, Lease, RunSummary } from "../../journal/journal.ts";
import type { JournalRecord, Started } from "../../journal/record.ts";
import { withJournal } from "../../journal/recorder.ts";
import type { RunLimits } from "../../limits.ts";
import { hasLooseEnds, onlyUndoes } from "../../scheduler/ending.ts";
import type { Scheduler } from "../../scheduler/scheduler.ts";
import { carry } from "./carry.ts";
import { changesOf, keepLeft, readValues, type ThreadValues } from "./values.ts";

/** The owner's side of a run that belongs to a thread. */
export class Turn {
  readonly #journal: Journal;
  readonly #lease: Lease;
  readonly #runId: string;
  readonly thread: string;
  #before: ThreadValues | undefined;

  private constructor(journal: Journal, lease: Lease, runId: string, thread: string) {
    this.#journal = journal;
    this.#lease = lease;
    this.#runId = runId;
    this.thread = thread;
  }

  /** Nothing for a run without a thread. */
  static of(journal: Journal, lease: Lease, { runId, thread }: Pick<RunSummary, "runId" | "thread">): Turn | undefined {
    return thread === undefined ? undefined : new Turn(journal, lease, runId, thread);
  }

  /**
   * Makes this the thread's open turn. Throws `thread_busy`, or `run_ended` if a later turn has begun.
   * A turn that will only undo goes on even then, since undoing leaves nothing to the thread.
   */
  async open(scheduler: Scheduler, isCancelledForGood = false): Promise<void> {
    try {
      await withJournal(() => turnOfLease(this.#lease).begin());
    } catch (error) {
      const { carried, end } = scheduler;
      const isInLine = end === undefined || end.status === "suspended";
      const undoes = (isCancelledForGood || onlyUndoes(scheduler)) && (isInLine || hasLooseEnds(scheduler));
      // Only such an undoing can stand in line before a turn that is open already, and need not hold that one up.
      const goesOn = hasCode(error, "run_ended") ? undoes : hasCode(error, "thread_busy") && isInLine;
      if (!carried || !goesOn) throw error;
    }
  }

  /** For an open turn that has no values yet: the record that gives it them, and what applies that. */
  async carry(
    program: Program,
    scheduler: Scheduler,
    limits: RunLimits,
    at: number,
  ): Promise<{ record: JournalRecord; apply(): void }> {
    const [before, [started]] = await Promise.all([
      this.#values(),
      withJournal(() => this.#journal.read(this.#runId, 0, 1)),
    ]);
    const carried = await carry(program, scheduler, before, (started as Started).filled ?? [], limits);
    return {
      record: { ...carried, at },
      apply: () => applyCarried(scheduler, { ...carried, entries: [...before.entries] }),
    };
  }

  /** Comes before the record that ends the run, so that no later turn can begin without it. */
  async leave(scheduler: Scheduler): Promise<void> {
    if (!scheduler.carried) return;
    const before = await this.#values();
    const changes = changesOf(scheduler, before);
    const turn = turnOfLease(this.#lease);
    await withJournal(() => turn.leave(changes));
    keepLeft(this.#journal, this.thread, before, { body: changes.body, stamp: turn.stampOf(changes) });
  }

  async #values(): Promise<ThreadValues> {
    this.#before ??= await readValues(this.#journal, this.thread, this.#runId);
    return this.#before;
  }
}
