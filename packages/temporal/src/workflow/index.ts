// The workflow. It is bundled for Temporal's sandbox, so nothing under it may import user code or `node:`.
import {
  ApplicationFailure,
  allHandlersFinished,
  CancellationScope,
  condition,
  continueAsNew,
  defineQuery,
  defineSignal,
  defineUpdate,
  setHandler,
} from "@temporalio/workflow";
import { PactError } from "pactgraph";
import { type CancelRequest, type Report, storeError } from "pactgraph/internal";
import { type PackedInput, packInput, unpackInput } from "../formats/input.ts";
import { type Packed, pack, unpack } from "../payload.ts";
import {
  CALLED,
  CANCEL,
  CARRYOVER,
  type Called,
  DECIDE,
  type Outcome,
  PHASE,
  PLAN,
  PROGRESS,
  SEND,
  WAITING,
} from "../protocol.ts";
import { WorkflowDriver } from "./driver.ts";
import { carryoverOf, currentWaiting, finalReport, inPhase, progressOf } from "./report.ts";
import { decide, failUpdate, receive, validateDecisions, validateMessage } from "./updates.ts";

export { pactgraphResume } from "./resume.ts";

/** Drives one run of any graph. */
export async function pactgraph(input: PackedInput): Promise<Packed<Report>> {
  const { given, format } = unpackInput(input);
  const run = new WorkflowDriver(given, format);
  CancellationScope.current().cancelRequested.catch(() => run.isCancelledForGood || run.dispatcher.cancel(undefined));
  answerQuery(PROGRESS, "The state of the suspended run", () => progressOf(run));
  answerQuery(WAITING, "What the run waits for", () => currentWaiting(run));
  answerQuery(PHASE, "The phase", () => inPhase(run).phase);
  answerQuery(PLAN, "The plan", () => run.settings.plan);
  answerQuery(CARRYOVER, "The state that the run would be resumed from", () => carryoverOf(run));
  setHandler(defineSignal<[Packed<Called>]>(CALLED), (packed) => {
    const { identity, call } = unpack(packed);
    run.dispatcher.recordCall(identity, call);
  });
  setHandler(defineSignal<[Packed<CancelRequest>]>(CANCEL), (packed) => run.cancel(unpack(packed)));
  takeUpdate(run, DECIDE, decide, validateDecisions);
  takeUpdate(run, SEND, receive, validateMessage);

  // A cancelled run still waits for its effects, so the dispatcher itself says what is stopped.
  const next = await CancellationScope.nonCancellable(() => driveOn(run));
  if (next !== undefined) return continueAsNew<typeof pactgraph>(next);

  const { packed, error } = finalReport(run);
  if (error) throw ApplicationFailure.nonRetryable(error.message, error.code, packed);
  return packed;
}

/** Returns when the run is over, or with the argument of the next execution when this one's history is long. */
async function driveOn(run: WorkflowDriver): Promise<PackedInput | undefined> {
  for (;;) {
    const busy = run.advance();
    run.hasNews = false;
    run.suspended = !busy && run.dispatcher.ending().status === "suspended";
    if (!busy && !run.suspended) {
      run.closed = true;
      await condition(allHandlersFinished);
      // A final cancel may have come meanwhile.
      if (!run.hasNews) return undefined;
      run.closed = false;
      continue;
    }
    const canContinueAsNew = (): boolean =>
      !run.dispatcher.stopped && run.hasLongHistory() && run.pool.isIdle() && allHandlersFinished();
    await condition(() => run.hasNews || canContinueAsNew());
    if (run.hasNews || !canContinueAsNew()) continue;
    try {
      return packInput(carryoverOf(run), "The state that the run must carry into a new history");
    } catch (thrown) {
      run.dispatcher.abandon(thrown);
    }
  }
}

function takeUpdate<Value>(
  run: WorkflowDriver,
  name: string,
  handle: (run: WorkflowDriver, value: Value) => Promise<void>,
  validate: (run: WorkflowDriver, value: Value) => void,
): void {
  const validator = (packed: Packed<Value>): void => {
    try {
      validate(run, unpack(packed));
    } catch (thrown) {
      failUpdate(thrown);
    }
  };
  const handler = (packed: Packed<Value>): Promise<void> => {
    run.updates++;
    return CancellationScope.nonCancellable(() => handle(run, unpack(packed)).catch(failUpdate));
  };
  setHandler(defineUpdate<void, [Packed<Value>]>(name), handler, { validator });
}

function answerQuery<Value>(name: string, what: string, read: () => Value): void {
  setHandler(defineQuery<Packed<Outcome<Value>>>(name), () => {
    try {
      return pack({ value: read() }, what);
    } catch (thrown) {
      if (thrown instanceof PactError) return pack({ error: storeError(thrown) }, what);
      throw thrown;
    }
  });
}
