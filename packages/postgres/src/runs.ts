// A run's row: reading it, listing it, taking it and deleting it.

import { randomUUID } from "node:crypto";
import type { Page, RunQuery, RunSummary, SummaryRow } from "pactgraph/store";
import { escapeText, fromRows, journalErrors, pageBounds, unescapeText } from "pactgraph/store";
import type { Database } from "./database.ts";
import { mayHaveCommitted } from "./failures.ts";
import { isOurFormat, MAY_NEED_SOMEBODY } from "./schema.ts";
import { asText, DURABLY, leaseEnd, NOW, TEXT } from "./sql.ts";
import { PREPARED } from "./statements.ts";

/** A run as its new owner found it. */
export interface OwnedRun {
  readonly runId: string;
  readonly serial: string;
  readonly owner: string;
  readonly length: number;
  readonly thread: string | undefined;
}

/** The columns that every reader of a run's row selects. */
export const RUN = `id, graph, thread, status, ${asText("serial", "created_at", "length")},
  CASE WHEN lease_until > ${NOW} THEN '1' ELSE '0' END AS owned`;
const SUMMARY = `${RUN}, labels, ${asText("updated_at")}`;
const STATUS = `CASE WHEN status = 'running' AND lease_until <= ${NOW} THEN 'interrupted' ELSE status END`;

export async function summarizeRun(db: Database, runId: string): Promise<RunSummary> {
  const select = `SELECT ${SUMMARY} FROM ${db.names.runs} WHERE id = $1`;
  const [row] = await db.query<SummaryRow>(select, [escapeText(runId)], PREPARED);
  if (row === undefined) throw journalErrors.notFound(runId);
  return fromRows.summary(row);
}

export async function listPage(db: Database, query: RunQuery): Promise<Page<RunSummary>> {
  const { status, updatedBefore = Infinity, graph, thread, mayNeedSomebody } = query;
  const { from, count, labelTexts } = pageBounds(query);
  // The stored status is asked for too, because only that has an index.
  const stored = status?.map((wanted) => (wanted === "interrupted" ? "running" : wanted));
  const names = [graph, thread].map((name) => name && escapeText(name));
  const rows = await db.query<SummaryRow>(
    `SELECT ${SUMMARY} FROM ${db.names.runs} AS run
     WHERE serial <= $1 AND updated_at::double precision < $2
       AND ($3::${TEXT}[] IS NULL OR status = ANY ($3) AND ${STATUS} = ANY ($4))
       AND ($6::${TEXT} IS NULL OR graph = $6) AND ($7::${TEXT} IS NULL OR thread = $7)
       ${labelTexts.map((_, index) => `AND pg_catalog.strpos(labels, $${index + 8}) > 0`).join(" ")}
       ${mayNeedSomebody ? `AND ${MAY_NEED_SOMEBODY}` : ""}
     ORDER BY run.serial DESC LIMIT $5`,
    [from, updatedBefore, stored, status, count, ...names, ...labelTexts],
  );
  return fromRows.runs(rows, query);
}

export async function acquireRun(db: Database, runId: string, takeOver: boolean, ttlMs: number): Promise<OwnedRun> {
  const owner = randomUUID();
  const update = () =>
    db.query<{ serial: string; length: string; thread: string | null }>(
      `UPDATE ${db.names.runs} SET owner = $2, lease_until = ${leaseEnd(ttlMs)}, attempts = 0
       WHERE id = $1 AND ($3 OR lease_until <= ${NOW} OR owner = $2) AND ${isOurFormat(db.names)}
       RETURNING ${asText("serial", "length")}, thread, ${DURABLY}`,
      [escapeText(runId), owner, takeOver],
      PREPARED,
    );
  // Without a second try, a lost reply would leave the run busy with an owner that nobody is.
  const [run] = await update().catch((error: unknown) => {
    if (mayHaveCommitted(error)) return update();
    throw error;
  });
  if (run === undefined) throw await whyNotFree(db, runId);
  const thread = run.thread === null ? undefined : unescapeText(run.thread);
  return { runId, thread, serial: run.serial, owner, length: Number(run.length) };
}

export async function deleteRun(db: Database, runId: string): Promise<void> {
  const deleted = await db.query(
    `DELETE FROM ${db.names.runs} WHERE id = $1 AND lease_until <= ${NOW} RETURNING ${DURABLY}`,
    [escapeText(runId)],
  );
  if (deleted.length === 0) throw await whyNotFree(db, runId);
}

/** A row that is locked is being changed, or pruned by another. To wait for it could end in a deadlock. */
export async function pruneRuns(db: Database, listed: readonly RunSummary[]): Promise<string[]> {
  const { runs } = db.names;
  const deleted = await db.query<{ id: string }>(
    `DELETE FROM ${runs} WHERE serial = ANY (ARRAY(
       SELECT serial FROM ${runs} AS run
       JOIN unnest($1::${TEXT}[], $2::integer[], $3::bigint[], $4::bigint[]) AS listed (id, length, created_at, updated_at)
         USING (id, length, created_at, updated_at)
       WHERE lease_until <= ${NOW} AND ${isOurFormat(db.names)} FOR UPDATE OF run SKIP LOCKED
     )) RETURNING id, ${DURABLY}`,
    [
      listed.map(({ runId }) => escapeText(runId)),
      listed.map(({ length }) => length),
      listed.map(({ createdAt }) => createdAt),
      listed.map(({ updatedAt }) => updatedAt),
    ],
  );
  if (deleted.length === 0) await db.checkFormat();
  return deleted.map(({ id }) => unescapeText(id));
}

/** For a statement that needed a run with no owner, and met none. */
async function whyNotFree(db: Database, runId: string): Promise<Error> {
  await db.checkFormat();
  return (await hasRun(db, runId)) ? journalErrors.busy(runId) : journalErrors.notFound(runId);
}

export async function hasRun(db: Database, runId: string): Promise<boolean> {
  return (await db.query(`SELECT FROM ${db.names.runs} WHERE id = $1`, [escapeText(runId)])).length > 0;
}
