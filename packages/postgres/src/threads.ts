import { escapeText, journalErrors, type LeftByTurn, type TurnChanges, type TurnLease } from "pactgraph/store";
import { BODY, type Packed, packText, unpackText } from "./bodies.ts";
import type { Database } from "./database.ts";
import type { OwnedRun } from "./runs.ts";
import { IN_LINE, type Names, STAMP } from "./schema.ts";
import { asText, DURABLY, NOW, TEXT } from "./sql.ts";
import { PREPARED } from "./statements.ts";
import type { IfLocked } from "./together.ts";

const packed = new WeakMap<TurnChanges, Packed & TurnChanges>();

/** It is asked for twice: for the stamp, and for the append. */
export function packChanges(changes: TurnChanges): Packed & TurnChanges {
  const row = packed.get(changes) ?? { ...changes, ...packText(changes.body) };
  packed.set(changes, row);
  return row;
}

/** A condition for a statement that is about to lock a thread. A shared one takes the lock here, if it need not wait. */
export function mayLockThread({ threads }: Names, thread: string, ifLocked: IfLocked): string {
  const row = `SELECT true FROM ${threads} AS wanted WHERE wanted.id = ${thread}`;
  return ifLocked ? `coalesce((${row} FOR NO KEY UPDATE ${ifLocked}), (${row}) IS NULL)` : "true";
}

export function turnLease(db: Database, { runId, serial, owner, thread }: OwnedRun): TurnLease | undefined {
  if (thread === undefined) return undefined;
  const { begin_turn, thread_stamp } = db.names;
  return {
    stampOf: (changes) => `${serial}:${packChanges(changes).crc32}`,
    async begin() {
      const [row] = await db.query<{ answer: string; stamp: string }>(
        `SELECT answer, ${thread_stamp}($1, $2) AS stamp, ${DURABLY} FROM ${begin_turn}($1, $2, $3) AS answer`,
        [escapeText(thread), serial, owner],
        PREPARED,
      );
      if (row?.answer === "passed") throw journalErrors.turnPassed(runId);
      if (row?.answer === "busy") throw journalErrors.threadBusy(thread);
      if (row?.answer !== "begun") throw journalErrors.fenced(runId);
      return row.stamp;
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
    `SELECT ${STAMP} AS stamp, ${asText("crc32")}, CASE WHEN NOT ${isKnown} THEN ${BODY} END AS body FROM (
       SELECT serial FROM ${runs} WHERE id = $2 AND thread = $1 UNION ALL SELECT $3::bigint WHERE $2::${TEXT} IS NULL
     ) AS bound LEFT JOIN LATERAL (
       SELECT run, crc32, body, deflated FROM ${turns} WHERE thread = $1 AND run < serial AND run >= coalesce(
         (SELECT run FROM ${turns} WHERE thread = $1 AND run < serial AND (whole OR ${isKnown}) ORDER BY run DESC LIMIT 1),
         0
       ) ORDER BY run
     ) AS left_by_turn ON true ORDER BY run`,
    [escapeText(thread), before === undefined ? null : escapeText(before), Number.MAX_SAFE_INTEGER, known.join(" ")],
    PREPARED,
  );
  if (rows[0] === undefined) throw journalErrors.notFound(before as string);
  return rows.flatMap(({ stamp, crc32, body }) => {
    // A thread to which no turn has left anything gives one row of nulls.
    if (stamp === null) return [];
    return body === null
      ? { stamp }
      : { stamp, body: unpackText({ crc32, body }, `the thread ${JSON.stringify(thread)}`) };
  });
}

export async function threadVersion(db: Database, thread: string): Promise<string> {
  const { runs, thread_stamp } = db.names;
  const turn = `SELECT serial, status, length, mail_length, mail_seen, lease_until > ${NOW} FROM ${runs} WHERE thread = $1`;
  const rows = await db.query(
    `SELECT ${thread_stamp}($1, NULL) AS stamp, watched::${TEXT} FROM (SELECT) AS always LEFT JOIN (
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
