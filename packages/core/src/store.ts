// `pactgraph/store`: all that the author of a journal needs.
export { decodeValue, encodeValue } from "./journal/codec.ts";
export { checkJournal, withOpenJournal } from "./journal/complete.ts";
export type { EventBatch, EventLog, NewEvents } from "./journal/events.ts";
export { type Journal, journalErrors } from "./journal/journal.ts";
export type { AppendOptions, Lease, StoredSnapshot } from "./journal/lease.ts";
export type { Mail, Mailbox, MailQuery, PostOptions, StoredMail } from "./journal/mailbox.ts";
export { type Note, type NoteStore, POINTS_PER_TERM } from "./journal/notes.ts";
export type { Part } from "./journal/parts.ts";
export { decodePlan } from "./journal/plan-codec.ts";
export {
  type Claim,
  type ClaimEnd,
  type ClaimQuery,
  type GraphVersion,
  localHints,
  type NewTurn,
  type QueueEntry,
  type ReadSoFar,
  type RunQueue,
  type ServedGraph,
} from "./journal/queue.ts";
export type { JournalRecord } from "./journal/record.ts";
export { decodeRecord, encodeRecord, partNamedBy, type SplitRecords, splitRecords } from "./journal/record-codec.ts";
export type { BodyRow, EntryRow, SummaryRow } from "./journal/rows.ts";
export { escapeText, fromRows, packBody, pageBounds, unescapeText, unpackBody } from "./journal/rows.ts";
export type { NewRun, Page, RunQuery, RunStatus, RunSummary } from "./journal/summary.ts";
export type { LeftByTurn, Threads, TurnChanges, TurnLease } from "./journal/threads.ts";
export { loadPeer } from "./load-peer.ts";
export { checkOptions, type Rules, rule } from "./options.ts";
