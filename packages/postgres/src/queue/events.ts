import { type EventBatch, escapeText, unpackBody } from "pactgraph/store";
import type { Database } from "../database.ts";
import { asText } from "../sql.ts";
import { PREPARED } from "../statements.ts";

export async function readEvents(db: Database, runId: string, after: number, limit: number): Promise<EventBatch[]> {
  const { runs, events } = db.names;
  const rows = await db.query<Record<"last" | "crc32" | "body", string>>(
    `SELECT ${asText("last", "crc32")}, body FROM ${events} AS batch
     WHERE run = (SELECT serial FROM ${runs} WHERE id = $1) AND last > $2 ORDER BY batch.last LIMIT $3`,
    [escapeText(runId), after, limit],
    PREPARED,
  );
  return rows.map((row) => ({
    last: Number(row.last),
    body: unpackBody(row, `the batch of events up to ${row.last} of the run ${JSON.stringify(runId)}`),
  }));
}
