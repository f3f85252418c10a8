export { resumeOrHandOver, wake } from "./service/doors/hand-over.ts";
export { type JournalRunsOptions, journalRuns } from "./service/doors/runs.ts";
export type { AnswerOptions, BaseRuns, CancelOptions, Runs, StartOptions } from "./service/doors/runs-types.ts";
export { readEvents, readRequest } from "./service/events/read.ts";
export type { StoredEvent, WatchedEvent } from "./service/events/stored-event.ts";
export { type JournalWorker, type JournalWorkerOptions, journalWorker } from "./service/worker/worker.ts";
export { listUnservable, type UnservableRun } from "./service/workers.ts";
