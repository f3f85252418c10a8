// Internal: for Pactgraph's own drivers, and outside the compatibility promise.
// This is what a driver needs where the user's code is: to admit a run, and to carry out one job under its contract.
export { checkOptions } from "../driver/options.ts";
export { runOf, withKeys } from "../driver/reports.ts";
export { clearToRun, registryOf } from "../graph/preflight.ts";
export { type Program, programOf } from "../graph/seal.ts";
export { DEFAULT_MAX_STEPS, RUN_LIMITS, refuseOptions, withLimits } from "../limits.ts";
export { adopt } from "../state/adopt.ts";
export { checkDecisions } from "../stored/decide.ts";
export { graphChanged } from "../stored/migrate.ts";
export { toMilliseconds } from "../time.ts";
export { Halt } from "../visit/halt.ts";
export { checkInput } from "../visit/input.ts";
export { checkMessage, type MessageFor, topicsOf } from "../visit/messages.ts";
export { withNoContext } from "../visit/no-context.ts";
export { RemoteJobs } from "../visit/remote-jobs.ts";
export { notACount, unknownFields } from "../wording.ts";
