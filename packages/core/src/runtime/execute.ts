import { randomUUID } from "node:crypto";
import { allVisits, derived, type GraphPlan, hasEffect, needsIntent } from "../graph/plan.ts";
import { clearToRun, type PreflightReport, reportOn } from "../graph/preflight.ts";
import { programOf, type Sealed } from "../graph/seal.ts";
import type { Lease } from "../journal/journal.ts";
import type { JournalRecord } from "../journal/record.ts";
import { withJournal } from "../journal/recorder.ts";
import { initialState } from "../journal/run-state.ts";
import { RUN_LIMITS, withLimits } from "../limits.ts";
import { conduct } from "./conduct.ts";
import { checkInput } from "./input.ts";
import { checkOptions, type Run, type RunOptions } from "./options.ts";
import { Session } from "./session.ts";

/** Such a node is safe to repeat only under the same idempotency keys, so a power cut must not lose their token. */
const reliesOnKeys = derived((plan: GraphPlan) =>
  allVisits(plan).some((node) => hasEffect(node) && !needsIntent(node)),
);

/** Says whether a graph could run with these options, and with which capabilities. It runs nothing. */
export function preflight<I, O, E extends string>(sealed: Sealed<I, O, E>, options: RunOptions = {}): PreflightReport {
  return reportOn(programOf(sealed).plan, options);
}

/** Starts a run. Throws for what keeps it from starting; once nodes run, a failure comes back as its status. */
export async function execute<I, O, E extends string>(
  sealed: Sealed<I, O, E>,
  input: NoInfer<I>,
  options: RunOptions = {},
): Promise<Run<O, E>> {
  const program = programOf(sealed);
  const { plan, code } = program;
  checkOptions(options);
  const limits = withLimits(RUN_LIMITS, options.limits);
  const { bindings, choices } = clearToRun(plan, options);

  const token = randomUUID();
  const { runId = token, journal, labels, maxTokens } = options;
  const start = { token, choices, input: await checkInput(program, input, limits), ...(maxTokens && { maxTokens }) };
  let lease: Lease | undefined;
  if (journal) {
    const { fingerprint } = sealed;
    const started: JournalRecord = { type: "started", at: Date.now(), plan: sealed.plan, fingerprint, ...start };
    lease = await withJournal(() => journal.create({ runId, graph: plan.graph, labels: { ...labels } }, [started]));
  }
  const session = new Session({ runId, code, state: initialState(plan, start), bindings, limits, lease }, options);
  if (lease && reliesOnKeys(plan)) await session.syncStart();
  return (await conduct(session, false)) as Run<O, E>;
}
