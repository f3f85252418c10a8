// Internal: for Pactgraph's own packages, and outside the compatibility promise.

export { hasEffects } from "../capability/capability.ts";
export { estimateMessage } from "../capability/estimate.ts";
export { withoutShown } from "../capability/model.ts";
export { isAsync, KEEP_SYNCHRONOUS, synchronous } from "../contract/stated.ts";
export { withoutCredentials } from "../credentials.ts";
export { hasCode } from "../errors.ts";
export { definitionOf } from "../graph/definition.ts";
export { agentCall } from "../graph/untrusted/agent-call.ts";
export { receive, sleep } from "../graph/waits.ts";
export { POINTS_PER_TERM } from "../journal/notes.ts";
export { decodePlan, encodePlan } from "../journal/plan-codec.ts";
export { withJournal } from "../journal/recorder.ts";
export { isCutShort } from "../scheduler/agent-state.ts";
export { type JsonCheck, jsonCheckOf } from "../state/json-check.ts";
export { outputJsonSchema, promiseJsonSchema, whenDescribed } from "../state/json-schema.ts";
export { KeyDefinition } from "../state/key.ts";
export { reduceAll } from "../state/reduce.ts";
export { resolveReferences } from "../state/reference.ts";
export { describeIssues, validate } from "../state/schema.ts";
export { revealed } from "../state/visible.ts";
export { listStandings } from "../stored/manage-runs.ts";
export { IN_LINE, turnsOf } from "../stored/thread/manage-threads.ts";
export { readRecords } from "../stored/thread/records.ts";
export { readValues } from "../stored/thread/values.ts";
export { forLog, withoutCauses } from "../thrown.ts";
export { SYSTEM_CLOCK, toMilliseconds } from "../time.ts";
export { VisitContext } from "../visit/context.ts";
