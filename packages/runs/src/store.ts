import { type EventLog, type Journal, type Mailbox, PactError, type RunQueue } from "pactgraph";
import { refuseOptions } from "pactgraph/internal/visit";

/** A journal with all that workers need. */
export type QueueJournal = Journal & { readonly queue: RunQueue; readonly events: EventLog; readonly mailbox: Mailbox };

export const DEFAULT_POLL_MS = 250;

/** Throws `options_invalid` or `queue_required`. */
export function withQueue(journal: Journal): QueueJournal {
  refuseOptions(
    typeof journal?.create === "function" ? [] : ["invalid journal. Use memoryJournal(), or one for a database."],
  );
  if (journal.queue && journal.events && journal.mailbox) return journal as QueueJournal;
  const remedy = "Use sqliteJournal, postgresJournal or memoryJournal, or add the three to your own.";
  throw new PactError("queue_required", `Workers need a journal with a queue, events and a mailbox. ${remedy}`);
}

export function checkRunId(runId: unknown): void {
  refuseOptions(typeof runId === "string" && runId ? [] : ["invalid runId. Use the id of a run."]);
}

export function notAPause(name: string, ms: number): string[] {
  return Number.isInteger(ms) && ms > 0 && ms <= 3_600_000 ? [] : [`invalid ${name}. Use 1 to 3600000 milliseconds.`];
}
