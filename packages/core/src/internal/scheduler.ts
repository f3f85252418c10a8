// Internal: for Pactgraph's own drivers, and outside the compatibility promise.
// This is what a driver needs where no user code runs. It loads in a sandbox, so nothing here may import `node:`.
export type { Usage } from "../capability/model.ts";
export { blame, messageOf, PactError, refusal } from "../errors.ts";
export type { Choice } from "../graph/placement.ts";
export { allNodes, type GraphPlan, indexKeys, type NodePlan, needsIntent } from "../graph/plan.ts";
export { decodeValue, encodeValue } from "../journal/codec.ts";
export { storeError } from "../journal/compact.ts";
export type { Pairs } from "../journal/record.ts";
export { visitIdentity } from "../journal/run-state.ts";
export type { RunLimits } from "../limits.ts";
export { refuseList, stepLimitExceeded } from "../runtime/bounds.ts";
export { endingAtRest } from "../runtime/ending.ts";
export { type Decisions, matchOpenItems } from "../runtime/open-items.ts";
export { awaitsMerge, capExceeded, nextForGraph, nextForVisit } from "../scheduler/command.ts";
export {
  allFrames,
  childrenOf,
  type ForkFrame,
  type Frame,
  type GraphFrame,
  graphOf,
  type VisitFrame,
} from "../scheduler/frame.ts";
export { Scheduler } from "../scheduler/scheduler.ts";
export { restore, type Snapshot, snapshotOf } from "../scheduler/snapshot.ts";
export { failureOf, type OpenItem, openItems } from "../scheduler/status.ts";
export {
  type Change,
  reviveError,
  type StoredError,
  type Transition,
  type TransitionOf,
} from "../scheduler/transition.ts";
export { pendingWrites } from "../scheduler/writes.ts";
export type { Write } from "../state/envelope.ts";
export { quote } from "../wording.ts";
