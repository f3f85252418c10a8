import { randomUUID } from "node:crypto";
import { journalErrors, type RunQueue } from "pactgraph";
import type { Claim, ServedGraph } from "pactgraph/internal/journal";
import { DURABLY, PREPARED, type StatementOptions } from "../database.ts";
import { type LeaseParts, PostgresLease } from "../lease.ts";
import { QUEUE_MIGRATION } from "../migrations.ts";
import type { Tables } from "../tables.ts";
import { escapeText } from "../text.ts";
import { runAdder } from "./add.ts";
import { ENTRY, type EntryRow, entryOf, fewRecords, IS_SERVED, servedValues } from "./entries.ts";
import { claimWriter } from "./leave.ts";
import { takeRuns } from "./take.ts";

export interface QueueParts extends LeaseParts {
  readonly tables: Tables;
  readonly hints: Pick<RunQueue, "notify" | "listen">;
}

export function postgresQueue(parts: QueueParts): RunQueue {
  const { db, tables, abilities, leaseMs, hints } = parts;
  const { runs, workers } = db.names;
  const add = runAdder(db, tables);
  const write = claimWriter(db);
  const hasTables = async (): Promise<boolean> => tables.migration >= QUEUE_MIGRATION || tables.exist();

  /** Reading makes no tables. */
  async function select<Row>(text: string, values: unknown[] = [], options?: StatementOptions): Promise<Row[]> {
    return (await hasTables()) ? abilities.require("read its queue", () => db.query<Row>(text, values, options)) : [];
  }

  function claimOf(row: EntryRow, owner: string, worker: string): Claim {
    const entry = { ...entryOf(row), owned: false };
    const { runId, length, thread, mailLength } = entry;
    const { serial } = row;
    return {
      entry,
      lease: new PostgresLease(parts, { runId, serial, owner, length, hasWaits: true, thread }),
      async appendEvents(events) {
        if (!(await write({ serial, owner, events }))) throw journalErrors.fenced(runId);
      },
      async end(how) {
        await write({ serial, owner, events: how.events, end: { ...how, worker, mailLength } });
      },
    };
  }

  return {
    ...hints,

    async add(...given) {
      if (tables.migration < QUEUE_MIGRATION) await tables.ensure();
      await abilities.require(given[0].thread === undefined ? "queue runs" : "store threads", () =>
        abilities.require("queue runs", () => add(...given)),
      );
    },

    async claim(query) {
      if (!(await hasTables())) return [];
      const owner = randomUUID();
      const rows = await abilities.require("serve workers", () => takeRuns(db, query, owner, leaseMs));
      return rows.map((row) => claimOf(row, owner, query.worker));
    },

    async entry(runId, { withRecords = false } = {}) {
      const columns = withRecords ? `${ENTRY}, ${fewRecords(db.names)}` : ENTRY;
      const [row] = await select<EntryRow>(
        `SELECT ${columns} FROM ${runs} WHERE id = $1`,
        [escapeText(runId)],
        PREPARED,
      );
      if (row === undefined) throw journalErrors.notFound(runId);
      return entryOf(row);
    },

    async forgetGraph(runId) {
      const update = `UPDATE ${runs} SET fingerprint = NULL, graph_version = NULL WHERE id = $1 RETURNING ${DURABLY}`;
      await abilities.ifAble("queue runs", () => db.query(update, [escapeText(runId)]));
    },

    async register(worker, serves, forMs) {
      await tables.ensure();
      await abilities.require("serve workers", () =>
        db.query(
          `WITH gone AS (DELETE FROM ${workers} WHERE live_until <= now() AND id <> $1)
           INSERT INTO ${workers} VALUES ($1, $2, now() + $3 * interval '1 millisecond')
           ON CONFLICT (id) DO UPDATE SET serves = excluded.serves, live_until = excluded.live_until`,
          [worker, JSON.stringify(serves), forMs],
        ),
      );
    },

    async served() {
      const rows = await select<{ serves: string }>(`SELECT serves FROM ${workers} WHERE live_until > now()`);
      return rows.flatMap(({ serves }): ServedGraph[] => JSON.parse(serves));
    },

    async doubtful(serves, { cursor, limit }) {
      const rows = await select<EntryRow>(
        `SELECT ${ENTRY} FROM ${runs} AS stored WHERE status IN ('running', 'suspended') AND serial <= $4
           AND (problem IS NOT NULL OR ${IS_SERVED} IS NOT TRUE) ORDER BY stored.serial DESC LIMIT $5`,
        [...servedValues(serves), cursor ?? Number.MAX_SAFE_INTEGER, limit + 1],
      );
      return { items: rows.slice(0, limit).map(entryOf), ...(rows[limit] && { next: rows[limit].serial }) };
    },
  };
}
