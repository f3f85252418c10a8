import { PactError } from "../errors.ts";
import type { Journal } from "../journal/journal.ts";
import type { Mailbox } from "../journal/mailbox.ts";
import type { EventLog, RunQueue } from "../journal/queue.ts";
import { type Rule, refuseOptions, rule } from "../options.ts";
import { NEW_RUN } from "../stored/run-rules.ts";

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
