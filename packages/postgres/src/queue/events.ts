import { type BodyRow, type EventBatch, escapeText, type NewEvents } from "pactgraph/store";
import { BODY, type Packed, packText, storedBody, unpackText } from "../bodies.ts";
import type { Database } from "../database.ts";
import type { Names } from "../schema.ts";
import { asText, TEXT } from "../sql.ts";
import { PREPARED } from "../statements.ts";
import type { Columns } from "../together.ts";

export type PackedEvents = NewEvents & Packed;

export function packEvents(events: NewEvents | undefined): PackedEvents | undefined {
  return events && { ...events, ...packText(events.body) };
}

export const EVENTS: Columns<{ readonly events: PackedEvents | undefined }> = {
  after: ["bigint", ({ events }) => events?.after],
  last: ["bigint", ({ events }) => events?.last],
  crc32: ["bigint", ({ events }) => events?.crc32],
  body: [TEXT, ({ events }) => events?.body],
};

/** For a WITH clause whose table `owned` has those columns, the `run`, and its `last_event` as `last_before`. */
export function storeEvents({ events }: Names): string {
  return `replaced AS (
    DELETE FROM ${events} WHERE ctid = ANY (ARRAY(
      SELECT found FROM owned, LATERAL (
        SELECT ctid AS found FROM ${events} AS batch WHERE batch.run = owned.run AND batch.last > after OFFSET 0
      ) AS later WHERE last > last_before AND after < last_before
    ))
  ), batch AS (
    INSERT INTO ${events} (run, last, crc32, body, deflated)
    SELECT run, last, crc32, ${storedBody("body")} FROM owned WHERE last > last_before
  )`;
}

export async function readEvents(db: Database, runId: string, after: number, limit: number): Promise<EventBatch[]> {
  const { runs, events } = db.names;
  const rows = await db.query<BodyRow & { last: string }>(
    `SELECT ${asText("last", "crc32")}, ${BODY} AS body FROM ${events} AS batch
     WHERE run = (SELECT serial FROM ${runs} WHERE id = $1) AND last > $2 ORDER BY batch.last LIMIT $3`,
    [escapeText(runId), after, limit],
    PREPARED,
  );
  return rows.map((row) => batchOf(row, row.last, runId));
}

/** Throws `journal_unreadable`. */
export function batchOf(row: BodyRow, last: string, runId: string): EventBatch {
  return {
    last: Number(last),
    body: unpackText(row, `the batch of events up to ${last} of the run ${JSON.stringify(runId)}`),
  };
}
