// Goes on with a stored run whose lease this process has taken: for `resume`, for `wake` and for a worker.

import { drive } from "../driver/drive.ts";
import { type DriverParts, LocalDriver, type WorkerParts } from "../driver/local-driver.ts";
import type { ResumeOptions, Run } from "../driver/options.ts";
import type { Choice } from "../graph/plan.ts";
import { clearToRun } from "../graph/preflight.ts";
import { type Program, programOf, type Sealed } from "../graph/seal.ts";
import type { Lease } from "../journal/journal.ts";
import type { JournalRecord } from "../journal/record.ts";
import { withJournal } from "../journal/recorder.ts";
import { admit } from "../lifecycle/commands.ts";
import { diedWhileStopping } from "../lifecycle/phase.ts";
import * as records from "../lifecycle/records.ts";
import { isDeepStrictEqual } from "../platform.ts";
import { openWaits } from "../scheduler/waking.ts";
import { checkDecisions, type Decided } from "../stored/decide.ts";
import { loadRun } from "../stored/load.ts";
import { Turn } from "../stored/thread/turn.ts";
import { type CurrentRun, withLists } from "./current-run.ts";
import { someoneWasFirst, takesDecisions } from "./decide.ts";
import { endRun } from "./lease.ts";
import { moveRun, mustMove } from "./move-run.ts";
import type { Service } from "./service.ts";
import { beginQueuedTurn, reopenTurn } from "./turns.ts";
import { toRun } from "./wait.ts";

/** A run that has passed every check, with what is still to be recorded for it. */
interface Admitted extends CurrentRun, Pick<DriverParts, "bindings" | "limits"> {
  /** The records of a migration, which were applied to the scheduler already. */
  readonly migrated: JournalRecord[] | undefined;
  readonly decided: readonly Decided[];
  /** Made just now, for a run that was queued without them. */
  readonly choices: readonly Choice[] | undefined;
}

/** Why the owner goes on. */
export interface Purpose extends WorkerParts {
  /** It only does what has fallen due or come in. If nothing has, it records nothing. */
  readonly wakes?: boolean;
}

/** It gives up the lease, whatever happens. `current` must have been read under that lease. */
export async function goOn(
  service: Service,
  sealed: Sealed,
  lease: Lease,
  current: CurrentRun | Promise<CurrentRun>,
  options: ResumeOptions,
  { wakes = false, ...ofWorker }: Purpose = {},
): Promise<Run> {
  const { journal, clock } = service;
  const program = programOf(sealed);
  let driver: LocalDriver | undefined;
  let hasBegun: boolean;
  try {
    const found = ofWorker.handOver ? await current : await withLists(service, await current, sealed);
    if (diedWhileStopping(found.scheduler)) return await finishCancel(service, lease, found, options);
    const run = await checkResume(service, sealed, found, options);
    if (run.phase === "completed") {
      await lease.release();
      return toRun(run);
    }
    const { entry, scheduler } = run;
    hasBegun = scheduler.end?.queued === undefined || run.length > 2;
    const turn = Turn.of(journal, lease, entry);
    const owned = { ...run, lease, createdAt: entry.createdAt, fingerprint: sealed.fingerprint, turn };
    driver = new LocalDriver({ ...run, code: program.code, owned, ...ofWorker }, { ...options, clock });
    if (!(await reopen(driver, run, program, wakes))) {
      await driver.log?.release();
      return toRun(run);
    }
  } catch (refused) {
    await (driver?.log?.release() ?? withJournal(() => lease.release()).catch(() => {}));
    throw refused;
  }
  return drive(driver, hasBegun);
}

/** Such a run shows as interrupted, so whoever goes on with it may only mean to recover it, and not to revive it. */
async function finishCancel(service: Service, lease: Lease, run: CurrentRun, options: ResumeOptions): Promise<Run> {
  await takesDecisions(service, run, options, true);
  const last = records.ended({ status: "cancelled" }, service.clock.now());
  await endRun(service, lease, run, [last], "cancelled");
  await withJournal(() => lease.release());
  run.scheduler.endWith(last);
  return toRun(run);
}

/** Throws whatever keeps the run from going on. It stores nothing, but a migration changes the run in memory. */
export async function checkResume(
  service: Service,
  sealed: Sealed,
  current: CurrentRun,
  options: ResumeOptions,
): Promise<Admitted> {
  const { journal, clock } = service;
  const program = programOf(sealed);
  let run = current;
  const moves = mustMove(sealed, run, options);
  await takesDecisions(service, run, options, true);
  const goesOn = admit(run, moves ? "migrate" : "resume");
  // A migration needs the run's beginning, which a snapshot lacks.
  if (moves && run.snapshotCost > 0) {
    const whole = await loadRun(journal, run.runId, { inHand: sealed, length: run.length, withoutSnapshot: true });
    run = { ...run, ...whole };
  }
  const migrated = moves ? await moveRun(sealed, run, options, clock.now()) : undefined;

  const { scheduler } = run;
  const limits = records.limitsOf(scheduler, options.limits);
  const decided = await checkDecisions(program, scheduler, options, clock.now(), limits);
  const placing = goesOn ? clearToRun(program.plan, options, scheduler.choices) : undefined;
  const choices = scheduler.choices.length === 0 && placing?.choices.length ? placing.choices : undefined;
  return { ...run, bindings: placing?.bindings ?? new Map(), limits, migrated, decided, choices };
}

/** Says whether the run goes on. One whose `delay` has not passed does so only to be cancelled. */
async function reopen(driver: LocalDriver, run: Admitted, program: Program, wakes: boolean): Promise<boolean> {
  const { log, mail, options } = driver;
  const { runId, scheduler, migrated, decided, choices, mail: delivery } = run;
  const { status, queued } = scheduler.end ?? {};
  if ((queued?.dueAt ?? -Infinity) > driver.now() && !delivery.cancel) return false;
  const begins = log?.turn && (await reopenTurn(driver, delivery.cancel));
  if (migrated?.some((record) => record.type === "migrated" && !record.isSameGraph)) {
    await withJournal(() => options.journal?.queue.forgetGraph(runId));
  }
  if (!(await mail?.claimAgain(decided, delivery))) throw someoneWasFirst();

  const resumed = records.resumed(options, driver.now(), choices);
  const bounds = [scheduler.maxTokens, scheduler.bounds];
  scheduler.resume(resumed);
  const keepsBounds = isDeepStrictEqual(bounds, [scheduler.maxTokens, scheduler.bounds]);
  // A resume that comes before its timer or its message must change nothing, so its record waits for another.
  const isAsleep = status === "suspended" && !queued && !migrated && keepsBounds && decided.length === 0;
  const mayBeEarly = wakes || openWaits(scheduler).some(({ node, wait }) => (node.topic ?? wait?.dueAt) !== undefined);
  // That of a turn which begins goes with the record of its thread's values.
  if (log && ((isAsleep && mayBeEarly) || (begins && !migrated && decided.length === 0))) log.opening = resumed;
  else await driver.reopen([resumed, ...(migrated ?? [])], decided);
  if (begins) await beginQueuedTurn(driver, program);
  mail?.deliver(delivery);
  return true;
}
