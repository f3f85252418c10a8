// The plan is most of what a short turn stores, so the turns of a thread share one copy. In its place, a turn's first
// record has the number of a row in `plans`.
import { crc32 } from "node:zlib";
import type { GraphPlan } from "pactgraph";
import { decodePlan, encodePlan, type JournalRecord, journalErrors } from "pactgraph/store";
import type { RunRow, Store } from "./store.ts";

/** A new run's records as they are to be stored. If it has a thread, that must have its row by now. */
export function sharePlan(
  store: Store,
  { thread }: RunRow,
  records: readonly JournalRecord[],
): readonly JournalRecord[] {
  const [first] = records;
  if (thread === null || first?.type !== "started") return records;
  const body = encodePlan(first.plan);
  const row = { thread, crc32: crc32(body), body };
  const known = "SELECT serial FROM plans WHERE thread = :thread AND crc32 = :crc32 AND body = :body";
  const added = "INSERT INTO plans (thread, crc32, body) VALUES (:thread, :crc32, :body) RETURNING serial";
  const plan = store.sql(known).pluck().get(row) ?? store.sql(added).pluck().get(row);
  return records.with(0, { ...first, plan: plan as GraphPlan });
}

/** The reverse of `sharePlan`, for any of a run's records. */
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
