import type { Journal, RunSummary } from "../journal/journal.ts";
import type { JournalRecord } from "../journal/record.ts";
import { type StoredRun, storedRunOf } from "../stored/read-run.ts";
import { readRecords } from "../stored/thread/records.ts";

/**
 * As `readRun`, for the run as it was when its summary was read, and with its records. It reads only the records that
 * follow `known`, so a tool that polls fetches each one once.
 *
 * @example
 * const { run, records } = await readHistory(journal, await journal.summary(runId), before?.records);
 * @throws `run_not_found`, `journal_unreadable` or `journal_failed`.
 */
export async function readHistory(
  journal: Journal,
  summary: RunSummary,
  known: readonly JournalRecord[] = [],
): Promise<{ run: StoredRun; records: readonly JournalRecord[] }> {
  const records = known.concat(await readRecords(journal, summary.runId, known.length)).slice(0, summary.length);
  return { run: await storedRunOf(journal, summary, records), records };
}
