import { type AppendOptions, encodeRecord, type JournalRecord, journalErrors, type Lease } from "pactgraph";
import type { StoredSnapshot, TurnLease } from "pactgraph/internal/journal";
import type { Abilities } from "./abilities.ts";
import type { Append, Appender } from "./append.ts";
import { type Claim, leaseEnd } from "./claims.ts";
import { type Database, DURABLY } from "./database.ts";
import { saveSnapshot } from "./snapshots.ts";
import { turnLease } from "./threads.ts";

const NO_WAITS = { dueAt: null, needsNobody: false };

/** What the leases of one journal have in common. */
export interface LeaseParts {
  readonly db: Database;
  readonly abilities: Abilities;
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
  readonly #abilities: Abilities;
  readonly #append: Appender;
  readonly #claim: Claim;
  #length: number;
  #hasWaits: boolean;
  #released = false;

  constructor({ db, abilities, append, leaseMs, writesBehind }: LeaseParts, claim: Claim) {
    this.#db = db;
    this.#abilities = abilities;
    this.#append = append;
    this.#claim = claim;
    this.#length = claim.length;
    this.#hasWaits = claim.hasWaits;
    this.ttlMs = leaseMs;
    this.writesBehind = writesBehind;
    this.turn = turnLease(db, claim);
  }

  /** Always synced: the server can crash while this process goes on, and must not forget a step behind its back. */
  append(records: readonly JournalRecord[], options: AppendOptions): Promise<void> {
    const { dueAt, needsNobody = false } = options;
    if (dueAt === undefined && !needsNobody) return this.#store(records, options, undefined);
    const due = dueAt === undefined ? null : Math.min(Math.ceil(dueAt), Number.MAX_SAFE_INTEGER);
    return this.#abilities.require("store due times", () => this.#store(records, options, { dueAt: due, needsNobody }));
  }

  async renew(): Promise<void> {
    if (!(await this.#set(`lease_until = ${leaseEnd(this.ttlMs)}`))) throw journalErrors.fenced(this.#claim.runId);
  }

  async release(): Promise<void> {
    if (!this.#released) await this.#set("owner = NULL, lease_until = 'epoch'");
  }

  async delete(): Promise<void> {
    const { runId, serial, owner } = this.#claim;
    const deleted = await this.#db.query(
      `DELETE FROM ${this.#db.names.runs} WHERE serial = $1 AND owner = $2 RETURNING ${DURABLY}`,
      [serial, owner],
    );
    if (deleted.length === 0) throw journalErrors.fenced(runId);
  }

  saveSnapshot(snapshot: StoredSnapshot): Promise<void> {
    return this.#abilities.ifAble("store snapshots", () => saveSnapshot(this.#db, this.#claim, snapshot));
  }

  async #store(records: readonly JournalRecord[], options: AppendOptions, waits: Append["waits"]): Promise<void> {
    const { status, last: releases = false } = options;
    const isStored = await this.#append({
      claim: this.#claim,
      length: this.#length,
      bodies: records.map(encodeRecord),
      at: records.at(-1)?.at,
      status,
      // A thread may have set a due time unasked.
      waits: waits ?? (this.#hasWaits || this.turn ? NO_WAITS : undefined),
      releases,
    });
    if (!isStored) throw journalErrors.fenced(this.#claim.runId);
    this.#length += records.length;
    this.#hasWaits = waits !== undefined;
    this.#released = releases;
  }

  /** Whether the run was still this owner's. */
  async #set(assignments: string): Promise<boolean> {
    const rows = await this.#db.query(
      `UPDATE ${this.#db.names.runs} SET ${assignments} WHERE serial = $1 AND owner = $2 RETURNING ${DURABLY}`,
      [this.#claim.serial, this.#claim.owner],
    );
    return rows.length > 0;
  }
}
