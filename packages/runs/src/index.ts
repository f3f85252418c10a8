export { type JournalRunsOptions, journalRuns } from "./client/runs.ts";
export { listUnservable, type UnservableRun } from "./client/unservable.ts";
export { readEvents, readRequest } from "./events/read.ts";
export type { StoredEvent, WatchedEvent } from "./events/stored-event.ts";
export type { AnswerOptions, BaseRuns, CancelOptions, Runs, StartOptions } from "./types.ts";
export { type JournalWorker, type JournalWorkerOptions, journalWorker } from "./worker/worker.ts";
