import { memoryJournal } from "pactgraph";
import {
  type AppendOptions,
  decodeRecord,
  encodeRecord,
  type Journal,
  type JournalRecord,
  journalErrors,
  type Lease,
  type Mail,
  type Mailbox,
  type NewRun,
  type TurnChanges,
  type TurnLease,
} from "pactgraph/store";

/** A journal write, counted from 1 over the whole life of a run. */
export interface Write {
  readonly number: number;
  readonly records: readonly JournalRecord[];
}

/** How the machine goes down at a write. */
export interface Crash {
  readonly moment: "before" | "after";
  /** For a power cut: how many of the writes since the last sync survive it. */
  readonly keep?: (unsynced: number) => number;
}

export interface Faults {
  crashAt(write: Write): Crash | undefined;
  /** Hears of each write before it is tried. A promise holds the write up, and an error fails it. */
  readonly meddle?: (write: Write) => Promise<void> | undefined;
  /** Asked once an append is stored. If it says so, the owner hears only that the store is unavailable. */
  readonly losesReply?: () => boolean;
  /** Makes the journal answer with promises. It is awaited on both sides of each write. */
  readonly delay?: (() => Promise<unknown>) | undefined;
  /** Lets a run go on while its plain steps are delayed. */
  readonly writesBehind?: boolean;
}

/** What one process has, until it crashes. */
export interface Process {
  readonly journal: Journal;
  /** Aborted by the crash, so that the run starts nothing more. */
  readonly signal: AbortSignal;
}

interface Batch extends AppendOptions {
  readonly records: readonly JournalRecord[];
  readonly mail?: readonly Mail[];
  /** What the run has left to its thread. */
  readonly left?: TurnChanges;
}

const CREATION: AppendOptions = { sync: false, status: "running" };

/** A disk that holds one run, and the processes that write to it, one after the other. */
export class Machine {
  /** Every record that was stored, also those that a power cut then took. */
  readonly history: JournalRecord[] = [];
  readonly crashes: (Write & Crash)[] = [];
  readonly #faults: Faults;
  readonly #disk: Batch[] = [];
  #run: NewRun | undefined;
  #life: AbortController | undefined;
  #writes = 0;

  constructor(faults: Faults) {
    this.#faults = faults;
  }

  /** The status of the run on disk. Nothing if the disk has no run. */
  get status(): AppendOptions["status"] | undefined {
    return this.#disk.at(-1)?.status;
  }

  /** The records that are on disk now. */
  get records(): JournalRecord[] {
    return this.#disk.flatMap(({ records }) => records);
  }

  /** Ends the process that there may be, and starts one that knows only what is on disk. */
  async boot(): Promise<Process> {
    this.#life?.abort(new Error("simulated restart"));
    const life = new AbortController();
    this.#life = life;
    const memory = await this.copy();
    const guard = (lease: Lease): Lease => ({
      ttlMs: lease.ttlMs,
      writesBehind: this.#faults.writesBehind ?? false,
      turn: lease.turn && this.#guardTurn(life, lease.turn),
      append: this.#guardAppend(life, lease),
      renew: () => lease.renew(),
      release: () => lease.release(),
      delete: () => lease.delete(),
      saveSnapshot: (snapshot) => lease.saveSnapshot(snapshot),
    });
    const journal: Journal = {
      ...memory,
      durable: true,
      mailbox: this.#guardMail(life, memory.mailbox),
      acquire: async (runId, options) => guard(await memory.acquire(runId, options)),
      create: async (run, records) => {
        this.#run = run;
        return guard(await this.#write(life, records, CREATION, (stored) => memory.create(run, stored)));
      },
    };
    return { journal, signal: life.signal };
  }

  /** What is on disk, in a journal of its own that has no faults. */
  async copy(): Promise<Journal> {
    const memory = memoryJournal();
    if (this.#run === undefined || this.status === undefined) return memory;
    const lease = await memory.create(this.#run, []);
    const mail = this.#disk.flatMap((batch) => batch.mail ?? []);
    await memory.mailbox.post(this.#run.runId, mail, await memory.summary(this.#run.runId));
    const { left } = this.#disk.findLast((batch) => batch.left) ?? {};
    await lease.turn?.begin();
    if (left) await lease.turn?.leave(left);
    await lease.append(this.records, { sync: false, status: this.status });
    await lease.release();
    return memory;
  }

  #guardAppend(life: AbortController, lease: Lease): Lease["append"] {
    let latest: readonly JournalRecord[] | undefined;
    return (records, options) => {
      if (records === latest) return this.#delayed(() => life.signal.throwIfAborted());
      return this.#write(life, records, options, (stored) => {
        void lease.append(stored, options);
        latest = records;
        if (this.#faults.losesReply?.()) throw journalErrors.unavailable(new Error("simulated outage"));
      });
    };
  }

  /** Mail and records share one log, as in a database, so a sync of either takes all earlier writes to disk. */
  #guardMail(life: AbortController, mailbox: Mailbox): Mailbox {
    return {
      read: (runId, query) => this.#delayed(() => mailbox.read(runId, query)),
      post: (runId, mail, options) =>
        this.#delayed(() => {
          life.signal.throwIfAborted();
          if (!mailbox.post(runId, mail, options)) return false;
          this.#disk.push({ records: [], mail, sync: !options.syncFollows, status: this.status ?? "running" });
          return true;
        }),
    };
  }

  /** A record always follows what a turn leaves, so a crash before that record is also one just after this. */
  #guardTurn(life: AbortController, turn: TurnLease): TurnLease {
    return {
      begin: () => this.#delayed(() => turn.begin()),
      leave: (left) =>
        this.#delayed(() => {
          life.signal.throwIfAborted();
          this.#disk.push({ records: [], left, sync: false, status: this.status ?? "running" });
          return turn.leave(left);
        }),
    };
  }

  #delayed<Result>(call: () => Result | Promise<Result>): Result | Promise<Result> {
    const { delay } = this.#faults;
    return delay ? delay().then(call).finally(delay) : call();
  }

  #write<Result>(
    life: AbortController,
    given: readonly JournalRecord[],
    options: AppendOptions,
    store: (records: readonly JournalRecord[]) => Result,
  ): Result | Promise<Result> {
    const attempt = (): Result => {
      life.signal.throwIfAborted();
      const write = { number: ++this.#writes, records: given.map((record) => decodeRecord(encodeRecord(record))) };
      const crash = this.#faults.crashAt(write);
      if (crash?.moment !== "before") {
        this.#disk.push({ ...options, records: write.records });
        for (const record of write.records) this.history.push(record);
      }
      if (crash === undefined) return store(write.records);
      this.crashes.push({ ...write, ...crash });
      const synced = this.#disk.findLastIndex(({ sync }) => sync) + 1;
      if (crash.keep) this.#disk.length = synced + crash.keep(this.#disk.length - synced);
      life.abort(new Error("simulated crash"));
      throw life.signal.reason;
    };
    const held = this.#faults.meddle?.({ number: this.#writes + 1, records: given });
    return held ? held.then(() => this.#delayed(attempt)) : this.#delayed(attempt);
  }
}
