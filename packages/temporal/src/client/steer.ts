// What a client can do to a run. An open run is a workflow that takes Updates and signals. A run that has failed or
// was cancelled is a closed one, so whatever changes it starts a successor from its last state.
import { createHash } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { WorkflowExecutionDescription } from "@temporalio/client";
import { PactError, type ResumeOptions, type Run, type Sealed } from "pactgraph";
import {
  checkDecisions,
  checkMessage,
  type MessageFor,
  phaseOf,
  programOf,
  quote,
  RUN_LIMITS,
  restore,
  snapshotOf,
  topicsOf,
  trustOf,
  withKeysOf,
} from "pactgraph/internal";
import { schedulerOf } from "../carryover.ts";
import { Inbox } from "../inbox.ts";
import type { CancelRequest, DecideRequest, SendRequest } from "../protocol.ts";
import { isOpen, type RemoteRun } from "./remote.ts";
import { watch } from "./watch.ts";

type GoOn = Omit<ResumeOptions, "journal">;

/** How often a call looks again at a run that is stopping. */
const PAUSE_MS = 200;

export async function resume(remote: RemoteRun, sealed: Sealed, options: GoOn): Promise<Run> {
  const request = requestOf(options);
  const changesRun = decides(request) || Object.keys(request.bounds).length > 0;
  for (;;) {
    const latest = await remote.expect(sealed);
    if (!isOpen(latest)) return revive(remote, latest, sealed, options);
    if (changesRun ? await remote.decide(request) : !(await remote.progress())?.stopped) return watch(remote, options);
    // A cancel or a failure that came before this call has its effect first.
    await setTimeout(PAUSE_MS);
  }
}

async function revive(
  remote: RemoteRun,
  latest: WorkflowExecutionDescription,
  sealed: Sealed,
  options: GoOn,
): Promise<Run> {
  const { bounds, ...decisions } = requestOf(options);
  const ended = remote.execution(latest.runId);
  const report = await ended.finalReport();
  const { status } = report.ending;
  if (status === "completed") {
    if (decides(decisions)) throw hasEnded(remote, "answer_stale");
    return ended.toRun(report);
  }
  const carried = await ended.carryover();
  const scheduler = schedulerOf(carried);
  if (phaseOf(scheduler, status === "refused" ? "failed" : status) === "closed") throw hasEnded(remote, "run_ended");
  // The decisions travel with the start. Sent after it, they could find that the run had failed again.
  const { limits, plan: stored, trust = "" } = carried.charter;
  const checked = await checkDecisions(programOf(sealed), scheduler, decisions, Date.now(), limits);
  // The graph in hand may have higher caps, which its fingerprint leaves out. If it also trusts something else, the run
  // takes its plan from a worker, since only that knows the capabilities.
  const isOutdated = trust !== trustOf(sealed.plan);
  const plan = isOutdated ? stored : withKeysOf(sealed.plan, stored);
  const started = await remote.startSuccessor(latest, {
    ...carried,
    snapshot: snapshotOf(restore(snapshotOf(scheduler), plan, stored)),
    charter: { ...carried.charter, ...bounds, plan },
    isOutdated,
    decided: checked.map(({ id, transitions }) => [id, transitions]),
    cancelled: options.signal?.aborted === true,
  });
  if (started) return watch(remote, options);
  const message = `Another call has taken up the run ${quote(remote.runId)} first, so this one recorded nothing.`;
  throw new PactError("run_busy", `${message} Call resume again to follow it.`);
}

function requestOf({ answers = {}, resolutions = {}, maxSteps, maxTokens }: GoOn): Required<DecideRequest> {
  return { answers, resolutions, bounds: { ...(maxSteps && { maxSteps }), ...(maxTokens && { maxTokens }) } };
}

function decides({ answers, resolutions }: DecideRequest): boolean {
  return Object.keys({ ...answers, ...resolutions }).length > 0;
}

/** A worker checks the decisions against the run's own version of the graph. */
export async function answer(remote: RemoteRun, sealed: Sealed, decisions: DecideRequest): Promise<void> {
  let latest = await remote.expect(sealed, "any version");
  if (isOpen(latest) && (await remote.decide(decisions))) return;
  latest = await remote.find();
  // The loser of a race may come so late that the winner's answer has completed the run.
  const hasCompleted = !isOpen(latest) && (await statusOf(remote, latest)) === "completed";
  throw hasEnded(remote, hasCompleted ? "answer_stale" : "run_ended");
}

export async function send(remote: RemoteRun, sealed: Sealed, given: MessageFor<unknown>): Promise<void> {
  const { topic, id } = given;
  const payload = await checkMessage(programOf(sealed), given, RUN_LIMITS);
  const hash = id && createHash("sha256").update(id).digest("base64url").slice(0, 16);
  const message = { topic, payload, id: hash, sentAt: Date.now() };
  for (;;) {
    // During a deploy the sender may have a newer graph than the run, which does no harm while both have the topic.
    const latest = await remote.expect(sealed, (plan) => topicsOf(plan).includes(topic));
    if (await (isOpen(latest) ? remote.send(message) : storeInEnded(remote, latest, message))) return;
  }
}

/** Says whether it could. If not, another call has started the successor. */
async function storeInEnded(
  remote: RemoteRun,
  latest: WorkflowExecutionDescription,
  message: SendRequest,
): Promise<boolean> {
  const ended = remote.execution(latest.runId);
  const [{ ending }, carried] = await Promise.all([ended.finalReport(), ended.carryover()]);
  const scheduler = schedulerOf(carried);
  const inbox = new Inbox(scheduler, carried.inbox);
  if (inbox.has(message)) return true;
  if (ending.status === "completed" || scheduler.root.cancelled) throw hasEnded(remote, "run_ended");
  inbox.checkRoom(message);
  const successor = await remote.startSuccessor(latest, { ...carried, onlyStores: { message, ending } });
  // A resume that found it open would only watch it end.
  await successor?.finalReport();
  return successor !== undefined;
}

export async function cancel(remote: RemoteRun, request: CancelRequest): Promise<void> {
  for (;;) {
    const latest = await remote.find();
    if (isOpen(latest)) {
      if (await remote.cancel(request)) return;
      continue;
    }
    if (!request.final || (await statusOf(remote, latest)) === "completed") return;
    const carried = await remote.execution(latest.runId).carryover();
    if (schedulerOf(carried).root.cancelled) return;
    if (await remote.startSuccessor(latest, { ...carried, cancel: request })) return;
  }
}

async function statusOf(remote: RemoteRun, ended: WorkflowExecutionDescription): Promise<string> {
  return (await remote.execution(ended.runId).finalReport()).ending.status;
}

function hasEnded({ runId }: RemoteRun, code: "run_ended" | "answer_stale"): PactError {
  return new PactError(code, `The run ${quote(runId)} has ended. Nothing was recorded.`);
}
