import type { Lease } from "pactgraph";

/** A lease that does what this one does, but for the changes. Spreading would lose the methods of a class. */
export function changedLease(lease: Lease, changes: Partial<Lease>): Lease {
  return {
    ttlMs: lease.ttlMs,
    writesBehind: lease.writesBehind,
    turn: lease.turn,
    append: (records, options) => lease.append(records, options),
    renew: () => lease.renew(),
    release: () => lease.release(),
    delete: () => lease.delete(),
    saveSnapshot: (snapshot) => lease.saveSnapshot(snapshot),
    ...changes,
  };
}
