// What the workflow tells its clients.
import { ApplicationFailure, defineQuery, setHandler, workflowInfo } from "@temporalio/workflow";
import { PactError, type Waiting } from "pactgraph";
import type { Phase, Report, Scheduler } from "pactgraph/internal";
import { openItems, phaseOf, reportOf, restore, snapshotOf, storeError } from "pactgraph/internal";
import { withPresumedCalls } from "../formats/format-1.ts";
import { type Packed, pack } from "../payload.ts";
import { type Carryover, type Progress, type Queries, wireName } from "../protocol.ts";
import type { WorkflowDriver } from "./driver.ts";
import { isShortOfUpdates } from "./update-room.ts";

/** Enough of a message for Temporal's own pages. The report has all of it. */
const HEADLINE_LENGTH = 1000;

export function answerQueries(run: WorkflowDriver): void {
  onQuery("progress", "The state of the suspended run", () => progressOf(run));
  onQuery("waiting", "What the run waits for", () => currentWaiting(run));
  onQuery("phase", "The phase", () => inPhase(run).phase);
  onQuery("plan", "The plan", () => run.settings.plan);
  onQuery("carryover", "The state that the run would be resumed from", () => carryoverOf(run));
}

/** `what` names the result if it is too large. */
function onQuery<Name extends keyof Queries>(name: Name, what: string, read: () => Queries[Name]): void {
  setHandler(defineQuery(wireName(name)), () => {
    try {
      return pack({ value: read() }, what);
    } catch (thrown) {
      if (thrown instanceof PactError) return pack({ error: storeError(thrown) }, what);
      throw thrown;
    }
  });
}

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

function currentWaiting(run: WorkflowDriver): Waiting[] {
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

function progressOf(run: WorkflowDriver): Progress {
  return {
    questions:
      run.closed || run.dispatcher.stopped ? [] : currentWaiting(run).filter(({ kind }) => kind === "question"),
    dueAt: run.alarm.at,
    stopped: run.dispatcher.stopped,
    isShortOfUpdates: isShortOfUpdates(run),
    suspended: run.suspended ? currentReport(run) : undefined,
    refusal: run.admission && run.pool.refusal(),
  };
}

/** What the workflow returns. For a run that has failed it throws, with the report among the failure's details. */
export function finalResult(run: WorkflowDriver): Packed<Report> {
  let report = currentReport(run);
  const what = `The result of the run, which ${report.ending.status},`;
  try {
    pack(report, what);
  } catch (tooLarge) {
    report = bare(report, tooLarge as PactError);
  }
  const { ending } = report;
  if (!("error" in ending)) return pack(report, what);
  const { message, code } = ending.error;
  throw ApplicationFailure.nonRetryable(message.slice(0, HEADLINE_LENGTH), code, pack(report, what));
}

/** How a run went wrong matters more than its envelope. */
function bare({ ending, ...report }: Report, tooLarge: PactError): Report {
  const { code, message, node } = "error" in ending ? ending.error : tooLarge;
  const error = { code, message: message.slice(0, HEADLINE_LENGTH), ...(node !== undefined && { node }) };
  const rest = { ...report, entries: [], visits: new Map(), checkpoints: [] };
  return { ...rest, ending: ending.status === "cancelled" ? ending : { status: "failed", error } };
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
