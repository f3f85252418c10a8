// `pactgraph/store`: all that the author of a journal needs.
export { decodeValue, encodeValue } from "./journal/codec.ts";
export { checkJournal, withOpenJournal } from "./journal/complete.ts";
export {
  type AppendOptions,
  type Journal,
  journalErrors,
  type Lease,
  type NewRun,
  type Page,
  type RunQuery,
  type RunStatus,
  type RunSummary,
  type StoredSnapshot,
} from "./journal/journal.ts";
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
export {
  type BodyRow,
  type EntryRow,
  entryOfRow,
  escapeText,
  mailOfRows,
  noteOfRow,
  packBody,
  pageBounds,
  pageOfEntries,
  pageOfRuns,
  recordsOfRows,
  type SummaryRow,
  summaryOfRow,
  unescapeText,
  unpackBody,
} from "./journal/rows.ts";
export type { Threads, TurnChanges, TurnLease } from "./journal/threads.ts";
export { loadPeer } from "./load-peer.ts";
export { checkOptions, type Rules, rule } from "./options.ts";
