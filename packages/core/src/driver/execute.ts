import { allVisits, changesOutside, derived, type GraphPlan, hasEffect } from "../graph/plan.ts";
import { clearToRun, type PreflightReport, reportOn } from "../graph/preflight.ts";
import { programOf, type Sealed } from "../graph/seal.ts";
import type { JournalRecord } from "../journal/record.ts";
import { MAY_BE_STORED, withJournal } from "../journal/recorder.ts";
import { RUN_LIMITS, withLimits } from "../limits.ts";
import { checkOptions } from "../options.ts";
import { randomUUID } from "../platform.ts";
import { Scheduler } from "../scheduler/scheduler.ts";
import { filledKeys } from "../stored/thread/carry.ts";
import { Turn } from "../stored/thread/turn.ts";
import { threadsOf } from "../stored/thread/values.ts";
import { SYSTEM_CLOCK } from "../time.ts";
import { checkInput } from "../visit/input.ts";
import { drive } from "./drive.ts";
import { LocalDriver } from "./local-driver.ts";
import { EXECUTE, keptOptions, RESUME, type Run, type RunOptions } from "./options.ts";
import { turnToStart } from "./pace.ts";
import type { Owned } from "./run-log.ts";
import { beginNewTurn } from "./turns.ts";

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
  const { thread } = options;
  if (thread !== undefined) threadsOf(options.journal, thread);
  const limits = withLimits(RUN_LIMITS, options.limits);
  const { bindings, choices } = clearToRun(plan, options);

  const token = randomUUID();
  const { runId = token, journal, labels } = options;
  const start = { token, choices, input: await checkInput(program, input, limits), ...keptOptions(options) };
  const turn = journal ? undefined : turnToStart();
  if (turn) await turn;
  let owned: Owned | undefined;
  if (journal) {
    const { fingerprint } = sealed;
    const at = (options.clock ?? SYSTEM_CLOCK).now();
    const filled = thread !== undefined && filledKeys(plan, input, start.input);
    const started: JournalRecord = { type: "started", at, plan: sealed.plan, fingerprint, ...start, ...filled };
    const run = { runId, graph: plan.graph, labels: { ...labels }, ...(thread !== undefined && { thread }) };
    const lease = await withJournal(() => journal.create(run, [started]), MAY_BE_STORED);
    owned = {
      lease,
      turn: Turn.of(journal, lease, run),
      fingerprint,
      createdAt: at,
      length: 1,
      cost: 0,
      snapshotCost: 0,
    };
  }
  const driver = new LocalDriver(
    { runId, code, scheduler: new Scheduler(plan, start), bindings, limits, owned },
    options,
  );
  if (owned?.turn) await beginNewTurn(driver, program, owned.lease);
  try {
    if (owned && reliesOnKeys(plan)) await driver.log?.write([], true);
  } catch {
    // The log has stopped the run, which ends with this as its failure.
  }
  return (await drive(driver, false)) as Run<O, E>;
}
