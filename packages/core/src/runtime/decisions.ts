// What people hand to `resume`. All of it is checked before any of it is recorded.
import { blame, PactError } from "../errors.ts";
import type { VisitCode } from "../graph/code.ts";
import { ExitValue } from "../graph/exit.ts";
import type { RunLimits } from "../limits.ts";
import type { OpenItem, Question } from "../scheduler/status.ts";
import type { Transition } from "../scheduler/transition.ts";
import { outsideSet, quote } from "../wording.ts";
import { finishing } from "./finish.ts";
import type { VisitSite } from "./host.ts";
import { type Decisions, matchOpenItems } from "./open-items.ts";
import type { Resolution } from "./options.ts";
import { checkAnswer } from "./questions.ts";
import type { Decided, Session } from "./session.ts";
import { checkExit, checkWrites } from "./writes.ts";

export async function checkDecisions(session: Session, decisions: Decisions): Promise<Decided[]> {
  const open = matchOpenItems(session.scheduler, decisions);
  const decided: Decided[] = [];
  for (const [id, answer] of Object.entries(decisions.answers ?? {})) {
    const { item, frame } = open.get(id) as OpenItem;
    const code = session.code.ofVisit(frame.node);
    decided.push({ frame, transition: await checkAnswer(code, item as Question, answer, session.limits) });
  }
  for (const [id, resolution] of Object.entries(decisions.resolutions ?? {})) {
    const { frame } = open.get(id) as OpenItem;
    const transitions = await checkResolution(session.code.ofVisit(frame.node), frame, id, resolution, session.limits);
    for (const transition of transitions) decided.push({ frame, transition });
  }
  return decided;
}

export async function checkResolution(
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
    const changes = await checkWrites(code, view, writes, limits);
    return [resolved, finishing(code, site, { outcome, changes, checkpoints: undefined }, limits, true)];
  } catch (thrown) {
    throw blame(site.path, thrown);
  }
}
