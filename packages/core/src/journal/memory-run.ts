import type { EventBatch } from "./events.ts";
import type { AppendOptions, Lease, NewRun, StoredSnapshot } from "./journal.ts";
import type { StoredMail } from "./mailbox.ts";
import type { GraphVersion } from "./queue.ts";
import type { JournalRecord } from "./record.ts";

/** A run as `memoryJournal` keeps it. */
export interface MemoryRun {
  needsNobody: boolean;
  readonly run: NewRun;
  readonly serial: number;
  readonly createdAt: number;
  readonly records: JournalRecord[];
  /** Made by the first post. */
  mail?: RunMail;
  snapshot?: StoredSnapshot;
  status: AppendOptions["status"];
  owner: Lease | undefined;
  dueAt?: number | undefined;
  follows?: GraphVersion | undefined;
  mailSeen?: number;
  /** Since when its new mail has waited, in real time. */
  mailAt?: number;
  attempts?: number;
  events?: EventBatch[];
  givenBack?: { by: string[]; until: number; problem: string | undefined } | undefined;
}

export interface RunMail {
  readonly byId: Map<string, StoredMail>;
  readonly byTopic: Map<string, StoredMail[]>;
}
