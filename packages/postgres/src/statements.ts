// Sends single statements through the application's pool. No connection or lock is held between two of them.
import { setTimeout as sleep } from "node:timers/promises";
import { journalErrors } from "pactgraph/store";
import { failureOf, hasState, LOST_RACE, NO_CONNECTION_YET } from "./failures.ts";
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
  /** How long it may take, in place of the journal's limit and the pool's. */
  readonly timeoutMs?: number;
  /** Plan it once. Only for a statement whose best plan does not depend on its values. */
  readonly prepared?: boolean;
}

export const PREPARED: StatementOptions = { prepared: true };

/** Throws `journalErrors.unavailable` for trouble that may pass. Whether to wait for that is up to the run's owner. */
export type Send = <Row>(text: string, values?: unknown[], options?: StatementOptions) => Promise<Row[]>;

/** The longest that a timer can wait. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

/** Takes each value as it comes, whatever parsers the application has set. */
export const UNPARSED = { getTypeParser: () => String };

const MOST_RACES = 50;
const LONGEST_PAUSE_MS = 250;

export function statementSender(pool: PostgresPool & PoolState, usualMs: number): Send {
  const names = new StatementNames();
  return async <Row>(text: string, values: unknown[] = [], { timeoutMs, prepared }: StatementOptions = {}) => {
    // This limit makes the pool close a silent connection. That of `within` also covers the wait for a connection.
    const query_timeout = timeoutMs ?? Math.min(usualMs, pool.options?.query_timeout || Infinity);
    const deadline = performance.now() + usualMs;
    for (let tries = 1; ; tries++) {
      if (pool.ending) throw journalErrors.closed();
      const config = { name: prepared ? names.of(text) : undefined, text, values, types: UNPARSED, query_timeout };
      try {
        return (await within(timeoutMs ?? usualMs, pool.query(config))).rows as Row[];
      } catch (error) {
        // Under a strict default isolation level, losing a race is routine.
        if (hasState(error, LOST_RACE) && tries < MOST_RACES) continue;
        if (config.name && names.giveUpOn(error)) continue;
        if (!hasState(error, NO_CONNECTION_YET) || performance.now() > deadline) throw failureOf(error);
        await sleep(Math.min(2 ** tries * 5, LONGEST_PAUSE_MS));
      }
    }
  };
}

export function within<Result>(ms: number, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`PostgreSQL did not answer within ${ms} ms`)), ms).unref();
    void work.then(resolve, reject).then(() => clearTimeout(timer));
  });
}
