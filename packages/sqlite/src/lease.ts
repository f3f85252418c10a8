import {
  type AppendOptions,
  type JournalRecord,
  journalErrors,
  type Lease,
  type StoredSnapshot,
  type TurnLease,
  unescapeText,
} from "pactgraph/store";
import { saveSnapshot } from "./snapshots.ts";
import type { RunRow, Store } from "./store.ts";
import { turnLease } from "./threads.ts";

/** Every write names its owner in the same transaction, which is what fences a former one. */
export class SqliteLease implements Lease {
  readonly ttlMs: number;
  readonly writesBehind = false;
  readonly turn: TurnLease | undefined;
  readonly #store: Store;
  /** The run as this owner last wrote it. Nobody else can change it without fencing this owner. */
  readonly #row: RunRow;
  /** The records of the latest append that was committed, which may be sent again. */
  #stored: readonly JournalRecord[] | undefined;

  constructor(store: Store, row: RunRow, ttlMs: number) {
    this.#store = store;
    this.#row = row;
    this.ttlMs = ttlMs;
    this.turn = turnLease(store, row, () => this.#advance(row.length, row.updated_at));
  }

  append(given: readonly JournalRecord[], { sync, status, dueAt, needsNobody, last }: AppendOptions): void {
    const row = this.#row;
    if (given === this.#stored && row.owner === null) return;
    const records = given === this.#stored ? [] : given;
    const updatedAt = records.at(-1)?.at ?? row.updated_at;
    const due = dueAt === undefined ? null : Math.min(Math.ceil(dueAt), Number.MAX_SAFE_INTEGER);
    const nobody = needsNobody ? 1 : null;
    this.#store.writing(() => {
      this.#advance(row.length + records.length, updatedAt, last);
      // Apart from the rest, so that an ordinary step leaves the indexes alone.
      if (status !== row.status) this.#store.sql("UPDATE runs SET status = ? WHERE serial = ?").run(status, row.serial);
      // A thread may have made its turn due behind this owner's back.
      if (due !== row.due_at || nobody !== row.needs_nobody || (this.turn && status !== row.status))
        this.#store.sql("UPDATE runs SET due_at = ?, needs_nobody = ? WHERE serial = ?").run(due, nobody, row.serial);
      this.#store.insertRecords(row.serial, row.length, records);
    }, sync);
    this.#stored = given;
    row.length += records.length;
    row.updated_at = updatedAt;
    row.status = status;
    row.due_at = due;
    row.needs_nobody = nobody;
    if (last) row.owner = null;
  }

  renew(): void {
    this.#store.writing(() => this.#advance(this.#row.length, this.#row.updated_at));
  }

  release(): void {
    if (this.#row.owner === null) return;
    const release = "UPDATE runs SET owner = NULL, lease_until = 0 WHERE serial = ? AND owner = ?";
    this.#store.writing(() => this.#store.sql(release).run(this.#row.serial, this.#row.owner));
  }

  delete(): void {
    this.#store.writing(() => {
      this.#advance(this.#row.length, this.#row.updated_at);
      this.#store.deleteRun(this.#row.serial);
    });
  }

  saveSnapshot(snapshot: StoredSnapshot): void {
    saveSnapshot(this.#store, this.#row, snapshot);
  }

  #advance(length: number, updatedAt: number, releases = false): void {
    const { serial, owner, id } = this.#row;
    const { changes } = this.#store
      .sql("UPDATE runs SET length = ?, updated_at = ?, owner = ?, lease_until = ? WHERE serial = ? AND owner = ?")
      .run(length, updatedAt, releases ? null : owner, releases ? 0 : Date.now() + this.ttlMs, serial, owner);
    if (changes === 0) throw journalErrors.fenced(unescapeText(id));
  }
}
