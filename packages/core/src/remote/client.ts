// What a client does with the graph in hand, for a run whose scheduler is far away.
import { trustOf } from "../graph/fingerprint.ts";
import { withKeysOf } from "../graph/plan.ts";
import { programOf, type Sealed } from "../graph/seal.ts";
import { DEFAULT_MAX_STEPS, RUN_LIMITS, type RunLimits, withLimits } from "../limits.ts";
import type { Decisions } from "../scheduler/decisions.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { type RunSnapshot, restore, snapshotOf } from "../scheduler/snapshot.ts";
import type { Pairs, Transition } from "../scheduler/transition.ts";
import type { BaseStartOptions } from "../service/doors/runs-types.ts";
import { checkStart } from "../service/start.ts";
import { adopt } from "../state/adopt.ts";
import { checkDecisions } from "../stored/decide.ts";
import { toMilliseconds } from "../time.ts";
import { checkMessage, type MessageFor } from "../visit/messages.ts";
import type { RunSettings } from "./state.ts";

/** Throws `input_invalid`, `limit_exceeded` or `duration_invalid`. */
export async function prepareStart(
  sealed: Sealed,
  given: unknown,
  options: BaseStartOptions,
): Promise<{ runId: string; settings: RunSettings; input: Pairs<unknown>; delayMs: number }> {
  const { plan, fingerprint } = sealed;
  const { maxSteps = DEFAULT_MAX_STEPS, maxTokens, delay = 0 } = options;
  const delayMs = toMilliseconds(delay, "The option delay");
  const { run, start } = await checkStart(sealed, given, options);
  const limits = withLimits(RUN_LIMITS, options.limits);
  const settings = { plan, fingerprint, trust: trustOf(plan), token: start.token, limits, maxSteps, maxTokens };
  return { runId: run.runId, settings, input: start.input, delayMs };
}

/** The payload to send. Throws `topic_unknown`, `payload_invalid` or `limit_exceeded`. */
export function prepareMessage(sealed: Sealed, message: MessageFor<unknown>, limits?: RunLimits): Promise<unknown> {
  return checkMessage(programOf(sealed), message, limits ?? RUN_LIMITS);
}

/** Throws for a value that could not be sent. A worker applies the run's own limits, so these are only generous. */
export function sendableCopy<Value>(value: Value, runId: string): Value {
  const generous = { valueDepth: RUN_LIMITS.valueDepth * 4, valueBytes: Infinity };
  return adopt(value, generous, "What was given to the run", runId) as Value;
}

/** The transitions for each decision, by its id. Throws `answer_stale` or `answer_invalid`. */
export async function prepareDecisions(
  sealed: Sealed,
  scheduler: Scheduler,
  { limits }: RunSettings,
  decisions: Decisions,
): Promise<Pairs<readonly Transition[]>> {
  const checked = await checkDecisions(programOf(sealed), scheduler, decisions, Date.now(), limits);
  return checked.map(({ id, transitions }) => [id, transitions]);
}

/** Whether the run follows this very graph, also in what it trusts. */
export function followsGraph({ fingerprint, trust = "" }: RunSettings, sealed: Sealed): boolean {
  return fingerprint === sealed.fingerprint && trust === trustOf(sealed.plan);
}

/**
 * The state that an ended run goes on from. It takes the caps of the graph in hand, which the fingerprint leaves out. If
 * that graph also trusts something else, the plan must come from a worker, since only that knows the capabilities.
 */
export function prepareResume(
  sealed: Sealed,
  scheduler: Scheduler,
  settings: RunSettings,
): Pick<RunSettings, "plan"> & { snapshot: RunSnapshot; isOutdated: boolean } {
  const isOutdated = !followsGraph(settings, sealed);
  const plan = isOutdated ? settings.plan : withKeysOf(sealed.plan, settings.plan);
  return { plan, snapshot: snapshotOf(restore(snapshotOf(scheduler), plan, settings.plan)), isOutdated };
}
