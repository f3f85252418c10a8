// The Updates: answers, resolutions and messages. A validator refuses first, and what it refuses is neither in the
// history nor counted against Temporal's limit on the Updates of one execution.
import { ApplicationFailure } from "@temporalio/workflow";
import { PactError } from "pactgraph";
import { admit, admitDecisions, checksFor, reviveError, storeError, type Transition } from "pactgraph/internal";
import { pack } from "../payload.ts";
import { type DecideRequest, type JobOf, outOfUpdates, type SendRequest, type TurnedAway } from "../protocol.ts";
import { dispatch, MOST_REFUSALS, packJob, workersLost } from "./dispatch.ts";
import type { WorkflowDriver } from "./driver.ts";
import { inPhase } from "./report.ts";
import { isShortOfUpdates } from "./update-room.ts";

export function validateDecisions(run: WorkflowDriver, request: DecideRequest): void {
  const { length } = match(run, request, run.now());
  if (!isShortOfUpdates(run)) return;
  if (length === 0) throw outOfUpdates();
  // Schemas are checked only after the Update has been counted, so wrong answers could use up the rest.
  if (!request.isChecked) turnAway("unchecked");
}

/** All of the answers and resolutions are checked before any is applied. */
export async function decide(run: WorkflowDriver, request: DecideRequest): Promise<void> {
  const at = run.now();
  const job = match(run, request, at);
  const checked = job.length > 0 ? await check(run, job) : [];
  // Another Update, or a deadline, may have won while this one was with a worker.
  match(run, request, at);
  run.resume(request.bounds);
  run.suspended = false;
  run.dispatcher.decide(job.map(({ id }, index) => [id, checked[index] as Transition[]]));
}

function match(run: WorkflowDriver, request: DecideRequest, at: number): JobOf<"check"> {
  admitDecisions(inPhase(run), request, request.withResume);
  if (run.dispatcher.stopped || run.closed) turnAway("stopping");
  return checksFor(run.scheduler, request, at);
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

export function validateMessage(run: WorkflowDriver, message: SendRequest): void {
  if (run.inbox.has(message)) turnAway("repeated");
  admit(inPhase(run), "send");
  run.inbox.checkRoom(message);
  if (isShortOfUpdates(run)) throw outOfUpdates();
}

export async function receive(run: WorkflowDriver, message: SendRequest): Promise<void> {
  // A replay runs no validator, and stored histories hold repeated messages.
  if (run.inbox.has(message)) return;
  run.inbox.add(message, run.now());
  run.hasWorked = true;
  run.suspended = false;
  run.dispatcher.nudge();
}

function turnAway(reason: TurnedAway): never {
  throw ApplicationFailure.nonRetryable(`The Update is ${reason}.`, reason);
}

/** Any other kind of error would fail the workflow task, again and again, and not just the Update. */
export function failUpdate(thrown: unknown): never {
  if (thrown instanceof ApplicationFailure) throw thrown;
  if (!(thrown instanceof PactError)) throw ApplicationFailure.fromError(thrown);
  throw ApplicationFailure.nonRetryable(thrown.message, thrown.code, pack(storeError(thrown), "The error"));
}
