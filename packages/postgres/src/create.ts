// Adds a run with its first records: either running and owned by its caller, or queued for a worker.
import { randomUUID } from "node:crypto";
import { PactError } from "pactgraph";
import type { GraphVersion, JournalRecord, NewRun } from "pactgraph/store";
import { encodeRecord, escapeText, journalErrors } from "pactgraph/store";
import type { Database } from "./database.ts";
import { mayHaveCommitted } from "./failures.ts";
import { areFewEnoughToShare, type Serials, storeRecords } from "./records.ts";
import { hasRun, type OwnedRun } from "./runs.ts";
import { isOurFormat } from "./schema.ts";
import { asText, DURABLY, leaseEnd, TEXT, UUID } from "./sql.ts";
import { type Columns, tableOf, together } from "./together.ts";

interface CreateOptions {
  /** Whether it may wait in line behind another turn of its thread. */
  readonly mayWait: boolean;
  readonly queued?: GraphVersion & { readonly dueAt: number };
}

export type Creator = (run: NewRun, records: readonly JournalRecord[], options: CreateOptions) => Promise<OwnedRun>;

interface Creation extends NewRun, CreateOptions {
  readonly owner: string;
  readonly bodies: readonly string[];
  readonly at: number;
}

const CREATION: Columns<Creation> = {
  id: [TEXT, ({ runId }) => escapeText(runId)],
  graph: [TEXT, ({ graph }) => escapeText(graph)],
  labels: [TEXT, ({ labels }) => JSON.stringify(labels)],
  thread: [TEXT, ({ thread }) => thread && escapeText(thread)],
  may_wait: ["boolean", ({ mayWait }) => mayWait],
  at: ["bigint", ({ at }) => at],
  length: ["integer", ({ bodies }) => bodies.length],
  owner: [UUID, ({ owner }) => owner],
  is_queued: ["boolean", ({ queued }) => queued !== undefined],
  fingerprint: [TEXT, ({ queued }) => queued?.fingerprint],
  version: ["bigint", ({ queued }) => queued?.version],
  due: ["bigint", ({ queued }) => queued?.dueAt],
};

export function creator(db: Database, ttlMs: number): Creator {
  const add = together(
    (creations: readonly Creation[]) => insert(db, creations, ttlMs),
    // A turn locks its thread, and may have to wait for that.
    ({ thread, bodies }) => thread === undefined && areFewEnoughToShare(bodies),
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
    const [owner, bodies] = [randomUUID(), records.map(encodeRecord)];
    const creation = { ...run, ...options, owner, bodies, at: records.at(-1)?.at ?? db.now() };
    const serial = await add(creation).catch((failure: unknown) => again(creation, failure));
    if (serial) return { runId, serial, owner, length: bodies.length, thread };

    await db.checkFormat();
    const isBusy = thread !== undefined && !(await hasRun(db, runId));
    throw isBusy ? journalErrors.threadBusy(thread) : journalErrors.exists(runId);
  };
}

/** Gives their serials. It passes over a run whose id is taken or whose thread is busy, and all if the format is newer. */
function insert(db: Database, creations: readonly Creation[], ttlMs: number): Promise<Serials> {
  const { runs, join_thread } = db.names;
  const values: unknown[] = [];
  return storeRecords(
    db,
    creations,
    `given AS (
       SELECT *, CASE WHEN thread IS NULL THEN true ELSE ${join_thread}(thread, false) END AS is_first
       FROM ${tableOf("given", CREATION, creations, values)}
       WHERE ${isOurFormat(db.names)} AND (SELECT serial FROM ${runs} AS known WHERE known.id = given.id) IS NULL
     ), added AS (
       INSERT INTO ${runs} (id, graph, labels, thread, created_at, updated_at, length, owner, fingerprint, graph_version,
         needs_nobody, due_at, status, lease_until)
       SELECT id, graph, labels, thread, at, at, length, owner, fingerprint, version,
         is_queued, CASE WHEN is_first THEN due END, CASE WHEN is_queued THEN 'suspended' ELSE 'running' END,
         CASE WHEN is_queued THEN 'epoch' ELSE ${leaseEnd(ttlMs)} END
       FROM given WHERE is_first OR may_wait
       ON CONFLICT (id) DO NOTHING RETURNING serial, owner, ${DURABLY}
     ), run AS (SELECT place, serial, 0 AS length FROM added JOIN given USING (owner))`,
    values,
  );
}

/**
 * Of two tries only one can add the run, and its owner tells whether either did. A worker may own a queued run by now,
 * so there the first record tells, which holds a random token.
 */
async function findOwn(db: Database, { runId, owner, queued, bodies }: Creation): Promise<string | undefined> {
  const { runs, records } = db.names;
  const [run] = await db.query<{ serial: string }>(
    `SELECT ${asText("serial")} FROM ${runs}
     WHERE id = $1 AND (owner = $2 OR $3 = (SELECT body FROM ${records} WHERE run = serial AND seq = 0))`,
    [escapeText(runId), owner, queued && bodies[0]],
  );
  return run?.serial;
}
