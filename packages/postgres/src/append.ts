// Adds records to runs that are owned. Naming the old length keeps an owner from building on records that it does not
// know of, or that are gone.
import type { AppendOptions } from "pactgraph/store";
import type { Database } from "./database.ts";
import { areFewEnoughToShare, type Serials, storeRecords } from "./records.ts";
import type { OwnedRun } from "./runs.ts";
import { DURABLY, leaseEnd, TEXT, UUID } from "./sql.ts";
import { type Columns, type IfLocked, tableOf, together } from "./together.ts";

export interface Append {
  readonly run: OwnedRun;
  /** How many records the run has so far. */
  readonly length: number;
  readonly bodies: readonly string[];
  readonly at: number | undefined;
  readonly status: AppendOptions["status"];
  readonly dueAt: number | undefined;
  readonly needsNobody: boolean;
  readonly releases: boolean;
}

/** Gives the run's serial if it was still this owner's. */
export type Appender = (append: Append) => Promise<string | undefined>;

export function appender(db: Database, ttlMs: number): Appender {
  return together(
    (appends, ifLocked) => storeAppends(db, appends, ifLocked, ttlMs),
    // A turn that comes to rest locks its thread, and may have to wait for that.
    ({ run, status, bodies }) => (run.thread === undefined || status === "running") && areFewEnoughToShare(bodies),
  );
}

/**
 * For an append that was sent again and changed nothing: whether an earlier try stored it. The owner tells, unless that
 * try released the run. Then the records do.
 */
export async function wasStored(db: Database, { run, length, bodies, status, releases }: Append): Promise<boolean> {
  const { runs, records } = db.names;
  const rows = await db.query(
    `SELECT FROM ${runs} WHERE serial = $1 AND (owner = $2 OR $3) AND (length > $4 OR status = $6)
       AND $5::${TEXT}[] = ARRAY(SELECT body FROM ${records} WHERE run = serial AND seq >= $4 AND seq < $7 ORDER BY seq)`,
    [run.serial, run.owner, releases, length, bodies, status, length + bodies.length],
  );
  return rows.length > 0;
}

const APPEND: Columns<Append> = {
  run: ["bigint", ({ run }) => run.serial],
  holder: [UUID, ({ run }) => run.owner],
  before: ["integer", ({ length }) => length],
  added: ["integer", ({ bodies }) => bodies.length],
  new_status: [TEXT, ({ status }) => status],
  at: ["bigint", ({ at }) => at],
  due: ["bigint", ({ dueAt }) => dueAt],
  nobody: ["boolean", ({ needsNobody }) => needsNobody],
  releases: ["boolean", ({ releases }) => releases],
};

function storeAppends(db: Database, appends: readonly Append[], ifLocked: IfLocked, ttlMs: number): Promise<Serials> {
  const { runs } = db.names;
  const values: unknown[] = [];
  return storeRecords(
    db,
    appends,
    `owned AS (
       SELECT given.* FROM ${tableOf("given", APPEND, appends, values)}, LATERAL (
         SELECT FROM ${runs} WHERE serial = run AND owner = holder AND length = before FOR NO KEY UPDATE ${ifLocked}
       ) AS locked
     ), run AS (
       UPDATE ${runs} SET length = before + added, status = new_status, updated_at = coalesce(at, updated_at),
         owner = CASE WHEN NOT releases THEN owner END,
         lease_until = CASE WHEN releases THEN 'epoch' ELSE ${leaseEnd(ttlMs)} END,
         due_at = due, needs_nobody = nobody
       FROM owned WHERE serial = run AND owner = holder AND length = before
       RETURNING place, serial, before AS length, ${DURABLY}
     )`,
    values,
  );
}
