import { escapeText, type RunQueue } from "pactgraph/store";
import { addAgain, CREATION, type Creation, creationOf, whyNotAdded } from "../claims.ts";
import type { Database } from "../database.ts";
import { areFewEnoughToShare, storeRecords, storeRecordsOfMany } from "../records.ts";
import { isOurFormat } from "../schema.ts";
import { DURABLY, TEXT } from "../sql.ts";
import { type Columns, tableOf, together } from "../together.ts";

interface Addition extends Creation {
  readonly fingerprint: string;
  readonly version: number;
  readonly dueAt: number;
}

const ADDITION: Columns<Addition> = {
  ...CREATION,
  fingerprint: [TEXT, ({ fingerprint }) => fingerprint],
  version: ["bigint", ({ version }) => version],
  due: ["bigint", ({ dueAt }) => dueAt],
};

export function runAdder(db: Database): RunQueue["add"] {
  const alone = (addition: Addition): Promise<boolean> => addAlone(db, addition);
  const shared = together((additions: readonly Addition[]) => addMany(db, additions), alone);
  return async (run, records, { dueAt, queue }) => {
    const addition = { ...run, ...creationOf(db, run, records, queue), dueAt };
    const add = run.thread === undefined && areFewEnoughToShare(addition.bodies) ? shared : alone;
    const again = async (): Promise<boolean> => (await alone(addition)) || isStored(db, addition);
    if (await add(addition).catch((cause: unknown) => addAgain(run.runId, again, cause))) return;
    throw await whyNotAdded(db, run);
  };
}

async function addMany(db: Database, additions: readonly Addition[]): Promise<(true | undefined)[]> {
  const { runs } = db.names;
  const values: unknown[] = [];
  const serials = await storeRecordsOfMany(
    db,
    additions,
    `given AS (SELECT * FROM ${tableOf("given", ADDITION, additions, values)}), added AS (
       INSERT INTO ${runs} (id, graph, labels, status, created_at, updated_at, length, owner, lease_until,
         fingerprint, graph_version, needs_nobody, due_at)
       SELECT id, graph, labels, 'suspended', at, at, length, owner, 'epoch', fingerprint, version, true, due FROM given
       WHERE ${isOurFormat(db.names)}
         AND (SELECT serial FROM ${runs} AS known WHERE known.id = given.id) IS NULL
       ON CONFLICT (id) DO NOTHING RETURNING serial, owner, ${DURABLY}
     ), run AS (SELECT place, serial, 0 AS length FROM added JOIN given USING (owner))`,
    values,
  );
  return serials.map((serial) => (serial === undefined ? undefined : true));
}

async function addAlone(db: Database, addition: Addition): Promise<boolean> {
  const { runId, graph, labels, thread, fingerprint, version, bodies, at, dueAt, queue } = addition;
  const { runs, join_thread } = db.names;
  const inThread = thread === undefined ? null : escapeText(thread);
  const names = [escapeText(runId), escapeText(graph), JSON.stringify(labels), inThread];
  const serial = await storeRecords(
    db,
    bodies,
    `INSERT INTO ${runs} (id, graph, labels, thread, status, created_at, updated_at, length, lease_until,
       fingerprint, graph_version, needs_nobody, due_at)
     SELECT $3, $4, $5, $6, 'suspended', $7, $7, $8, 'epoch', $9, $10, true, CASE WHEN is_first THEN $11::bigint END
     FROM (SELECT CASE WHEN $6::${TEXT} IS NULL THEN true ELSE ${join_thread}($6, false) END AS is_first) AS line
     WHERE (is_first OR $12) AND ${isOurFormat(db.names)} ON CONFLICT (id) DO NOTHING`,
    [...names, at, bodies.length, fingerprint, version, dueAt, queue],
  );
  return serial !== undefined;
}

/** Only one of two tries can add the run. Its first record holds a random token, which tells whether either did. */
async function isStored(db: Database, { runId, bodies }: Addition): Promise<boolean> {
  const { runs, records } = db.names;
  const findOwn = `SELECT FROM ${runs} JOIN ${records} ON run = serial AND seq = 0 WHERE id = $1 AND body = $2`;
  return (await db.query(findOwn, [escapeText(runId), bodies[0]])).length > 0;
}
