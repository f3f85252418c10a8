import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Worker, WorkerOptions } from "@temporalio/worker";
import type { RunOptions, Sealed } from "pactgraph";
import { checkOptions, type Rules, rule } from "pactgraph/authoring";
import { ServedGraphs, WORKER, withNoContext } from "pactgraph/internal";
import { ADMITS_HERE, DEFAULT_TUNING, type Tuning } from "../protocol.ts";
import { loadWorkerSdk } from "../sdk.ts";
import { activitiesOf, HEARTBEAT_MS } from "./activities.ts";
import { SDK_OPTIONS } from "./sdk-options.ts";

/** The workflow's module, for Temporal's `bundleWorkflowCode` and `Worker.runReplayHistory`. */
export const workflowsPath: string = findWorkflow();

/** From inside a bundle, it is found in the installed package. Without one, a worker needs a `workflowBundle`. */
function findWorkflow(): string {
  try {
    // A CommonJS bundle has no `import.meta.url`.
    const { resolve } = createRequire(import.meta.url ?? __filename);
    return join(dirname(resolve("pactgraph/temporal")), "bundle/workflow.js");
  } catch {
    // The package is installed under another name, or not at all.
    return import.meta.url ? fileURLToPath(new URL("../../dist/bundle/workflow.js", import.meta.url)) : "";
  }
}

/** Temporal's own worker options, and what Pactgraph adds. A run keeps the tuning of the worker that admitted it. */
export interface TemporalWorkerOptions
  extends Omit<WorkerOptions, "workflowsPath" | "activities">,
    Pick<RunOptions, "registry" | "logger" | "onEvent">,
    Partial<Tuning> {
  /** Every graph that it serves, in every version that still has open runs. */
  graphs: readonly Sealed[];
}

const OPTIONS: Rules<TemporalWorkerOptions> = {
  ...WORKER,
  heartbeatTimeoutMs: rule.count,
  maxLostWorkers: rule.count,
  historyEvents: rule.count,
  historyBytes: rule.count,
  ...SDK_OPTIONS,
};

/**
 * Makes a Temporal worker for these graphs.
 *
 * @example
 * const worker = await temporalWorker({ graphs: [review], registry, connection, taskQueue: "reviews" });
 * await worker.run();
 * @throws `options_invalid`, `peer_missing`, or `preflight_failed` if a graph cannot run. It has not connected then.
 */
export async function temporalWorker(options: TemporalWorkerOptions): Promise<Worker> {
  checkOptions(options, OPTIONS, ["graphs"]);
  const {
    graphs,
    registry: _registry,
    logger: _logger,
    onEvent: _onEvent,
    heartbeatTimeoutMs = DEFAULT_TUNING.heartbeatTimeoutMs,
    maxLostWorkers = DEFAULT_TUNING.maxLostWorkers,
    historyEvents = DEFAULT_TUNING.historyEvents,
    historyBytes = DEFAULT_TUNING.historyBytes,
    ...temporal
  } = options;
  const tuning = { heartbeatTimeoutMs, maxLostWorkers, historyEvents, historyBytes };
  const served = new ServedGraphs(graphs, options);

  const { Worker, Context } = loadWorkerSdk();
  const worker = await withNoContext(() =>
    Worker.create({
      maxHeartbeatThrottleInterval: HEARTBEAT_MS,
      ...(temporal.workflowBundle === undefined && { workflowsPath }),
      ...temporal,
      ...(!canAdmitHere(temporal) && {
        patchActivationCallback: (patch) =>
          patch.patchId !== ADMITS_HERE && (temporal.patchActivationCallback?.(patch) ?? true),
      }),
      activities: activitiesOf({ served, tuning, context: () => Context.current() }),
    }),
  );
  // Every activity would inherit the async context of whoever calls `run`, which may be one user's request.
  const run = worker.run.bind(worker);
  worker.run = () => withNoContext(run);
  return worker;
}

/**
 * A worker that takes no jobs must not choose a run's capabilities. One that caches no workflows can lose the result of
 * a local activity, and the run would then stand still until its workflow task has timed out.
 */
function canAdmitHere({ enableNonLocalActivities, maxCachedWorkflows }: Partial<WorkerOptions>): boolean {
  return enableNonLocalActivities !== false && maxCachedWorkflows !== 0;
}
