// What the workflow tells its clients.
import type { Waiting } from "pactgraph";
import {
  type PactError,
  type Report,
  reportOf,
  restore,
  type Scheduler,
  type StoredError,
  snapshotOf,
  waitingOf,
} from "pactgraph/internal";
import { type Packed, pack } from "../payload.ts";
import type { Carryover, Progress } from "../protocol.ts";
import type { WorkflowDriver } from "./driver.ts";

/** Enough of a message for Temporal's own pages. The report has all of it. */
const HEADLINE_LENGTH = 1000;

export function currentWaiting(run: WorkflowDriver): Waiting[] {
  return waitingOf(stateOf(run), run.settings.listsCalls === true);
}

/** Only while no effect is under way, which the scheduler would not show. */
export function carryoverOf(run: WorkflowDriver): Carryover {
  if (!run.pool.isIdle()) throw new Error("The run has not ended.");
  return {
    charter: run.settings,
    admission: run.admission,
    snapshot: snapshotOf(stateOf(run)),
    inbox: run.inbox.save(),
    startAt: run.startAt,
  };
}

/** For a run that has ended, what `resume` would find. That is a copy, since a query must change nothing. */
function stateOf({ closed, settings, scheduler }: WorkflowDriver): Scheduler {
  if (!closed) return scheduler;
  const copy = restore(snapshotOf(scheduler), settings.plan);
  copy.clearFailures();
  return copy;
}

export function progressOf(run: WorkflowDriver): Progress {
  return {
    questions:
      run.closed || run.dispatcher.stopped ? [] : currentWaiting(run).filter((item) => item.kind === "question"),
    dueAt: run.alarm.at,
    stopped: run.dispatcher.stopped,
    suspended: run.suspended ? currentReport(run) : undefined,
    refusal: run.admission && run.pool.refusal(),
  };
}

export function finalReport(run: WorkflowDriver): { packed: Packed<Report>; error: StoredError | undefined } {
  const packReport = (report: Report): ReturnType<typeof finalReport> => {
    const error = "error" in report.ending ? report.ending.error : undefined;
    const packed = pack(
      report,
      `The result of the run, which ${report.ending.status === "cancelled" ? "was " : ""}${report.ending.status},`,
    );
    return { packed, error: error && { code: error.code, message: error.message.slice(0, HEADLINE_LENGTH) } };
  };
  const report = currentReport(run);
  try {
    return packReport(report);
  } catch (tooLarge) {
    // How a run went wrong matters more than its envelope.
    const bare = { ...report, entries: [], visits: new Map(), checkpoints: [] };
    const { ending } = report;
    if (ending.status === "cancelled") return packReport(bare);
    const { code, message, node } = "error" in ending ? ending.error : (tooLarge as PactError);
    const error = { code, message: message.slice(0, HEADLINE_LENGTH), ...(node !== undefined && { node }) };
    return packReport({ ...bare, ending: { status: "failed", error } });
  }
}

function currentReport(run: WorkflowDriver): Report {
  const { scheduler, dispatcher, settings, admission, keptEnding } = run;
  const report = reportOf(scheduler, dispatcher.ending(), settings.listsCalls === true);
  if (keptEnding) return { ...report, ending: keptEnding };
  const { ending } = report;
  if (run.isDelayed()) return { ...report, pending: [{ kind: "queued", dueAt: new Date(run.startAt as number) }] };
  return admission === undefined && ending.status === "failed"
    ? { ...report, ending: { ...ending, status: "refused" } }
    : report;
}
