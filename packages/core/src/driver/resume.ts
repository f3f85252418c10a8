import { PactError } from "../errors.ts";
import type { Choice } from "../graph/placement.ts";
import { clearToRun } from "../graph/preflight.ts";
import { type Program, programOf, type Sealed } from "../graph/seal.ts";
import { journalErrors, type Lease } from "../journal/journal.ts";
import type { JournalRecord } from "../journal/record.ts";
import { withJournal } from "../journal/recorder.ts";
import { applyResumed } from "../journal/replay.ts";
import { RUN_LIMITS, withLimits } from "../limits.ts";
import { checkOptions } from "../options.ts";
import { endingAtRest, isOverForGood } from "../scheduler/ending.ts";
import { openWaits } from "../scheduler/waking.ts";
import { checkDecisions, type Decided } from "../stored/decide.ts";
import { type LoadedRun, loaderFor, loadRun, loadWithoutLease } from "../stored/load.ts";
import { refuseOtherRun } from "../stored/run-rules.ts";
import { Turn } from "../stored/thread/turn.ts";
import { SYSTEM_CLOCK } from "../time.ts";
import { drive, resultOf } from "./drive.ts";
import { type DriverParts, LocalDriver } from "./local-driver.ts";
import { moveRun, mustMove } from "./move-run.ts";
import { keptOptions, RESUME, type ResumeOptions, type Run } from "./options.ts";
import type { Serving } from "./serve.ts";
import { beginQueuedTurn, reopenTurn } from "./turns.ts";

/** A run that has passed every check, with what is still to be recorded for it. */
interface Admitted extends LoadedRun, Pick<DriverParts, "bindings" | "limits"> {
  /** The records of a migration, which were applied to the scheduler already. */
  readonly migrated: JournalRecord[] | undefined;
  readonly decided: readonly Decided[];
  /** Made just now, for a run that was queued without them. */
  readonly choices: readonly Choice[] | undefined;
}

/**
 * Goes on with a stored run: it takes the answers given, wakes what is due, and reads what was sent.
 *
 * @example
 * const run = await resume(sealed, { journal, runId, answers: { [question.id]: { value: true, by: "ana" } } });
 * @throws What keeps the run from going on, and then leaves it as it was: `options_invalid`, `run_not_found`,
 * `run_busy`, `run_ended`, `answer_stale`, `answer_invalid`, `graph_changed`, `migration_invalid`, `preflight_failed`
 * or `journal_unreadable`.
 */
export async function resume<I, O, E extends string>(
  sealed: Sealed<I, O, E>,
  options: ResumeOptions,
): Promise<Run<O, E>> {
  programOf(sealed);
  checkOptions(options, RESUME, ["runId", "journal"]);
  const { runId, journal, takeOver = false } = options;

  const summary = await withJournal(() => journal.summary(runId));
  refuseOtherRun(summary, options);
  const { status, length } = summary;
  // Where there may be an owner, a mistake is refused before it could fence that one. A result needs no lease at all.
  if (takeOver || status === "running" || status === "interrupted" || status === "completed") {
    const { scheduler } = await admit(sealed, options, loadWithoutLease);
    if (scheduler.end?.status === "completed") return resultOf(runId, scheduler, endingAtRest(scheduler)) as Run<O, E>;
  }
  const lease = await withJournal(() => journal.acquire(runId, { takeOver }));
  return (await resumeOwned(sealed, lease, options, { load: loaderFor(length) })) as Run<O, E>;
}

