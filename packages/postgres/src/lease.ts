import {
  type AppendOptions,
  encodeRecord,
  type JournalRecord,
  journalErrors,
  type Lease,
  type StoredSnapshot,
  type TurnLease,
} from "pactgraph/store";
import { type Append, type Appender, wasStored } from "./append.ts";
import type { Database } from "./database.ts";
import type { OwnedRun } from "./runs.ts";
import { saveSnapshot } from "./snapshots.ts";
import { DURABLY, leaseEnd } from "./sql.ts";
import { turnLease } from "./threads.ts";

/** What the leases of one journal have in common. */
export interface LeaseParts {
  readonly db: Database;
  readonly append: Appender;
  readonly leaseMs: number;
  readonly writesBehind: boolean;
}

/** Every statement names its owner, which fences a former one, and also a statement that arrives after the release. */
export class PostgresLease implements Lease {
  readonly ttlMs: number;
  readonly writesBehind: boolean;
  readonly turn: TurnLease | undefined;
  readonly #db: Database;
  readonly #append: Appender;
  readonly #run: OwnedRun;
  #length: number;
  /** The last append, which its caller may send again, and the run's length before it. */
  #last: { readonly records: readonly JournalRecord[]; readonly length: number } | undefined;
  #released = false;

  constructor({ db, append, leaseMs, writesBehind }: LeaseParts, run: OwnedRun) {
    this.#db = db;
    this.#append = append;
    this.#run = run;
    this.#length = run.length;
    this.ttlMs = leaseMs;
    this.writesBehind = writesBehind;
    this.turn = turnLease(db, run);
  }

  /** Always synced: the server can crash while this process goes on, and must not forget a step behind its back. */
  async append(records: readonly JournalRecord[], options: AppendOptions): Promise<void> {
    const earlier = this.#last?.records === records ? this.#last : undefined;
    const append: Append = {
      run: this.#run,
      length: earlier?.length ?? this.#length,
      bodies: records.map(encodeRecord),
      at: records.at(-1)?.at,
      status: options.status,
      dueAt: options.dueAt && Math.min(Math.ceil(options.dueAt), Number.MAX_SAFE_INTEGER),
      needsNobody: options.needsNobody ?? false,
      releases: options.last ?? false,
    };
    this.#last = { records, length: append.length };
    const isStored = (await this.#append(append)) || (earlier && (await wasStored(this.#db, append)));
    if (!isStored) throw journalErrors.fenced(this.#run.runId);
    this.#length = append.length + records.length;
    this.#released = append.releases;
  }

  async renew(): Promise<void> {
    if (!(await this.#set(`lease_until = ${leaseEnd(this.ttlMs)}`))) throw journalErrors.fenced(this.#run.runId);
  }

  async release(): Promise<void> {
    if (!this.#released) await this.#set("owner = NULL, lease_until = 'epoch'");
  }

  async delete(): Promise<void> {
    const { runId, serial, owner } = this.#run;
    const deleted = await this.#db.query(
      `DELETE FROM ${this.#db.names.runs} WHERE serial = $1 AND owner = $2 RETURNING ${DURABLY}`,
      [serial, owner],
    );
    if (deleted.length === 0) throw journalErrors.fenced(runId);
  }

  saveSnapshot(snapshot: StoredSnapshot): Promise<void> {
    return saveSnapshot(this.#db, this.#run, snapshot);
  }

  /** Whether the run was still this owner's. */
  async #set(assignments: string): Promise<boolean> {
    const rows = await this.#db.query(
      `UPDATE ${this.#db.names.runs} SET ${assignments} WHERE serial = $1 AND owner = $2 RETURNING ${DURABLY}`,
      [this.#run.serial, this.#run.owner],
    );
    return rows.length > 0;
  }
}
