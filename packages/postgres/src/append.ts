// Adds records to runs that are owned. Naming the old length keeps an owner from building on records that it does not
// know of, or that are gone.
import type { AppendOptions, TurnChanges } from "pactgraph/store";
import { BODY, type Packed, storedBody } from "./bodies.ts";
import type { Database } from "./database.ts";
import { EVENTS, type PackedEvents, storeEvents } from "./queue/events.ts";
import { areFewEnoughToShare, type NewRow, type Serials, storeRecords } from "./records.ts";
import type { OwnedRun } from "./runs.ts";
import { DURABLY, leaseEnd, NOW_MS, TEXT, UUID } from "./sql.ts";
import { mayLockThread } from "./threads.ts";
import { type Columns, type IfLocked, tableOf, together } from "./together.ts";

export interface Append {
  readonly run: OwnedRun;
  /** How many records the run has so far, and how many are added. */
  readonly length: number;
  readonly added: number;
  readonly rows: readonly NewRow[];
  /** The ids of the parts that they refer to. */
  readonly startPart: string | undefined;
  readonly resumePart: string | undefined;
  readonly at: number | undefined;
  readonly status: AppendOptions["status"];
  readonly dueAt: number | undefined;
  readonly needsNobody: boolean;
  readonly releases: boolean;
  readonly leaves: (Packed & TurnChanges) | undefined;
  readonly events: PackedEvents | undefined;
  /** If it ends a claim: how much mail the run had when that was made. */
  readonly mailSeen: number | undefined;
}

/** Gives the run's serial if it was still this owner's. */
export type Appender = (append: Append) => Promise<string | undefined>;

export function appender(db: Database, ttlMs: number): Appender {
  return together(
    (appends, ifLocked) => storeAppends(db, appends, ifLocked, ttlMs),
    ({ rows, events, leaves }) => areFewEnoughToShare([...rows, events, leaves]),
  );
}

/**
 * For an append that was sent again and changed nothing: whether an earlier try stored it. The owner tells, unless that
 * try released the run. Then the records do.
 */
export async function wasStored(db: Database, append: Append): Promise<boolean> {
  const { run, length, added, rows, status, releases } = append;
  const { runs, records } = db.names;
  const found = await db.query(
    `SELECT FROM ${runs} WHERE serial = $1 AND (owner = $2 OR $3) AND (length > $4 OR status = $6)
       AND $5::${TEXT}[] = ARRAY(SELECT ${BODY} FROM ${records} WHERE run = serial AND seq >= $4 AND seq < $7 ORDER BY seq)`,
    [run.serial, run.owner, releases, length, rows.map(({ body }) => body), status, length + added],
  );
  return found.length > 0;
}

const APPEND: Columns<Append> = {
  run: ["bigint", ({ run }) => run.serial],
  holder: [UUID, ({ run }) => run.owner],
  before: ["integer", ({ length }) => length],
  added: ["integer", ({ added }) => added],
  new_status: [TEXT, ({ status }) => status],
  at: ["bigint", ({ at }) => at],
  due: ["bigint", ({ dueAt }) => dueAt],
  nobody: ["boolean", ({ needsNobody }) => needsNobody],
  releases: ["boolean", ({ releases }) => releases],
};

/** What only some appends do. A statement has those parts that one of its appends needs, since each costs time. */
interface Extra {
  isNeeded(append: Append): unknown;
  readonly columns: Columns<Append>;
  /** More assignments to the run's row, and more tables of the WITH clause. Each begins with a comma. */
  readonly sets?: string;
  readonly tables?: (names: Database["names"]) => string;
}

const EXTRAS: readonly Extra[] = [
  {
    isNeeded: ({ startPart, resumePart }) => startPart ?? resumePart,
    columns: { of_start: [UUID, ({ startPart }) => startPart], of_resume: [UUID, ({ resumePart }) => resumePart] },
    sets: ", start_part = coalesce(of_start, start_part), resume_part = coalesce(of_resume, resume_part)",
  },
  {
    isNeeded: ({ events, mailSeen }) => events ?? mailSeen !== undefined,
    columns: { ...EVENTS, seen: ["integer", ({ mailSeen }) => mailSeen] },
    sets: `, last_event = greatest(last_event, last), mail_seen = coalesce(seen, mail_seen),
      mail_at = CASE WHEN seen > mail_seen THEN ${NOW_MS} ELSE mail_at END,
      attempts = CASE WHEN seen IS NULL THEN attempts ELSE 0 END, problem = CASE WHEN seen IS NULL THEN problem END,
      avoided_until = CASE WHEN seen IS NULL THEN avoided_until END`,
    tables: (names) => `, ${storeEvents(names)}`,
  },
  {
    isNeeded: ({ leaves }) => leaves,
    columns: {
      left_whole: ["boolean", ({ leaves }) => leaves?.whole],
      left_crc32: ["bigint", ({ leaves }) => leaves?.crc32],
      left_body: [TEXT, ({ leaves }) => leaves?.body],
      left_total: ["bigint", ({ leaves }) => leaves?.total],
    },
    tables: ({ turns, threads }) => `, left_to_thread AS (
      INSERT INTO ${turns} (thread, run, whole, crc32, body, deflated, total)
      SELECT of_thread, run, left_whole, left_crc32, ${storedBody("left_body")}, left_total FROM owned
      WHERE left_body IS NOT NULL AND run = (SELECT begun FROM ${threads} WHERE id = of_thread)
      ON CONFLICT (thread, run) DO UPDATE
      SET (whole, crc32, body, deflated, total) = (excluded.whole, excluded.crc32, excluded.body, excluded.deflated, excluded.total)
    )`,
  },
];

function storeAppends(db: Database, appends: readonly Append[], ifLocked: IfLocked, ttlMs: number): Promise<Serials> {
  const { runs } = db.names;
  const extras = EXTRAS.filter(({ isNeeded }) => appends.some(isNeeded));
  const columns = Object.assign({}, APPEND, ...extras.map((extra) => extra.columns));
  // A turn that comes to rest has a trigger lock its thread.
  const turnsRest = appends.some(({ run, status }) => run.thread !== undefined && status !== "running");
  const values: unknown[] = [];
  return storeRecords(
    db,
    appends,
    `owned AS (
       SELECT * FROM ${tableOf("given", columns, appends, values)}, LATERAL (
         SELECT last_event AS last_before, thread AS of_thread FROM ${runs}
         WHERE serial = run AND owner = holder AND length = before FOR NO KEY UPDATE ${ifLocked}
       ) AS locked ${turnsRest ? `WHERE new_status = 'running' OR ${mayLockThread(db.names, "of_thread", ifLocked)}` : ""}
     )${extras.map(({ tables }) => tables?.(db.names) ?? "").join("")}, run AS (
       UPDATE ${runs} SET length = before + added, status = new_status, updated_at = coalesce(at, updated_at),
         owner = CASE WHEN NOT releases THEN owner END,
         lease_until = CASE WHEN releases THEN 'epoch' ELSE ${leaseEnd(ttlMs)} END,
         due_at = due, needs_nobody = nobody${extras.map(({ sets = "" }) => sets).join("")}
       FROM owned WHERE serial = run AND serial = ANY (ARRAY(SELECT run FROM owned))
       RETURNING place, serial, before AS length, ${DURABLY}
     )`,
    values,
  );
}
