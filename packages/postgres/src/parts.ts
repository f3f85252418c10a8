// The plans and choices that many runs have in common. A process stores each once, and reads each once.
import type { Part, SplitRecords } from "pactgraph/store";
import { FOREIGN_KEY_VIOLATION, hasState } from "./failures.ts";
import type { Names } from "./schema.ts";
import { TEXT, UUID } from "./sql.ts";
import type { Send } from "./statements.ts";

/** How many are remembered. A process serves few graphs. */
const MOST_KNOWN = 64;
/** Each try is lost only if another process deletes the last run with the part just then. */
const MOST_TRIES = 50;

interface Database {
  readonly names: Names;
  readonly query: Send;
}

export class Parts {
  readonly #db: Database;
  readonly #texts = new Map<string, string>();
  /** Those that this process has stored. They are deleted with the last run that refers to them, by any process. */
  readonly #stored = new Map<string, Promise<unknown>>();

  constructor(db: Database) {
    this.#db = db;
  }

  /** Stores the parts that records refer to, and then has `write` store the records. */
  async storeWith<Result>({ startPart, resumePart }: SplitRecords, write: () => Promise<Result>): Promise<Result> {
    const parts = [startPart, resumePart].filter((part) => part !== undefined);
    for (let tries = 1; ; tries++) {
      try {
        for (const part of parts) await this.#store(part);
        return await write();
      } catch (error) {
        if (parts.length > 0) this.forgetStored();
        if (parts.length === 0 || tries === MOST_TRIES || !hasState(error, FOREIGN_KEY_VIOLATION)) throw error;
      }
    }
  }

  /** For after runs were deleted. It only spares a write that would be refused. */
  forgetStored(): void {
    this.#stored.clear();
  }

  /** The texts of those that exist, by id. */
  async textsOf(ids: readonly string[]): Promise<Map<string, string | undefined>> {
    const texts = new Map(ids.map((id) => [id, this.#texts.get(id)]));
    const lacking = ids.filter((id) => texts.get(id) === undefined);
    if (lacking.length === 0) return texts;
    const rows = await this.#db.query<Part>(
      `SELECT wanted AS id, body AS text
       FROM pg_catalog.unnest($1::${TEXT}[]) AS wanted JOIN ${this.#db.names.parts} ON id = wanted::${UUID}`,
      [lacking],
    );
    for (const part of rows) texts.set(part.id, this.#remember(part));
    return texts;
  }

  #store(part: Part): Promise<unknown> {
    const insert = `INSERT INTO ${this.#db.names.parts} VALUES ($1, $2) ON CONFLICT DO NOTHING`;
    const storing = this.#stored.get(part.id) ?? this.#db.query(insert, [part.id, this.#remember(part)]);
    this.#stored.set(part.id, storing);
    return storing;
  }

  #remember({ id, text }: Part): string {
    if (this.#texts.size >= MOST_KNOWN) for (const known of [this.#texts, this.#stored]) known.clear();
    this.#texts.set(id, text);
    return text;
  }
}
