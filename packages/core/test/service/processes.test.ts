import { readFileSync } from "node:fs";
import { join } from "node:path";
import { graph, readRun, seal } from "pactgraph";
import { journalRuns } from "pactgraph/runs";
import { expect, onTestFinished, test, vi } from "vitest";
import { claimOf } from "./faults.cases.ts";
import { plain, probe, state, step } from "./graphs.ts";
import { raceDeadlines } from "./process/deadlines.ts";
import { restart, times } from "./process/faults.ts";
import { fleet } from "./process/fleet.ts";
import { heavy, unlucky } from "./process/graphs.ts";
import { soak } from "./process/soak.ts";
import { journalService } from "./service.ts";
import { freshSqlite, scratch } from "./sqlite.ts";
import { soon } from "./suite.ts";

function site(leaseMs: number) {
  const db = join(scratch(), "runs.db");
  return { journal: freshSqlite(db), workers: fleet({ db, leaseMs }) };
}

test("runs on SQLite end or are in doubt, although workers are killed", async () => {
  const { journal, workers } = site(3000);
  const inDoubt = await soak(journal, workers, { count: 100, faults: times(2, restart("SIGKILL")), mayDoubt: true });
  expect(inDoubt.length).toBeLessThanOrEqual(16);
});

test("graceful restarts on SQLite leave nothing in doubt", async () => {
  const { journal, workers } = site(600_000);
  expect(await soak(journal, workers, { count: 100, faults: times(2, restart("SIGTERM")) })).toEqual([]);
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

test("a worker whose disk is full can still be stopped, and that counts as no death", async () => {
  const { journal, workers } = site(1000);
  const [runs, sealed] = [journalRuns(journal), heavy(workers.ledger)];
  const runId = await runs.start(sealed, { n: 3_000_000, document: "" });
  const tries = () => readFileSync(`${workers.ledger}.heavy`, "utf8").split("\n").length - 1;
  const cramped = await workers.spawn({ diskKb: 2000 });
  await soon(() => expect(tries()).toBe(1));
  expect(await cramped.end("SIGTERM")).toEqual([0, null]);
  const [claim] = await claimOf(journal, sealed);
  expect(claim?.attempts).toBe(0);
  await claim?.end({ givenBack: { forMs: 0, problem: undefined } });
  await workers.spawn();
  expect(await runs.result(sealed, runId)).toMatchObject({ status: "completed" });
});

test("a worker that was frozen past its leases goes on with its own runs", async () => {
  const { runs, serve, journal } = journalService(freshSqlite());
  const { act, hold, ran } = probe();
  const [sealed, pay] = [plain(act), hold("pay")];
  await serve([sealed]);
  const frozen = await runs.start(sealed, { n: 1 });
  await pay.reached;
  const later = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 3_600_000);
  onTestFinished(() => later.mockRestore());
  expect(await runs.execute(sealed, { n: 1 })).toMatchObject({ status: "completed" });
  pay.free();
  expect(await runs.result(sealed, frozen)).toMatchObject({ status: "completed" });
  expect((await readRun(journal, frozen)).incidents.filter(({ type }) => type === "resolved")).toEqual([]);
  expect(ran.filter((name) => name === "pay")).toHaveLength(2);
});

test("a worker that holds maxBytes takes no further large run, and still takes small ones", async () => {
  const { runs, serve, journal } = journalService(freshSqlite());
  const { act, hold } = probe();
  const first = step(act, "first");
  const spec = { input: ["parcel"], nodes: { first }, start: "first", edges: { first: "done" } } as const;
  const sealed = seal(graph(state, { name: "sized", ...spec }));
  const held = hold("first");
  for (const runId of ["large", "next"]) await runs.start(sealed, { parcel: "x".repeat(200_000) }, { runId });
  await serve([sealed], { maxBytes: 160_000 });
  await held.reached;
  expect(await runs.execute(sealed, { parcel: "small" })).toMatchObject({ status: "completed" });
  expect(await journal.summary("next")).toMatchObject({ status: "suspended" });
  held.free();
  expect(await runs.result(sealed, "next")).toMatchObject({ status: "completed" });
});
