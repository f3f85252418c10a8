import { randomUUID } from "node:crypto";
import { type Journal, journalErrors, PactError } from "pactgraph";
import { Database, DURABLY, type PostgresPool } from "./database.ts";
import { leaseEnd, PostgresLease } from "./lease.ts";
import { readRecords, storeRecords } from "./records.ts";
import { listPage, spell, summarizeRun } from "./runs.ts";
import { Tables } from "./tables.ts";

const DEFAULT_LEASE_MS = 15_000;
/** The longest that the timer of renewals can wait. */
const MAX_LEASE_MS = 2 ** 31 - 1;
/** PostgreSQL cuts a longer name short, so two journals could become one. */
const MAX_NAME_BYTES = 63;

/** Where a PostgreSQL journal keeps its tables, and how long its leases last. */
export interface PostgresJournalOptions {
  /** Taken exactly as written, and made if missing. By default the connection's `search_path` decides. */
  readonly schema?: string | undefined;
  /** How long a silent owner keeps a run. Default 15,000. */
  readonly leaseMs?: number | undefined;
}

/** A journal that any number of machines may share. The first run makes its tables. The pool stays yours to end. */
export function postgresJournal(pool: PostgresPool, options: PostgresJournalOptions = {}): Journal {
  const { schema, leaseMs = DEFAULT_LEASE_MS } = options;
  checkArguments(pool, schema, leaseMs);
  const db = new Database(pool, schema);
  const tables = new Tables(db);

  function onRun<Rest extends unknown[], Result>(call: (runId: string, ...rest: Rest) => Promise<Result>): typeof call {
    return async (runId, ...rest) => {
      if (!(await tables.exist())) throw journalErrors.notFound(runId);
      return call(runId, ...rest);
    };
  }

  /** For a statement that needed a free run, and met none. */
  async function refuse(runId: string): Promise<never> {
    await summarizeRun(db, runId);
    throw journalErrors.busy(runId);
  }

  return {
    durable: true,

    async create({ runId, graph, labels }, records) {
      await tables.ensure();
      const owner = randomUUID();
      const { length } = records;
      const serial = await storeRecords(
        db,
        records,
        `INSERT INTO ${db.runs} (id, graph, labels, status, created_at, updated_at, length, owner, lease_until)
         VALUES ($3, $4, $5, 'running', $6, $6, $7, $8, ${leaseEnd(leaseMs)}) ON CONFLICT (id) DO NOTHING`,
        [spell(runId), spell(graph), JSON.stringify(labels), records.at(-1)?.at ?? Date.now(), length, owner],
      );
      if (serial === undefined) throw journalErrors.exists(runId);
      return new PostgresLease(db, { runId, serial, owner, length }, leaseMs);
    },

    acquire: onRun(async (runId, { takeOver }) => {
      const owner = randomUUID();
      const [run] = await db.query<{ serial: string; length: string }>(
        `UPDATE ${db.runs} SET owner = $2, lease_until = ${leaseEnd(leaseMs)}
         WHERE id = $1 AND ($3 OR lease_until <= now()) RETURNING serial::text, length::text, ${DURABLY}`,
        [spell(runId), owner, takeOver],
      );
      if (run === undefined) return refuse(runId);
      return new PostgresLease(db, { runId, serial: run.serial, owner, length: Number(run.length) }, leaseMs);
    }),

    read: onRun((runId, skip = 0) => readRecords(db, runId, skip)),
    summary: onRun((runId) => summarizeRun(db, runId)),
    list: async (query) => ((await tables.exist()) ? listPage(db, query) : { items: [] }),

    delete: onRun(async (runId) => {
      const deleted = await db.query(
        `DELETE FROM ${db.runs} WHERE id = $1 AND lease_until <= now() RETURNING ${DURABLY}`,
        [spell(runId)],
      );
      if (deleted.length === 0) await refuse(runId);
    }),
  };
}

function checkArguments(pool: PostgresPool, schema: string | undefined, leaseMs: number): void {
  const invalid = (need: string): PactError => new PactError("options_invalid", `postgresJournal needs ${need}.`);
  if (typeof pool?.query !== "function" || typeof pool.totalCount !== "number") {
    throw invalid("a pool, such as new pg.Pool({ connectionString })");
  }
  if (schema !== undefined && !isName(schema)) throw invalid(`a schema name of 1 to ${MAX_NAME_BYTES} bytes`);
  if (!Number.isInteger(leaseMs) || leaseMs < 1 || leaseMs > MAX_LEASE_MS) {
    throw invalid(`leaseMs to be a whole number from 1 to ${MAX_LEASE_MS}`);
  }
}

function isName(name: unknown): boolean {
  return typeof name === "string" && /^[^\0\p{Cs}]+$/u.test(name) && Buffer.byteLength(name) <= MAX_NAME_BYTES;
}
