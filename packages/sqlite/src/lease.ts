import { type AppendOptions, type JournalRecord, journalErrors, type Lease } from "pactgraph";
import { encodeAll, type RunRow, type Store, unescapeName } from "./store.ts";

/** Every write names its owner in the same transaction, which is what fences a former one. */
export class SqliteLease implements Lease {
  readonly ttlMs: number;
  readonly #store: Store;
  /** The run as this owner last wrote it. Nobody else can change it without fencing this owner. */
  readonly #row: RunRow;

  constructor(store: Store, row: RunRow, ttlMs: number) {
    this.#store = store;
    this.#row = row;
    this.ttlMs = ttlMs;
  }

  append(records: readonly JournalRecord[], { sync, status }: AppendOptions): void {
    const row = this.#row;
    const bodies = encodeAll(records);
    const updatedAt = records.at(-1)?.at ?? row.updated_at;
    this.#store.writing(() => {
      this.#advance(row.length + bodies.length, updatedAt);
      // Apart from the rest, so that an ordinary step leaves the index alone.
      if (status !== row.status) this.#store.sql("UPDATE runs SET status = ? WHERE serial = ?").run(status, row.serial);
      this.#store.insertRecords(row.serial, row.length, bodies);
    }, sync);
    row.length += bodies.length;
    row.updated_at = updatedAt;
    row.status = status;
  }

  renew(): void {
    this.#store.writing(() => this.#advance(this.#row.length, this.#row.updated_at));
  }

  release(): void {
    const release = this.#store.sql("UPDATE runs SET owner = NULL, lease_until = 0 WHERE serial = ? AND owner = ?");
    this.#store.writing(() => release.run(this.#row.serial, this.#row.owner));
  }

  #advance(length: number, updatedAt: number): void {
    const { serial, owner, id } = this.#row;
    const { changes } = this.#store
      .sql("UPDATE runs SET length = ?, updated_at = ?, lease_until = ? WHERE serial = ? AND owner = ?")
      .run(length, updatedAt, Date.now() + this.ttlMs, serial, owner);
    if (changes === 0) throw journalErrors.fenced(unescapeName(id));
  }
}
