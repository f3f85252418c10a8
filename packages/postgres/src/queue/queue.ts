import { randomUUID } from "node:crypto";
import type { Claim, QueueEntry, RunQueue, ServedGraph } from "pactgraph/store";
import { escapeText, fromRows, journalErrors, pageBounds } from "pactgraph/store";
import type { Creator } from "../create.ts";
import { type Leasing, leaseOf } from "../lease.ts";
import { DURABLY, NOW } from "../sql.ts";
import { together } from "../together.ts";
import { ENTRY, type EntryRow, entryOf, IS_SERVED, readEntries, servedValues, type Wanted } from "./entries.ts";
import { packEvents } from "./events.ts";
import { type ClaimWrite, ONE_ATTEMPT_LESS, storeWrites } from "./leave.ts";
import { takeRuns } from "./take.ts";

const UNTOUCHED = { dueAt: undefined, mailLength: 0, hasMail: false, lastEvent: 0, problem: undefined } as const;

export function postgresQueue(leasing: Leasing, create: Creator, hints: Pick<RunQueue, "notify" | "listen">): RunQueue {
  const { db, leaseMs } = leasing;
  const { runs, workers } = db.names;
  const write = together((writes: readonly ClaimWrite[], ifLocked) => storeWrites(db, writes, ifLocked));
  const read = together((wanted: readonly Wanted[]) => readEntries(db, wanted));

  function claimOf(
    entry: QueueEntry,
    serial: string,
    owner: string,
    worker: string,
  ): Omit<Claim, "attempts" | "bytes"> {
    const { runId, length, thread, mailLength } = entry;
    return {
      entry: { ...entry, owned: false },
      lease: leaseOf(leasing, { runId, serial, owner, length, thread }, mailLength),
      async progressed() {
        await db.query(`UPDATE ${runs} SET attempts = 1 WHERE serial = $1 AND owner = $2`, [serial, owner]);
      },
      async appendEvents(events) {
        if (!(await write({ serial, owner, events: packEvents(events) }))) throw journalErrors.fenced(runId);
      },
      async end(how) {
        if (await write({ serial, owner, events: packEvents(how.events), end: { ...how, worker, mailLength } })) return;
        await db.query(`UPDATE ${runs} SET attempts = ${ONE_ATTEMPT_LESS} WHERE serial = $1`, [serial]);
      },
    };
  }

  return {
    ...hints,

    async add({ fingerprint, version, ...run }, records, { dueAt, queue }) {
      await create(run, records, { mayWait: queue, follows: { fingerprint, version }, dueAt });
    },

    async addClaimed({ fingerprint, version, ...turn }, records, { worker, stamp }) {
      const added = await create(turn, records, { mayWait: false, follows: { fingerprint, version }, stamp });
      if (added === undefined) return undefined;
      const { runId, graph, thread } = turn;
      const stored = {
        status: "running",
        owned: false,
        createdAt: records.at(-1)?.at ?? 0,
        length: added.length,
      } as const;
      const entry = { runId, graph, thread, fingerprint, ...stored, ...UNTOUCHED };
      return { ...claimOf(entry, added.serial, added.owner, worker), attempts: 0, bytes: 0 };
    },

    async claim(query) {
      const owner = randomUUID();
      const claims: Claim[] = [];
      for (const row of await takeRuns(db, query, owner, leaseMs)) {
        const claim = claimOf(await entryOf(db, row), row.serial, owner, query.worker);
        claims.push({ ...claim, attempts: Number(row.attempts) - 1, bytes: Number(row.bytes) });
      }
      return claims;
    },

    async entry(runId, since) {
      const row = await read({ runId, since });
      if (row === undefined) throw journalErrors.notFound(runId);
      return entryOf(db, row, since?.length);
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
