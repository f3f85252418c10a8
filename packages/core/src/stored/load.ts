// Brings a stored run's state into memory: from its snapshot if it has one, and a page of records at a time.
import { type Journal, journalErrors, type StoredSnapshot } from "../journal/journal.ts";
import type { JournalRecord } from "../journal/record.ts";
import { Replay, type StoredPlan } from "../journal/replay.ts";
import { replayCost, startFrom, type Tail } from "../journal/snapshots.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { readRecords, withThreadValues } from "./thread/records.ts";

/** A page is about this large, as far as the pages before it can tell. */
const PAGE_COST = 8_000_000;
const FIRST_PAGE = 64;
const LONGEST_PAGE = 1024;
/** A run this short seldom has a snapshot, and gains little from one. */
const FEW_RECORDS = 8;

export interface LoadedRun extends Tail {
  readonly scheduler: Scheduler;
  readonly stored: StoredPlan;
}

export interface LoadOptions {
  readonly inHand?: StoredPlan | undefined;
  /** Leaves out later records, so that the state agrees with a summary although the run goes on. */
  readonly length?: number;
  readonly withoutSnapshot?: boolean;
  /** All of the run's records, if the caller has them. */
  readonly records?: readonly JournalRecord[] | undefined;
}

/** Throws `run_not_found` or `journal_unreadable`. */
export async function loadRun(journal: Journal, runId: string, options: LoadOptions = {}): Promise<LoadedRun> {
  const { withoutSnapshot, records, length = Infinity } = options;
  if (!withoutSnapshot && !records && length > FEW_RECORDS) {
    try {
      const snapshot = await journal.readSnapshot(runId);
      const loaded = snapshot && snapshot.length <= length && (await loadFrom(snapshot, journal, runId, options));
      if (loaded) return loaded;
    } catch {
      // Whatever is really wrong with the run, the replay from its start will say.
    }
  }
  return (await loadFrom(undefined, journal, runId, options)) as LoadedRun;
}

async function loadFrom(
  snapshot: StoredSnapshot | undefined,
  journal: Journal,
  runId: string,
  { inHand, records: all, length = all?.length ?? Infinity }: LoadOptions,
): Promise<LoadedRun | undefined> {
  const replay = new Replay({ inHand });
  if (snapshot && !startFrom(replay, snapshot)) return undefined;
  let cost = 0;
  // The snapshot's own last record is read too, which shows that the journal has all that it covers.
  let overlap = snapshot ? 1 : 0;
  for (let limit = FIRST_PAGE; ; overlap = 0) {
    const page = await (all
      ? withThreadValues(journal, runId, all)
      : readRecords(journal, runId, replay.length - overlap, limit));
    const records = page.slice(overlap, overlap + length - replay.length);
    // A migration was checked against a full replay, in which fewer nodes may have begun than in a snapshot.
    if (snapshot && (page.length < overlap || records.some(({ type }) => type === "migrated"))) return undefined;
    replay.apply(records);
    const pageCost = records.reduce((sum, record) => sum + replayCost(record), 0);
    cost += pageCost;
    if (page.length < limit || replay.length >= length) break;
    limit = Math.max(1, Math.min(LONGEST_PAGE, limit * 4, Math.floor((limit * PAGE_COST) / pageCost)));
  }
  if (replay.deleted) throw journalErrors.notFound(runId);
  const snapshotCost = snapshot?.body.length ?? 0;
  return {
    scheduler: replay.scheduler,
    stored: replay.stored as StoredPlan,
    length: replay.length,
    cost,
    snapshotCost,
  };
}
