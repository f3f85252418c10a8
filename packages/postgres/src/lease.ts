import { type AppendOptions, type JournalRecord, journalErrors, type Lease } from "pactgraph";
import { type Database, DURABLY } from "./database.ts";
import { storeRecords } from "./records.ts";

interface Claim {
  readonly runId: string;
  readonly serial: string;
  readonly owner: string;
  readonly length: number;
}

/** When a lease taken now would end, by the database's clock. */
export function leaseEnd(ttlMs: number): string {
  return `clock_timestamp() + interval '${ttlMs} milliseconds'`;
}

/** Every statement names its owner, which fences a former one, and also a statement that arrives after the release. */
export class PostgresLease implements Lease {
  readonly ttlMs: number;
  readonly #db: Database;
  readonly #claim: Claim;
  #length: number;

  constructor(db: Database, claim: Claim, ttlMs: number) {
    this.#db = db;
    this.#claim = claim;
    this.#length = claim.length;
    this.ttlMs = ttlMs;
  }

  /** Always synced: the server can crash while this process goes on, and must not forget a step behind its back. */
  async append(records: readonly JournalRecord[], { status }: AppendOptions): Promise<void> {
    const { runId, serial, owner } = this.#claim;
    const length = this.#length + records.length;
    // Naming the old length keeps this owner from building on records that it does not know of, or that are gone.
    const stored = await storeRecords(
      this.#db,
      records,
      `UPDATE ${this.#db.runs}
       SET length = $3, status = $4, updated_at = coalesce($5, updated_at), lease_until = ${leaseEnd(this.ttlMs)}
       WHERE serial = $6 AND owner = $7 AND length = $8`,
      [length, status, records.at(-1)?.at, serial, owner, this.#length],
    );
    if (stored === undefined) throw journalErrors.fenced(runId);
    this.#length = length;
  }

  async renew(): Promise<void> {
    if (!(await this.#set(`lease_until = ${leaseEnd(this.ttlMs)}`))) throw journalErrors.fenced(this.#claim.runId);
  }

  async release(): Promise<void> {
    await this.#set("owner = NULL, lease_until = 'epoch'");
  }

  /** Whether the run was still this owner's. */
  async #set(assignments: string): Promise<boolean> {
    const rows = await this.#db.query(
      `UPDATE ${this.#db.runs} SET ${assignments} WHERE serial = $1 AND owner = $2 RETURNING ${DURABLY}`,
      [this.#claim.serial, this.#claim.owner],
    );
    return rows.length > 0;
  }
}
