import { randomUUID } from "node:crypto";
import { type JournalRecord, journalErrors, type Lease, unescapeText } from "pactgraph/store";
import { insertEvents } from "./events.ts";
import { saveSnapshot } from "./snapshots.ts";
import type { RunRow, Store } from "./store.ts";
import { leave, turnLease } from "./threads.ts";

/** Fences any former owner. The run's deaths are counted anew. */
export function takeLease(store: Store, row: RunRow, ttlMs: number): Lease {
  const owner = randomUUID();
  const take = store.sql("UPDATE runs SET owner = ?, lease_until = ?, attempts = 0 WHERE serial = ?");
  take.run(owner, Date.now() + ttlMs, row.serial);
  return leaseOf(store, { ...row, owner }, ttlMs);
}

/**
 * Every write names its owner in the same transaction, which is what fences a former one. So nobody else can change
 * the run meanwhile, and the lease keeps `row` up to date without reading it again. `endClaim` is for a worker's lease.
 */
export function leaseOf(store: Store, row: RunRow, ttlMs: number, endClaim?: () => void): Lease {
  const { serial, owner } = row;
  /** The records of the latest append that was committed, which may be sent again. */
  let stored: readonly JournalRecord[] | undefined;
  let hasEnded = false;

  /** Extends the lease, or with `ends` gives it up. Throws if it was lost. */
  function advance(length = row.length, updatedAt = row.updated_at, ends = false): void {
    const { changes } = store
      .sql("UPDATE runs SET length = ?, updated_at = ?, owner = ?, lease_until = ? WHERE serial = ? AND owner = ?")
      .run(length, updatedAt, ends ? null : owner, ends ? 0 : Date.now() + ttlMs, serial, owner);
    if (changes === 0) throw journalErrors.fenced(unescapeText(row.id));
  }

  return {
    ttlMs,
    writesBehind: false,
    turn: turnLease(store, row, advance),
    renew: () => store.writing(advance),
    saveSnapshot: (snapshot) => saveSnapshot(store, row, snapshot),

    append(given, { sync, status, dueAt, needsNobody, leaves, events, last = false }) {
      if (given === stored && hasEnded) return;
      const records = given === stored ? [] : given;
      const length = row.length + records.length;
      const updatedAt = records.at(-1)?.at ?? row.updated_at;
      const due = dueAt === undefined ? null : Math.min(Math.ceil(dueAt), Number.MAX_SAFE_INTEGER);
      const nobody = needsNobody ? 1 : null;
      store.writing(() => {
        advance(length, updatedAt, last);
        if (leaves) leave(store, row, leaves);
        if (events) insertEvents(store, serial, events);
        if (last) endClaim?.();
        // Apart from the rest, so that an ordinary step leaves the indexes alone.
        if (status !== row.status || due !== row.due_at || nobody !== row.needs_nobody) {
          const update = store.sql("UPDATE runs SET status = ?, due_at = ?, needs_nobody = ? WHERE serial = ?");
          update.run(status, due, nobody, serial);
        }
        store.insertRecords(serial, row.length, records);
      }, sync);
      Object.assign(row, { length, status, updated_at: updatedAt, due_at: due, needs_nobody: nobody });
      stored = given;
      hasEnded = last;
    },

    release() {
      const release = "UPDATE runs SET owner = NULL, lease_until = 0 WHERE serial = ? AND owner = ?";
      if (!hasEnded) store.writing(() => store.sql(release).run(serial, owner));
    },

    delete: () =>
      store.writing(() => {
        advance();
        store.deleteRun(serial);
      }),
  };
}
