import { journalErrors, PactError } from "pactgraph";

const { escapeIdentifier } = await import("pg").catch((cause: NodeJS.ErrnoException) => {
  if (!cause.code?.endsWith("MODULE_NOT_FOUND")) throw cause;
  throw new PactError("peer_missing", "pactgraph/postgres needs pg. Install it with: npm install pg@8", { cause });
});

/** What the journal uses of a `Pool` from `pg`. A lone `Client` will not do: it may be inside a transaction. */
export interface PostgresPool {
  readonly totalCount: number;
  query(config: { text: string; values: unknown[] }): Promise<{ rows: unknown[] }>;
}

/**
 * Evaluated by every write, so that its commit waits for the disk even where `synchronous_commit` is off.
 * Any other setting waits already, and is kept. The change ends with the statement's transaction.
 */
export const DURABLY = `set_config('synchronous_commit',
  coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on'), true)`;

/** Statements select only text, and take it as it comes, whatever parsers the application has set. */
const AS_TEXT = { getTypeParser: () => String };

const SERIALIZATION_FAILURE = "40001";
const MAX_ATTEMPTS = 50;
/** A missing table or column, and corrupt data or indexes. */
const DAMAGE = ["42P01", "42703", "XX001", "XX002"];

/** The journal's tables, and single statements on them. No connection or lock is held between two statements. */
export class Database {
  readonly #pool: PostgresPool;
  readonly schema: string | undefined;
  readonly quotedSchema: string | undefined;
  readonly format: string;
  readonly runs: string;
  readonly records: string;

  constructor(pool: PostgresPool, schema: string | undefined) {
    this.#pool = pool;
    this.schema = schema;
    this.quotedSchema = schema && escapeIdentifier(schema);
    const prefix = schema ? `${this.quotedSchema}.` : "";
    this.format = `${prefix}pactgraph_format`;
    this.runs = `${prefix}pactgraph_runs`;
    this.records = `${prefix}pactgraph_records`;
  }

  async query<Row>(text: string, values: unknown[] = []): Promise<Row[]> {
    const config = { text, values, types: AS_TEXT };
    for (let attempt = 1; ; attempt++) {
      try {
        return (await this.#pool.query(config)).rows as Row[];
      } catch (thrown) {
        const error = thrown as NodeJS.ErrnoException;
        // Under a strict default isolation level, a statement that lost a race was rolled back.
        // After any other error it may have committed, so it is never sent again.
        if (error.code !== SERIALIZATION_FAILURE || attempt === MAX_ATTEMPTS) throw explain(error);
      }
    }
  }
}

function explain(error: NodeJS.ErrnoException): Error {
  if (DAMAGE.includes(error.code ?? "")) return journalErrors.unreadable(`${error.message}.`, error);
  // Node gives no message when each of a host's addresses has refused.
  return error instanceof AggregateError ? error.errors[0] : error;
}
