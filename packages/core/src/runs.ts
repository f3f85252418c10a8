export { type JournalRunsOptions, journalRuns } from "./service/client/runs.ts";
export { listUnservable, type UnservableRun } from "./service/client/unservable.ts";
export { readEvents, readRequest } from "./service/events/read.ts";
export type { StoredEvent, WatchedEvent } from "./service/events/stored-event.ts";
export type { AnswerOptions, BaseRuns, CancelOptions, Runs, StartOptions } from "./service/types.ts";
export { type JournalWorker, type JournalWorkerOptions, journalWorker } from "./service/worker/worker.ts";
