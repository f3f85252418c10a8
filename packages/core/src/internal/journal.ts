// Internal: names for what a journal's optional abilities take and give, for Pactgraph's own journals. Anyone else's
// gets these types by inference from `Journal`.
export type { StoredSnapshot } from "../journal/journal.ts";
export type { Mail, MailQuery, PostOptions, StoredMail } from "../journal/mailbox.ts";
export type { Claim, ClaimEnd, ClaimQuery, EventBatch, QueueEntry, ServedGraph } from "../journal/queue.ts";
export type { TurnLease } from "../journal/threads.ts";
