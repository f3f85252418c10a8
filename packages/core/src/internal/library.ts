// Internal: for Pactgraph's own packages, and outside the compatibility promise.

export { hasEffects, reachesOutside } from "../capability/capability.ts";
export { hasCode } from "../errors.ts";
export { POINTS_PER_TERM } from "../journal/notes.ts";
export { decodePlan, encodePlan } from "../journal/plan-codec.ts";
export { withJournal } from "../journal/recorder.ts";
export { describeIssues, validate } from "../state/schema.ts";
