// The workflow. It is bundled for Temporal's sandbox, so nothing under it may import user code or `node:`.
import {
  ApplicationFailure,
  allHandlersFinished,
  CancellationScope,
  condition,
  continueAsNew,
  defineQuery,
  defineUpdate,
  setHandler,
} from "@temporalio/workflow";
import { PactError, snapshotOf, storeError } from "pactgraph/internal/scheduler";
import { type Packed, pack, unpack } from "../payload.ts";
import {
  type Amendment,
  DECIDE,
  type Opening,
  type Outcome,
  PLAN,
  PROGRESS,
  REMAINS,
  type Report,
  WAITING,
} from "../protocol.ts";
import { decide, validate } from "./decisions.ts";
import { Driver } from "./driver.ts";
import { finalReport, progressOf, remainsOf, waitingOf } from "./report.ts";
import { RunState } from "./state.ts";

export { pactgraphResume } from "./resume.ts";

/** Drives one run of any graph. */
export async function pactgraph(opening: Packed<Opening>): Promise<Packed<Report>> {
  const run = new RunState(unpack(opening));
  CancellationScope.current().cancelRequested.catch(() => run.cancel());
  answerQuery(PROGRESS, "The state of the suspended run", () => progressOf(run));
  answerQuery(WAITING, "What the run waits for", () => waitingOf(run));
  answerQuery(PLAN, "The plan", () => run.charter.plan);
  answerQuery(REMAINS, "The state that the run would be resumed from", () => remainsOf(run));
  setHandler(
    defineUpdate<void, [Packed<Amendment>]>(DECIDE),
    (decisions) => CancellationScope.nonCancellable(() => decide(run, unpack(decisions))),
    { validator: (decisions) => validate(run, unpack(decisions)) },
  );

  // A cancelled run still waits for its effects, so the driver itself says what is stopped.
  const next = await CancellationScope.nonCancellable(() => driveOn(run));
  if (next !== undefined) return continueAsNew<typeof pactgraph>(next);

  const { packed, error } = finalReport(run);
  if (error) throw ApplicationFailure.nonRetryable(error.message, error.code, packed);
  return packed;
}

/** Returns when the run is over, or with the opening of the next execution when this one's history is long. */
async function driveOn(run: RunState): Promise<Packed<Opening> | undefined> {
  const driver = new Driver(run);
  for (;;) {
    run.changed = false;
    const busy = driver.advance();
    run.suspended = !busy && !run.isOver();
    if (!busy && !run.suspended) {
      run.closed = true;
      await condition(allHandlersFinished);
      return undefined;
    }
    const quiet = (): boolean => !run.stopped && run.hasLongHistory() && driver.isIdle() && allHandlersFinished();
    await condition(() => run.changed || quiet());
    if (run.changed || !quiet()) continue;
    try {
      const { charter, admission, scheduler } = run;
      return pack(
        { charter, admission, snapshot: snapshotOf(scheduler) },
        "The state that the run must carry into a new history",
      );
    } catch (thrown) {
      run.abandon(thrown);
    }
  }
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
