// What a client can do to a run. An open run is a workflow that takes Updates and signals, and asks the lifecycle itself.
// One that has ended is a closed workflow: the client asks for it, and starts a successor from its last state.
import { createHash } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import { PactError, type ResumeOptions, type Sealed } from "pactgraph";
import {
  admit,
  admitDecisions,
  type CancelRequest,
  followsGraph,
  prepareDecisions,
  prepareMessage,
  prepareResume,
  topicsOf,
} from "pactgraph/internal";
import { schedulerOf } from "../formats/format-1.ts";
import { Inbox } from "../inbox.ts";
import type { DecideRequest, SendRequest } from "../protocol.ts";
import { type Execution, isOpen, type RemoteRun } from "./remote.ts";

type Resuming = Pick<ResumeOptions, "answers" | "resolutions" | "maxSteps" | "maxTokens" | "signal">;

/** How often a call looks again at a run that is stopping. */
const PAUSE_MS = 200;

/** A worker checks the decisions against the run's own version of the graph. */
export async function answer(remote: RemoteRun, sealed: Sealed, request: DecideRequest): Promise<void> {
  for (; ; await pause(PAUSE_MS)) {
    const latest = await remote.expect(sealed, "any version");
    if (!hasDecisions(request)) return;
    if (!isOpen(latest)) admitDecisions(await remote.ended(latest), request);
    else if (await decide(remote, sealed, request)) return;
  }
}

/** Returns once the run is going on, or has nothing left to do. A cancel or a failure that came before has its effect first. */
export async function resume(remote: RemoteRun, sealed: Sealed, options: Resuming): Promise<void> {
  const { answers = {}, resolutions = {}, maxSteps, maxTokens, signal } = options;
  const bounds = { ...(maxSteps && { maxSteps }), ...(maxTokens && { maxTokens }) };
  const request = { answers, resolutions, bounds, withResume: true };
  const changesRun = hasDecisions(request) || Object.keys(bounds).length > 0;
  for (; ; await pause(PAUSE_MS)) {
    const latest = await remote.expect(sealed);
    if (!isOpen(latest)) return revive(remote, latest, sealed, request, signal);
    if (changesRun ? await decide(remote, sealed, request) : !(await remote.progress())?.stopped) return;
  }
}

async function revive(
  remote: RemoteRun,
  latest: Execution,
  sealed: Sealed,
  request: DecideRequest,
  signal: AbortSignal | undefined,
): Promise<void> {
  const run = await remote.ended(latest);
  admitDecisions(run, request, true);
  if (!admit(run, "resume")) return;
  const carried = await remote.query("carryover", latest);
  const scheduler = schedulerOf(carried);
  // The decisions travel with the start. Sent after it, they could find that the run had failed again.
  const decided = await prepareDecisions(sealed, scheduler, carried.charter, request);
  const { plan, ...state } = prepareResume(sealed, scheduler, carried.charter);
  const charter = { ...carried.charter, ...request.bounds, plan };
  const cancelled = signal?.aborted === true;
  if (await remote.startSuccessor(latest, { ...carried, ...state, charter, decided, cancelled })) return;
  const message = `Another call has taken up the run ${JSON.stringify(remote.runId)} first, so this one recorded nothing.`;
  throw new PactError("run_busy", `${message} Call resume again to follow it.`);
}

/** Says whether the open run took the request. If not, it is about to end, or has ended. */
async function decide(remote: RemoteRun, sealed: Sealed, request: DecideRequest): Promise<boolean> {
  const reply = await remote.decide(request);
  if (reply !== "unchecked") return reply === "taken";
  const carried = await remote.query("carryover");
  // Another version of the graph may have other schemas, and then only a worker can tell.
  if (followsGraph(carried.charter, sealed)) {
    await prepareDecisions(sealed, schedulerOf(carried), carried.charter, request);
  }
  return decide(remote, sealed, { ...request, isChecked: true });
}

function hasDecisions({ answers, resolutions }: DecideRequest): boolean {
  return Object.keys({ ...answers, ...resolutions }).length > 0;
}

export async function send(
  remote: RemoteRun,
  sealed: Sealed,
  given: Parameters<typeof prepareMessage>[1],
): Promise<void> {
  const { topic } = given;
  const id = given.id && createHash("sha256").update(given.id).digest("base64url").slice(0, 16);
  const sentAt = Date.now();
  const hasTopic = (plan: Sealed["plan"]): boolean => topicsOf(plan).includes(topic);
  for (;;) {
    const latest = await remote.find();
    const message = { topic, payload: await prepareMessage(sealed, given, latest.memo.limits), id, sentAt };
    // During a deploy the sender may have a newer graph than the run, which does no harm while both have the topic.
    if (latest.memo.fingerprint !== sealed.fingerprint) await remote.expect(sealed, hasTopic);
    if (await (isOpen(latest) ? remote.send(message) : storeInEnded(remote, latest, message))) return;
  }
}

/** Says whether it could. If not, another call has started the successor. */
async function storeInEnded(remote: RemoteRun, latest: Execution, message: SendRequest): Promise<boolean> {
  const run = await remote.ended(latest);
  const carried = await remote.query("carryover", latest);
  const inbox = new Inbox(schedulerOf(carried), carried.inbox);
  if (inbox.has(message)) return true;
  admit(run, "send");
  inbox.checkRoom(message);
  const successor = await remote.startSuccessor(latest, { ...carried, onlyStores: { message, ending: run.ending } });
  // Until the successor has ended, a resume would take it for a run that is going on.
  if (successor) await remote.finalReport(undefined, successor);
  return successor !== undefined;
}

export async function cancel(remote: RemoteRun, request: CancelRequest): Promise<void> {
  for (; ; await pause(PAUSE_MS)) {
    const latest = await remote.find();
    if (isOpen(latest)) {
      if (await remote.cancel(request)) return;
    } else {
      // Only a final cancel can change a run that has ended, so a plain one needs no worker to tell the phase.
      if (!request.final || !admit(await remote.ended(latest), "cancelForGood")) return;
      if (await remote.startSuccessor(latest, { ...(await remote.query("carryover", latest)), cancel: request }))
        return;
    }
  }
}
