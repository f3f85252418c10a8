import type { JournalRecord, StoredRun } from "pactgraph";
import type { Trace } from "pactgraph/explain";
import type { RunView } from "../api.ts";
import type { ModelLog } from "../model-log.ts";
import type { Timeline } from "./timeline.ts";

/** A run at one moment. */
export interface Snapshot {
  /** Changes whenever the run or its mail does. */
  version: string;
  run: StoredRun;
  records: readonly JournalRecord[];
  trace: Trace;
  timeline: Timeline;
  overview: Omit<RunView, "waiting" | "live" | "hasWorker" | "unserved">;
  models: ModelLog;
}
