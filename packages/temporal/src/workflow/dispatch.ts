// How a job gets to a worker, and what becomes of it when that worker is lost.
import { ActivityCancellationType, isCancellation, scheduleActivity, TimeoutFailure } from "@temporalio/workflow";
import type { Job, Scheduler, StoredError } from "pactgraph/internal";
import { type Packed, pack, unpack } from "../payload.ts";
import {
  type ActivityName,
  activityName,
  type Extras,
  type JobOf,
  type Reply,
  type Request,
  type ResultOf,
  type Settings,
  type Tuning,
} from "../protocol.ts";

/** What sending a job needs of the workflow's driver. */
export interface Sender {
  readonly scheduler: Scheduler;
  readonly settings: Settings;
  readonly tuning: Tuning;
  hasWorked: boolean;
}

/** After this many refusals in a row, it is unlikely that any worker on the queue can serve the run. */
export const MOST_REFUSALS = 12;

/** Temporal demands a bound. A node's own is its `timeoutMs`, and heartbeats show whether its worker lives. */
const NO_DEADLINE = "3650 days";

export interface PackedJob<Name extends ActivityName> {
  readonly name: Name;
  readonly request: Packed<Request<Name>>;
  readonly summary: string;
}

/** `withdrawn` means that it was cancelled before any worker took it. */
export type ActivityEnd<Value> = Reply<Value> | { readonly lost: string } | { readonly withdrawn: true };

/** Throws `payload_too_large`. */
export function packJob<Name extends ActivityName>(
  run: Sender,
  name: Name,
  job: JobOf<Name>,
  at: Job["frame"],
): PackedJob<Name> {
  const { plan, fingerprint, trust, limits } = run.settings;
  // A node may ask what its siblings were given. An agent's tools may stand further in, and `admit` needs every choice.
  const around = parentOf(at.node.path);
  const looksDeeper = name === "admit" || at.node.flow?.inAgent;
  const choices = run.scheduler.choices.filter(({ node }) =>
    looksDeeper ? node.startsWith(around) : parentOf(node) === around,
  );
  const ticket = { graph: plan.graph, fingerprint, ...(trust && { trust }), limits, choices };
  const request = pack({ ticket, job }, "what a worker must be sent");
  return { name, request, summary: at.path.slice(-100) };
}

export async function dispatch<Name extends ActivityName>(
  run: Sender,
  { name, request, summary }: PackedJob<Name>,
  repeatable: boolean,
  extras: Extras = {},
): Promise<ActivityEnd<ResultOf<Name>>> {
  const { heartbeatTimeoutMs, maxLostWorkers } = run.tuning;
  run.hasWorked = true;
  try {
    const reply = await scheduleActivity<Packed<Reply<ResultOf<Name>>>>(activityName(name), [request, extras], {
      summary,
      startToCloseTimeout: NO_DEADLINE,
      heartbeatTimeout: heartbeatTimeoutMs,
      retry: { maximumAttempts: repeatable ? maxLostWorkers : 1, initialInterval: 100 },
      cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
      // Or the worker that holds the workflow would take branches ahead of the others.
      allowEagerDispatch: false,
    });
    return unpack(reply);
  } catch (thrown) {
    if (isCancellation(thrown)) return { withdrawn: true };
    const cause = ((thrown as Error).cause ?? thrown) as Error;
    return { lost: cause instanceof TimeoutFailure ? `no heartbeat for ${heartbeatTimeoutMs} ms` : cause.message };
  }
}

export function workersLost(run: Sender, node: string, reason: string): StoredError {
  const message = `The run lost ${run.tuning.maxLostWorkers} workers in a row at node ${JSON.stringify(node)} (${reason}).`;
  return { code: "worker_lost", message: `${message} See whether the node crashes or blocks its process.`, node };
}

function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}
