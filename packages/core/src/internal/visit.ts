// Internal: for Pactgraph's own drivers, and outside the compatibility promise.
// This is what a driver needs where the user's code is: to admit a run, and to carry out one job under its contract.
// Every package also takes the checker of options from here.
export { DESCRIPTOR } from "../capability/capability.ts";
export { MIGRATION } from "../driver/options.ts";
export { CHECKPOINT } from "../graph/context.ts";
export { trustOf } from "../graph/fingerprint.ts";
export { choicesToKeep, isOutdated } from "../graph/placement.ts";
export { topicsOf } from "../graph/plan.ts";
export { clearToRun, registryOf } from "../graph/preflight.ts";
export { type Program, programOf } from "../graph/seal.ts";
export { BY, DEFAULT_MAX_STEPS, RUN_LIMITS, withLimits } from "../limits.ts";
export {
  checkOptions,
  checkSpec,
  optionProblems,
  type Rule,
  type Rules,
  refuseOptions,
  rule,
  type SpecRules,
} from "../options.ts";
export { adopt } from "../state/adopt.ts";
export { checkDecisions } from "../stored/decide.ts";
export { PAGE } from "../stored/manage-runs.ts";
export { graphChanged } from "../stored/migrate.ts";
export { NEW_RUN } from "../stored/run-rules.ts";
export { toMilliseconds } from "../time.ts";
export { Halt } from "../visit/halt.ts";
export { checkInput } from "../visit/input.ts";
export { checkMessage, type MessageFor } from "../visit/messages.ts";
export { withNoContext } from "../visit/no-context.ts";
