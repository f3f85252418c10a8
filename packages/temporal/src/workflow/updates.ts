// What reaches a run from outside. A validator refuses first, and what it refuses never enters the history.
import { ApplicationFailure } from "@temporalio/workflow";
import {
  type Decisions,
  matchDecisions,
  PactError,
  placeToDecide,
  reviveError,
  storeError,
  type Transition,
} from "pactgraph/internal";
import { pack } from "../payload.ts";
import type { DecideRequest, JobOf, SendRequest } from "../protocol.ts";
import { dispatch, MOST_REFUSALS, packJob, workersLost } from "./dispatch.ts";
import type { WorkflowDriver } from "./driver.ts";

export function match(run: WorkflowDriver, decisions: Decisions, at = run.now()): ReturnType<typeof matchDecisions> {
  // The client words this one for the call that it was making.
  if (run.dispatcher.stopped || run.closed) throw hasEnded("answer_stale", { stopped: !isCompleted(run) });
  return matchDecisions(run.scheduler, decisions, at);
}

/** All of the answers and resolutions are checked before any is applied. */
export async function decide(run: WorkflowDriver, { bounds, ...decisions }: DecideRequest): Promise<void> {
  const at = run.now();
  const job = match(run, decisions, at).map(({ frame, decision }) => ({
    ...decision,
    place: placeToDecide(frame, decision),
  }));
  const checked = job.length > 0 ? await check(run, job) : [];
  // Another Update, or a deadline, may have won while this one was with a worker.
  match(run, decisions, at);
  run.settings = { ...run.settings, ...bounds };
  run.scheduler.maxTokens = run.settings.maxTokens;
  run.suspended = false;
  run.dispatcher.decide(job.map(({ id }, index) => [id, checked[index] as Transition[]]));
}

/** Schemas are user code, so a worker checks them. */
async function check(run: WorkflowDriver, job: JobOf<"check">): Promise<Transition[][]> {
  const sent = packJob(run, "check", job, run.scheduler.root);
  for (let tries = 1; ; tries++) {
    const end = await dispatch(run, sent, true);
    if ("value" in end) return end.value;
    if ("error" in end) throw reviveError(end.error);
    if ("lost" in end) throw reviveError(workersLost(run, job[0]?.place.path ?? "", end.lost));
    if ("refused" in end && tries >= MOST_REFUSALS) throw reviveError(end.refused);
  }
}

export function checkMessage(run: WorkflowDriver, message: SendRequest): void {
  if (run.inbox.has(message)) return;
  if (run.isCancelledForGood || isCompleted(run)) throw hasEnded();
  run.inbox.checkRoom(message);
}

export function receive(run: WorkflowDriver, message: SendRequest): void {
  if (run.inbox.has(message)) return;
  run.inbox.add(message, run.now());
  run.hasWorked = true;
  run.suspended = false;
  run.dispatcher.nudge();
}

function isCompleted({ closed, dispatcher }: WorkflowDriver): boolean {
  return closed && dispatcher.ending().status === "completed";
}

function hasEnded(code = "run_ended", details: { stopped?: boolean } = {}): PactError {
  return new PactError(code, "This run has ended. Nothing was recorded.", { details });
}

/** Any other kind of error would fail the workflow task, again and again, and not just the Update. */
export function failUpdate(thrown: unknown): never {
  if (!(thrown instanceof PactError)) throw ApplicationFailure.fromError(thrown);
  throw ApplicationFailure.nonRetryable(thrown.message, thrown.code, pack(storeError(thrown), "The error"));
}
