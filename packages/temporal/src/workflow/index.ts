// The workflow. It is bundled for Temporal's sandbox, so nothing under it may import user code or `node:`.
import {
  allHandlersFinished,
  CancellationScope,
  condition,
  continueAsNew,
  defineSignal,
  setHandler,
} from "@temporalio/workflow";
import type { Report } from "pactgraph/internal";
import { type PackedInput, packInput, unpackInput } from "../formats/input.ts";
import { type Packed, unpack } from "../payload.ts";
import { type Calls, wireName } from "../protocol.ts";
import { WorkflowDriver } from "./driver.ts";
import { answerQueries, carryoverOf, finalResult } from "./report.ts";
import { takeUpdates } from "./updates.ts";

export { pactgraphResume } from "./resume.ts";

/** Drives one run of any graph. */
export async function pactgraph(input: PackedInput): Promise<Packed<Report>> {
  const { given, format } = unpackInput(input);
  const run = new WorkflowDriver(given, format);
  CancellationScope.current().cancelRequested.catch(() => run.isCancelledForGood || run.dispatcher.cancel(undefined));
  answerQueries(run);
  onSignal("called", ({ identity, call }) => run.dispatcher.recordCall(identity, call));
  onSignal("cancel", (request) => run.cancel(request));
  takeUpdates(run);

  // A cancelled run still waits for its effects, so the dispatcher itself says what is stopped.
  const next = await CancellationScope.nonCancellable(() => driveOn(run));
  return next === undefined ? finalResult(run) : continueAsNew<typeof pactgraph>(next);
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

function onSignal<Name extends keyof Calls>(name: Name, handle: (value: Calls[Name]) => void): void {
  setHandler(defineSignal<[Packed<Calls[Name]>]>(wireName(name)), (packed) => handle(unpack(packed)));
}
