// How a job gets to a worker, and what becomes of it when that worker is lost.
import { ActivityCancellationType, isCancellation, scheduleActivity, TimeoutFailure } from "@temporalio/workflow";
import { type Frame, messageOf, type NodePlan, type StoredError } from "pactgraph/internal/scheduler";
import { type Packed, pack, unpack } from "../payload.ts";
import {
  activityName,
  type JobName,
  type JobOf,
  type Place,
  type Reply,
  type Request,
  type ResultOf,
} from "../protocol.ts";
import type { RunState } from "./state.ts";

/** After this many refusals in a row, it is unlikely that any worker on the queue can serve the run. */
export const PATIENCE = 12;

/** Temporal demands a bound. A node's own is its `timeoutMs`, and heartbeats show whether its worker lives. */
const NO_DEADLINE = "3650 days";

export interface Parcel<Name extends JobName> {
  readonly name: Name;
  readonly request: Packed<Request<Name>>;
  readonly summary: string;
}

/** `withdrawn` means that it was cancelled before any worker took it. */
export type Delivery<Value> = Reply<Value> | { readonly lost: string } | { readonly withdrawn: true };

/** Throws `payload_too_large`. */
export function parcel<Name extends JobName>(run: RunState, name: Name, job: JobOf<Name>, at: Frame): Parcel<Name> {
  const { plan, fingerprint, limits } = run.charter;
  // A node may ask what its siblings were given, but no more than that.
  const choices = (run.admission?.choices ?? []).filter(({ node }) => parentOf(node) === parentOf(at.node.path));
  const request = pack(
    { ticket: { graph: plan.graph, fingerprint, limits, choices }, job },
    "what a worker must be sent",
  );
  return { name, request, summary: at.path.slice(-100) };
}

export async function dispatch<Name extends JobName>(
  run: RunState,
  { name, request, summary }: Parcel<Name>,
  repeatable: boolean,
): Promise<Delivery<ResultOf<Name>>> {
  const { heartbeatTimeoutMs, maxLostWorkers } = run.tuning;
  run.hasWorked = true;
  try {
    const reply = await scheduleActivity<Packed<Reply<ResultOf<Name>>>>(activityName(name), [request], {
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
    const cause = (thrown as Error).cause ?? thrown;
    return { lost: cause instanceof TimeoutFailure ? `no heartbeat for ${heartbeatTimeoutMs} ms` : messageOf(cause) };
  }
}

export function workersLost(run: RunState, node: string, reason: string): StoredError {
  const message = `The run lost ${run.tuning.maxLostWorkers} workers in a row at node ${JSON.stringify(node)} (${reason}).`;
  return { code: "worker_lost", message: `${message} See whether the node crashes or blocks its process.`, node };
}

export function placeOf({ node, path, parent, view, caught }: Frame, keys: Iterable<string>): Place {
  const entries = [...new Set(keys)].flatMap((key) => {
    const entry = view.get(key);
    return entry ? [[key, entry] as const] : [];
  });
  return { node: node.path, path, parent: parent?.type ?? "graph", entries, caught };
}

export function keysOf(uses: NodePlan["reads"]): string[] {
  return uses.map(({ key }) => key);
}

function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}
