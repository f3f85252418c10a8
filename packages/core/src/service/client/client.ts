// What the calls of a client share: its journal, and the ways to see where a run stands.

import { onAbort } from "../../driver/abort.ts";
import { resultOf } from "../../driver/drive.ts";
import type { Run } from "../../driver/options.ts";
import { hasCode } from "../../errors.ts";
import type { Sealed } from "../../graph/seal.ts";
import { journalErrors } from "../../journal/journal.ts";
import type { QueueEntry } from "../../journal/queue.ts";
import { withJournal } from "../../journal/recorder.ts";
import { type Ending, endingAtRest } from "../../scheduler/ending.ts";
import { reviveError } from "../../scheduler/transition.ts";
import { type LoadedRun, loadRun } from "../../stored/load.ts";
import { type Delivery, mailQuery, openMail } from "../../stored/mail.ts";
import { graphChanged } from "../../stored/migrate.ts";
import type { Clock } from "../../time.ts";
import { Alarm } from "../alarm.ts";
import { checkRunId, type QueueJournal } from "../store.ts";

const FIRST_PAUSE_MS = 10;

export interface Client {
  readonly journal: QueueJournal;
  /** Other versions of graphs, for their schemas. */
  readonly graphs: readonly Sealed[];
  readonly clock: Clock;
  readonly pollMs: number;
}

/** A run at one moment, with the decisions and the cancel that wait in its mail. */
export interface Standing extends LoadedRun {
  readonly entry: QueueEntry;
  readonly mail: Delivery;
}

export function entryOf({ journal }: Client, runId: string, withRecords = false): Promise<QueueEntry> {
  checkRunId(runId);
  return withJournal(() => journal.queue.entry(runId, { withRecords }));
}

export async function standingOf(client: Client, entry: QueueEntry, inHand?: Sealed): Promise<Standing> {
  const { journal } = client;
  const { runId, length, records } = entry;
  const loaded = await loadRun(journal, runId, { inHand, length, records });
  const unread = entry.hasMail && entry.status !== "completed";
  const mail = unread ? await withJournal(() => journal.mailbox.read(runId, mailQuery(loaded.scheduler, []))) : [];
  return { ...loaded, entry, mail: openMail(mail) };
}

export async function look(client: Client, runId: string, inHand?: Sealed): Promise<Standing> {
  return standingOf(client, await entryOf(client, runId, true), inHand);
}

/** The version of the graph that the run follows. Throws `graph_changed`. */
export function graphFor({ graphs }: Client, sealed: Sealed, { stored }: LoadedRun): Sealed {
  const versions = [sealed, ...graphs.filter(({ plan }) => plan.graph === sealed.plan.graph)];
  const own = versions.find(({ fingerprint }) => fingerprint === stored.fingerprint);
  if (own) return own;
  throw graphChanged(stored, sealed, "Pass the graph that it had, or add that to the graphs option of journalRuns.");
}

export function isOpen({ status }: QueueEntry): boolean {
  return status === "running" || status === "suspended";
}

/** Where a run stands that has ended, and that no worker has yet to cancel for good. */
export async function ifEnded(client: Client, entry: QueueEntry): Promise<Standing | undefined> {
  if (isOpen(entry) || entry.owned) return undefined;
  const standing = await standingOf(client, entry);
  return standing.mail.cancel?.final ? undefined : standing;
}

export function toRun({ entry, scheduler }: Standing): Run {
  const { status, error } = scheduler.end ?? {};
  let ending: Ending = status === "cancelled" ? { status } : endingAtRest(scheduler);
  if (error) ending = { status: "failed", error: reviveError(error) };
  return resultOf(entry.runId, scheduler, ending);
}

/** Gives the run's entry now, and again whenever it may have changed. After the first, it sits out the journal's trouble. */
export async function* entries(client: Client, runId: string, signal?: AbortSignal): AsyncGenerator<QueueEntry, never> {
  signal?.throwIfAborted();
  const alarm = new Alarm();
  const stopListening = client.journal.queue.listen(runId, alarm.ring);
  const forget = signal && onAbort(signal, alarm.ring);
  try {
    let last = await entryOf(client, runId);
    yield last;
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs *= 2) {
      await alarm.sleep(Math.min(pauseMs, client.pollMs));
      signal?.throwIfAborted();
      const entry = await entryOf(client, runId).catch(unlessOutage);
      if (entry === undefined) continue;
      if (entry.createdAt !== last.createdAt) throw journalErrors.notFound(runId);
      if (entry.length !== last.length || entry.lastEvent !== last.lastEvent) pauseMs = FIRST_PAUSE_MS;
      last = entry;
      yield entry;
    }
  } finally {
    stopListening();
    forget?.();
  }
}

/** A pool or a file that its owner has closed will not come back. */
export function unlessOutage(error: unknown): undefined {
  if (hasCode(error, "journal_failed") && !/after calling end|connection is not open/.test(error.message)) return;
  throw error;
}
