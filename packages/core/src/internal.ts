// `pactgraph/internal`: what packages/temporal needs of the core. It is outside the compatibility promise.
// The workflow is bundled with only the files that it uses, and the build fails if one of those imports `node:`.

export { blame, messageOf, PactError } from "./errors.ts";
export { trustOf } from "./graph/fingerprint.ts";
export type { Choice } from "./graph/placement.ts";
export { choicesToKeep, isOutdated } from "./graph/placement.ts";
export { needsIntent, nodesByPath, topicsOf, withKeysOf } from "./graph/plan.ts";
export { clearToRun, registryOf } from "./graph/preflight.ts";
export { type Program, programOf } from "./graph/seal.ts";
export { decodeValue, encodeValue } from "./journal/codec.ts";
export { applyMigration } from "./journal/migration.ts";
export { phaseOf } from "./lifecycle/phase.ts";
export { DEFAULT_MAX_STEPS, RUN_LIMITS, withLimits } from "./limits.ts";
export { RemoteJobs } from "./remote/jobs.ts";
export { canMoveTo, type Order, orderFor, type Place, placeToDecide, routesAfter } from "./remote/orders.ts";
export { type Report, reportOf, waitingOf } from "./remote/report.ts";
export { runOf, withKeys } from "./remote/run-of-report.ts";
export { type Decision, type Decisions, matchDecisions } from "./scheduler/decisions.ts";
export { Dispatcher } from "./scheduler/dispatcher.ts";
export type { Driver } from "./scheduler/driver.ts";
export type { Job, JobResult, VisitEnd, WaitOpening } from "./scheduler/job.ts";
export { intentOf } from "./scheduler/results.ts";
export { Scheduler } from "./scheduler/scheduler.ts";
export { type RunSnapshot, restore, snapshotOf } from "./scheduler/snapshot.ts";
export { isRacing } from "./scheduler/status.ts";
export { storeError } from "./scheduler/stored-error.ts";
export { MOST_UNREAD } from "./scheduler/taking.ts";
export {
  type Message,
  type RecordedCall,
  reviveError,
  type StoredError,
  type Transition,
} from "./scheduler/transition.ts";
export { CLIENT, WORKER } from "./service/client-rules.ts";
export { adopt } from "./state/adopt.ts";
export { checkDecisions } from "./stored/decide.ts";
export { graphChanged } from "./stored/migrate.ts";
export { toMilliseconds } from "./time.ts";
export { Halt } from "./visit/halt.ts";
export { checkInput } from "./visit/input.ts";
export { checkMessage, type MessageFor } from "./visit/messages.ts";
export { withNoContext } from "./visit/no-context.ts";
export { quote } from "./wording.ts";
