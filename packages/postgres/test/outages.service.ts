import { execute, type Journal, resume } from "pactgraph";
import { type PostgresPool, postgresJournal } from "pactgraph/postgres";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { forgetfulCluster } from "./support/cluster.ts";
import { connect, forEachWait, freshDatabase, freshName } from "./support/database.ts";
import { approving, COMPLETED, INPUT, payroll, STEPS } from "./support/payroll.ts";

const FAILED = { status: "failed", error: { code: "journal_failed" } };
const on = (journal: Journal) => ({ journal, runId: "r", onQuestion: approving });

describe("a crash of a server whose synchronous_commit is off", () => {
  let cluster: Awaited<ReturnType<typeof forgetfulCluster>>;
  beforeAll(async () => {
    cluster = await forgetfulCluster();
    cluster.start();
  });
  afterAll(() => cluster.crash());

  async function crashDuring(node: string) {
    const pool = connect({ connectionString: cluster.url, max: 1 });
    const journal = postgresJournal(pool, { schema: freshName(), leaseMs: 2000 });
    const ran: string[] = [];
    const stop = new AbortController();
    let acknowledged: unknown;
    const sealed = payroll(async (name) => {
      ran.push(name);
      if (name !== node || acknowledged) return;
      acknowledged = await journal.read("r");
      cluster.crash();
      // The owner would otherwise wait for the server.
      stop.abort();
    });
    expect(await execute(sealed, INPUT, { ...on(journal), signal: stop.signal })).toMatchObject(FAILED);
    cluster.start();
    expect(await journal.read("r")).toEqual(acknowledged);
    const run = await resume(sealed, { ...on(journal), takeOver: true });
    expect((await pool.query("SHOW synchronous_commit")).rows).toEqual([{ synchronous_commit: "off" }]);
    return { journal, sealed, ran, run };
  }

  test("during a replay-safe node loses no step, so only that node runs again", async () => {
    const { run, ran } = await crashDuring("file");
    expect(run).toMatchObject(COMPLETED);
    expect(ran).toEqual(["sum", "pay", "book", "file", "file", "notify"]);
  });

  test("during a single-shot effect leaves it in doubt, and does not repeat it", async () => {
    const { journal, sealed, ran, run } = await crashDuring("pay");
    expect(run).toMatchObject({ status: "suspended", waiting: [{ kind: "in-doubt", node: "pay" }] });
    const resolutions = forEachWait(run, { action: "complete" });
    expect(await resume(sealed, { ...on(journal), resolutions })).toMatchObject(COMPLETED);
    expect(ran).toEqual(STEPS);
  });

  test("during a single-shot effect leaves no doubt if its owner outlives the outage", async () => {
    const pool = connect({ connectionString: cluster.url });
    const ran: string[] = [];
    const sealed = payroll((name) => {
      if (ran.push(name) && name === "pay") cluster.crash();
    });
    let refusals = 0;
    const query: PostgresPool["query"] = (config) =>
      pool.query(config).catch((error) => {
        if (error.code === "ECONNREFUSED" && ++refusals === 3) cluster.start();
        throw error;
      });
    const journal = postgresJournal({ totalCount: 0, query }, { schema: freshName() });
    expect(await execute(sealed, INPUT, on(journal))).toMatchObject(COMPLETED);
    expect(ran).toEqual(STEPS);
  });

  test("keeps an append that had no records", async () => {
    const journal = postgresJournal(connect({ connectionString: cluster.url }), { schema: freshName() });
    const lease = await journal.create({ runId: "r", graph: "g", labels: {} }, [{ type: "resumed", at: 1 }]);
    await lease.append([], { sync: true, status: "suspended" });
    cluster.crash();
    cluster.start();
    await expect.poll(() => journal.summary("r")).toMatchObject({ status: "suspended", length: 1, updatedAt: 1 });
  });
});

test.each(["its reply is lost", "it arrives after the run has ended"])(
  "whichever append fails because %s, the run completes, and each record is stored once",
  async (trouble) => {
    const pool = connect();
    const stored: string[][] = [];
    for (let doomed = 1, appends = Infinity; doomed <= appends + 1; doomed++) {
      const ran: string[] = [];
      let late: (() => unknown) | undefined;
      appends = 0;
      const flaky: PostgresPool = {
        totalCount: 0,
        async query(config) {
          if (!config.text.includes("SET length") || ++appends !== doomed) return pool.query(config);
          if (trouble === "its reply is lost") await pool.query(config);
          else late = () => pool.query(config);
          throw new Error("Connection terminated unexpectedly");
        },
      };
      const journal = postgresJournal(flaky, { schema: freshName() });
      expect(
        await execute(
          payroll((name) => ran.push(name)),
          INPUT,
          on(journal),
        ),
      ).toMatchObject(COMPLETED);
      await late?.();
      expect(ran).toEqual(STEPS);
      stored.push((await journal.read("r")).map(({ type }) => type));
    }
    // The last run met no trouble.
    expect(stored.length).toBeGreaterThan(STEPS.length);
    expect(stored).toEqual(stored.map(() => stored.at(-1)));
  },
);

test("a database that is read-only for a moment leaves no doubt", async () => {
  const url = await freshDatabase();
  const readOnly = (to: string) =>
    connect().query(`ALTER DATABASE ${new URL(url).pathname.slice(1)} SET default_transaction_read_only = ${to}`);
  const pool = connect({ connectionString: url, maxUses: 1 });
  const states: string[] = [];
  const query: PostgresPool["query"] = (config) =>
    pool.query(config).catch(async (error) => {
      if (states.push(error.code) === 2) await readOnly("off");
      throw error;
    });
  const sealed = payroll((name) => name === "pay" && readOnly("on"));
  expect(await execute(sealed, INPUT, on(postgresJournal({ totalCount: 0, query })))).toMatchObject(COMPLETED);
  expect(states).toEqual(["25006", "25006"]);
});
