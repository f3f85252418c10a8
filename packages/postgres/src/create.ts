// Adds a run with its first records: either running and owned by its caller, or queued for a worker.
import { randomUUID } from "node:crypto";
import { PactError } from "pactgraph";
import type { GraphVersion, JournalRecord, NewRun } from "pactgraph/store";
import { escapeText, journalErrors, splitRecords } from "pactgraph/store";
import { BODY } from "./bodies.ts";
import type { Database } from "./database.ts";
import { mayHaveCommitted } from "./failures.ts";
import { areFewEnoughToShare, type NewRow, rowsOf, type Serials, storeRecords } from "./records.ts";
import { hasRun, type OwnedRun } from "./runs.ts";
import { isOurFormat } from "./schema.ts";
import { asText, DURABLY, leaseEnd, TEXT, UUID } from "./sql.ts";
import { mayLockThread } from "./threads.ts";
import { type Columns, type IfLocked, tableOf, together } from "./together.ts";

interface CreateOptions {
  /** Whether it may wait in line behind another turn of its thread. */
  readonly mayWait: boolean;
  /** For a run that workers are to serve. */
  readonly follows?: GraphVersion;
  /** For a run that is queued. */
  readonly dueAt?: number;
  /** For a turn that begins at once, as a claim: the stamp that its thread's values must have. */
  readonly stamp?: string;
}

/** It gives nothing only for a turn with a `stamp`, where any other would be refused. */
export type Creator = (
  run: NewRun,
  records: readonly JournalRecord[],
  options: CreateOptions,
) => Promise<OwnedRun | undefined>;

interface Creation extends NewRun, CreateOptions {
  readonly owner: string;
  readonly rows: readonly NewRow[];
  readonly length: number;
  readonly startPart: string | undefined;
  readonly resumePart: string | undefined;
  readonly at: number;
}

const CREATION: Columns<Creation> = {
  id: [TEXT, ({ runId }) => escapeText(runId)],
  graph: [TEXT, ({ graph }) => escapeText(graph)],
  labels: [TEXT, ({ labels }) => JSON.stringify(labels)],
  thread: [TEXT, ({ thread }) => thread && escapeText(thread)],
  may_wait: ["boolean", ({ mayWait }) => mayWait],
  at: ["bigint", ({ at }) => at],
  length: ["integer", ({ length }) => length],
  owner: [UUID, ({ owner }) => owner],
  start_part: [UUID, ({ startPart }) => startPart],
  resume_part: [UUID, ({ resumePart }) => resumePart],
  fingerprint: [TEXT, ({ follows }) => follows?.fingerprint],
  version: ["bigint", ({ follows }) => follows?.version],
  due: ["bigint", ({ dueAt }) => dueAt],
  stamp: [TEXT, ({ stamp }) => stamp],
};

export function creator(db: Database, ttlMs: number): Creator {
  const add = together(
    (creations: readonly Creation[], ifLocked) => insert(db, creations, ifLocked, ttlMs),
    // Two turns of one thread would not see each other, and could both be first.
    ({ thread, rows }, others) =>
      areFewEnoughToShare(rows) && !(thread && others.some((other) => other.thread === thread)),
  );

  /** Asks once more after a lost reply, so that a caller is not left to wonder whether its run exists. */
  async function again(creation: Creation, failure: unknown): Promise<string | undefined> {
    if (!mayHaveCommitted(failure)) throw failure;
    try {
      return (await add(creation)) ?? (await findOwn(db, creation));
    } catch {
      const cause = failure.cause as Error;
      const problem = `The journal failed, and may have stored the run ${JSON.stringify(creation.runId)}: ${cause.message}.`;
      const remedy = "Repair the store, then resume the run; if it is not found, start it again under the same id.";
      throw new PactError("journal_failed", `${problem} ${remedy}`, { cause });
    }
  }

  return async (run, records, options) => {
    const { runId, thread } = run;
    const [owner, split, { length }] = [randomUUID(), splitRecords(records, 0), records];
    const parts = { startPart: split.startPart?.id, resumePart: split.resumePart?.id };
    const at = records.at(-1)?.at ?? db.now();
    const creation = { ...run, ...options, ...parts, owner, rows: rowsOf(split.bodies), length, at };
    const serial = await db.parts.storeWith(split, () => add(creation).catch((failure) => again(creation, failure)));
    if (serial) return { runId, serial, owner, length, thread };
    if (options.stamp !== undefined) return undefined;

    await db.checkFormat();
    const isBusy = thread !== undefined && !(await hasRun(db, runId));
    throw isBusy ? journalErrors.threadBusy(thread) : journalErrors.exists(runId);
  };
}

/**
 * Gives their serials. It passes over a run whose id is taken or whose thread is busy or has another stamp, and all if
 * the format is newer.
 */
function insert(db: Database, creations: readonly Creation[], ifLocked: IfLocked, ttlMs: number): Promise<Serials> {
  const { runs, join_thread, thread_stamp, begin_turn } = db.names;
  const values: unknown[] = [];
  return storeRecords(
    db,
    creations,
    `given AS (
       SELECT *, CASE WHEN thread IS NULL THEN true WHEN NOT ${join_thread}(thread, false) THEN false
         ELSE stamp IS NULL OR stamp = ${thread_stamp}(thread, NULL) END AS is_first
       FROM ${tableOf("given", CREATION, creations, values)}
       WHERE ${isOurFormat(db.names)} AND (SELECT serial FROM ${runs} AS known WHERE known.id = given.id) IS NULL
         AND ${mayLockThread(db.names, "thread", ifLocked)}
     ), added AS (
       INSERT INTO ${runs} (id, graph, labels, thread, created_at, updated_at, length, owner, start_part, resume_part,
         fingerprint, graph_version, attempts, needs_nobody, due_at, status, lease_until)
       SELECT id, graph, labels, thread, at, at, length, owner, start_part, resume_part,
         fingerprint, version, (stamp IS NOT NULL)::integer, due IS NOT NULL, CASE WHEN is_first THEN due END,
         CASE WHEN due IS NULL THEN 'running' ELSE 'suspended' END,
         CASE WHEN due IS NULL THEN ${leaseEnd(ttlMs)} ELSE 'epoch' END
       FROM given WHERE is_first OR may_wait
       ON CONFLICT (id) DO NOTHING
       RETURNING serial, owner, CASE WHEN attempts > 0 THEN ${begin_turn}(thread, serial, owner) END, ${DURABLY}
     ), run AS (SELECT place, serial, 0 AS length FROM added JOIN given USING (owner))`,
    values,
  );
}

/**
 * Of two tries only one can add the run, and its owner tells whether either did. A run for the workers may have another
 * owner by now, so there the first record tells, which holds a random token.
 */
async function findOwn(db: Database, { runId, owner, follows, rows }: Creation): Promise<string | undefined> {
  const { runs, records } = db.names;
  const [run] = await db.query<{ serial: string }>(
    `SELECT ${asText("serial")} FROM ${runs}
     WHERE id = $1 AND (owner = $2 OR $3 = (SELECT ${BODY} FROM ${records} WHERE run = serial AND seq = 0))`,
    [escapeText(runId), owner, follows === undefined ? null : rows[0]?.body],
  );
  return run?.serial;
}
