// `pactgraph/store`: all that the author of a journal needs.
export { decodeValue, encodeValue } from "./journal/codec.ts";
export { checkJournal, withOpenJournal } from "./journal/complete.ts";
export * from "./journal/journal.ts";
export type { Mail, Mailbox, MailQuery, PostOptions, StoredMail } from "./journal/mailbox.ts";
export { type Note, type NoteStore, POINTS_PER_TERM } from "./journal/notes.ts";
export { decodePlan, encodePlan } from "./journal/plan-codec.ts";
export {
  type Claim,
  type ClaimEnd,
  type ClaimQuery,
  type EventBatch,
  type EventLog,
  type GraphVersion,
  localHints,
  type QueueEntry,
  type RunQueue,
  type ServedGraph,
} from "./journal/queue.ts";
export type { JournalRecord } from "./journal/record.ts";
export { decodeRecord, encodeRecord } from "./journal/record-codec.ts";
export * from "./journal/rows.ts";
export type { Threads, TurnChanges, TurnLease } from "./journal/threads.ts";
export { loadPeer } from "./load-peer.ts";
export { checkOptions, type Rules, rule } from "./options.ts";
