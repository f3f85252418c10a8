// Internal: for Pactgraph's own drivers, and outside the compatibility promise.
// This is what a driver needs where no user code runs. It loads in a sandbox, so nothing here may import `node:`.
export { blame, messageOf, PactError } from "../errors.ts";
export type { Choice } from "../graph/placement.ts";
export { needsIntent, nodesByPath, withKeysOf } from "../graph/plan.ts";
export { decodeValue, encodeValue } from "../journal/codec.ts";
export { applyMigration } from "../journal/migration.ts";
export { phaseOf } from "../lifecycle/phase.ts";
export { type Decision, type Decisions, matchDecisions } from "../scheduler/decisions.ts";
export { Dispatcher } from "../scheduler/dispatcher.ts";
export type { Driver } from "../scheduler/driver.ts";
export type { Job, JobResult, VisitEnd, WaitOpening } from "../scheduler/job.ts";
export { intentOf } from "../scheduler/results.ts";
export { Scheduler } from "../scheduler/scheduler.ts";
export { type RunSnapshot, restore, snapshotOf } from "../scheduler/snapshot.ts";
export { isRacing } from "../scheduler/status.ts";
export { storeError } from "../scheduler/stored-error.ts";
export { MOST_UNREAD } from "../scheduler/taking.ts";
export {
  type Message,
  type RecordedCall,
  reviveError,
  type StoredError,
  type Transition,
} from "../scheduler/transition.ts";
export { quote } from "../wording.ts";