/** Nothing that was read before the lease counts: the run may have gone on since, or another may have its id. */
export async function resumeOwned(
  sealed: Sealed,
  lease: Lease,
  options: ResumeOptions,
  { serving, load }: { serving?: Serving; load?: typeof loadRun },
): Promise<Run> {
  const { runId, journal } = options;
  let driver: LocalDriver | undefined;
  let hasBegun: boolean;
  try {
    const [run, summary] = await Promise.all([
      admit(sealed, options, load, serving?.loaded),
      serving?.entry ?? withJournal(() => journal.summary(runId)),
    ]);
    const { scheduler } = run;
    if (scheduler.end?.status === "completed") {
      await lease.release();
      return resultOf(runId, scheduler, endingAtRest(scheduler));
    }
    hasBegun = scheduler.end?.queued === undefined || run.length > 2;
    const turn = Turn.of(journal, lease, summary);
    const owned = { ...run, lease, createdAt: summary.createdAt, fingerprint: sealed.fingerprint, turn };
    driver = new LocalDriver({ ...run, runId, code: programOf(sealed).code, owned }, options);
    if (!(await reopen(driver, run, programOf(sealed), serving))) {
      await driver.log?.release();
      return resultOf(runId, scheduler, endingAtRest(scheduler));
    }
  } catch (refused) {
    await (driver?.log?.release() ?? withJournal(() => lease.release()).catch(() => {}));
    throw refused;
  }
  return drive(driver, hasBegun, serving?.handOver);
}

/** Says whether the run goes on. One whose `delay` has not passed does so only to be cancelled. */
async function reopen(
  driver: LocalDriver,
  { scheduler, migrated, decided, choices }: Admitted,
  program: Program,
  serving: Serving | undefined,
): Promise<boolean> {
  const { log, mail, options } = driver;
  const kept = serving ? {} : keptOptions(options);
  const { maxTokens } = kept;
  const queued = scheduler.end?.queued;
  const onlyWakes = scheduler.end?.status === "suspended" && !queued && !migrated && !maxTokens && decided.length === 0;
  const waits = openWaits(scheduler);
  const awaitsTopic = waits.some(({ node }) => node.topic !== undefined);
  // A run that waits for a message reads all its mail before it does anything else.
  const needsNoMail = serving && (serving.entry.mailLength === 0 || (onlyWakes && awaitsTopic && !log?.turn));
  const delivery = needsNoMail ? undefined : await mail?.read([]);
  if ((queued?.dueAt ?? -Infinity) > driver.now() && !delivery?.cancel) return false;
  const begins = log?.turn && (await reopenTurn(driver, delivery?.cancel));
  if (migrated?.some((record) => record.type === "migrated" && !record.isSameGraph))
    await withJournal(() => options.journal?.queue?.forgetGraph(driver.runId));
  if (delivery && !(await mail?.claimAgain(decided, delivery))) {
    const problem = "Someone else has answered or resolved this first. Nothing was recorded.";
    throw new PactError("answer_stale", `${problem} Resume the run to go on with their decision.`);
  }
  const resumed = { type: "resumed", at: driver.now(), ...kept, ...(choices && { choices }) } as const;
  applyResumed(scheduler, resumed);
  const awaitsTime = awaitsTopic || waits.some(({ wait }) => wait?.dueAt !== undefined);
  if (log && onlyWakes && (awaitsTime || serving)) log.opening = resumed;
  else await driver.reopen([resumed, ...(migrated ?? [])], decided);
  if (begins) await beginQueuedTurn(driver, program);
  if (delivery) mail?.deliver(delivery);
  return true;
}

async function admit(sealed: Sealed, options: ResumeOptions, load = loadRun, loaded?: LoadedRun): Promise<Admitted> {
  const program = programOf(sealed);
  const { runId, journal, clock = SYSTEM_CLOCK } = options;
  const limits = withLimits(RUN_LIMITS, options.limits);
  let run = loaded ?? (await load(journal, runId, { inHand: sealed }));
  let migrated: JournalRecord[] | undefined;
  if (mustMove(sealed, run, options)) {
    if (run.snapshotCost > 0) run = await load(journal, runId, { inHand: sealed, withoutSnapshot: true });
    migrated = await moveRun(sealed, run, options, clock.now());
  }
  const { scheduler } = run;
  if (isOverForGood(scheduler)) throw journalErrors.ended(runId);
  const decided = await checkDecisions(program, scheduler, options, clock.now(), limits);
  const isOver = scheduler.end?.status === "completed";
  const placing = isOver ? undefined : clearToRun(program.plan, options, scheduler.choices);
  const choices = scheduler.choices.length === 0 && placing?.choices.length ? placing.choices : undefined;
  return { ...run, bindings: placing?.bindings ?? new Map(), limits, migrated, decided, choices };
}
