import { randomUUID } from "node:crypto";
import { crc32 } from "node:zlib";
import type { Database, Statement } from "better-sqlite3";
import { decodeRecord, encodeRecord, type JournalRecord, journalErrors, type RunStatus } from "pactgraph";
import { explain } from "./database.ts";
import { erase } from "./erase.ts";
import { lastMigration, migrate, SINCE } from "./migrations.ts";

/** A row of `runs`. Its `id` and `graph` are spelled by `escapeText`. */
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
  // Absent before their migrations, and null until they are used.
  mail_length?: number | null;
  mail_counted?: number | null;
  due_at?: number | null;
  needs_nobody?: 1 | null;
  thread?: string | null;
  fingerprint?: string | null;
  mail_seen?: number | null;
  last_event?: number | null;
  problem?: string | null;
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
  #migration = 1;

  constructor(db: Database) {
    this.#db = db;
    this.#transaction = db.transaction((work: unknown) => (work as () => unknown)());
  }

  /** SQLite plans a statement anew at each call if its LIMIT is a bare parameter, so write `LIMIT ? + 0`. */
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

  /** For work that deletes. `erase` must follow it. */
  deleting<Result>(work: () => Result, sync = false): Result {
    this.migrateTo(SINCE.erasure);
    return this.writing(work, sync);
  }

  erase(): Promise<void> {
    return erase(this.#db);
  }

  /** Whether the file has had a migration. Until it has, another process may apply it at any time. */
  has(migration: number): boolean {
    if (this.#migration < migration) this.#migration = lastMigration((text) => this.sql(text));
    return this.#migration >= migration;
  }

  /** In a transaction of its own, so that work which is rolled back cannot take the tables with it. */
  migrateTo(migration: number): void {
    if (this.#migration >= migration) return;
    const found = this.writing(() => migrate(this.#db, migration));
    this.#migration = Math.max(found, migration);
  }

  run(runId: string): RunRow | undefined {
    const row = this.sql<RunRow>("SELECT * FROM runs WHERE id = ?").get(escapeText(runId));
    // A row that has the column shows that the file has had its migration, which spares asking.
    if (row?.mail_length !== undefined) this.#migration = Math.max(this.#migration, SINCE.mail);
    return row;
  }

  existingRun(runId: string): RunRow {
    const row = this.run(runId);
    if (row === undefined) throw journalErrors.notFound(runId);
    return row;
  }

  /** Nothing if its id is taken. */
  insertRun(row: Omit<RunRow, "serial">): RunRow | undefined {
    const { changes, lastInsertRowid } = this.sql(
      `INSERT INTO runs (id, graph, labels, status, created_at, updated_at, length, owner, lease_until)
       VALUES (:id, :graph, :labels, :status, :created_at, :updated_at, :length, :owner, :lease_until)
       ON CONFLICT (id) DO NOTHING`,
    ).run(row);
    return changes === 0 ? undefined : { ...row, serial: Number(lastInsertRowid) };
  }

  /** Fences any former owner, and gives the row with its new one. */
  takeLease(row: RunRow, leaseMs: number): RunRow {
    const owner = randomUUID();
    this.sql("UPDATE runs SET owner = ?, lease_until = ? WHERE serial = ?").run(
      owner,
      Date.now() + leaseMs,
      row.serial,
    );
    return { ...row, owner };
  }

  insertRecords(run: number, first: number, bodies: readonly string[]): void {
    const insert = this.sql("INSERT INTO records (run, seq, crc32, body) VALUES (?, ?, ?, ?)");
    for (const [index, body] of bodies.entries()) insert.run(run, first + index, crc32(body), body);
  }

  /** Its snapshot and mail go with its row, also when an earlier version deletes that. */
  deleteRun(serial: number): void {
    this.sql("DELETE FROM records WHERE run = ?").run(serial);
    this.sql("DELETE FROM runs WHERE serial = ?").run(serial);
  }

  /** A missing or altered record could hide an intent, and so let an effect be repeated. Either is refused. */
  readRecords({ serial, id, length }: RunRow, skip: number, limit: number): JournalRecord[] {
    const rows = this.sql<RecordRow>(
      "SELECT seq, crc32, body FROM records WHERE run = ? AND seq >= ? ORDER BY seq LIMIT ? + 0",
    ).all(serial, skip, Math.min(limit, Number.MAX_SAFE_INTEGER));
    if (rows.length !== Math.min(limit, Math.max(0, length - skip))) {
      throw journalErrors.unreadable(`the run "${id}" should have ${length} records, but has ${skip + rows.length}.`);
    }
    return rows.map((row, index) => {
      if (row.seq === skip + index && row.crc32 === crc32(row.body)) return decodeRecord(row.body);
      throw journalErrors.unreadable(`record ${skip + index + 1} of the run "${id}" is damaged.`);
    });
  }
}

export function encodeAll(records: readonly JournalRecord[]): string[] {
  return records.map(encodeRecord);
}

/** Text as it stands between JSON's quotes. Ordinary names stay as they are, and any text survives UTF-8. */
export function escapeText(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

export function unescapeText(escaped: string): string {
  return JSON.parse(`"${escaped}"`);
}
