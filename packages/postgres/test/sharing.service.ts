import { execute, type Journal, listRuns, resume } from "pactgraph";
import { postgresJournal } from "pactgraph/postgres";
import { journalRuns } from "pactgraph/runs";
import { expect, test } from "vitest";
import { connect, freshName, SERVER } from "./support/database.ts";
import { approving, COMPLETED, INPUT, payroll } from "./support/payroll.ts";

const IDS = ["a", "b", "c", "d", "e", "f", "g", "h"];

type Reply = Promise<{ rows: unknown[] }>;

/** A journal whose tables exist, and the statements that it has sent since. */
async function watched(connectionString = SERVER, relay = (reply: Reply, _text: string) => reply) {
  const [pool, schema, sent] = [connect({ connectionString }), freshName(), [] as string[]];
  const query = (config: { text: string; values: unknown[] }) => {
    sent.push(config.text);
    return relay(pool.query(config), config.text);
  };
  const journal = postgresJournal({ totalCount: 0, query }, { schema });
  await execute(payroll(), INPUT, { journal, runId: "first" });
  sent.length = 0;
  return { journal, schema, sent, admin: connect() };
}

/** Starts a run for each id. All wait in "book" until `between` has finished, so that their next appends share a statement. */
function startAll(journal: Journal, between: () => Promise<unknown> = async () => {}) {
  let arrived = 0;
  let open = (_: Promise<unknown>) => {};
  const opened = new Promise((resolve) => (open = resolve));
  const sealed = payroll((name) => {
    if (name === "book" && ++arrived === IDS.length) open(between());
    return name === "book" && opened;
  });
  return IDS.map((runId) => execute(sealed, INPUT, { journal, runId, onQuestion: approving }));
}

test("runs that go in step share their statements", async () => {
  const { journal, sent } = await watched();
  const waiting = await Promise.all(IDS.map((runId) => execute(payroll(), INPUT, { journal, runId })));
  expect(waiting.map(({ status }) => status)).toEqual(IDS.map(() => "suspended"));
  expect(sent.filter((text) => text.includes("INSERT")).length).toBeLessThan(IDS.length);
  for (const runId of IDS) {
    expect(await resume(payroll(), { journal, runId, onQuestion: approving })).toMatchObject(COMPLETED);
  }
});

test("of runs that start together under one id, one is added, and the others beside them all are", async () => {
  const { journal } = await watched();
  const ids = ["a", "twin", "first", "twin", "b"];
  const starts = await Promise.allSettled(ids.map((runId) => execute(payroll(), INPUT, { journal, runId })));
  const ends = starts.map((start) => (start.status === "fulfilled" ? start.value.status : start.reason.code));
  expect(ends).toEqual(["suspended", "suspended", "run_exists", "run_exists", "suspended"]);
});

test("runs that are queued together share a statement, and a used id is refused alone", async () => {
  const { journal, sent } = await watched();
  const runs = journalRuns(journal);
  await runs.start(payroll(), INPUT);
  sent.length = 0;
  const starts = await Promise.allSettled(
    [...IDS, "a", "first"].map((runId) => runs.start(payroll(), INPUT, { runId })),
  );
  const ends = starts.map((start) => (start.status === "fulfilled" ? start.value : start.reason.code));
  expect(ends).toEqual([...IDS, "run_exists", "run_exists"]);
  expect(sent.filter((text) => text.includes("INSERT"))).toHaveLength(3);
  expect(await resume(payroll(), { journal, runId: "h", onQuestion: approving })).toMatchObject(COMPLETED);
});

test("runs that start together are refused by tables of a newer format", async () => {
  const { journal, schema, admin } = await watched();
  await admin.query(`UPDATE ${schema}.pactgraph_format SET version = 2`);
  const starts = await Promise.allSettled(IDS.map((runId) => execute(payroll(), INPUT, { journal, runId })));
  expect(starts).toMatchObject(IDS.map(() => ({ reason: { code: "journal_unreadable" } })));
  expect((await admin.query(`SELECT FROM ${schema}.pactgraph_runs`)).rowCount).toBe(1);
});

test("a lost lease stops only its own run", async () => {
  const { journal } = await watched();
  const [lost, ...others] = await Promise.all(startAll(journal, async () => journal.acquire("a", { takeOver: true })));
  expect(lost).toMatchObject({ status: "failed", error: { code: "run_busy" } });
  expect(others).toMatchObject(others.map(() => COMPLETED));
  expect((await journal.read("a")).at(-1)).toMatchObject({ type: "finished", node: "pay" });
});

