import { join } from "node:path";
import { readRun } from "pactgraph";
import { journalRuns } from "pactgraph/runs";
import { expect, test } from "vitest";
import { raceDeadlines } from "./process/deadlines.ts";
import { fleet } from "./process/fleet.ts";
import { unlucky } from "./process/graphs.ts";
import { soak } from "./process/soak.ts";
import { freshSqlite, scratch } from "./sqlite.ts";

function site(leaseMs: number) {
  const db = join(scratch(), "runs.db");
  return { journal: freshSqlite(db), workers: fleet({ db, leaseMs }) };
}

test("runs on SQLite end or are in doubt, although workers are killed", async () => {
  const { journal, workers } = site(3000);
  expect((await soak(journal, workers, { count: 100, signal: "SIGKILL", endings: 2 })).length).toBeLessThanOrEqual(16);
});

test("graceful restarts on SQLite leave nothing in doubt", async () => {
  const { journal, workers } = site(600_000);
  expect(await soak(journal, workers, { count: 100, signal: "SIGTERM", endings: 2 })).toEqual([]);
});

test("of a client's answer and a worker's deadline on SQLite, exactly one counts", async () => {
  const { journal, workers } = site(600_000);
  await raceDeadlines(journal, workers);
});

test("a run that kills five workers fails with worker_lost, and a run beside it completes", async () => {
  const { journal, workers } = site(1000);
  const [runs, sealed] = [journalRuns(journal), unlucky(workers.ledger)];
  const [bystander, killer] = [await runs.start(sealed, { n: 1 }), await runs.start(sealed, { n: 13 })];
  for (let deaths = 0; deaths < 5; deaths++) expect(await (await workers.spawn()).exited).toEqual([null, "SIGKILL"]);
  await workers.spawn();
  expect(await runs.result(sealed, killer)).toMatchObject({ status: "failed", error: { code: "worker_lost" } });
  expect(await runs.result(sealed, bystander)).toMatchObject({ status: "completed" });
  expect(workers.lines()).toHaveLength(5);
  expect((await readRun(journal, killer)).error?.message).toContain("5 times in a row");
});
