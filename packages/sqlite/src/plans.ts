// In journal format 2, the turns of a thread shared one copy of their plan. In its place, such a turn's first record has
// the number of a row in `plans`.
import { crc32 } from "node:zlib";
import { decodePlan, type JournalRecord, journalErrors } from "pactgraph/store";
import type { RunRow, Store } from "./store.ts";

/** For any of a run's records. */
export function restorePlan(store: Store, { id, thread }: RunRow, records: JournalRecord[]): JournalRecord[] {
  const [first] = records;
  if (first?.type !== "started" || typeof first.plan !== "number") return records;
  const row = store
    .sql<{ crc32: number; body: string }>("SELECT crc32, body FROM plans WHERE serial = ? AND thread = ?")
    .get(first.plan, thread);
  if (row === undefined || row.crc32 !== crc32(row.body)) {
    throw journalErrors.unreadable(`the plan of the run "${id}" is damaged.`);
  }
  return records.with(0, Object.freeze({ ...first, plan: decodePlan(row.body) }));
}
