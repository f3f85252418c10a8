import { crc32 } from "node:zlib";
import { journalErrors } from "pactgraph";
import type { TurnLease } from "pactgraph/internal/journal";
import type { Claim } from "./claims.ts";
import { type Database, DURABLY } from "./database.ts";
import { escapeText, unescapeText } from "./text.ts";

export function turnLease(db: Database, { runId, serial, owner, thread }: Claim): TurnLease | undefined {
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
    async leave({ body, whole }) {
      const text = escapeText(body);
      const owned = await db.query(
        `WITH owned AS (SELECT serial FROM ${runs} WHERE serial = $2 AND owner = $3 FOR SHARE), stored AS (
           INSERT INTO ${turns} (thread, run, whole, crc32, body)
           SELECT id, serial, $4, $5, $6 FROM ${threads}, owned WHERE id = $1 AND begun = serial
           ON CONFLICT (thread, run) DO UPDATE SET whole = excluded.whole, crc32 = excluded.crc32, body = excluded.body
         )
         SELECT ${DURABLY} FROM owned`,
        [...turn, whole, crc32(text), text],
        { patient: true },
      );
      if (owned.length === 0) throw journalErrors.fenced(runId);
    },
  };
}

export async function readTurns(db: Database, thread: string, before: string | undefined): Promise<string[]> {
  const { runs, turns } = db.names;
  const rows = await db.query<{ crc32: string | null; body: string }>(
    `SELECT crc32::text, body FROM (
       SELECT serial FROM ${runs} WHERE id = $2 AND thread = $1 UNION ALL SELECT $3::bigint WHERE $2::text IS NULL
     ) AS bound LEFT JOIN ${turns} ON thread = $1 AND run < serial
       AND run >= (SELECT coalesce(max(run), 0) FROM ${turns} WHERE thread = $1 AND run < serial AND whole)
     ORDER BY run`,
    [escapeText(thread), before === undefined ? null : escapeText(before), Number.MAX_SAFE_INTEGER],
  );
  if (rows[0] === undefined) throw journalErrors.notFound(before as string);
  return (rows[0].crc32 === null ? [] : rows).map(({ crc32: sum, body }) => {
    if (Number(sum) !== crc32(body)) throw journalErrors.unreadable(`the thread ${JSON.stringify(thread)} is damaged.`);
    return unescapeText(body);
  });
}

/** Its runs and what they left go with its row. */
export async function deleteThread(db: Database, thread: string): Promise<void> {
  const { runs, threads } = db.names;
  const owned = await db.query(
    `WITH owned AS (SELECT FROM ${runs} WHERE thread = $1 AND lease_until > now()), deleted AS (
       DELETE FROM ${threads} WHERE id = $1 AND NOT EXISTS (SELECT FROM owned) RETURNING ${DURABLY}
     )
     SELECT FROM owned LIMIT 1`,
    [escapeText(thread)],
  );
  if (owned.length > 0) throw journalErrors.threadBusy(thread);
}
