import { drive } from "../../driver/drive.ts";
import { LocalDriver } from "../../driver/local-driver.ts";
import { EXECUTE, RESUME, type Run, type RunOptions } from "../../driver/options.ts";
import { waitForBatch } from "../../driver/pace.ts";
import { allVisits, changesOutside, derived, type GraphPlan, hasEffect } from "../../graph/plan.ts";
import { clearToRun, type PreflightReport, reportOn } from "../../graph/preflight.ts";
import { programOf, type Sealed } from "../../graph/seal.ts";
import { limitsOf } from "../../lifecycle/records.ts";
import { checkOptions } from "../../options.ts";
import { Scheduler } from "../../scheduler/scheduler.ts";
import { Turn } from "../../stored/thread/turn.ts";
import { threadsOf } from "../../stored/thread/values.ts";
import { serviceOf } from "../service.ts";
import { checkStart, startOwned } from "../start.ts";
import { beginNewTurn } from "../turns.ts";

/** Such a node stores no intent, but may be safe to repeat only under the same keys. A power cut must not lose their token. */
const reliesOnKeys = derived((plan: GraphPlan) =>
  allVisits(plan).some((node) => hasEffect(node) && !changesOutside(node)),
);

/**
 * Says whether a graph could run with these options, and with which capabilities. It runs nothing.
 *
 * @example
 * for (const issue of preflight(sealed, { registry }).issues) console.log(issue.message);
 * @throws `graph_invalid` if the graph is not sealed, and `options_invalid`. What it finds is reported, not thrown.
 */
export function preflight<I, O, E extends string>(sealed: Sealed<I, O, E>, options: RunOptions = {}): PreflightReport {
  // It answers for a resume too.
  checkOptions(options, RESUME);
  return reportOn(programOf(sealed).plan, options);
}

/**
 * Starts a run. Once nodes run, a failure comes back as the run's status, and is not thrown.
 *
 * @example
 * const run = await execute(sealed, { topic: "owls" }, { journal, registry });
 * if (run.status === "completed") console.log(run.output);
 * @throws What keeps the run from starting: `options_invalid`, `preflight_failed`, `input_invalid`, `limit_exceeded`,
 * `run_exists` or `journal_failed`.
 */
export async function execute<I, O, E extends string>(
  sealed: Sealed<I, O, E>,
  input: NoInfer<I>,
  options: RunOptions = {},
): Promise<Run<O, E>> {
  const program = programOf(sealed);
  const { plan, code } = program;
  checkOptions(options, EXECUTE);
  const { journal, thread } = options;
  if (thread !== undefined) threadsOf(journal, thread);
  const { bindings, choices } = clearToRun(plan, options);
  const checked = await checkStart(sealed, input, options, choices);
  const scheduler = new Scheduler(plan, checked.start);
  const parts = { runId: checked.run.runId, code, scheduler, bindings, limits: limitsOf(scheduler) };
  if (journal === undefined) {
    const batch = waitForBatch();
    if (batch) await batch;
    return (await drive(new LocalDriver({ ...parts, owned: undefined }, options), false)) as Run<O, E>;
  }

  const service = serviceOf(journal, options);
  const { lease, createdAt } = await startOwned(service, sealed, checked);
  const turn = Turn.of(journal, lease, checked.run);
  const owned = { lease, turn, fingerprint: sealed.fingerprint, createdAt, length: 1, cost: 0, snapshotCost: 0 };
  const driver = new LocalDriver({ ...parts, owned }, { ...options, clock: service.clock });
  if (turn) await beginNewTurn(driver, program, lease);
  // If this fails, the log stops the run, which ends with that failure.
  if (reliesOnKeys(plan)) await driver.log?.write([], true).catch(() => {});
  return (await drive(driver, false)) as Run<O, E>;
}
