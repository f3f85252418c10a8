import { type EventLog, type Journal, type Mailbox, PactError, type RunQueue } from "pactgraph";
import { NEW_RUN, type Rule, refuseOptions, rule } from "pactgraph/internal/visit";

/** A journal with all that workers need. */
export type QueueJournal = Journal & { readonly queue: RunQueue; readonly events: EventLog; readonly mailbox: Mailbox };

export const DEFAULT_POLL_MS = 250;
export const POLL_MS: Rule = rule.whole(1, 3_600_000);

/** Throws `options_invalid` or `queue_required`. */
export function withQueue(journal: Journal): QueueJournal {
  refuseOptions(NEW_RUN.journal("journal", journal));
  if (journal.queue && journal.events && journal.mailbox) return journal as QueueJournal;
  const remedy = "Use sqliteJournal, postgresJournal or memoryJournal, or add the three to your own.";
  throw new PactError("queue_required", `Workers need a journal with a queue, events and a mailbox. ${remedy}`);
}

export function checkRunId(runId: unknown): void {
  refuseOptions(rule.name("runId", runId));
}
