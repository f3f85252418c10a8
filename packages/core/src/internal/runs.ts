// Internal: for Pactgraph's own packages, and outside the compatibility promise.
export { resultOf } from "../driver/drive.ts";
export { isServed, localHints } from "../journal/queue.ts";
export { withJournal } from "../journal/recorder.ts";
export { loadRun } from "../stored/load.ts";
