import { crc32 } from "node:zlib";
import type { Database, Statement } from "better-sqlite3";
import { decodeRecord, encodeRecord, type JournalRecord, journalErrors, type RunStatus } from "pactgraph";
import { explain } from "./database.ts";

/** A row of `runs`. Its `id` and `graph` are spelled by `escapeName`. */
export interface RunRow {
  serial: number;
  id: string;
  graph: string;
  labels: string;
  status: RunStatus;
  created_at: number;
  updated_at: number;
  length: number;
  owner: string | null;
  lease_until: number;
}

interface RecordRow {
  seq: number;
  crc32: number;
  body: string;
}

/** Statements, transactions and the `records` table of one connection. */
export class Store {
  readonly #db: Database;
  readonly #statements = new Map<string, Statement>();
  readonly #transaction: ReturnType<Database["transaction"]>;
  #syncing = false;

  constructor(db: Database) {
    this.#db = db;
    this.#transaction = db.transaction((work: unknown) => (work as () => unknown)());
  }

  sql<Row = unknown>(text: string): Statement<unknown[], Row> {
    const statement = this.#statements.get(text) ?? this.#db.prepare(text);
    this.#statements.set(text, statement);
    return statement as Statement<unknown[], Row>;
  }

  /** Reads from one snapshot. */
  reading<Result>(work: () => Result): Result {
    try {
      return this.#transaction.deferred(work) as Result;
    } catch (error) {
      throw explain(error);
    }
  }

  /** Takes the write lock first, since SQLite does not wait for it in a transaction that has already read. */
  writing<Result>(work: () => Result, sync = false): Result {
    try {
      if (sync !== this.#syncing) this.#db.exec(`PRAGMA synchronous = ${sync ? "FULL" : "NORMAL"}`);
      this.#syncing = sync;
      return this.#transaction.immediate(work) as Result;
    } catch (error) {
      throw explain(error);
    }
  }

  run(runId: string): RunRow | undefined {
    return this.sql<RunRow>("SELECT * FROM runs WHERE id = ?").get(escapeName(runId));
  }

  existingRun(runId: string): RunRow {
    const row = this.run(runId);
    if (row === undefined) throw journalErrors.notFound(runId);
    return row;
  }

  insertRecords(run: number, first: number, bodies: readonly string[]): void {
    const insert = this.sql("INSERT INTO records (run, seq, crc32, body) VALUES (?, ?, ?, ?)");
    for (const [index, body] of bodies.entries()) insert.run(run, first + index, crc32(body), body);
  }

  /** A missing or altered record could hide an intent, and so let an effect be repeated. Either is refused. */
  readRecords({ serial, length }: RunRow, skip: number): JournalRecord[] {
    const select = this.sql<RecordRow>("SELECT seq, crc32, body FROM records WHERE run = ? AND seq >= ? ORDER BY seq");
    const rows = select.all(serial, skip);
    if (rows.length !== Math.max(0, length - skip)) {
      throw journalErrors.unreadable(`a run should have ${length} records, but has ${skip + rows.length}.`);
    }
    return rows.map((row, index) => {
      if (row.seq === skip + index && row.crc32 === crc32(row.body)) return decodeRecord(row.body);
      throw journalErrors.unreadable(`record ${skip + index + 1} of a run is damaged.`);
    });
  }
}

/** Encoded before the lock is taken, so that it is held no longer than it must be. */
export function encodeAll(records: readonly JournalRecord[]): string[] {
  return records.map(encodeRecord);
}

/** A name as it stands between JSON's quotes. Ordinary names stay as they are, and every name survives UTF-8. */
export function escapeName(name: string): string {
  return JSON.stringify(name).slice(1, -1);
}

export function unescapeName(escaped: string): string {
  return JSON.parse(`"${escaped}"`);
}
