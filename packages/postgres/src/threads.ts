import { escapeText, journalErrors, type LeftByTurn, packBody, type TurnLease, unpackBody } from "pactgraph/store";
import type { Database } from "./database.ts";
import type { OwnedRun } from "./runs.ts";
import { IN_LINE } from "./schema.ts";
import { asText, DURABLY, NOW, TEXT } from "./sql.ts";

/** Of a row of `turns`. No serial is used twice, and the checksum changes when a turn leaves something else. */
const STAMP = `(run::${TEXT} || ':' || crc32::${TEXT})`;

/** SQL for the stamp of a thread's values, or of those before a serial. It is empty if no turn has left any. */
export function stampOfThread(turns: string, thread: string, before?: string): string {
  const rows = `${turns} AS left_by WHERE left_by.thread = ${thread}${before ? ` AND run < ${before}` : ""}`;
  return `coalesce((SELECT ${STAMP} FROM ${rows} ORDER BY run DESC LIMIT 1), '')`;
}

export function turnLease(db: Database, { runId, serial, owner, thread }: OwnedRun): TurnLease | undefined {
  if (thread === undefined) return undefined;
  const { runs, threads, turns, begin_turn } = db.names;
  const turn = [escapeText(thread), serial, owner];
  return {
    stampOf: ({ body }) => `${serial}:${packBody(body).crc32}`,
    async begin() {
      const [row] = await db.query<{ answer: string }>(`SELECT ${begin_turn}($1, $2, $3) AS answer, ${DURABLY}`, turn);
      if (row?.answer === "fenced") throw journalErrors.fenced(runId);
      if (row?.answer === "passed") throw journalErrors.turnPassed(runId);
      if (row?.answer === "busy") throw journalErrors.threadBusy(thread);
    },
    async leave(changes) {
      const { body, crc32 } = packBody(changes.body);
      const owned = await db.query(
        `WITH owned AS (SELECT serial FROM ${runs} WHERE serial = $2 AND owner = $3 FOR SHARE), stored AS (
           INSERT INTO ${turns} (thread, run, whole, crc32, body)
           SELECT id, serial, $4, $5, $6 FROM ${threads}, owned WHERE id = $1 AND begun = serial
           ON CONFLICT (thread, run) DO UPDATE SET whole = excluded.whole, crc32 = excluded.crc32, body = excluded.body
         )
         SELECT ${DURABLY} FROM owned`,
        [...turn, changes.whole, crc32, body],
      );
      if (owned.length === 0) throw journalErrors.fenced(runId);
    },
  };
}

export async function readTurns(
  db: Database,
  thread: string,
  before?: string,
  known: readonly string[] = [],
): Promise<LeftByTurn[]> {
  const { runs, turns } = db.names;
  const isKnown = `${STAMP} = ANY (pg_catalog.string_to_array($4, ' '))`;
  const rows = await db.query<{ stamp: string | null; crc32: string; body: string | null }>(
    `SELECT ${STAMP} AS stamp, ${asText("crc32")}, CASE WHEN NOT ${isKnown} THEN body END AS body FROM (
       SELECT serial FROM ${runs} WHERE id = $2 AND thread = $1 UNION ALL SELECT $3::bigint WHERE $2::${TEXT} IS NULL
     ) AS bound LEFT JOIN LATERAL (
       SELECT run, crc32, body FROM ${turns} WHERE thread = $1 AND run < serial AND run >= coalesce(
         (SELECT run FROM ${turns} WHERE thread = $1 AND run < serial AND (whole OR ${isKnown}) ORDER BY run DESC LIMIT 1),
         0
       ) ORDER BY run
     ) AS left_by_turn ON true ORDER BY run`,
    [escapeText(thread), before === undefined ? null : escapeText(before), Number.MAX_SAFE_INTEGER, known.join(" ")],
  );
  if (rows[0] === undefined) throw journalErrors.notFound(before as string);
  return rows.flatMap(({ stamp, crc32, body }) => {
    // A thread to which no turn has left anything gives one row of nulls.
    if (stamp === null) return [];
    return body === null
      ? { stamp }
      : { stamp, body: unpackBody({ crc32, body }, `the thread ${JSON.stringify(thread)}`) };
  });
}

export async function threadVersion(db: Database, thread: string): Promise<string> {
  const { runs, turns } = db.names;
  const turn = `SELECT serial, status, length, mail_length, mail_seen, lease_until > ${NOW} FROM ${runs} WHERE thread = $1`;
  const rows = await db.query(
    `SELECT ${stampOfThread(turns, "$1")} AS stamp, watched::${TEXT} FROM (SELECT) AS always LEFT JOIN (
       ${turn} AND ${IN_LINE} UNION (${turn} ORDER BY serial DESC LIMIT 1)
     ) AS watched ON true ORDER BY serial`,
    [escapeText(thread)],
  );
  return JSON.stringify(rows);
}

/** Its runs and what they left go with its row. */
export async function deleteThread(db: Database, thread: string): Promise<void> {
  const { runs, threads } = db.names;
  const owned = await db.query(
    `WITH owned AS (SELECT FROM ${runs} WHERE thread = $1 AND lease_until > ${NOW}), deleted AS (
       DELETE FROM ${threads} WHERE id = $1 AND NOT EXISTS (SELECT FROM owned) RETURNING ${DURABLY}
     )
     SELECT FROM owned LIMIT 1`,
    [escapeText(thread)],
  );
  if (owned.length > 0) throw journalErrors.threadBusy(thread);
}