test.each([1, 2, 3])("the runs whose shared append number %i loses its reply each store it once", async (doomed) => {
  let shared = 0;
  let isArmed = false;
  const { journal } = await watched(SERVER, async (reply, text) => {
    const result = await reply;
    if (isArmed && text.includes("SET length = before") && ++shared === doomed) throw new Error("read ECONNRESET");
    return result;
  });
  expect(await Promise.all(startAll(journal, async () => (isArmed = true)))).toMatchObject(IDS.map(() => COMPLETED));
  expect(shared).toBeGreaterThanOrEqual(doomed);
  for (const runId of IDS) {
    const finished = (await journal.read(runId)).flatMap((record) => (record.type === "finished" ? record.node : []));
    expect(finished).toEqual(["sum", "approve", "pay", "book", "file", "notify"]);
  }
});

test.each(["ERROR", "FEHLER"])("a run whose records are refused with the severity %s fails alone", async (severity) => {
  const translate = (reply: Reply) => reply.catch((error) => Promise.reject(Object.assign(error, { severity })));
  const { journal, schema, admin } = await watched(SERVER, translate);
  const takeNextPlace = `INSERT INTO ${schema}.pactgraph_records
    SELECT serial, length, 0, '' FROM ${schema}.pactgraph_runs WHERE id = 'a'`;
  const [refused, ...others] = await Promise.all(startAll(journal, () => admin.query(takeNextPlace)));
  expect(refused).toMatchObject({ status: "failed", error: { code: "journal_failed" } });
  expect(others).toMatchObject(others.map(() => COMPLETED));
});

test("a run whose row is locked waits alone", async () => {
  const { journal, schema, admin } = await watched();
  const holder = await admin.connect();
  const lock = `BEGIN; SELECT FROM ${schema}.pactgraph_runs WHERE id = 'a' FOR UPDATE`;
  const [locked, ...others] = startAll(journal, () => holder.query(lock));
  expect(await Promise.all(others)).toMatchObject(others.map(() => COMPLETED));
  expect(await journal.summary("a")).toMatchObject({ status: "running" });
  await holder.query("COMMIT");
  holder.release();
  expect(await locked).toMatchObject(COMPLETED);
});

test("turns of different threads start and end together, and one whose thread is locked waits alone", async () => {
  const { journal, schema, sent, admin } = await watched();
  const options = { journal, onQuestion: approving };
  await execute(payroll(), INPUT, { ...options, thread: "locked" });
  const holder = await admin.connect();
  const lock = () => holder.query(`BEGIN; SELECT FROM ${schema}.pactgraph_threads WHERE id = 'locked' FOR UPDATE`);
  const add = (thread: string) => journal.create({ runId: `of ${thread}`, graph: "g", labels: {}, thread }, []);

  await lock();
  sent.length = 0;
  const [adding, ...others] = ["locked", ...IDS].map(add);
  const leases = await Promise.all(others);
  await holder.query("COMMIT");
  leases.unshift(await (adding as NonNullable<typeof adding>));
  expect(sent).toHaveLength(2);

  await lock();
  const [ending, ...ends] = leases.map((lease) => lease.append([], { sync: true, status: "completed", last: true }));
  await Promise.all(ends);
  expect(await journal.summary("of locked")).toMatchObject({ status: "running" });
  await holder.query("COMMIT");
  holder.release();
  await ending;
  expect(sent.filter((text) => text.includes("SET length"))).toHaveLength(2);
});

test("the statement that adds runs is planned only at first, also for one run at a time", async () => {
  const pool = connect({ max: 1 });
  const journal = postgresJournal(pool, { schema: freshName() });
  for (const runId of IDS) await execute(payroll(), INPUT, { journal, runId });
  const plans = "SELECT custom_plans::int FROM pg_prepared_statements WHERE statement LIKE '%ON CONFLICT (id)%'";
  // PostgreSQL plans a statement's first five uses, and then decides whether to keep a plan.
  expect((await pool.query(plans)).rows).toEqual([{ custom_plans: 5 }]);
});

test("runs go on where a session forgets its prepared statements", async () => {
  const pool = connect({ max: 1 });
  const journal = postgresJournal(pool, { schema: freshName() });
  const sealed = payroll((name) => name === "book" && pool.query("DEALLOCATE ALL"));
  expect(await execute(sealed, INPUT, { journal, onQuestion: approving })).toMatchObject(COMPLETED);
});

test("runs go on through a pooler in transaction mode", async () => {
  const pooler = process.env.PACTGRAPH_TEST_PGBOUNCER;
  expect(pooler, "PACTGRAPH_TEST_PGBOUNCER").toBeTruthy();
  const { journal } = await watched(pooler);
  const sealed = payroll((name) => name === "book" && Promise.all(IDS.map(() => listRuns(journal))));
  const runs = await Promise.all(IDS.map(() => execute(sealed, INPUT, { journal, onQuestion: approving })));
  expect(runs).toMatchObject(IDS.map(() => COMPLETED));
});
