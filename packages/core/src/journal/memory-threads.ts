import { sha256 } from "../platform.ts";
import { journalErrors } from "./journal.ts";
import type { MemoryRun } from "./memory-run.ts";
import type { LeftByTurn, Threads, TurnChanges, TurnLease } from "./threads.ts";

interface Thread {
  /** Those that were not deleted, in order. */
  readonly turns: Set<MemoryRun>;
  /** The serial of the latest turn that has begun. */
  begun: number;
  /** In the order of the serials. */
  readonly left: (TurnChanges & { readonly serial: number; readonly stamp: string })[];
}

/** The threads of a journal in memory. */
export class MemoryThreads implements Threads {
  readonly #threads = new Map<string, Thread>();
  readonly #runs: Map<string, MemoryRun>;

  constructor(runs: Map<string, MemoryRun>) {
    this.#runs = runs;
  }

  read = (id: string, before?: string, known: readonly string[] = []): LeftByTurn[] => {
    const turn = before === undefined ? undefined : this.#runs.get(before);
    if (before !== undefined && turn?.run.thread !== id) throw journalErrors.notFound(before);
    const left = this.#threads.get(id)?.left ?? [];
    const bound = turn?.serial ?? Infinity;
    const first = left.findLastIndex(({ serial, whole, stamp }) => serial < bound && (whole || known.includes(stamp)));
    return left
      .slice(Math.max(0, first), left.findLastIndex(({ serial }) => serial < bound) + 1)
      .map(({ stamp, body }) => (known.includes(stamp) ? { stamp } : { stamp, body }));
  };

  /** The stamp of a thread's values, or of those before a serial. It is empty if no turn has left any. */
  stamp(id: string, before = Infinity): string {
    return this.#threads.get(id)?.left.findLast(({ serial }) => serial < before)?.stamp ?? "";
  }

  version = (id: string): string => {
    const turns = [...(this.#threads.get(id)?.turns ?? [])];
    const watched = turns.filter((turn) => isInLine(turn) || turn === turns.at(-1));
    const states = watched.map(({ serial, status, records, mail, mailSeen, owner }) =>
      [serial, status, records.length, mail?.byId.size, mailSeen, owner !== undefined].join(),
    );
    return [this.stamp(id), ...states].join(" ");
  };

  delete = (id: string): void => {
    const turns = [...(this.#threads.get(id)?.turns ?? [])];
    if (turns.some(({ owner }) => owner)) throw journalErrors.threadBusy(id);
    for (const { run } of turns) this.#runs.delete(run.runId);
    this.#threads.delete(id);
  };

  /** Puts a new run at the end of its thread's line, if it has a thread. */
  add(turn: MemoryRun, queue: boolean): void {
    const id = turn.run.thread;
    if (id === undefined) return;
    const thread = this.#threads.get(id) ?? { turns: new Set(), begun: 0, left: [] };
    if (!queue && firstInLine(thread)) throw journalErrors.threadBusy(id);
    thread.turns.add(turn);
    this.#threads.set(id, thread);
  }

  remove(turn: MemoryRun): void {
    this.#threadOf(turn)?.turns.delete(turn);
    this.wakeFirst(turn);
  }

  /** Whether the run is a turn with an earlier one in line. */
  mustWait(turn: MemoryRun): boolean {
    const thread = this.#threadOf(turn);
    return thread !== undefined && firstInLine(thread) !== turn;
  }

  /** Makes the first turn in line of this run's thread due, if it has yet to begin. */
  wakeFirst(turn: MemoryRun): void {
    const thread = this.#threadOf(turn);
    const first = thread && firstInLine(thread);
    if (thread && first?.status === "suspended" && first.serial > thread.begun) first.dueAt ??= first.createdAt;
  }

  /** `check` throws if the lease was lost. */
  leaseOf(turn: MemoryRun, check: () => void): TurnLease | undefined {
    const thread = this.#threadOf(turn);
    if (thread === undefined) return undefined;
    return {
      stampOf: (changes) => stampOf(turn, changes),
      begin: () => {
        check();
        if (thread.begun > turn.serial) throw journalErrors.turnPassed(turn.run.runId);
        if ((firstInLine(thread) ?? turn).serial < turn.serial)
          throw journalErrors.threadBusy(turn.run.thread as string);
        thread.begun = turn.serial;
        if (turn.status === "failed" || turn.status === "cancelled") turn.status = "running";
        return this.stamp(turn.run.thread as string, turn.serial);
      },
    };
  }

  leave(turn: MemoryRun, changes: TurnChanges): void {
    const thread = this.#threadOf(turn);
    const { serial } = turn;
    if (thread?.begun !== serial) return;
    if (thread.left.at(-1)?.serial === serial) thread.left.pop();
    thread.left.push({ ...changes, serial, stamp: stampOf(turn, changes) });
  }

  /** Whether a new turn would be first in line. */
  isFree(id: string): boolean {
    const thread = this.#threads.get(id);
    return thread === undefined || firstInLine(thread) === undefined;
  }

  #threadOf({ run }: MemoryRun): Thread | undefined {
    return run.thread === undefined ? undefined : this.#threads.get(run.thread);
  }
}

function stampOf({ serial }: MemoryRun, { body }: TurnChanges): string {
  return `${serial}:${sha256(body, "base64url")}`;
}

function firstInLine({ turns }: Thread): MemoryRun | undefined {
  for (const turn of turns) if (isInLine(turn)) return turn;
  return undefined;
}

function isInLine({ status }: MemoryRun): boolean {
  return status === "running" || status === "suspended";
}
