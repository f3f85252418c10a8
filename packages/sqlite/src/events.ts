import { type BodyRow, type EventBatch, escapeText, type NewEvents, packBody, unpackBody } from "pactgraph/store";
import type { Store } from "./store.ts";

/** It needs the write lock, and does not check the lease. */
export function insertEvents(store: Store, serial: number, { after, last, body }: NewEvents): void {
  const { changes } = store
    .sql("UPDATE runs SET last_event = :last WHERE serial = :serial AND coalesce(last_event, 0) < :last")
    .run({ serial, last });
  if (changes === 0) return;
  store.sql("DELETE FROM events WHERE run = ? AND last > ?").run(serial, after);
  store.sql("INSERT INTO events VALUES (:serial, :last, :crc32, :body)").run({ serial, last, ...packBody(body) });
}

export function readEvents(store: Store, runId: string, after: number, limit: number): EventBatch[] {
  const batches = `SELECT last, crc32, body FROM runs JOIN events ON run = serial
    WHERE id = ? AND last > ? ORDER BY last LIMIT ? + 0`;
  return store
    .select<BodyRow & { last: number }>(batches, escapeText(runId), after, limit)
    .map((row) => ({ last: row.last, body: unpackBody(row, `an event of the run ${JSON.stringify(runId)}`) }));
}
