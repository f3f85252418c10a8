// A claim's events and its end, where no records go with them. The writes of many claims share a statement.
import { type ClaimEnd, escapeText } from "pactgraph/store";
import type { Database } from "../database.ts";
import { asText, DURABLY, NOW, NOW_MS, TEXT, UUID } from "../sql.ts";
import { PREPARED } from "../statements.ts";
import { byPlace, type Columns, type IfLocked, tableOf } from "../together.ts";
import { EVENTS, type PackedEvents, storeEvents } from "./events.ts";

export interface ClaimWrite {
  readonly serial: string;
  readonly owner: string;
  readonly events: PackedEvents | undefined;
  readonly end?: ClaimEnd & { readonly worker: string; readonly mailLength: number };
}

export const ONE_ATTEMPT_LESS = "greatest(attempts - 1, 0)";

const COLUMNS: Columns<ClaimWrite> = {
  run: ["bigint", ({ serial }) => serial],
  holder: [UUID, ({ owner }) => owner],
  ...EVENTS,
  ends: ["boolean", ({ end }) => end !== undefined],
  follows: [TEXT, ({ end }) => end?.follows?.fingerprint],
  version: ["bigint", ({ end }) => end?.follows?.version],
  sets_due: ["boolean", ({ end }) => end?.dueAt !== undefined],
  due: ["bigint", ({ end }) => end?.dueAt && Math.min(Math.ceil(end.dueAt), Number.MAX_SAFE_INTEGER)],
  seen: ["integer", ({ end }) => (end?.givenBack ? undefined : end?.mailLength)],
  worker: [UUID, ({ end }) => end?.givenBack && end.worker],
  avoid_ms: ["double precision", ({ end }) => end?.givenBack?.forMs],
  reason: [TEXT, ({ end }) => end?.givenBack?.problem && escapeText(end.givenBack.problem)],
};

/** Gives a row for each write whose owner still had the run. */
export async function storeWrites(db: Database, writes: readonly ClaimWrite[], ifLocked: IfLocked): Promise<unknown[]> {
  const { runs } = db.names;
  const values: unknown[] = [];
  const rows = await db.query<{ place: string }>(
    `WITH owned AS (
       SELECT * FROM ${tableOf("given", COLUMNS, writes, values)}, LATERAL (
         SELECT last_event AS last_before FROM ${runs} WHERE serial = run AND owner = holder FOR NO KEY UPDATE ${ifLocked}
       ) AS locked
     ), ${storeEvents(db.names)}
     UPDATE ${runs} SET
       last_event = greatest(last_event, last),
       owner = CASE WHEN NOT ends THEN owner END,
       lease_until = CASE WHEN ends THEN 'epoch' ELSE lease_until END,
       fingerprint = coalesce(follows, fingerprint),
       graph_version = coalesce(version, graph_version),
       due_at = CASE WHEN sets_due THEN due ELSE due_at END,
       mail_seen = coalesce(seen, mail_seen),
       mail_at = CASE WHEN seen > mail_seen THEN ${NOW_MS} ELSE mail_at END,
       attempts = CASE WHEN NOT ends THEN attempts WHEN worker IS NULL THEN 0 ELSE ${ONE_ATTEMPT_LESS} END,
       problem = CASE WHEN ends THEN reason ELSE problem END,
       avoided_by = CASE
         WHEN NOT ends THEN avoided_by
         WHEN worker IS NOT NULL THEN pg_catalog.array_append(CASE WHEN avoided_until > ${NOW} THEN avoided_by END, worker) END,
       avoided_until = CASE WHEN ends THEN ${NOW} + avoid_ms * interval '1 millisecond' ELSE avoided_until END
     FROM owned WHERE serial = run AND serial = ANY (ARRAY(SELECT run FROM owned))
     RETURNING ${asText("place")}, ${DURABLY}`,
    values,
    PREPARED,
  );
  return byPlace(rows);
}
