// Internal: for Pactgraph's own packages, and outside the compatibility promise.

export { hasEffects, reachesOutside } from "../capability/capability.ts";
export { hasCode } from "../errors.ts";
export { POINTS_PER_TERM } from "../journal/notes.ts";
export { decodePlan, encodePlan } from "../journal/plan-codec.ts";
export { withJournal } from "../journal/recorder.ts";
export { isCutShort } from "../scheduler/agent-state.ts";
export { describeIssues, validate } from "../state/schema.ts";
export { escapeInvisible as revealed } from "../state/visible.ts";
export { listStandings } from "../stored/manage-runs.ts";
export { IN_LINE, turnsOf } from "../stored/thread/manage-threads.ts";
export { readRecords } from "../stored/thread/records.ts";
export { readValues } from "../stored/thread/values.ts";
export { forLog } from "../thrown.ts";
