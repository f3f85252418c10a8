// Adds records to runs that are owned. Naming the old length keeps an owner from building on records that it does not
// know of, or that are gone.
import type { AppendOptions } from "pactgraph";
import { type Claim, leaseEnd } from "./claims.ts";
import { type Database, DURABLY } from "./database.ts";
import { areFewEnoughToShare, storeRecords, storeRecordsOfMany } from "./records.ts";
import { type Columns, tableOf, together } from "./together.ts";

export interface Append {
  readonly claim: Claim;
  /** How many records the run has so far. */
  readonly length: number;
  readonly bodies: readonly string[];
  readonly at: number | undefined;
  readonly status: AppendOptions["status"];
  /** Undefined leaves their columns unnamed, since those may be missing. */
  readonly waits: { readonly dueAt: number | null; readonly needsNobody: boolean } | undefined;
  readonly releases: boolean;
}

/** Says whether the run was still this owner's. */
export type Appender = (append: Append) => Promise<boolean>;

export function appender(db: Database, ttlMs: number): Appender {
  const alone: Appender = (append) => appendAlone(db, append, ttlMs);
  const shared = together((appends: readonly Append[]) => appendMany(db, appends, ttlMs), alone);
  return (append) => {
    // A turn that comes to rest locks its thread, and may have to wait for that.
    const mayWait = append.claim.thread !== undefined && append.status !== "running";
    return mayWait || !areFewEnoughToShare(append.bodies) ? alone(append) : shared(append);
  };
}

async function appendAlone(db: Database, append: Append, ttlMs: number): Promise<boolean> {
  const { claim, length, bodies, at, status, waits, releases } = append;
  const more = waits ? [waits.dueAt, waits.needsNobody] : [];
  const serial = await storeRecords(
    db,
    bodies,
    `UPDATE ${db.names.runs} SET length = $3, status = $4, updated_at = coalesce($5, updated_at),
       ${releases ? "owner = NULL, lease_until = 'epoch'" : `lease_until = ${leaseEnd(ttlMs)}`}
       ${waits ? ", due_at = $9, needs_nobody = $10" : ""}
     WHERE serial = $6 AND owner = $7 AND length = $8`,
    [length + bodies.length, status, at, claim.serial, claim.owner, length, ...more],
    // Giving up could leave a finished effect in doubt.
    { patient: true },
  );
  return serial !== undefined;
}

const APPEND: Columns<Append> = {
  run: ["bigint", ({ claim }) => claim.serial],
  holder: ["uuid", ({ claim }) => claim.owner],
  before: ["integer", ({ length }) => length],
  added: ["integer", ({ bodies }) => bodies.length],
  new_status: ["text", ({ status }) => status],
  at: ["bigint", ({ at }) => at],
  due: ["bigint", ({ waits }) => waits?.dueAt],
  nobody: ["boolean", ({ waits }) => waits?.needsNobody],
  releases: ["boolean", ({ releases }) => releases],
};

async function appendMany(db: Database, appends: readonly Append[], ttlMs: number): Promise<(true | undefined)[]> {
  const { runs } = db.names;
  const values: unknown[] = [];
  const setWaits =
    ", due_at = CASE WHEN nobody IS NULL THEN due_at ELSE due END, needs_nobody = coalesce(nobody, needs_nobody)";
  const serials = await storeRecordsOfMany(
    db,
    appends,
    `owned AS (
       SELECT given.* FROM ${tableOf("given", APPEND, appends, values)}, LATERAL (
         SELECT FROM ${runs} WHERE serial = run AND owner = holder AND length = before FOR NO KEY UPDATE SKIP LOCKED
       ) AS locked
     ), run AS (
       UPDATE ${runs} SET length = before + added, status = new_status, updated_at = coalesce(at, updated_at),
         owner = CASE WHEN NOT releases THEN owner END,
         lease_until = CASE WHEN releases THEN 'epoch' ELSE ${leaseEnd(ttlMs)} END
         ${appends.some(({ waits }) => waits) ? setWaits : ""}
       FROM owned WHERE serial = run AND owner = holder AND length = before
       RETURNING place, serial, before AS length, ${DURABLY}
     )`,
    values,
  );
  return serials.map((serial) => (serial === undefined ? undefined : true));
}
