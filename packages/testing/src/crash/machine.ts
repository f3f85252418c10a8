import { decodeRecord, encodeRecord, type Journal, type JournalRecord, type Lease, memoryJournal } from "pactgraph";
import { type AppendOptions, journalErrors, type Mail, type NewRun } from "pactgraph/store";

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

export function crashOf(moment: Crash["moment"], powerCut = false): Crash {
  return powerCut ? { moment, keep: () => 0 } : { moment };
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

type Records = readonly JournalRecord[];

interface Batch extends AppendOptions {
  readonly records: Records;
  readonly mail?: readonly Mail[];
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
    const { signal } = life;
    const { delay, writesBehind = false, losesReply } = this.#faults;
    const delayed = <Result>(call: () => Result | Promise<Result>): Result | Promise<Result> =>
      delay ? delay().then(call).finally(delay) : call();
    const whileAlive = <Result>(call: () => Result | Promise<Result>): Result | Promise<Result> =>
      delayed(() => {
        signal.throwIfAborted();
        return call();
      });
    /** Records share one log with all else, as in a database, so a sync of either takes all earlier writes to disk. */
    const log = (batch: Pick<Batch, "sync" | "mail">): unknown =>
      this.#disk.push({ records: [], status: this.status ?? "running", ...batch });

    const write = <Result>(records: Records, options: AppendOptions, store: (stored: Records) => Result) => {
      const attempt = () => whileAlive(() => store(this.#write(life, records, options)));
      return this.#faults.meddle?.({ number: this.#writes + 1, records })?.then(attempt) ?? attempt();
    };

    const guard = ({ turn, ...lease }: Lease): Lease => {
      let latest: Records | undefined;
      return {
        ...lease,
        writesBehind,
        append(records, options) {
          if (records === latest) return whileAlive(() => {});
          return write(records, options, (stored) => {
            void lease.append(stored, options);
            latest = records;
            if (losesReply?.()) throw journalErrors.unavailable(new Error("simulated outage"));
          });
        },
        turn: turn && { ...turn, begin: () => delayed(turn.begin) },
      };
    };
    const journal: Journal = {
      ...memory,
      durable: true,
      mailbox: {
        read: (runId, query) => delayed(() => memory.mailbox.read(runId, query)),
        post: (runId, mail, options) =>
          whileAlive(() => {
            const isNew = memory.mailbox.post(runId, mail, options);
            if (isNew) log({ mail, sync: !options.syncFollows });
            return isNew;
          }),
      },
      acquire: async (runId, options) => guard(await memory.acquire(runId, options)),
      create: async (run, records) => {
        this.#run = run;
        return guard(await write(records, CREATION, (stored) => memory.create(run, stored)));
      },
    };
    return { journal, signal };
  }

  /** What is on disk, in a journal of its own that has no faults. */
  async copy(): Promise<Journal> {
    const memory = memoryJournal();
    if (this.#run === undefined || this.status === undefined) return memory;
    const lease = await memory.create(this.#run, []);
    const mail = this.#disk.flatMap((batch) => batch.mail ?? []);
    await memory.mailbox.post(this.#run.runId, mail, await memory.summary(this.#run.runId));
    const { leaves } = this.#disk.findLast((batch) => batch.leaves) ?? {};
    await lease.turn?.begin();
    await lease.append(this.records, { sync: false, status: this.status, leaves });
    await lease.release();
    return memory;
  }

  /** Gives the records as they are read back from disk, or throws if the machine goes down. */
  #write(life: AbortController, given: Records, options: AppendOptions): Records {
    const write = { number: ++this.#writes, records: given.map((record) => decodeRecord(encodeRecord(record))) };
    const crash = this.#faults.crashAt(write);
    if (crash?.moment !== "before") {
      this.#disk.push({ ...options, records: write.records });
      for (const record of write.records) this.history.push(record);
    }
    if (crash === undefined) return write.records;
    this.crashes.push({ ...write, ...crash });
    const synced = this.#disk.findLastIndex(({ sync }) => sync) + 1;
    if (crash.keep) this.#disk.length = synced + crash.keep(this.#disk.length - synced);
    life.abort(new Error("simulated crash"));
    throw life.signal.reason;
  }
}
