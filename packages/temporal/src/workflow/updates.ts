// The Updates: answers, resolutions and messages. A validator refuses first, and what it refuses is neither in the
// history nor counted against Temporal's limit on the Updates of one execution.
import { ApplicationFailure, CancellationScope, defineUpdate, setHandler } from "@temporalio/workflow";
import { PactError } from "pactgraph";
import { admit, admitDecisions, checksFor, storeError, type Transition } from "pactgraph/internal";
import { type Packed, pack, unpack } from "../payload.ts";
import { type Calls, type JobOf, outOfUpdates, type TurnedAway, wireName } from "../protocol.ts";
import type { WorkflowDriver } from "./driver.ts";
import { inPhase } from "./report.ts";
import { isShortOfUpdates } from "./update-room.ts";

export function takeUpdates(run: WorkflowDriver): void {
  onUpdate(run, "decide", validateDecisions, decide);
  onUpdate(run, "send", validateMessage, receive);
}

function onUpdate<Name extends keyof Calls>(
  run: WorkflowDriver,
  name: Name,
  validate: (run: WorkflowDriver, value: Calls[Name]) => void,
  handle: (run: WorkflowDriver, value: Calls[Name]) => Promise<void>,
): void {
  const validator = (packed: Packed<Calls[Name]>): void => {
    try {
      validate(run, unpack(packed));
    } catch (thrown) {
      failUpdate(thrown);
    }
  };
  const handler = (packed: Packed<Calls[Name]>): Promise<void> => {
    run.updates++;
    return CancellationScope.nonCancellable(() => handle(run, unpack(packed)).catch(failUpdate));
  };
  setHandler(defineUpdate<void, [Packed<Calls[Name]>]>(wireName(name)), handler, { validator });
}

function validateDecisions(run: WorkflowDriver, request: Calls["decide"]): void {
  const { length } = match(run, request, run.now());
  if (!isShortOfUpdates(run)) return;
  if (length === 0) throw outOfUpdates();
  // Schemas are checked only after the Update has been counted, so wrong answers could use up the rest.
  if (!request.isChecked) turnAway("unchecked");
}

/** All of the answers and resolutions are checked before any is applied. */
async function decide(run: WorkflowDriver, request: Calls["decide"]): Promise<void> {
  const at = run.now();
  const job = match(run, request, at);
  const checked = job.length > 0 ? await run.pool.check(job) : [];
  // Another Update, or a deadline, may have won while this one was with a worker.
  match(run, request, at);
  run.resume(request.bounds);
  run.suspended = false;
  run.dispatcher.decide(job.map(({ id }, index) => [id, checked[index] as Transition[]]));
}

function match(run: WorkflowDriver, request: Calls["decide"], at: number): JobOf<"check"> {
  admitDecisions(inPhase(run), request, request.withResume);
  if (run.dispatcher.stopped || run.closed) turnAway("stopping");
  return checksFor(run.scheduler, request, at);
}

function validateMessage(run: WorkflowDriver, message: Calls["send"]): void {
  if (run.inbox.has(message)) turnAway("repeated");
  admit(inPhase(run), "send");
  run.inbox.checkRoom(message);
  if (isShortOfUpdates(run)) throw outOfUpdates();
}

async function receive(run: WorkflowDriver, message: Calls["send"]): Promise<void> {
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
function failUpdate(thrown: unknown): never {
  if (thrown instanceof ApplicationFailure) throw thrown;
  if (!(thrown instanceof PactError)) throw ApplicationFailure.fromError(thrown);
  throw ApplicationFailure.nonRetryable(thrown.message, thrown.code, pack(storeError(thrown), "The error"));
}
