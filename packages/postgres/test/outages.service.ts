import { execute, type Journal, type Run, resume } from "pactgraph";
import { type PostgresPool, postgresJournal } from "pactgraph/postgres";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { forgetfulCluster } from "./support/cluster.ts";
import { connect, forEachWait, freshName } from "./support/database.ts";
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
    let acknowledged: unknown;
    const sealed = payroll(async (name) => {
      ran.push(name);
      if (name !== node || acknowledged) return;
      acknowledged = await journal.read("r");
      cluster.crash();
    });
    expect(await execute(sealed, INPUT, on(journal))).toMatchObject(FAILED);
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

  test("keeps an append that had no records", async () => {
    const journal = postgresJournal(connect({ connectionString: cluster.url }), { schema: freshName() });
    const lease = await journal.create({ runId: "r", graph: "g", labels: {} }, [{ type: "resumed", at: 1 }]);
    await lease.append([], { sync: true, status: "suspended" });
    cluster.crash();
    cluster.start();
    await expect.poll(() => journal.summary("r")).toMatchObject({ status: "suspended", length: 1, updatedAt: 1 });
  });
});

test.each(["its reply is lost", "it arrives after the run was resumed"])(
  "whichever append fails because %s, no node starts after it and no effect is repeated",
  async (trouble) => {
    const pool = connect();
    for (let doomed = 1; ; doomed++) {
      const schema = freshName();
      const ran: string[] = [];
      const sealed = payroll((name) => ran.push(name));
      let appends = 0;
      let ranBefore: string[] | undefined;
      let late: (() => unknown) | undefined;
      const flaky: PostgresPool = {
        totalCount: 0,
        async query(config) {
          if (!config.text.includes("SET length") || ++appends !== doomed) return pool.query(config);
          if (trouble === "its reply is lost") await pool.query(config);
          else late = () => pool.query(config);
          ranBefore = [...ran];
          throw new Error("Connection terminated unexpectedly");
        },
      };
      const first = await execute(sealed, INPUT, on(postgresJournal(flaky, { schema })));
      if (ranBefore === undefined) return expect(doomed).toBeGreaterThan(STEPS.length);
      expect(first).toMatchObject(FAILED);
      expect(ran).toEqual(ranBefore);

      const journal = postgresJournal(pool, { schema });
      let run: Run = await resume(sealed, on(journal));
      const stored = await journal.read("r");
      await late?.();
      expect(await journal.read("r")).toEqual(stored);
      if (run.status === "suspended") {
        const happened = run.waiting.every(({ node }) => ran.includes(node));
        const resolutions = forEachWait(run, happened ? { action: "complete" } : { action: "retry" });
        run = await resume(sealed, { ...on(journal), resolutions });
      }
      expect(run).toMatchObject(COMPLETED);
      expect(ran.filter((name) => name === "pay" || name === "notify")).toEqual(["pay", "notify"]);
    }
  },
);
