import { DatabaseClock } from "./clock.ts";
import { openTables, readMarker } from "./open.ts";
import { Parts } from "./parts.ts";
import { namesIn } from "./schema.ts";
import { quoteName } from "./sql.ts";
import { type PostgresPool, type Send, type StatementOptions, statementSender } from "./statements.ts";

/** Stands in a statement for the journal's schema, which may be known only once the tables were found. */
const SCHEMA = "{schema}";
/** However short the lease, a healthy server gets this long to connect and answer. */
const MIN_TIMEOUT_MS = 1000;

/** The journal's tables, and statements on them. The first statement opens the tables, if nobody has yet. */
export class Database {
  readonly names = namesIn(SCHEMA);
  readonly parts: Parts = new Parts(this);
  /** How long a statement may take. */
  readonly timeoutMs: number;
  readonly #send: Send;
  readonly #clock: DatabaseClock;
  readonly #givenSchema: string | undefined;
  #opening: Promise<string> | undefined;
  #isOpen = false;

  constructor(pool: PostgresPool, schema: string | undefined, leaseMs: number) {
    this.timeoutMs = Math.max(leaseMs, MIN_TIMEOUT_MS);
    this.#send = statementSender(pool, this.timeoutMs);
    this.#clock = new DatabaseClock(this.#send);
    this.#givenSchema = schema;
  }

  open(): Promise<void> | undefined {
    return this.#isOpen ? this.#clock.refresh() : this.schema().then(() => {});
  }

  now(): number {
    return this.#isOpen ? this.#clock.now() : Date.now();
  }

  /** Where the tables are, once they are open. */
  schema(): Promise<string> {
    this.#opening ??= this.#open().catch((error: unknown) => {
      this.#opening = undefined;
      throw error;
    });
    return this.#opening;
  }

  async query<Row>(text: string, values?: unknown[], options?: StatementOptions): Promise<Row[]> {
    const schema = quoteName(await this.schema());
    return this.#send(text.split(SCHEMA).join(schema), values, options);
  }

  /** For a statement that `isOurFormat` may have stopped. Throws `journal_unreadable` if so. */
  async checkFormat(): Promise<void> {
    await readMarker(this.#send, await this.schema());
  }

  async #open(): Promise<string> {
    const schema = await openTables(this.#send, this.#givenSchema);
    await this.#clock.refresh();
    this.#isOpen = true;
    return schema;
  }
}
