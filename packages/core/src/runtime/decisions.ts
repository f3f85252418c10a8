// What people hand to `resume`. All of it is checked before any of it is recorded.
import { blame, PactError } from "../errors.ts";
import { ExitValue } from "../graph/exit.ts";
import type { VisitFrame } from "../scheduler/frame.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { type OpenItem, openItems, type Question } from "../scheduler/status.ts";
import type { Transition } from "../scheduler/transition.ts";
import { list, outsideSet, quote } from "../wording.ts";
import { finishing } from "./drive-visit.ts";
import type { Resolution, ResumeOptions } from "./options.ts";
import { checkAnswer } from "./questions.ts";
import type { Decided, Session } from "./session.ts";
import { checkExit, checkWrites } from "./writes.ts";

type Decisions = Pick<ResumeOptions, "answers" | "resolutions">;

/** What the run waits for, by id. Throws `answer_stale` if a decision is for anything else. */
export function matchOpenItems(
  { root }: Scheduler,
  { answers = {}, resolutions = {} }: Decisions,
): Map<string, OpenItem> {
  const open = new Map(openItems(root).map((found) => [found.item.id, found]));
  for (const [kind, given, what] of [
    ["question", answers, "open question"],
    ["in-doubt", resolutions, "visit in doubt"],
  ] as const) {
    const stale = Object.keys(given).find((id) => open.get(id)?.item.kind !== kind);
    if (stale === undefined) continue;
    const ids = [...open.values()].filter(({ item }) => item.kind === kind).map(({ item }) => item.id);
    const cause = `This run has no ${what} with the id ${quote(stale)}: it is unknown, or has been settled.`;
    throw new PactError("answer_stale", `${cause} Nothing was recorded. Open now: ${list(ids)}.`);
  }
  return open;
}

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
    for (const transition of await checkResolution(session, frame, id, resolution)) decided.push({ frame, transition });
  }
  return decided;
}

async function checkResolution(
  session: Session,
  frame: VisitFrame,
  id: string,
  resolution: Resolution,
): Promise<Transition[]> {
  const { action, by } = resolution ?? {};
  const [problem] = outsideSet("action", action, ["retry", "complete", "fail"]);
  if (problem || (by !== undefined && typeof by !== "string")) {
    const message = `The resolution of ${quote(id)} has an ${problem ?? "invalid `by`. Use a string."}`;
    throw new PactError("answer_invalid", message, { node: frame.path });
  }
  const resolved: Transition = { type: "resolved", id, action, ...(by !== undefined && { by }) };
  if (resolution.action !== "complete") return [resolved];

  const { node, view } = frame;
  const { outcome = node.outcomes.length === 1 ? (node.outcomes[0] as string) : "done", writes } = resolution;
  try {
    checkExit(node, new ExitValue(outcome, writes));
    const changes = await checkWrites(session.code.ofVisit(node), view, writes, session.limits);
    return [resolved, finishing(session, frame, { outcome, changes, checkpoints: undefined })];
  } catch (thrown) {
    throw blame(frame.path, thrown);
  }
}
