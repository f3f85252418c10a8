// Holds what people hand in to the schemas of the node that it is for.
import { blame, PactError } from "../errors.ts";
import type { VisitCode } from "../graph/code.ts";
import { ExitValue } from "../graph/exit.ts";
import type { RunLimits } from "../limits.ts";
import type { Decision, Resolution } from "../scheduler/decisions.ts";
import type { Transition } from "../scheduler/transition.ts";
import { outsideSet, quote } from "../wording.ts";
import { finishing } from "./finish.ts";
import type { VisitSite } from "./host.ts";
import { readsOf } from "./reads.ts";
import { checkAnswer } from "./waits.ts";
import { checkExit, checkWrites } from "./writes.ts";

/** What is to be recorded for an answer or a resolution. Throws `answer_invalid`, or what a node's own write would. */
export async function checkDecision(
  code: VisitCode,
  site: VisitSite,
  decision: Decision,
  limits: RunLimits,
): Promise<Transition[]> {
  if ("resolution" in decision) return checkResolution(code, site, decision.id, decision.resolution, limits);
  return [await checkAnswer(code, decision.question, decision.answer, decision.at, limits)];
}

async function checkResolution(
  code: VisitCode,
  site: VisitSite,
  id: string,
  resolution: Resolution,
  limits: RunLimits,
): Promise<Transition[]> {
  const { action, by } = resolution ?? {};
  const [problem] = outsideSet("action", action, ["retry", "complete", "fail"]);
  if (problem || (by !== undefined && typeof by !== "string")) {
    const message = `The resolution of ${quote(id)} has an ${problem ?? "invalid `by`. Use a string."}`;
    throw new PactError("answer_invalid", message, { node: site.path });
  }
  const resolved: Transition = { type: "resolved", id, action, ...(by !== undefined && { by }) };
  if (resolution.action !== "complete") return [resolved];

  const { node, view } = site;
  const { outcome = node.outcomes.length === 1 ? (node.outcomes[0] as string) : "done", writes } = resolution;
  try {
    checkExit(node, new ExitValue(outcome, writes));
    const changes = await checkWrites(code, { view, state: await readsOf(code, site, limits) }, writes, limits);
    return [resolved, finishing(code, site, { outcome, changes, checkpoints: undefined }, limits, true)];
  } catch (thrown) {
    throw blame(site.path, thrown);
  }
}
