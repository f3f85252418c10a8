// The calls that wait for a run which the workers drive.
import { resultOf } from "../driver/drive.ts";
import type { Run } from "../driver/options.ts";
import type { Sealed } from "../graph/seal.ts";
import { decodeValue } from "../journal/codec.ts";
import type { QueueEntry } from "../journal/queue.ts";
import { hasEnded } from "../lifecycle/phase.ts";
import { type Ending, endingAtRest } from "../scheduler/ending.ts";
import { reviveError, type StoredError } from "../scheduler/transition.ts";
import { type Attending, attend, type Remote } from "./attend.ts";
import { cancel } from "./cancel.ts";
import { type CurrentRun, look, refuseGraph, runAt, stillWaiting, withLists } from "./current-run.ts";
import { decide } from "./decide.ts";
import { until } from "./poll.ts";
import type { Service } from "./service.ts";

/** When one worker has refused a run, the others get this many polls to take it. */
const POLLS_AFTER_REFUSAL = 4;

export async function untilEnded(service: Service, sealed: Sealed, runId: string, signal?: AbortSignal): Promise<Run> {
  const run = await until(service, runId, signal, async (entry) => {
    if (entry.graph !== sealed.plan.graph) refuseGraph(sealed, await runAt(service, entry));
    return ifEnded(service, entry);
  });
  return toRun(await withLists(service, run));
}

/** Waits until the run has ended or only waits. */
export function untilAtRest(service: Service, runId: string): Promise<CurrentRun> {
  const checkServed = refusalCheck(service);
  return until(service, runId, undefined, (entry) => ifAtRest(service, checkServed(entry)));
}

/** As `untilAtRest`. Meanwhile it puts questions to `onQuestion`, and cancels on `signal`. */
export function attendRun(service: Service, sealed: Sealed, runId: string, options: Attending): Promise<Run> {
  const remote: Remote = {
    answer: async (answers) => decide(service, sealed, await look(service, runId, sealed), { answers }),
    cancel: () => cancel(service, runId, { final: false }),
  };
  return attend(options, remote, async ({ signal, ask, mark }) => {
    const checkServed = refusalCheck(service);
    let isQuiet = mark();
    let askedAt = 0;
    const run = await until(service, runId, signal, async (entry) => {
      if (options.onQuestion && entry.length !== askedAt && !hasEnded(entry.status)) {
        ask(stillWaiting(await runAt(service, entry)));
        askedAt = entry.length;
      }
      const wasQuiet = isQuiet();
      isQuiet = mark();
      return wasQuiet || hasEnded(entry.status) ? ifAtRest(service, checkServed(entry)) : undefined;
    });
    return toRun(await withLists(service, run));
  });
}

/** The run, if it has ended and no worker has yet to cancel it for good. */
export async function ifEnded(service: Service, entry: QueueEntry): Promise<CurrentRun | undefined> {
  if (!hasEnded(entry.status) || entry.owned) return undefined;
  const run = await runAt(service, entry);
  return run.phase === "undoing" ? undefined : run;
}

async function ifAtRest(service: Service, entry: QueueEntry): Promise<CurrentRun | undefined> {
  if (entry.status !== "suspended") return ifEnded(service, entry);
  if (entry.owned || entry.hasMail || (entry.dueAt ?? Infinity) <= service.clock.now()) return undefined;
  const run = await runAt(service, entry);
  // A queued run without a due time waits only for its turn.
  return run.scheduler.end?.queued && entry.dueAt === undefined ? undefined : run;
}

/** Passes entries through, and throws the reason why workers refuse the run once that has stood for a while. */
function refusalCheck({ pollMs }: Service): (entry: QueueEntry) => QueueEntry {
  let since = Infinity;
  return (entry) => {
    since = entry.problem && !entry.owned ? Math.min(since, performance.now()) : Infinity;
    if (performance.now() - since < POLLS_AFTER_REFUSAL * pollMs) return entry;
    throw reviveError(decodeValue(entry.problem as string) as StoredError);
  };
}

/** What `execute` would have given for a run that is at rest. */
export function toRun({ runId, scheduler }: CurrentRun): Run {
  const { status, error } = scheduler.end ?? {};
  let ending: Ending = status === "cancelled" ? { status } : endingAtRest(scheduler);
  if (error) ending = { status: "failed", error: reviveError(error) };
  return resultOf(runId, scheduler, ending);
}
