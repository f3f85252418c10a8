export { temporalRuns } from "./client/runs.ts";
export { type TemporalWorkerOptions, temporalWorker, workflowsPath } from "./worker/worker.ts";
