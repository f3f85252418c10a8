import { PactError } from "../errors.ts";
import { storeError } from "../journal/compact.ts";
import { asJournalError } from "../journal/recorder.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { toFields } from "../state/containers.ts";
import { envelopeOf } from "../state/envelope.ts";
import { quote } from "../wording.ts";
import { driveGraph } from "./drive.ts";
import { endingAtRest } from "./ending.ts";
import type { Ending, Run } from "./options.ts";
import type { Session } from "./session.ts";

/** Up to here, listing the visits costs less than a getter that would put it off. */
const FEW_STEPS = 32;

/** Drives a session to its end, records how it ended, and gives up its lease. */
export async function conduct(session: Session, resumed: boolean): Promise<Run> {
  const { scheduler, halt, recorder } = session;
  const { signal } = session.options;
  const cancel = (): void => halt.stop(signal?.reason, true);
  signal?.addEventListener("abort", cancel);
  if (signal?.aborted) cancel();
  session.emit?.({ type: "run-start", graph: scheduler.root.node.graph, resumed });

  try {
    await driveGraph(session, scheduler.root, halt);
  } catch (thrown) {
    session.abandonAt("", thrown);
  }
  signal?.removeEventListener("abort", cancel);

  let ending = endingOf(session);
  if (recorder) {
    try {
      const error = ending.status === "failed" && { error: storeError(ending.error) };
      const writing = recorder.write([{ type: "ended", at: Date.now(), status: ending.status, ...error }], false);
      if (writing) await writing;
    } catch (thrown) {
      ending = { status: "failed", error: asJournalError(thrown) };
    }
    await recorder.close();
  }
  const error = ending.status === "failed" && { error: ending.error };
  session.emit?.({ type: "run-end", status: ending.status, usage: scheduler.usage, ...error });
  return resultOf(session.runId, scheduler, ending);
}

function endingOf({ scheduler, fatal, halt, recorder }: Session): Ending {
  // An effect that ends in doubt because of the abort does not make the run any less cancelled.
  if (fatal && (!halt.cancelled || fatal.code !== "effect_in_doubt")) return { status: "failed", error: fatal };
  if (halt.cancelled) return { status: "cancelled" };
  const ending = endingAtRest(scheduler);
  if (recorder || ending.status !== "suspended") return ending;
  const node = ending.waiting[0]?.node;
  const message = `onQuestion gave node ${quote(node)} no answer, and without a journal the run cannot wait for one.`;
  return { status: "failed", error: new PactError("journal_required", message, { node }) };
}

export function resultOf(runId: string, scheduler: Scheduler, ending: Ending): Run {
  const { root, steps, checkpoints, usage } = scheduler;
  const envelope = envelopeOf(root.scope);
  if (steps <= FEW_STEPS) return { runId, envelope, visits: toFields(scheduler.visits), checkpoints, usage, ...ending };
  let visits: Run["visits"] | undefined;
  return {
    runId,
    envelope,
    get visits() {
      visits ??= toFields(scheduler.visits);
      return visits;
    },
    checkpoints,
    usage,
    ...ending,
  };
}
