// `pactgraph/internal`: what packages/temporal needs of the core. It is outside the compatibility promise.
// The workflow is bundled with only the files that it uses, and the build fails if one of those imports `node:`.

export { withNoContext } from "./async-context.ts";
export { blame } from "./errors.ts";
export { allVisits, isWait, needsIntent, topicsOf } from "./graph/plan.ts";
export { decodeValue, encodeValue } from "./journal/codec.ts";
export { admit, admitDecisions } from "./lifecycle/commands.ts";
export { type CancelRequest, type Phase, phaseOf } from "./lifecycle/phase.ts";
export {
  followsGraph,
  prepareDecisions,
  prepareMessage,
  prepareResume,
  prepareStart,
  sendableCopy,
} from "./remote/client.ts";
export { checksFor, type Order, orderFor, routesAfter } from "./remote/orders.ts";
export { type Report, reportOf, runOf, withHashedKeys } from "./remote/report.ts";
export { type RunReference, ServedGraphs, type ServedRun } from "./remote/served-graphs.ts";
export { canMoveTo, moveRun, type RunSettings, startRun } from "./remote/state.ts";
export { Dispatcher } from "./scheduler/dispatcher.ts";
export type { Driver } from "./scheduler/driver.ts";
export { toolsOf } from "./scheduler/identity.ts";
export type { Job, JobResult } from "./scheduler/job.ts";
export { intentOf } from "./scheduler/results.ts";
export type { Scheduler } from "./scheduler/scheduler.ts";
export { type RunSnapshot, restore, snapshotOf } from "./scheduler/snapshot.ts";
export { isRacing, openItems } from "./scheduler/status.ts";
export { storeError } from "./scheduler/stored-error.ts";
export { MOST_UNREAD } from "./scheduler/taking.ts";
export { type Message, reviveError, type StoredError, type Transition } from "./scheduler/transition.ts";
export { attend } from "./service/attend.ts";
export { checkedRuns } from "./service/doors/checked-runs.ts";
export { graphChanged } from "./stored/migrate.ts";
export { WORKER } from "./stored/run-rules.ts";
