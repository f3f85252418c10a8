import { setTimeout as pause } from "node:timers/promises";
import { postgresJournal } from "pactgraph/postgres";
import { journalRuns } from "pactgraph/runs";
import { expect, onTestFinished, test } from "vitest";
import { connect, forgetfulCluster, freshName, POOLER, proxy, SERVER } from "./postgres.ts";
import { freeze, restart, times } from "./process/faults.ts";
import { fleet } from "./process/fleet.ts";
import { heavy, inbox, order, unlucky } from "./process/graphs.ts";
import { type Fault, soak } from "./process/soak.ts";
import { soon } from "./suite.ts";

const LONG = { timeout: 300_000 };
const LEASE_MS = 2000;
const range = (count: number) => [...Array(count).keys()];

/** A database of the test's own, and what can go wrong with it. Its `search_path` does not lead to the journal. */
async function troubledDatabase(server: string) {
  const [admin, name] = [connect(), freshName()];
  await admin.query(`CREATE DATABASE ${name}`);
  const alter = (change: string) => admin.query(`ALTER DATABASE ${name} ${change}`);
  await alter("SET search_path = ''");
  const urlOf = (base: string) => Object.assign(new URL(base), { pathname: name }).href;
  const direct = connect({ connectionString: urlOf(SERVER) });
  const reset = async () => {
    await admin.query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1", [name]);
  };
  /** A setting holds only for new connections. It lasts until every lease has run out. */
  const during = (change: string, back: string, meanwhile = () => pause(1.5 * LEASE_MS)): Fault => {
    return () =>
      alter(change)
        .then(reset)
        .then(meanwhile)
        .then(() => alter(back))
        .then(reset);
  };
  const fullDisk: Fault = async () => {
    const raise = "BEGIN RAISE 'No space left on device' USING ERRCODE = 'disk_full'; END";
    await direct.query(`CREATE FUNCTION agents.no_room() RETURNS trigger LANGUAGE plpgsql AS $$${raise}$$;
      CREATE TRIGGER no_room BEFORE INSERT ON agents.pactgraph_records EXECUTE FUNCTION agents.no_room()`);
    await pause(4 * LEASE_MS);
    await direct.query("DROP FUNCTION agents.no_room CASCADE");
  };
  const lock = `BEGIN; SET LOCAL statement_timeout = 0; LOCK agents.pactgraph_records; SELECT pg_sleep(2); COMMIT`;
  return {
    url: urlOf(server),
    faults: [
      reset,
      during("SET default_transaction_read_only = on", "RESET default_transaction_read_only"),
      during("ALLOW_CONNECTIONS false", "ALLOW_CONNECTIONS true"),
      fullDisk,
      during("SET statement_timeout = 500", "RESET statement_timeout", async () => {
        await connect({ connectionString: urlOf(SERVER) }).query(lock);
      }),
    ],
  };
}

test("1,000 runs end or are in doubt, although workers are killed and the server crashes", LONG, async (context) => {
  const cluster = await forgetfulCluster();
  cluster.start();
  onTestFinished(cluster.crash);
  const journal = postgresJournal(connect({ connectionString: cluster.url }));
  const crash: Fault = async () => {
    cluster.crash();
    cluster.start();
  };
  const kills = times(6, restart("SIGKILL"));
  const workers = fleet({ db: cluster.url, leaseMs: 4000 });
  const inDoubt = await soak(journal, workers, { count: 1000, faults: [...kills, crash, ...kills], mayDoubt: true });
  await context.annotate(`${inDoubt.length} in doubt`);
  // Each kill can catch the 8 runs of one worker. The crash catches none.
  expect(inDoubt.length).toBeLessThanOrEqual(12 * 8);
});

// No lease runs out within the test, so each run that a worker left was handed over.
test.for([
  ["PostgreSQL", SERVER, 400],
  ["PgBouncer", POOLER, 200],
] as const)("graceful restarts on %s leave nothing in doubt", LONG, async ([, db, count]) => {
  const schema = freshName();
  const journal = postgresJournal(connect({ connectionString: db }), { schema });
  const workers = fleet({ db, schema, leaseMs: LONG.timeout });
  expect(await soak(journal, workers, { count, faults: times(count / 100 + 2, restart("SIGTERM")) })).toEqual([]);
});

