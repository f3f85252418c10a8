// Internal: for Pactgraph's own drivers, and outside the compatibility promise.
// This is what a driver needs where the user's code is: to admit a run, and to run one visit under its contract.
export { addUsage, NO_USAGE } from "../capability/model.ts";
export type { VisitCode } from "../graph/code.ts";
export { differences } from "../graph/fingerprint.ts";
export type { Placing } from "../graph/placement.ts";
export type { VisitPlan } from "../graph/plan.ts";
export { clearToRun, registryOf } from "../graph/preflight.ts";
export { type Program, programOf } from "../graph/seal.ts";
export { DEFAULT_MAX_STEPS, RUN_LIMITS, refuseOptions, withLimits } from "../limits.ts";
export { refuseSpending } from "../runtime/bounds.ts";
export { checkResolution } from "../runtime/decisions.ts";
export { createEmit, type Emit } from "../runtime/events.ts";
export { finishing } from "../runtime/finish.ts";
export { foldMerge } from "../runtime/fold.ts";
export { Halt } from "../runtime/halt.ts";
export type { VisitHost, VisitSite } from "../runtime/host.ts";
export { checkInput } from "../runtime/input.ts";
export { checkOptions } from "../runtime/options.ts";
export { type Body, perform } from "../runtime/perform.ts";
export { applying, checkAnswer, promptOf } from "../runtime/questions.ts";
export { pick, recheck } from "../runtime/reads.ts";
export { type Reservation, reserveSlot } from "../runtime/reservation.ts";
export { chooseRoute } from "../runtime/route.ts";
export { keyOfIdentity } from "../runtime/session.ts";
export { adopt } from "../state/adopt.ts";
export { toFields } from "../state/containers.ts";
export { envelopeOf, Scope } from "../state/envelope.ts";
export { notACount } from "../wording.ts";
