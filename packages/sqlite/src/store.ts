import { crc32 } from "node:zlib";
import type { Database, Statement } from "better-sqlite3";
import type { AppendOptions, BodyRow, EntryRow, JournalRecord, Part, SummaryRow } from "pactgraph/store";
import { escapeText, fromRows, journalErrors, splitRecords, unescapeText } from "pactgraph/store";
import { explain } from "./database.ts";
import { erase } from "./erase.ts";

/** What to select for a `RunRow`. It takes the parameter `:time`. */
export const RUN_COLUMNS = "*, lease_until > :time AS owned";

/** A row of `runs`, which schema.ts explains. */
export interface RunRow extends SummaryRow, EntryRow {
  serial: number;
  status: AppendOptions["status"];
  owned: 0 | 1;
  created_at: number;
  updated_at: number;
  length: number;
  owner: string | null;
  due_at: number | null;
  needs_nobody: 1 | null;
  mail_length: number | null;
  mail_counted: number | null;
  mail_seen: number | null;
  attempts: number;
  bytes: number;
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

  /** SQLite plans a statement anew at each call if its LIMIT is a bare parameter, so write `LIMIT ? + 0`. */
  sql<Row = unknown>(text: string): Statement<unknown[], Row> {
    const statement = this.#statements.get(text) ?? this.#db.prepare(text);
    this.#statements.set(text, statement);
    return statement as Statement<unknown[], Row>;
  }

  /** Reads from one snapshot. */
  reading<Result>(work: () => Result): Result {
    return this.#explained(() => this.#transaction.deferred(work) as Result);
  }

  /** The rows of one statement. */
  select<Row>(text: string, ...values: unknown[]): Row[] {
    return this.#explained(() => this.sql<Row>(text).all(...values));
  }

  /** Takes the write lock first, since SQLite does not wait for it in a transaction that has already read. */
  writing<Result>(work: () => Result, sync = false): Result {
    return this.#explained(() => {
      if (sync !== this.#syncing) this.#db.exec(`PRAGMA synchronous = ${sync ? "FULL" : "NORMAL"}`);
      this.#syncing = sync;
      return this.#transaction.immediate(work) as Result;
    });
  }

  /** Must follow a transaction that deletes. */
  erase(): Promise<void> {
    return this.#explained(() => erase(this.#db));
  }

  checkOpen(): void {
    if (!this.#db.open) throw journalErrors.closed();
  }

  run(runId: string): RunRow | undefined {
    const select = this.sql<RunRow>(`SELECT ${RUN_COLUMNS} FROM runs WHERE id = :id`);
    return select.get({ id: escapeText(runId), time: Date.now() });
  }

  existingRun(runId: string): RunRow {
    const row = this.run(runId);
    if (row === undefined) throw journalErrors.notFound(runId);
    return row;
  }

  insertRecords(run: number, first: number, records: readonly JournalRecord[]): void {
    const insert = this.sql("INSERT INTO records (run, seq, crc32, body) VALUES (?, ?, ?, ?)");
    const { bodies, startPart, resumePart } = splitRecords(records, first);
    for (const [index, body] of bodies.entries()) insert.run(run, first + index, crc32(body), body);
    if (startPart) this.#referTo(startPart, "start_part", run);
    if (resumePart) this.#referTo(resumePart, "resume_part", run);
  }

  /** Its snapshot, mail and events go with its row. */
  deleteRun(serial: number): void {
    this.sql("DELETE FROM records WHERE run = ?").run(serial);
    this.sql("DELETE FROM runs WHERE serial = ?").run(serial);
  }

  readRecords({ serial, id, length }: RunRow, skip: number, limit: number): JournalRecord[] {
    const rows = this.sql<BodyRow & { seq: number }>(
      "SELECT seq, crc32, body FROM records WHERE run = ? AND seq >= ? ORDER BY seq LIMIT ? + 0",
    ).all(serial, skip, Math.min(limit, Number.MAX_SAFE_INTEGER));
    const textOfPart = (part: string): string | undefined =>
      this.sql<{ body: string }>("SELECT body FROM parts WHERE id = ?").get(part)?.body;
    return fromRows.records(rows, { runId: unescapeText(id), length, skip, limit }, textOfPart);
  }

  #referTo(part: Part, column: string, run: number): void {
    if (!this.sql("SELECT 1 FROM parts WHERE id = ?").get(part.id))
      this.sql("INSERT INTO parts VALUES (:id, :text)").run(part);
    this.sql(`UPDATE runs SET ${column} = ? WHERE serial = ?`).run(part.id, run);
  }

  #explained<Result>(call: () => Result): Result {
    this.checkOpen();
    try {
      return call();
    } catch (error) {
      throw explain(error);
    }
  }
}
