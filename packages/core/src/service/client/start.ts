import { randomUUID } from "node:crypto";
import { keptOptions } from "../../driver/options.ts";
import { programOf, type Sealed } from "../../graph/seal.ts";
import type { JournalRecord } from "../../journal/record.ts";
import { withJournal } from "../../journal/recorder.ts";
import { RUN_LIMITS, withLimits } from "../../limits.ts";
import { refuseOptions } from "../../options.ts";
import { filledKeys } from "../../stored/thread/carry.ts";
import { threadsOf } from "../../stored/thread/values.ts";
import { toMilliseconds } from "../../time.ts";
import { checkInput } from "../../visit/input.ts";
import type { StartOptions } from "../types.ts";
import type { Client } from "./client.ts";
import { inCallOrder, interruptTurnsBefore } from "./turns.ts";

export function start(client: Client, sealed: Sealed, given: unknown, options: StartOptions): Promise<string> {
  const { thread } = options;
  const store = () => checkAndStore(client, sealed, given, options);
  return thread === undefined ? store() : inCallOrder(client, thread, store);
}

async function checkAndStore(client: Client, sealed: Sealed, given: unknown, options: StartOptions): Promise<string> {
  const { journal, clock } = client;
  const program = programOf(sealed);
  const token = randomUUID();
  const { runId = token, labels, delay, thread, whenBusy = "reject" } = options;
  if (thread !== undefined) threadsOf(journal, thread);
  else if (options.whenBusy) refuseOptions(["option whenBusy without a thread. Give it one."]);
  const delayMs = delay === undefined ? 0 : toMilliseconds(delay, "The option delay");
  const input = await checkInput(program, given, withLimits(RUN_LIMITS, options.limits));

  const { plan, fingerprint } = sealed;
  const at = clock.now();
  const dueAt = Math.min(Math.ceil(at + delayMs), Number.MAX_SAFE_INTEGER);
  const filled = thread !== undefined && filledKeys(plan, given, input);
  const records: JournalRecord[] = [
    // The first worker makes the choices, since only a worker has the registry.
    { type: "started", at, plan, fingerprint, token, choices: [], input, ...keptOptions(options), ...filled },
    { type: "ended", at, status: "suspended", queued: delayMs > 0 ? { dueAt } : {} },
  ];
  const run = { runId, graph: plan.graph, labels: { ...labels }, ...(thread !== undefined && { thread }) };
  const follows = { fingerprint, version: plan.version ?? 1 };
  await withJournal(() => journal.queue.add({ ...run, ...follows }, records, { dueAt, queue: whenBusy !== "reject" }));
  if (whenBusy === "interrupt") await interruptTurnsBefore(client, thread as string, runId);
  if (delayMs === 0) journal.queue.notify();
  return runId;
}
