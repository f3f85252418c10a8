import { crc32 } from "node:zlib";
import { journalErrors } from "pactgraph";
import type { EventBatch } from "pactgraph/internal/journal";
import { type Database, PREPARED } from "../database.ts";
import { escapeText, unescapeText } from "../text.ts";

export async function readEvents(db: Database, runId: string, after: number, limit: number): Promise<EventBatch[]> {
  const { runs, events } = db.names;
  const rows = await db.query<Record<"last" | "crc32" | "body", string>>(
    `SELECT last::text, crc32::text, body FROM ${events} AS batch
     WHERE run = (SELECT serial FROM ${runs} WHERE id = $1) AND last > $2 ORDER BY batch.last LIMIT $3`,
    [escapeText(runId), after, limit],
    PREPARED,
  );
  return rows.map(({ last, crc32: sum, body }) => {
    if (Number(sum) === crc32(body)) return { last: Number(last), body: unescapeText(body) };
    throw journalErrors.unreadable(`the events up to ${last} of the run ${JSON.stringify(runId)} are damaged.`);
  });
}
