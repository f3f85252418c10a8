// The short way for a turn whose client and worker share a process. It is stored with its first steps taken already:
// claimed, begun, and with its thread's values. The worker then drives it from memory.
import { drive } from "../../driver/drive.ts";
import { LocalDriver } from "../../driver/local-driver.ts";
import { ignoring } from "../../errors.ts";
import { clearToRun } from "../../graph/preflight.ts";
import { programOf, type Sealed } from "../../graph/seal.ts";
import { checkLease } from "../../journal/complete.ts";
import type { Claim, ClaimEnd, NewTurn } from "../../journal/queue.ts";
import { withJournal } from "../../journal/recorder.ts";
import { limitsOf, type NewStart, started } from "../../lifecycle/records.ts";
import { Scheduler } from "../../scheduler/scheduler.ts";
import { beginning, Turn } from "../../stored/thread/turn.ts";
import type { ThreadValues } from "../../stored/thread/values.ts";
import { CANNOT_BEGIN } from "../turns.ts";
import type { ClaimedLease } from "./claimed-lease.ts";
import { driveClaim, type Workplace, writerOf } from "./serve.ts";

/** A turn that has passed its checks, and the values that its thread had when this process last saw it. */
export interface OfferedTurn {
  readonly sealed: Sealed;
  readonly turn: NewTurn;
  readonly start: NewStart;
  readonly before: ThreadValues;
}

export interface BegunTurn {
  readonly claim: Claim;
  work(place: Workplace, lease: ClaimedLease): Promise<ClaimEnd>;
}

/** Nothing if the turn has to take the usual way: because it must wait, or to fail there, or as its thread has gone on. */
export async function beginTurn(
  place: Workplace,
  worker: string,
  offered: OfferedTurn,
): Promise<BegunTurn | undefined> {
  const { sealed, turn, before } = offered;
  const { journal, clock } = place.service;
  const program = programOf(sealed);
  const { bindings, choices } = clearToRun(program.plan, { ...place.options, journal });
  const start = { ...offered.start, choices };
  const scheduler = new Scheduler(program.plan, start);
  const limits = limitsOf(scheduler);
  const at = clock.now();
  const carried = await beginning(program, scheduler, before, start, limits, at).catch(ignoring(...CANNOT_BEGIN));
  if (carried === undefined) return undefined;
  const records = [started(sealed, start, at), carried.record];
  const askedAt = performance.now();
  const claim = await withJournal(() => journal.queue.addClaimed(turn, records, { worker, stamp: before.stamp }));
  if (claim === undefined) return undefined;

  async function work(_: Workplace, lease: ClaimedLease): Promise<ClaimEnd> {
    checkLease(lease.claim.lease);
    // After a reply that was so slow, or was lost, another worker may have the turn. No node must then run here.
    if (performance.now() - askedAt > lease.ttlMs / 2) await withJournal(() => lease.renew());
    carried?.apply();
    lease.follows = { fingerprint: turn.fingerprint, version: turn.version };
    lease.events = writerOf(place, lease, undefined);
    lease.events.open();
    const tail = { length: records.length, cost: 0, snapshotCost: 0 };
    const { runId, fingerprint } = turn;
    const owned = { ...tail, lease, fingerprint, createdAt: at, turn: Turn.of(journal, lease, { ...turn, before }) };
    const parts = { runId, code: program.code, scheduler, bindings, limits, owned };
    return driveClaim(place, lease, scheduler, (options, ofWorker) =>
      drive(new LocalDriver({ ...parts, ...ofWorker }, { ...options, clock }), false),
    );
  }
  return { claim: { ...claim, entry: { ...claim.entry, records } }, work };
}