test.for([
  ["PostgreSQL", SERVER],
  ["PgBouncer", POOLER],
] as const)("no fault that its workers outlive leaves a run on %s in doubt", LONG, async ([, server]) => {
  const { url, faults } = await troubledDatabase(server);
  const journal = postgresJournal(connect({ connectionString: url }), { schema: "agents" });
  const workers = fleet({ db: url, schema: "agents", leaseMs: LEASE_MS });
  const ofWorkers = [
    restart("SIGTERM", { skewMs: 3_600_000 }),
    restart("SIGTERM", { skewMs: -3_600_000 }),
    freeze(3, 1.5 * LEASE_MS),
    freeze(1, 1.5 * LEASE_MS),
  ];
  expect(await soak(journal, workers, { count: 300, faults: [...ofWorkers, ...faults] })).toEqual([]);
});

test("connections that are cut, or lose their replies, leave nothing in doubt", LONG, async () => {
  const [between, schema] = [await proxy(), freshName()];
  const workers = fleet({ db: between.url, schema, leaseMs: LEASE_MS });
  // These are values, since a connection sends a prepared statement's text only once.
  // A claim's last write holds "run-end".
  const faults = ["intended", "finished", "run-end"].flatMap((text) =>
    (["is cut", "loses the reply"] as const).map((fate) => () => between.at(text, fate)),
  );
  expect(await soak(postgresJournal(connect(), { schema }), workers, { count: 100, faults })).toEqual([]);
});

test("a worker that never polls hears of runs again after its listening connection went silent", LONG, async () => {
  const [between, schema] = [await proxy(), freshName()];
  const journal = postgresJournal(connect(), { schema });
  const { ledger, spawn } = fleet({ db: between.url, schema, leaseMs: LEASE_MS, pollMs: 3_600_000 });
  await Promise.all([between.at("LISTEN", "goes silent"), spawn()]);
  const start = () => journalRuns(journal).start(unlucky(ledger), { n: 1 });
  // The first may be found by the poll that a worker begins with.
  for (const _ of range(2)) {
    const runId = await start();
    await soon(async () => {
      await start().then(() => pause(200));
      expect(await journal.summary(runId)).toMatchObject({ status: "completed" });
    });
  }
});

test("runs that are large, deadly or flooded with mail keep a small worker from no others", LONG, async () => {
  const schema = freshName();
  const runs = journalRuns(postgresJournal(connect(), { schema }));
  const { ledger, supervise } = fleet({ db: SERVER, schema, leaseMs: LEASE_MS });
  const [reader, killer] = [heavy(ledger), unlucky(ledger)];
  // One such character makes a text take two bytes for each.
  const startReader = (size: number) =>
    runs.start(reader, { n: 1, document: "’".padEnd(size) }, { limits: { valueBytes: 4 * size } });
  const statusOf = async (sealed: typeof reader | typeof killer, runId: string) => {
    const run = await runs.result(sealed as typeof reader, runId);
    return run.status === "failed" ? run.error.code : run.status;
  };

  const large = await Promise.all(range(16).map(() => startReader(5e6)));
  const worker = supervise({ heapMb: 160 });
  for (const runId of large) expect(await statusOf(reader, runId)).toBe("completed");
  expect(worker.deaths).toBe(0);

  const [tooLarge, deadly] = [await startReader(100e6), await runs.start(killer, { n: 13 })];
  const beside = await Promise.all(range(6).map((n) => runs.start(killer, { n })));
  for (const runId of beside) expect(await statusOf(killer, runId)).toBe("completed");
  expect([await statusOf(reader, tooLarge), await statusOf(killer, deadly)]).toEqual(["worker_lost", "worker_lost"]);

  const inboxes = await Promise.all(range(32).map(() => runs.start(inbox, {})));
  let isFlooding = true;
  const flood = inboxes.map(async (runId) => {
    for (; isFlooding; await pause(300)) await runs.send(inbox, { runId, topic: "news", payload: null });
  });
  await pause(1000);
  // It gets as far as its message only if a new run and a timer have had their turns.
  expect((await runs.execute(order(ledger), { n: 1 })).status).toBe("suspended");
  expect(await statusOf(killer, await runs.start(killer, { n: 1 }))).toBe("completed");
  isFlooding = false;
  await Promise.all(flood);
});
