// Decisions that are stored for a run, but that its owner has yet to take.
import type { Journal } from "../journal/journal.ts";
import type { TransitionOf } from "../scheduler/transition.ts";
import { decisionMailId, readMail } from "../stored/mail.ts";

export type SentDecision = TransitionOf<"answered" | "resolved">;

/** By the id of the question or doubt. */
export async function sentDecisions(
  { mailbox }: Journal,
  runId: string,
  ids: readonly string[],
): Promise<Map<string, SentDecision>> {
  if (mailbox === undefined || ids.length === 0) return new Map();
  const mail = await readMail(mailbox, runId, { topics: [], ids: ids.map(decisionMailId) });
  return new Map([...mail.decisions].map(([id, [first]]) => [id, first as SentDecision]));
}
