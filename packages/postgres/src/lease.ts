import { type AppendOptions, type JournalRecord, journalErrors, type Lease, splitRecords } from "pactgraph/store";
import { type Append, type Appender, wasStored } from "./append.ts";
import type { Database } from "./database.ts";
import { packEvents } from "./queue/events.ts";
import { rowsOf } from "./records.ts";
import type { OwnedRun } from "./runs.ts";
import { saveSnapshot } from "./snapshots.ts";
import { asText, DURABLY, leaseEnd, UUID } from "./sql.ts";
import { PREPARED } from "./statements.ts";
import { packChanges, turnLease } from "./threads.ts";
import { byPlace, type Columns, tableOf, together } from "./together.ts";

/** What the leases of one journal have in common. */
export interface Leasing {
  readonly db: Database;
  readonly append: Appender;
  readonly renew: Renewer;
  readonly leaseMs: number;
  readonly writesBehind: boolean;
}

/** Gives something if the run was still this owner's. */
type Renewer = (run: OwnedRun) => Promise<unknown>;

const OWNED: Columns<OwnedRun> = { run: ["bigint", ({ serial }) => serial], holder: [UUID, ({ owner }) => owner] };

export function renewer(db: Database, ttlMs: number): Renewer {
  const { runs } = db.names;
  return together(async (owned: readonly OwnedRun[], ifLocked) => {
    const values: unknown[] = [];
    const renewal = `WITH owned AS (
        SELECT given.* FROM ${tableOf("given", OWNED, owned, values)},
          LATERAL (SELECT FROM ${runs} WHERE serial = run AND owner = holder FOR NO KEY UPDATE ${ifLocked}) AS locked
      )
      UPDATE ${runs} SET lease_until = ${leaseEnd(ttlMs)} FROM owned WHERE serial = run AND serial = ANY (ARRAY(SELECT run FROM owned))
      RETURNING ${asText("place")}, ${DURABLY}`;
    return byPlace(await db.query<{ place: string }>(renewal, values, PREPARED));
  });
}

/**
 * Every statement names its owner, which fences a former one, and also a statement that arrives after the release.
 * `mailLength` is for a claim's lease: how much mail the run had then.
 */
export function leaseOf(leasing: Leasing, run: OwnedRun, mailLength?: number): Lease {
  const { db, leaseMs, writesBehind } = leasing;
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

  // Always synced: the server can crash while this process goes on, and must not forget a step behind its back.
  async function append(records: readonly JournalRecord[], options: AppendOptions): Promise<void> {
    const earlier = latest?.records === records ? latest : undefined;
    latest = { records, length: earlier?.length ?? length };
    const split = splitRecords(records, latest.length);
    const sent: Append = {
      run,
      length: latest.length,
      added: records.length,
      rows: rowsOf(split.bodies),
      startPart: split.startPart?.id,
      resumePart: split.resumePart?.id,
      at: records.at(-1)?.at,
      status: options.status,
      dueAt: options.dueAt && Math.min(Math.ceil(options.dueAt), Number.MAX_SAFE_INTEGER),
      needsNobody: options.needsNobody ?? false,
      releases: options.last ?? false,
      leaves: options.leaves && packChanges(options.leaves),
      events: packEvents(options.events),
      mailSeen: options.last ? mailLength : undefined,
    };
    const isStored =
      (await db.parts.storeWith(split, () => leasing.append(sent))) || (earlier && (await wasStored(db, sent)));
    if (!isStored) throw journalErrors.fenced(run.runId);
    length = sent.length + sent.added;
    isReleased = sent.releases;
  }

  return {
    ttlMs: leaseMs,
    writesBehind,
    turn: turnLease(db, run),
    saveSnapshot: (snapshot) => saveSnapshot(db, run, snapshot),
    append,
    async renew() {
      if (!(await leasing.renew(run))) throw journalErrors.fenced(run.runId);
    },
    async release() {
      if (!isReleased) await change(`UPDATE ${runs} SET owner = NULL, lease_until = 'epoch'`);
    },
    async delete() {
      if (!(await change(`DELETE FROM ${runs}`))) throw journalErrors.fenced(run.runId);
    },
  };
}
