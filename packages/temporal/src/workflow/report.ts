// What the workflow tells its clients.
import type { Entry, Waiting } from "pactgraph";
import {
  endingAtRest,
  openItems,
  type PactError,
  restore,
  type Scheduler,
  type StoredError,
  snapshotOf,
  storeError,
} from "pactgraph/internal/scheduler";
import { type Packed, pack } from "../payload.ts";
import type { Progress, Remains, Report } from "../protocol.ts";
import { PATIENCE } from "./dispatch.ts";
import type { RunState } from "./state.ts";

/** Enough of a message for Temporal's own pages. The report has all of it. */
const HEADLINE_LENGTH = 1000;

/** For a run that has ended, this is what `resume` would find. */
export function waitingOf(run: RunState): Waiting[] {
  return openItems((run.closed ? forgiven(run) : run.scheduler).root).map(({ item }) => item);
}

export function remainsOf(run: RunState): Remains {
  // Until then an effect may be under way, and the scheduler would not show it.
  if (!run.closed) throw new Error("The run has not ended.");
  return { charter: run.charter, admission: run.admission, snapshot: snapshotOf(forgiven(run)) };
}

/** A copy, since a query must change nothing. */
function forgiven({ charter, scheduler }: RunState): Scheduler {
  const copy = restore(charter.plan, snapshotOf(scheduler));
  copy.forgive();
  return copy;
}

export function progressOf(run: RunState): Progress {
  const refusals = run.admission ? [...run.refusals.values()] : [];
  return {
    questions: run.closed || run.stopped ? [] : waitingOf(run).filter((item) => item.kind === "question"),
    suspended: run.suspended ? reportOf(run) : undefined,
    refusal: refusals.find(({ count }) => count >= PATIENCE),
  };
}

export function finalReport(run: RunState): { packed: Packed<Report>; error: StoredError | undefined } {
  const seal = (report: Report): ReturnType<typeof finalReport> => {
    const error = "error" in report.ending ? report.ending.error : undefined;
    const packed = pack(
      report,
      `The result of the run, which ${report.ending.status === "cancelled" ? "was " : ""}${report.ending.status},`,
    );
    return { packed, error: error && { code: error.code, message: error.message.slice(0, HEADLINE_LENGTH) } };
  };
  const report = reportOf(run);
  try {
    return seal(report);
  } catch (tooLarge) {
    // How a run went wrong matters more than its envelope.
    const bare = { ...report, entries: [], visits: new Map(), checkpoints: [] };
    const { ending } = report;
    if (ending.status === "cancelled") return seal(bare);
    const { code, message, node } = "error" in ending ? ending.error : (tooLarge as PactError);
    const error = { code, message: message.slice(0, HEADLINE_LENGTH), ...(node !== undefined && { node }) };
    return seal({ ...bare, ending: { status: "failed", error } });
  }
}

function reportOf(run: RunState): Report {
  const { root, visits, checkpoints, usage } = run.scheduler;
  const entries = root.scope.keys().map((key) => [key, root.scope.get(key) as Entry] as const);
  return { entries, visits, checkpoints, usage, ending: endingOf(run) };
}

function endingOf({ fatal, cancelled, admission, scheduler }: RunState): Report["ending"] {
  if (fatal) return { status: admission ? "failed" : "refused", error: fatal };
  if (cancelled) return { status: "cancelled" };
  const ending = endingAtRest(scheduler);
  return ending.status === "failed" ? { status: "failed", error: storeError(ending.error) } : ending;
}
