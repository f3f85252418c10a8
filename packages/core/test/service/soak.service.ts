import { postgresJournal } from "pactgraph/postgres";
import { expect, onTestFinished, test } from "vitest";
import { connect, forgetfulCluster, freshName, POOLER, SERVER } from "./postgres.ts";
import { fleet } from "./process/fleet.ts";
import { soak } from "./process/soak.ts";

const LONG = { timeout: 900_000 };

test(
  "1,000 runs end or are in doubt, although workers are killed and the server crashes",
  LONG,
  async ({ annotate }) => {
    const cluster = await forgetfulCluster();
    cluster.start();
    onTestFinished(cluster.crash);
    const journal = postgresJournal(connect({ connectionString: cluster.url }));
    const inDoubt = await soak(journal, fleet({ db: cluster.url, leaseMs: 4000 }), {
      count: 1000,
      signal: "SIGKILL",
      endings: 12,
      async halfway() {
        cluster.crash();
        cluster.start();
      },
    });
    await annotate(`${inDoubt.length} in doubt`);
    // Each kill can catch the 8 runs of one worker, and the crash those of all three.
    expect(inDoubt.length).toBeLessThanOrEqual((12 + 3) * 8);
  },
);

// No lease runs out within the test, so each run that a worker left was handed over.
test.for([
  ["PostgreSQL", SERVER, 1000],
  ["PgBouncer", POOLER, 200],
] as const)("graceful restarts on %s leave nothing in doubt", LONG, async ([, db, count]) => {
  const schema = freshName();
  const journal = postgresJournal(connect({ connectionString: db }), { schema });
  const workers = fleet({ db, schema, leaseMs: LONG.timeout });
  expect(await soak(journal, workers, { count, signal: "SIGTERM", endings: count / 100 + 2 })).toEqual([]);
});
