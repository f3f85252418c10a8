import { crc32 } from "node:zlib";
import { type EventLog, journalErrors } from "pactgraph";
import type { EventBatch } from "pactgraph/internal/journal";
import { SINCE } from "./migrations.ts";
import { escapeText, type Store, unescapeText } from "./store.ts";

/** It needs the write lock, and does not check the lease. */
export function insertEvents(store: Store, serial: number, { last, body }: EventBatch): void {
  const { changes } = store
    .sql("UPDATE runs SET last_event = :last WHERE serial = :serial AND coalesce(last_event, 0) < :last")
    .run({ serial, last });
  const text = escapeText(body);
  if (changes > 0) store.sql("INSERT INTO events VALUES (?, ?, ?, ?)").run(serial, last, crc32(text), text);
}

export function sqliteEvents(store: Store): EventLog {
  function select(runId: string, after: number, limit: number): EventBatch[] {
    const rows = store
      .sql<EventBatch & { crc32: number }>(
        "SELECT last, crc32, body FROM runs JOIN events ON run = serial WHERE id = ? AND last > ? ORDER BY last LIMIT ? + 0",
      )
      .all(escapeText(runId), after, limit);
    return rows.map(({ last, body, crc32: sum }) => {
      if (sum === crc32(body)) return { last, body: unescapeText(body) };
      throw journalErrors.unreadable(`the events up to ${last} of the run ${JSON.stringify(runId)} are damaged.`);
    });
  }
  return { read: (...query) => store.reading(() => (store.has(SINCE.queue) ? select(...query) : [])) };
}
