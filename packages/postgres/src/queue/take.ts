// A worker's poll: one statement, which merges the heads of three indexes by the time at which each run became due.
import { type ClaimQuery, escapeText } from "pactgraph/store";
import type { Database } from "../database.ts";
import { isOurFormat, type Names } from "../schema.ts";
import { asText, leaseEnd, NOW, NOW_MS, TEXT, UUID } from "../sql.ts";
import { PREPARED } from "../statements.ts";
import { ENTRY, type EntryRow, fewBatches, fewRecords, IS_SERVED, recordBytes, servedValues } from "./entries.ts";

export type TakenRow = EntryRow & { readonly attempts: string; readonly bytes: string };

/** The CASE keeps the planner from guessing that few rows pass, and from sorting a whole backlog because of that. */
const offered = (condition = "true"): string => `CASE WHEN ${condition} AND lease_until <= ${NOW}
  AND (avoided_until > ${NOW} AND $4::${UUID} = ANY (avoided_by)) IS NOT TRUE
  AND id <> ALL ($8::${TEXT}[]) AND bytes <= $9::bigint AND attempts <= $10::bigint
  AND graph = ANY ($1::${TEXT}[]) AND (fingerprint IS NULL OR ${IS_SERVED}) THEN true END`;

/** A time of the database's as the worker's clock would tell it, which may be an injected one. */
const byWorkersClock = (ms: string): string => `($5::bigint - greatest(${NOW_MS} - ${ms}, 0))`;
const HAS_MAIL = "mail_length > mail_seen AND status <> 'completed'";
const MAIL_SINCE = byWorkersClock("mail_at");
const MAIL_CAME_FIRST = `(${HAS_MAIL} AND (due_at IS NULL OR due_at > ${MAIL_SINCE}))`;

/** No run is in two of them. Few runs are running, so those need no index by their leases, which every append moves. */
const RANGES = [
  {
    since: byWorkersClock("(extract(epoch FROM lease_until) * 1000)::bigint"),
    rows: `status = 'running' AND ${offered()} ORDER BY lease_until, serial`,
  },
  {
    since: MAIL_SINCE,
    rows: `${HAS_MAIL} AND ${offered(`status <> 'running' AND ${MAIL_CAME_FIRST}`)} ORDER BY mail_at`,
  },
  {
    since: "due_at",
    rows: `due_at <= $5::bigint AND ${offered(`status <> 'running' AND NOT ${MAIL_CAME_FIRST}`)} ORDER BY due_at`,
  },
];

/** What loading the run will read. `octet_length` does not read the text that it measures. */
function bytesOf(names: Names): string {
  const { snapshots, turns } = names;
  const ofSnapshot = (column: string): string =>
    `coalesce((SELECT ${column} FROM ${snapshots} AS kept WHERE run = serial), 0)`;
  const ofThread = `FROM ${turns} AS turn WHERE turn.thread = stored.thread`;
  return `${ofSnapshot("pg_catalog.octet_length(body)")} + ${recordBytes(names, ofSnapshot("kept.length"))}
    + CASE WHEN stored.thread IS NULL THEN 0 ELSE coalesce((SELECT total ${ofThread} ORDER BY run DESC LIMIT 1), (
      SELECT coalesce(pg_catalog.sum(pg_catalog.octet_length(body)), 0) ${ofThread}
        AND run >= coalesce((SELECT run ${ofThread} AND whole ORDER BY run DESC LIMIT 1), 0)
    )) END`;
}

/**
 * Leases runs to `owner`, and gives their rows in the order in which they became due.
 * It does not wait for the disk: if the server forgets a lease, the owner's first append is fenced.
 */
export function takeRuns(db: Database, query: ClaimQuery, owner: string, leaseMs: number): Promise<TakenRow[]> {
  const { runs } = db.names;
  const { serves, worker, now, limit, except, maxBytes, maxAttempts } = query;
  // The planner takes a LIMIT that is a parameter for a tenth of the table, and then plans each poll of a large one
  // anew. So each range has a round number. It is close to the limit, since other workers skip every row that is read.
  const most = 2 ** Math.ceil(Math.log2(limit));
  const ranges = RANGES.map(
    ({ since, rows }) => `SELECT serial, since FROM (
      SELECT serial, ${since} AS since FROM ${runs} WHERE ${rows} LIMIT ${most} FOR NO KEY UPDATE SKIP LOCKED
    ) AS free`,
  );
  return db.query<TakenRow>(
    `WITH picked AS (
       SELECT ARRAY(SELECT serial FROM (${ranges.join(" UNION ALL ")}) AS due ORDER BY since LIMIT $6) AS serials
     ), taken AS (
       UPDATE ${runs} AS stored
       SET owner = $7, lease_until = ${leaseEnd(leaseMs)}, attempts = attempts + 1, bytes = ${bytesOf(db.names)}
       WHERE serial = ANY ((SELECT serials FROM picked)::bigint[]) AND ${isOurFormat(db.names)}
       RETURNING *, pg_catalog.set_config('synchronous_commit', 'off', true)
     )
     SELECT ${ENTRY}, ${asText("attempts", "bytes")}, ${fewRecords(db.names, "0")}, ${fewBatches(db.names, "last_event - 1")}
     FROM taken, picked ORDER BY pg_catalog.array_position(serials, taken.serial)`,
    [...servedValues(serves), worker, Math.floor(now), limit, owner, except.map(escapeText), maxBytes, maxAttempts],
    PREPARED,
  );
}
