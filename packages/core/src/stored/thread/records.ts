import { type Journal, journalErrors } from "../../journal/journal.ts";
import type { Carried, JournalRecord } from "../../journal/record.ts";
import { withJournal } from "../../journal/recorder.ts";
import type { Entry } from "../../state/envelope.ts";
import { quote } from "../../wording.ts";
import { readValues } from "./values.ts";

/**
 * As `Journal.read`, but ready for a replay: where a turn only refers to its thread's values, they are filled in.
 * A copy of the run takes such records along, and so does not depend on the thread.
 */
export async function readRecords(
  journal: Journal,
  runId: string,
  skip?: number,
  limit?: number,
): Promise<readonly JournalRecord[]> {
  return withThreadValues(journal, runId, await withJournal(() => journal.read(runId, skip, limit)));
}

export async function withThreadValues(
  journal: Journal,
  runId: string,
  records: readonly JournalRecord[],
): Promise<readonly JournalRecord[]> {
  const index = records.findIndex((record) => record.type === "carried" && record.entries === undefined);
  if (index < 0) return records;
  const carried = records[index] as JournalRecord & Carried;
  const { thread } = await withJournal(() => journal.summary(runId));
  const before = thread === undefined ? undefined : await readValues(journal, thread, runId);
  if (before?.version !== carried.version || !carried.keys.every((key) => before.entries.has(key))) {
    throw journalErrors.unreadable(`the values that the run ${quote(runId)} took from its thread are missing.`);
  }
  const entries = carried.keys.map((key) => [key, before.entries.get(key) as Entry] as const);
  return records.with(index, { ...carried, entries });
}
