// Which of the answers and resolutions that people hand in still count.
import { PactError } from "../errors.ts";
import { list, quote } from "../wording.ts";
import { childrenOf, type Frame, type VisitFrame } from "./frame.ts";
import type { Scheduler } from "./scheduler.ts";
import { type OpenItem, openItems, type Question } from "./status.ts";
import type { Transition, TransitionOf } from "./transition.ts";

/** A person's answer. `by` is recorded as given, so take it from your own sign-in. */
export interface Answer {
  value: unknown;
  by?: string;
}

/** Settles a visit that is in doubt: run it again, give it up, or record what it is known to have done. */
export type Resolution = { by?: string } & (
  | { action: "retry" }
  | { action: "fail" }
  | { action: "complete"; outcome?: string; writes?: Record<string, unknown> }
);

export interface Decisions {
  /** By question id. */
  answers?: Record<string, Answer>;
  /** By the id of the doubt. */
  resolutions?: Record<string, Resolution>;
}

/** One answer or resolution, still to be checked against its node's schemas. `at` is when it was given. */
export type Decision = { readonly id: string } & (
  | { readonly question: Question; readonly answer: Answer; readonly at: number }
  | { readonly resolution: Resolution }
);

/** Finds the visit that each decision is for. Throws `answer_stale` if one is for nothing that is open at `now`. */
export function matchDecisions(
  scheduler: Scheduler,
  { answers = {}, resolutions = {} }: Decisions,
  now: number,
): { frame: VisitFrame; decision: Decision }[] {
  if (Object.keys(answers).length + Object.keys(resolutions).length === 0) return [];
  // A run that is cancelled for good still needs its doubts settled.
  const open = new Map(openItems(scheduler.root).map((found) => [found.item.id, found]));
  const find = (id: string, kind: OpenItem["item"]["kind"]): OpenItem => {
    const found = open.get(id);
    if (found?.item.kind === kind) return found;
    const ids = [...open.values()].filter(({ item }) => item.kind === kind).map(({ item }) => item.id);
    const what = kind === "question" ? "open question" : "visit in doubt";
    const cause = `This run has no ${what} with the id ${quote(id)}: it is unknown, or has been settled.`;
    throw new PactError("answer_stale", `${cause} Nothing was recorded. Open now: ${list(ids)}.`);
  };
  return [
    ...Object.entries(answers).map(([id, answer]) => {
      const { item, frame } = find(id, "question");
      if (!isOverdue(frame, now)) return { frame, decision: { id, question: item as Question, answer, at: now } };
      throw new PactError("answer_stale", `The time to answer ${quote(id)} has run out. Nothing was recorded.`);
    }),
    ...Object.entries(resolutions).map(([id, resolution]) => ({
      frame: find(id, "in-doubt").frame,
      decision: { id, resolution },
    })),
  ];
}

/** Whether the question's own time has run out, or that of a sleep which it races. The run need not have woken. */
export function isOverdue(frame: VisitFrame, now: number): boolean {
  const isDue = (open: Frame): boolean => open.type === "visit" && (open.wait?.dueAt ?? Infinity) <= now;
  for (let around = frame.parent; around; around = around.parent) {
    if (around.node.type === "race" && childrenOf(around).some(isDue)) return true;
  }
  return isDue(frame);
}

/** What a `complete` resolution says that its visit has done. Any other decision gives nothing. */
export function resultIn(transitions: readonly Transition[]): TransitionOf<"finished"> | undefined {
  const last = transitions.at(-1);
  return transitions[0]?.type === "resolved" && last?.type === "finished" ? last : undefined;
}

/** Whether a checked decision suits the visit. One that was checked against another version of the graph may not. */
export function suitsVisit({ node }: VisitFrame, transitions: readonly Transition[]): boolean {
  const result = resultIn(transitions);
  if (result === undefined) return true;
  const written = result.changes.map(({ key }) => key);
  const areDeclared = written.every((name) => node.writes.some(({ key }) => key === name));
  const areComplete = node.writes.every(({ key, optional }) => optional || written.includes(key));
  return areDeclared && areComplete && node.outcomes.includes(result.outcome);
}
