// What the workflow tells its clients.
import { workflowInfo } from "@temporalio/workflow";
import type { PactError, Waiting } from "pactgraph";
import {
  openItems,
  type Phase,
  phaseOf,
  type Report,
  reportOf,
  restore,
  type Scheduler,
  type StoredError,
  snapshotOf,
} from "pactgraph/internal";
import { withPresumedCalls } from "../formats/format-1.ts";
import { type Packed, pack } from "../payload.ts";
import type { Carryover, Progress } from "../protocol.ts";
import type { WorkflowDriver } from "./driver.ts";
import { isShortOfUpdates } from "./update-room.ts";

/** Enough of a message for Temporal's own pages. The report has all of it. */
const HEADLINE_LENGTH = 1000;

/** The run, as the lifecycle's table is asked about it. */
export function inPhase(run: WorkflowDriver): { runId: string; phase: Phase } {
  const { dispatcher, closed, keptEnding, lateCancel } = run;
  // A failure counts at once, although effects may still be under way. A cancel counts as a request until they are over.
  const ending = keptEnding ?? (closed || dispatcher.fatal ? dispatcher.ending() : undefined);
  const status = ending?.status ?? (run.suspended ? "suspended" : "running");
  const cancel = lateCancel ?? (dispatcher.stopped ? { final: false } : undefined);
  const phase = phaseOf(stateOf(run), status === "refused" ? "failed" : status, cancel);
  const isQueued = run.admission === undefined && (phase === "running" || phase === "waiting");
  return { runId: workflowInfo().workflowId, phase: isQueued ? "queued" : phase };
}

export function currentWaiting(run: WorkflowDriver): Waiting[] {
  const scheduler = stateOf(run);
  return openItems(scheduler.root).map(({ item, frame }) =>
    run.settings.listsCalls ? item : withPresumedCalls(item, scheduler, frame.node.path),
  );
}

/** It does not show the effects that are under way, so a run may go on from it only if there are none. */
export function carryoverOf(run: WorkflowDriver): Carryover {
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
    isShortOfUpdates: isShortOfUpdates(run),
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
  const { scheduler, dispatcher, admission, keptEnding } = run;
  const report = reportOf(scheduler, dispatcher.ending());
  if (keptEnding) return { ...report, ending: keptEnding };
  const { ending } = report;
  if (run.isDelayed()) return { ...report, pending: [{ kind: "queued", dueAt: new Date(run.startAt as number) }] };
  if (ending.status === "suspended") return { ...report, ending: { ...ending, waiting: currentWaiting(run) } };
  return admission === undefined && ending.status === "failed"
    ? { ...report, ending: { ...ending, status: "refused" } }
    : report;
}
