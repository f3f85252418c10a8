import { encodeRecord, type JournalRecord, journalErrors, type Lease } from "pactgraph/store";
import { type Append, type Appender, wasStored } from "./append.ts";
import type { Database } from "./database.ts";
import type { OwnedRun } from "./runs.ts";
import { saveSnapshot } from "./snapshots.ts";
import { DURABLY, leaseEnd } from "./sql.ts";
import { turnLease } from "./threads.ts";

/** What the leases of one journal have in common. */
export interface LeaseParts {
  readonly db: Database;
  readonly append: Appender;
  readonly leaseMs: number;
  readonly writesBehind: boolean;
}

/** Every statement names its owner, which fences a former one, and also a statement that arrives after the release. */
export function leaseOf({ db, append: store, leaseMs, writesBehind }: LeaseParts, run: OwnedRun): Lease {
  const { runs } = db.names;
  let { length } = run;
  /** The latest append, which its caller may send again, and the run's length before it. */
  let latest: { readonly records: readonly JournalRecord[]; readonly length: number } | undefined;
  let isReleased = false;

  /** Says whether the run was still this owner's. */
  async function change(statement: string): Promise<boolean> {
    const owned = `${statement} WHERE serial = $1 AND owner = $2 RETURNING ${DURABLY}`;
    return (await db.query(owned, [run.serial, run.owner])).length > 0;
  }

  return {
    ttlMs: leaseMs,
    writesBehind,
    turn: turnLease(db, run),
    saveSnapshot: (snapshot) => saveSnapshot(db, run, snapshot),

    // Always synced: the server can crash while this process goes on, and must not forget a step behind its back.
    async append(records, options) {
      const earlier = latest?.records === records ? latest : undefined;
      const append: Append = {
        run,
        length: earlier?.length ?? length,
        bodies: records.map(encodeRecord),
        at: records.at(-1)?.at,
        status: options.status,
        dueAt: options.dueAt && Math.min(Math.ceil(options.dueAt), Number.MAX_SAFE_INTEGER),
        needsNobody: options.needsNobody ?? false,
        releases: options.last ?? false,
      };
      latest = { records, length: append.length };
      const isStored = (await store(append)) || (earlier && (await wasStored(db, append)));
      if (!isStored) throw journalErrors.fenced(run.runId);
      length = append.length + records.length;
      isReleased = append.releases;
    },
    async renew() {
      if (!(await change(`UPDATE ${runs} SET lease_until = ${leaseEnd(leaseMs)}`)))
        throw journalErrors.fenced(run.runId);
    },
    async release() {
      if (!isReleased) await change(`UPDATE ${runs} SET owner = NULL, lease_until = 'epoch'`);
    },
    async delete() {
      if (!(await change(`DELETE FROM ${runs}`))) throw journalErrors.fenced(run.runId);
    },
  };
}
