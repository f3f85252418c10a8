import { setTimeout as pause } from "node:timers/promises";
import { postgresJournal } from "pactgraph/postgres";
import { expect, onTestFinished, test, vi } from "vitest";
import { delivery, plain, probe } from "./graphs.ts";
import { connect, forgetfulCluster, freshName, proxy } from "./postgres.ts";
import { journalService } from "./service.ts";
import { soon } from "./suite.ts";

test("a worker outlives an outage that is longer than its leases, and stores the result that it holds", async () => {
  const cluster = await forgetfulCluster();
  cluster.start();
  onTestFinished(cluster.crash);
  const { runs, serve } = journalService(
    postgresJournal(connect({ connectionString: cluster.url }), { leaseMs: 1000 }),
  );
  const { act, hold, ran } = probe();
  const sealed = plain(act);
  await serve([sealed]);
  const pay = hold("pay");
  const runId = await runs.start(sealed, { n: 1 });
  await pay.reached;
  cluster.crash();
  pay.free();
  await pause(1500);
  cluster.start();
  expect(await runs.result(sealed, runId)).toMatchObject({ status: "completed" });
  expect(ran).toEqual(["double", "pay", "book"]);
});

test("start succeeds although the reply to it is lost", async () => {
  const between = await proxy();
  const { runs, serve } = journalService(
    postgresJournal(connect({ connectionString: between.url }), { schema: freshName() }),
  );
  const { act, ran } = probe();
  const sealed = plain(act);
  const lost = between.at("is_first", "loses the reply");
  const runId = await runs.start(sealed, { n: 1 });
  await lost;
  await serve([sealed]);
  expect(await runs.result(sealed, runId)).toMatchObject({ status: "completed" });
  expect(ran).toEqual(["double", "pay", "book"]);
});

test("NOTIFY wakes a worker that never polls, also after its connection was cut", async () => {
  const schema = freshName();
  const [admin, name] = [connect(), `listener ${schema}`];
  const { serve } = journalService(postgresJournal(connect({ application_name: name, max: 1 }), { schema }));
  const { runs, clock } = journalService(postgresJournal(connect(), { schema }));
  const sealed = delivery();
  await serve([sealed], { clock, pollMs: 3_600_000 });
  const listeners = async () =>
    (
      await admin.query(
        "SELECT pid FROM pg_stat_activity WHERE application_name = $1 AND query LIKE 'LISTEN%' AND state = 'idle'",
        [name],
      )
    ).rows;
  await soon(async () => expect(await listeners()).toHaveLength(1));
  const { runId } = await runs.execute(sealed, { n: 1 });

  const [first] = await listeners();
  await admin.query("SELECT pg_terminate_backend($1)", [first.pid]);
  await soon(async () => expect(await listeners()).toEqual([{ pid: expect.toSatisfy((pid) => pid !== first.pid) }]));
  await runs.send(sealed, { runId, topic: "delivered", payload: "box" });
  expect(await runs.result(sealed, runId)).toMatchObject({ status: "completed" });
});

test("an idle poll is one planned statement, which reads only a few pages among 100,000 sleeping runs", async () => {
  const [pool, schema] = [connect({ max: 1 }), freshName()];
  const { runs, journal, clock } = journalService(postgresJournal(pool, { schema }));
  const sealed = plain();
  await runs.start(sealed, { n: 1 }, { delay: "1d" });
  const columns =
    "graph, labels, status, created_at, updated_at, length, lease_until, due_at, fingerprint, graph_version";
  await pool.query(`INSERT INTO ${schema}.pactgraph_runs (id, ${columns})
    SELECT n, ${columns} FROM ${schema}.pactgraph_runs, generate_series(1, 100000) AS n; ANALYZE ${schema}.pactgraph_runs`);
  const serves = [{ graph: "plain", fingerprint: sealed.fingerprint, adoptsBelow: 0 }];
  const room = { limit: 16, except: [], maxBytes: 1e9, maxAttempts: 9 };
  const poll = () => journal.queue.claim({ worker: crypto.randomUUID(), serves, now: clock.now(), ...room });
  // PostgreSQL plans a statement's first five uses, and then decides whether to keep a plan.
  for (let count = 0; count < 10; count++) await poll();
  const kept = "SELECT generic_plans::int FROM pg_prepared_statements WHERE statement LIKE '%SKIP LOCKED%'";
  expect((await pool.query(kept)).rows).toEqual([{ generic_plans: 5 }]);

  async function pagesOfPoll() {
    const spy = vi.spyOn(pool, "query");
    await poll();
    const [[{ text, values }], ...others] = spy.mock.calls as never as [[{ text: string; values: unknown[] }]];
    spy.mockRestore();
    expect(others).toEqual([]);
    const [{ Plan: plan }] = (await pool.query(`EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) ${text}`, values)).rows[0][
      "QUERY PLAN"
    ];
    return plan["Shared Hit Blocks"] + plan["Shared Read Blocks"];
  }
  expect(await pagesOfPoll()).toBeLessThan(20);
  // Nor is a backlog sorted for each claim.
  await clock.advance("1d");
  expect(await pagesOfPoll()).toBeLessThan(500);
});
