// An effect that untrusted content has reached does not start until a person has seen its values.
import { PactError } from "../../errors.ts";
import { type Exposure, exposureAt, keysInHand, unwaived } from "../../graph/untrusted/exposure.ts";
import { flowOf, isStrict } from "../../graph/untrusted/facts.ts";
import { joinSources, untrustedIn } from "../../state/sources.ts";
import { list, quote } from "../../wording.ts";
import { isQuotedCall } from "../agent-state.ts";
import type { VisitFrame } from "../frame.ts";
import type { Scheduler } from "../scheduler.ts";
import type { StoredError } from "../transition.ts";
import { adviceOn, failureLines, valueLines } from "./clearing.ts";
import { labelsFor, type Names } from "./labels.ts";
import { wouldBeRefused } from "./runtime-taint.ts";
import { isCleared, siteOf } from "./sources.ts";

/**
 * How untrusted content reaches this effect, if it does. `seal` has refused most such graphs. What is left are an
 * agent's calls, and taint that only a run can know of: a file, or values from a thread or a migration.
 */
function exposureOf(scheduler: Scheduler, frame: VisitFrame): Exposure<Names> | undefined {
  const { node } = frame;
  const labels = labelsFor(scheduler.choices);
  // A plan of format 2 moves to today's before any of its nodes runs.
  if (node.flow?.setting === undefined || !labels.isEffect(node) || isCleared(frame)) return undefined;
  const all = exposureAt(labels, siteOf(frame));
  const chosen = isQuotedCall(frame) ? { keys: all.keys.filter(([key]) => key !== "toolCall"), route: undefined } : all;
  const exposure = unwaived(node, chosen, (label) => untrustedIn(label) !== undefined);
  const route = exposure ? undefined : wouldBeRefused(scheduler, node);
  return route ? { keys: [], route } : exposure;
}

/** The failure of a run that cannot hold such an effect for a person, or that the strict setting stops. */
export function refuseUntrusted(scheduler: Scheduler, frame: VisitFrame, canHold: boolean): PactError | undefined {
  const { node, path } = frame;
  // A run that was migrated automatically began under looser rules. An upgrade must not fail it, so it is held instead.
  const stops = !canHold || (isStrict(node) && !flowOf(node).agentCall && !scheduler.moved?.byItself);
  const exposure = stops && exposureOf(scheduler, frame);
  if (!exposure) return undefined;
  const remedy = canHold
    ? "Have a person clear that node in later runs. This one goes on only if it is migrated to a waiver."
    : "Have a person clear that node, or waive it.";
  return new PactError("untrusted_flow", `${notStarted(frame, exposure)} ${remedy}${advice(exposure)}`, { node: path });
}

/** Why a person must look first. Nothing for an effect that has begun already, or that a person has allowed. */
export function holdUntrusted(scheduler: Scheduler, frame: VisitFrame): StoredError | undefined {
  const exposure = !frame.cleared && !frame.intent && exposureOf(scheduler, frame);
  if (!exposure) return undefined;
  const values = [...valueLines(frame, keysInHand(frame.node)), ...failureLines(frame)];
  const remedy = `Resolve it with retry to run it${values.length > 0 ? " with these values:" : ", or with fail."}`;
  const message = `${[`${notStarted(frame, exposure)} ${remedy}`, ...values].join("\n")}${advice(exposure)}`;
  return { code: "held_as_untrusted", message };
}

function notStarted({ path }: VisitFrame, { keys, route }: Exposure<Names>): string {
  const from = (sources: Names): string => list(untrustedIn(sources) ?? []);
  const reasons = keys.map(([key, sources]) => `${quote(key)} has untrusted content from ${from(sources)}`);
  if (route) reasons.push(`untrusted content from ${from(route)} may have led to it`);
  return `node ${quote(path)} is an effect, and was not started: ${reasons.join(", and ")}.`;
}

function advice({ keys, route }: Exposure<Names>): string {
  return adviceOn(keys.reduce((all, [, sources]) => joinSources(all, sources), route));
}
