// Pactgraph alone, in a database full of sleeping runs. Filling one takes minutes, so all samples of a size share it.
import { equal } from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { execute, listRuns, listWaiting } from "pactgraph";
import { postgresJournal } from "pactgraph/postgres";
import { journalWorker } from "pactgraph/runs";
import { fakeClock } from "pactgraph/testing";
import pg from "pg";
import { countGraph, sleepGraph } from "../count.ts";
import { AT_ONCE, range, type Setup } from "../work.ts";
import { POOL_SIZE, urlOf } from "./database.ts";
import { Steps } from "./service.ts";

const INBOX_PAGE = 25;
const DUE = 1000;

const steps = new Steps();
const sleeper = sleepGraph(steps.next);

/** Copies a run and its records, which is far quicker than running each. A copy is due a millisecond after the last. */
async function copy(pool: pg.Pool, runId: string, copies: number): Promise<void> {
  const same = "graph, labels, status, created_at, updated_at, length, lease_until, needs_nobody";
  await pool.query(
    `WITH first AS (SELECT * FROM pactgraph_runs WHERE id = $3), copied AS (
       INSERT INTO pactgraph_runs (id, due_at, fingerprint, graph_version, ${same})
       SELECT gen_random_uuid(), due_at + n, $2, 1, ${same} FROM first, generate_series(1, $1) AS n RETURNING serial
     )
     INSERT INTO pactgraph_records
     SELECT copied.serial, seq, crc32, body FROM copied, first JOIN pactgraph_records ON run = first.serial
     ORDER BY 1, 2`,
    [copies, sleeper.fingerprint, runId],
  );
}

/** The questions are the oldest runs, so a page of the Inbox lies behind all that sleep. */
async function open(size: number) {
  const name = `asleep_${size}`;
  const admin = new pg.Client(urlOf("postgres"));
  await admin.connect();
  const isNew = (await admin.query("SELECT FROM pg_database WHERE datname = $1", [name])).rowCount === 0;
  if (isNew) await admin.query(`CREATE DATABASE ${name}`);
  await admin.end();
  const pool = new pg.Pool({ connectionString: urlOf(name), max: POOL_SIZE });
  const journal = postgresJournal(pool);
  if (isNew) {
    const asking = countGraph(1, { ask: true });
    for (const _ of range(INBOX_PAGE)) await execute(asking, {}, { journal });
    await execute(sleeper, {}, { journal, runId: "first" });
    await copy(pool, "first", size - 1);
    await pool.query("VACUUM ANALYZE");
    await pool.query("CHECKPOINT");
  }
  return { pool, journal };
}

export const poll: Setup = async (size) => {
  const { journal } = await open(size);
  const serves = [{ graph: "sleep", fingerprint: sleeper.fingerprint, adoptsBelow: 0 }];
  const room = { limit: AT_ONCE, except: [], maxBytes: 2 ** 30, maxAttempts: 9 };
  const query = { worker: crypto.randomUUID(), serves, now: Date.now(), ...room };
  return () => ({ run: async () => (await journal.queue.claim(query)).length === 0 && size });
};

export const inbox: Setup = async (size) => {
  const { journal } = await open(size);
  return () => ({
    run: async () => (await listWaiting(journal, { limit: INBOX_PAGE })).items.length === INBOX_PAGE && size,
  });
};

export const due: Setup = async (size) => {
  const { pool, journal } = await open(size);
  return async () => {
    const yearAgo = Date.now() - 366 * 86_400_000;
    await execute(sleeper, {}, { journal, runId: "due", clock: fakeClock(yearAgo) });
    await copy(pool, "due", DUE - 1);
    const worker = await journalWorker({ journal, graphs: [sleeper], concurrency: AT_ONCE });
    return {
      async run() {
        const lastStep = steps.after(DUE);
        void worker.run();
        await lastStep;
        while ((await listRuns(journal, { status: ["running"], limit: 1 })).items.length > 0) await setImmediate();
        return size;
      },
      async close() {
        await worker.shutdown();
        equal((await pool.query("DELETE FROM pactgraph_runs WHERE status = 'completed'")).rowCount, DUE);
      },
    };
  };
};
