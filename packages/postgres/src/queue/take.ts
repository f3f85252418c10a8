// A worker's poll: one statement, which reads one range of each of three indexes.
import type { ClaimQuery } from "pactgraph/store";
import type { Database } from "../database.ts";
import { isOurFormat } from "../schema.ts";
import { leaseEnd, NOW, TEXT, UUID } from "../sql.ts";
import { PREPARED } from "../statements.ts";
import { ENTRY, type EntryRow, fewRecords, IS_SERVED, servedValues } from "./entries.ts";

/** The CASE keeps the planner from guessing that few rows pass, and from sorting a whole backlog because of that. */
const OFFERED = `CASE WHEN lease_until <= ${NOW} AND (avoided_until > ${NOW} AND $4::${UUID} = ANY (avoided_by)) IS NOT TRUE
  AND graph = ANY ($1::${TEXT}[]) AND (fingerprint IS NULL OR ${IS_SERVED}) THEN true END`;

const RANGES = [
  `status = 'running' AND ${OFFERED} ORDER BY serial`,
  `mail_length > mail_seen AND status <> 'completed' AND status <> 'running' AND ${OFFERED} ORDER BY mail_at`,
  `due_at <= $5::bigint AND CASE WHEN status <> 'running' AND mail_length <= mail_seen THEN ${OFFERED} END ORDER BY due_at`,
];

/**
 * Leases runs to `owner`, and gives their rows in the order in which they were due.
 * It does not wait for the disk: if the server forgets a lease, the owner's first append is fenced.
 */
export function takeRuns(db: Database, query: ClaimQuery, owner: string, leaseMs: number): Promise<EntryRow[]> {
  const { runs } = db.names;
  // The planner takes a LIMIT that is a parameter for a tenth of the table, and then plans each poll of a large one
  // anew. So each range has a round number. Rows are locked as they are read, and the outer LIMIT ends the reading.
  const most = 2 ** Math.max(4, Math.ceil(Math.log2(query.limit)));
  const ranges = RANGES.map(
    (range) =>
      `SELECT serial FROM (SELECT serial FROM ${runs} WHERE ${range} LIMIT ${most} FOR NO KEY UPDATE SKIP LOCKED) AS free`,
  );
  return db.query<EntryRow>(
    `WITH picked AS (SELECT ARRAY(${ranges.join(" UNION ALL ")} LIMIT $6) AS serials), taken AS (
       UPDATE ${runs} SET owner = $7, lease_until = ${leaseEnd(leaseMs)}
       WHERE serial = ANY ((SELECT serials FROM picked)::bigint[]) AND ${isOurFormat(db.names)}
       RETURNING *, pg_catalog.set_config('synchronous_commit', 'off', true)
     )
     SELECT ${ENTRY}, ${fewRecords(db.names)} FROM taken, picked ORDER BY pg_catalog.array_position(serials, taken.serial)`,
    [...servedValues(query.serves), query.worker, Math.floor(query.now), query.limit, owner],
    PREPARED,
  );
}
