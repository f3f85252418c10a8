import { randomUUID } from "node:crypto";
import type { Claim, RunQueue, ServedGraph } from "pactgraph/store";
import { escapeText, fromRows, journalErrors, pageBounds } from "pactgraph/store";
import type { Creator } from "../create.ts";
import { type LeaseParts, leaseOf } from "../lease.ts";
import { DURABLY, NOW } from "../sql.ts";
import { PREPARED } from "../statements.ts";
import { together } from "../together.ts";
import { ENTRY, type EntryRow, entryOf, fewRecords, IS_SERVED, servedValues } from "./entries.ts";
import { type ClaimWrite, ONE_ATTEMPT_LESS, storeWrites } from "./leave.ts";
import { type TakenRow, takeRuns } from "./take.ts";

export function postgresQueue(
  parts: LeaseParts,
  create: Creator,
  hints: Pick<RunQueue, "notify" | "listen">,
): RunQueue {
  const { db, leaseMs } = parts;
  const { runs, workers } = db.names;
  const write = together((writes: readonly ClaimWrite[], ifLocked) => storeWrites(db, writes, ifLocked));

  function claimOf(row: TakenRow, owner: string, worker: string): Claim {
    const entry = { ...entryOf(row), owned: false };
    const { runId, length, thread, mailLength } = entry;
    const { serial } = row;
    return {
      entry,
      lease: leaseOf(parts, { runId, serial, owner, length, thread }),
      attempts: Number(row.attempts) - 1,
      bytes: Number(row.bytes),
      async progressed() {
        await db.query(`UPDATE ${runs} SET attempts = 1 WHERE serial = $1 AND owner = $2`, [serial, owner]);
      },
      async appendEvents(events) {
        if (!(await write({ serial, owner, events }))) throw journalErrors.fenced(runId);
      },
      async end(how) {
        if (await write({ serial, owner, events: how.events, end: { ...how, worker, mailLength } })) return;
        await db.query(`UPDATE ${runs} SET attempts = ${ONE_ATTEMPT_LESS} WHERE serial = $1`, [serial]);
      },
    };
  }

  return {
    ...hints,

    async add({ fingerprint, version, ...run }, records, { dueAt, queue }) {
      await create(run, records, { mayWait: queue, queued: { fingerprint, version, dueAt } });
    },

    async claim(query) {
      const owner = randomUUID();
      const rows = await takeRuns(db, query, owner, leaseMs);
      return rows.map((row) => claimOf(row, owner, query.worker));
    },

    async entry(runId, { withRecords = false } = {}) {
      const select = `SELECT ${ENTRY}${withRecords ? `, ${fewRecords(db.names)}` : ""} FROM ${runs} WHERE id = $1`;
      const [row] = await db.query<EntryRow>(select, [escapeText(runId)], PREPARED);
      if (row === undefined) throw journalErrors.notFound(runId);
      return entryOf(row);
    },

    async forgetGraph(runId) {
      const update = `UPDATE ${runs} SET fingerprint = NULL, graph_version = NULL WHERE id = $1 RETURNING ${DURABLY}`;
      await db.query(update, [escapeText(runId)]);
    },

    async register(worker, serves, forMs) {
      await db.query(
        `WITH gone AS (DELETE FROM ${workers} WHERE live_until <= ${NOW} AND id <> $1)
         INSERT INTO ${workers} VALUES ($1, $2, ${NOW} + $3 * interval '1 millisecond')
         ON CONFLICT (id) DO UPDATE SET serves = excluded.serves, live_until = excluded.live_until`,
        [worker, JSON.stringify(serves), forMs],
      );
    },

    async served() {
      const rows = await db.query<{ serves: string }>(`SELECT serves FROM ${workers} WHERE live_until > ${NOW}`);
      return rows.flatMap(({ serves }): ServedGraph[] => JSON.parse(serves));
    },

    async unserved(serves, page) {
      const { from, count } = pageBounds(page);
      const rows = await db.query<EntryRow>(
        `SELECT ${ENTRY} FROM ${runs} AS stored WHERE status IN ('running', 'suspended') AND serial <= $4
           AND (problem IS NOT NULL OR ${IS_SERVED} IS NOT TRUE) ORDER BY stored.serial DESC LIMIT $5`,
        [...servedValues(serves), from, count],
      );
      return fromRows.entries(rows, page.limit);
    },
  };
}
