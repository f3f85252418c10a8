import type { Ending } from "../scheduler/ending.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { pendingOf } from "../scheduler/status.ts";
import { envelopeOf, lendOutput } from "../state/envelope.ts";
import { type SpanContext, traceOf } from "../trace-context.ts";
import { onAbort } from "./abort.ts";
import type { LocalDriver } from "./local-driver.ts";
import type { Run } from "./options.ts";
import { HANDED_OVER, isCutShort } from "./serve.ts";

/** Takes a run as far as it can go, records how it ended, and gives up its lease. */
export async function drive(driver: LocalDriver, resumed: boolean): Promise<Run> {
  const { scheduler, dispatcher, log, mail, options, handOver } = driver;
  const { signal } = options;
  const forget = signal && onAbort(signal, () => dispatcher.cancel(signal.reason));
  announceStart(driver, resumed);
  // A hint may be lost on its way from another process, so the owner of a durable run also polls its mail.
  if (options.journal?.durable) mail?.startPolling();
  const stopListening = mail?.listen(handOver === undefined);
  const keep = handOver && onAbort(handOver, () => dispatcher.pause(HANDED_OVER));
  await driver.drive();
  stopListening?.();
  mail?.stopPolling();
  forget?.();
  keep?.();

  let ending = dispatcher.ending();
  const isLeftToWorkers =
    handOver !== undefined &&
    !scheduler.stopping &&
    isCutShort(ending, handOver.aborted, dispatcher.fatal !== undefined);
  if (isLeftToWorkers) ending = { status: "suspended", waiting: [] };
  if (log) ending = await log.close(ending, isLeftToWorkers);
  const error = ending.status === "failed" && { error: ending.error };
  driver.emit?.({ type: "run-end", status: ending.status, usage: scheduler.usage, ...error });
  return resultOf(driver.runId, scheduler, ending);
}

function announceStart({ emit, scheduler, log }: LocalDriver, resumed: boolean): void {
  if (emit === undefined) return;
  const { root, trace } = scheduler;
  const thread = log?.turn?.thread;
  const known = { graph: root.node.graph, resumed, ...(thread !== undefined && { thread }), ...(trace && { trace }) };
  const keepTrace = (span: SpanContext): void => log?.keepTrace(traceOf(span));
  // Not enumerable, so that the event stays plain data to whoever copies or sends it.
  emit(Object.defineProperty({ type: "run-start", ...known } as const, "keepTrace", { value: keepTrace }));
}

export function resultOf(runId: string, scheduler: Scheduler, stored: Ending): Run {
  const ending = stored.status === "completed" ? { ...stored, output: lendOutput(stored.output) } : stored;
  const { root, checkpoints, usage, undone } = scheduler;
  const envelope = envelopeOf(root.scope);
  const pending = ending.status === "suspended" ? pendingOf(scheduler) : [];
  const visits = Object.fromEntries(scheduler.visits);
  return { runId, envelope, visits, checkpoints, usage, pending, undone, ...ending };
}
