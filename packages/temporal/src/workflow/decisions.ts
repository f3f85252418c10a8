// Answers and resolutions. All of an Update is checked before any of it is applied.
import { ApplicationFailure } from "@temporalio/workflow";
import type { Question } from "pactgraph";
import {
  type Decisions,
  matchOpenItems,
  type OpenItem,
  PactError,
  reviveError,
  storeError,
  type Transition,
  type VisitFrame,
} from "pactgraph/internal/scheduler";
import { pack } from "../payload.ts";
import type { Amendment, Decision } from "../protocol.ts";
import { dispatch, PATIENCE, parcel, placeOf, workersLost } from "./dispatch.ts";
import type { RunState } from "./state.ts";
import { placeToWrite } from "./tasks.ts";

/** The Update's validator. What it refuses never enters the history. */
export function validate(run: RunState, decisions: Decisions): void {
  try {
    match(run, decisions);
  } catch (thrown) {
    throw asFailure(thrown);
  }
}

export async function decide(run: RunState, { bounds, ...decisions }: Amendment): Promise<void> {
  try {
    const open = match(run, decisions);
    const frames: VisitFrame[] = [];
    const job: Decision[] = [];
    for (const [id, answer] of Object.entries(decisions.answers ?? {})) {
      const { item, frame } = open.get(id) as OpenItem;
      frames.push(frame);
      job.push({ place: placeOf(frame, []), question: item as Question, answer });
    }
    for (const [id, resolution] of Object.entries(decisions.resolutions ?? {})) {
      const { frame } = open.get(id) as OpenItem;
      frames.push(frame);
      const place = resolution?.action === "complete" ? placeToWrite(frame, []) : placeOf(frame, []);
      job.push({ place, id, resolution });
    }
    const checked = job.length > 0 ? await check(run, job) : [];
    // Another Update may have won while this one was with a worker.
    match(run, decisions);
    frames.forEach((frame, index) => {
      for (const transition of checked[index] as Transition[]) run.scheduler.apply(frame, transition);
    });
    run.charter = { ...run.charter, ...bounds };
    run.suspended = false;
    run.changed = true;
  } catch (thrown) {
    throw asFailure(thrown);
  }
}

function match(run: RunState, decisions: Decisions): Map<string, OpenItem> {
  if (run.stopped || run.closed) throw new PactError("answer_stale", "This run has ended. Nothing was recorded.");
  return matchOpenItems(run.scheduler, decisions);
}

/** Schemas are user code, so a worker checks them. */
async function check(run: RunState, job: readonly Decision[]): Promise<Transition[][]> {
  const sent = parcel(run, "check", job, run.scheduler.root);
  for (let tries = 1; ; tries++) {
    const delivery = await dispatch(run, sent, true);
    if ("value" in delivery) return delivery.value;
    if ("error" in delivery) throw reviveError(delivery.error);
    if ("lost" in delivery) throw reviveError(workersLost(run, job[0]?.place.path ?? "", delivery.lost));
    if ("refused" in delivery && tries >= PATIENCE) throw reviveError(delivery.refused);
  }
}

/** Any other kind of error would fail the workflow task, again and again, and not just the Update. */
function asFailure(thrown: unknown): ApplicationFailure {
  if (!(thrown instanceof PactError)) return ApplicationFailure.fromError(thrown);
  return ApplicationFailure.nonRetryable(thrown.message, thrown.code, pack(storeError(thrown), "The error"));
}
