// Reads what histories of format 1 hold. Each function leaves data of today's format as it is.

import type { Waiting } from "pactgraph";
import type { Report, RunSnapshot, Scheduler } from "pactgraph/internal";
import { restore, snapshotOf, startRun, toolsOf } from "pactgraph/internal";
import type { Carryover, ResultOf } from "../protocol.ts";

/** The scheduler that an execution left. What its snapshot lacks is as it is in a new run. */
export function schedulerOf({ charter: settings, admission, snapshot }: Carryover): Scheduler {
  const fresh = { ...snapshotOf(startRun(settings, [])), mayHoldFailure: true };
  const choices = admission?.choices ?? [];
  return restore({ ...fresh, ...snapshot, choices, root: withWaits(snapshot.root) }, settings.plan);
}

/** A visit had a `question` in place of a `wait`, and no time at which it was asked. */
function withWaits(frame: RunSnapshot["root"]): RunSnapshot["root"] {
  const { question } = frame.own as { question?: { id: string; prompt: string } };
  const own = question ? { ...frame.own, wait: { ...question, since: Date.now() } } : frame.own;
  return { ...frame, own, children: frame.children.map(withWaits) };
}

/** There were no timers, messages or undos to report. */
export function upgradeReport(report: Report): Report {
  return { ...report, pending: report.pending ?? [], undone: report.undone ?? [] };
}

/** A visit's result had no `effectStarted`, which a doubt implies. */
export function upgradeVisitEnd(end: ResultOf<"visit">): ResultOf<"visit"> {
  return { ...end, effectStarted: end.effectStarted || end.transition?.type === "doubted" };
}

/** A question with no data was its prompt alone, in format 2 as well. */
export function upgradeOpening(opening: ResultOf<"ask"> | string): ResultOf<"ask"> {
  return typeof opening === "string" ? { prompt: opening } : opening;
}

/** No calls were recorded. An empty list would say that none was made, so each tool's first one is presumed. */
export function withPresumedCalls(item: Waiting, { choices }: Scheduler, node: string): Waiting {
  if (item.kind !== "in-doubt" || item.calls.length > 0) return item;
  const calls = toolsOf(choices, node).map((capability) => ({ capability, args: undefined, idempotencyKey: "" }));
  return { ...item, calls };
}
