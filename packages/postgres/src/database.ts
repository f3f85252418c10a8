import { setTimeout as sleep } from "node:timers/promises";
import { journalErrors } from "pactgraph";
import { StatementNames } from "./prepared.ts";

/** What the journal uses of a `Pool` from `pg`. A lone `Client` will not do: it may be inside a transaction. */
export interface PostgresPool {
  readonly totalCount: number;
  query(config: { text: string; values: unknown[] }): Promise<{ rows: unknown[] }>;
}

/** What a real pool has besides. A wrapper around one may not. */
interface PoolState {
  readonly ending?: boolean;
  readonly options?: { readonly query_timeout?: number };
}

export interface StatementOptions {
  /** How long it may take, with every try. */
  readonly timeoutMs?: number;
  /** Wait for a server that cannot be reached, and not only for one that says it is full or starting. */
  readonly patient?: boolean;
  /** Plan it once. Only for a statement whose best plan does not depend on its values. */
  readonly prepared?: boolean;
}

export const PREPARED: StatementOptions = { prepared: true };

/**
 * Evaluated by every write, so that its commit waits for the disk even where `synchronous_commit` is off.
 * Any other setting waits already, and is kept. The change ends with the statement's transaction.
 */
export const DURABLY = `set_config('synchronous_commit',
  coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on'), true)`;

/** The longest that a timer can wait. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

/** Statements select only text, and take it as it comes, whatever parsers the application has set. */
const AS_TEXT = { getTypeParser: () => String };

/** However short the lease, a healthy server gets this long to connect and answer. */
const MIN_TIMEOUT_MS = 1000;
const FIRST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 500;
/** A serialization failure, and a deadlock. */
const LOST_RACE = ["40001", "40P01"];
const MAX_ATTEMPTS = 50;
/** Too many connections, and a server that is starting or stopping. Both refuse a connection before it is used. */
const NOT_NOW = ["53300", "57P03"];
/** A missing table or column, and corrupt data or indexes. */
const DAMAGE = ["42P01", "42703", "XX001", "XX002"];

const unanswered = new WeakSet<object>();

/** Whether the statement that failed with this error may have committed all the same. */
export function mayHaveCommitted(error: unknown): boolean {
  return unanswered.has(error as object);
}

/** The SQLSTATE of an error from the server, or the code of one of ours. */
export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? "";
}

export type TableNames = Readonly<
  Record<"format" | "runs" | "records" | "snapshots" | "mail" | "notes" | "events" | "workers" | ThreadName, string>
>;
type ThreadName = "threads" | "turns" | "join_thread" | "begin_turn" | "wake_turn";

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function tableNames(schema: string | undefined): TableNames {
  const prefix = schema ? `${quoteName(schema)}.pactgraph_` : "pactgraph_";
  return {
    format: `${prefix}format`,
    runs: `${prefix}runs`,
    records: `${prefix}records`,
    snapshots: `${prefix}snapshots`,
    mail: `${prefix}mail`,
    notes: `${prefix}notes`,
    events: `${prefix}events`,
    workers: `${prefix}workers`,
    threads: `${prefix}threads`,
    turns: `${prefix}turns`,
    join_thread: `${prefix}join_thread`,
    begin_turn: `${prefix}begin_turn`,
    wake_turn: `${prefix}wake_turn`,
  };
}

/** The journal's tables, and single statements on them. No connection or lock is held between two statements. */
export class Database {
  readonly #pool: PostgresPool & PoolState;
  readonly #timeoutMs: number;
  readonly #statements = new StatementNames();
  readonly schema: string | undefined;
  readonly names: TableNames;

  constructor(pool: PostgresPool, schema: string | undefined, leaseMs: number) {
    this.#pool = pool;
    this.#timeoutMs = Math.max(leaseMs, MIN_TIMEOUT_MS);
    this.schema = schema;
    this.names = tableNames(schema);
  }

  /** Sends a statement again only if it surely did not commit. */
  async query<Row>(text: string, values: unknown[] = [], options: StatementOptions = {}): Promise<Row[]> {
    const { timeoutMs = this.#timeoutMs, patient = false, prepared = false } = options;
    const deadline = performance.now() + timeoutMs;
    for (let attempt = 1; ; attempt++) {
      const leftMs = Math.ceil(Math.min(deadline - performance.now(), timeoutMs));
      let sent = false;
      const name = prepared ? this.#statements.of(text) : undefined;
      const config = {
        name,
        // A pool reads this only once it has a connection. Its errors do not tell whether it got that far.
        get text() {
          sent = true;
          return text;
        },
        values,
        types: AS_TEXT,
        // Makes the pool close a silent connection. A shorter limit of the pool's own still holds.
        query_timeout: Math.max(1, Math.min(leftMs, this.#pool.options?.query_timeout || Infinity)),
      };
      try {
        return (await within(leftMs, this.#pool.query(config))).rows as Row[];
      } catch (thrown) {
        const error = thrown as Error & { severity?: string };
        // A statement that lost a race, as it can under a strict default isolation level, was rolled back.
        if (LOST_RACE.includes(codeOf(error)) && attempt < MAX_ATTEMPTS) continue;
        if (name && this.#statements.giveUpOn(codeOf(error))) continue;
        const refused = NOT_NOW.includes(codeOf(error));
        const pauseMs = Math.min(FIRST_PAUSE_MS * 2 ** (attempt - 1), LONGEST_PAUSE_MS, timeoutMs / 10);
        const mayPass = refused || (patient && !sent && !this.#pool.ending);
        if (mayPass && performance.now() + 2 * pauseMs < deadline) {
          await sleep(pauseMs);
          continue;
        }
        // A statement that still waits for a connection will be sent when it gets one.
        if (error instanceof Silence || (sent && !refused && error.severity !== "ERROR")) unanswered.add(error);
        throw explain(error);
      }
    }
  }
}

class Silence extends Error {}

function within<Result>(ms: number, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Silence(`PostgreSQL did not answer within ${ms} ms`)), ms);
    void work.then(resolve, reject).then(() => clearTimeout(timer));
  });
}

function explain(error: Error): Error {
  if (DAMAGE.includes(codeOf(error))) return journalErrors.unreadable(`${error.message}.`, error);
  // Node gives no message when each of a host's addresses has refused.
  return error instanceof AggregateError ? error.errors[0] : error;
}
