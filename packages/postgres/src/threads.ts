import { escapeText, journalErrors, packBody, type TurnLease, unpackBody } from "pactgraph/store";
import type { Database } from "./database.ts";
import type { OwnedRun } from "./runs.ts";
import { asText, DURABLY, NOW, TEXT } from "./sql.ts";

export function turnLease(db: Database, { runId, serial, owner, thread }: OwnedRun): TurnLease | undefined {
  if (thread === undefined) return undefined;
  const { runs, threads, turns, begin_turn } = db.names;
  const turn = [escapeText(thread), serial, owner];
  return {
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

export async function readTurns(db: Database, thread: string, before: string | undefined): Promise<string[]> {
  const { runs, turns } = db.names;
  const rows = await db.query<{ crc32: string; body: string }>(
    `SELECT ${asText("crc32")}, body FROM (
       SELECT serial FROM ${runs} WHERE id = $2 AND thread = $1 UNION ALL SELECT $3::bigint WHERE $2::${TEXT} IS NULL
     ) AS bound LEFT JOIN ${turns} ON thread = $1 AND run < serial
       AND run >= (SELECT coalesce(pg_catalog.max(run), 0) FROM ${turns} WHERE thread = $1 AND run < serial AND whole)
     ORDER BY run`,
    [escapeText(thread), before === undefined ? null : escapeText(before), Number.MAX_SAFE_INTEGER],
  );
  if (rows[0] === undefined) throw journalErrors.notFound(before as string);
  // A thread to which no turn has left anything gives one row of nulls.
  return rows[0].body === null ? [] : rows.map((row) => unpackBody(row, `the thread ${JSON.stringify(thread)}`));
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
