import { type ChildProcess, fork } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execute, listRuns } from "pactgraph";
import { postgresJournal } from "pactgraph/postgres";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { MIGRATION } from "../src/migrations.ts";
import { connect, forEachWait, freshName } from "./support/database.ts";
import type { Order } from "./support/instance.ts";
import { INPUT, payroll, STEPS } from "./support/payroll.ts";

const JITI = join(import.meta.dirname, "../../../node_modules/jiti/lib/jiti-cli.mjs");
const ROUNDS = 10;
let instances: ChildProcess[] = [];

beforeAll(async () => {
  const script = join(import.meta.dirname, "support/instance.ts");
  instances = Array.from({ length: 8 }, () => fork(JITI, [script], { execArgv: [] }));
  await Promise.all(instances.map(nextReply));
});
afterAll(() => {
  for (const instance of instances) instance.kill();
});

function nextReply(instance: ChildProcess) {
  return new Promise<{ end: string; ran: string[] }>((resolve, reject) => {
    instance.removeAllListeners("exit");
    instance.once("message", resolve).once("exit", (code) => reject(new Error(`An instance exited with ${code}.`)));
  });
}

function together(order: (place: number) => Order) {
  for (const [place, instance] of instances.entries()) instance.send(order(place));
  return Promise.all(instances.map(nextReply));
}

test("eight processes that find no tables all start their runs", async () => {
  const pool = connect();
  for (let round = 0; round < ROUNDS; round++) {
    const schema = freshName();
    if (round % 2) await pool.query(`CREATE SCHEMA ${schema}`);
    const replies = await together((place) => ({ schema, runId: `run ${place}` }));
    expect(replies.map(({ end }) => end)).toEqual(new Array(8).fill("suspended"));
    expect((await listRuns(postgresJournal(pool, { schema }))).items).toHaveLength(8);
  }
});

test("eight processes that find the tables of the first release migrate them once, and all start their runs", async () => {
  const pool = connect();
  const dump = readFileSync(new URL("fixtures/format-1.sql", import.meta.url), "utf8");
  for (let round = 0; round < 3; round++) {
    const schema = freshName();
    await connect().query(`CREATE SCHEMA ${schema}; ${dump.replaceAll("public.", `${schema}.`)}`);
    const replies = await together((place) => ({ schema, runId: `run ${place}` }));
    expect(replies.map(({ end }) => end)).toEqual(new Array(8).fill("suspended"));
    expect((await pool.query(`TABLE ${schema}.pactgraph_format`)).rows).toEqual([{ version: 1, migration: MIGRATION }]);
  }
});

test("of eight processes that answer one question, one wins", async () => {
  const schema = freshName();
  const journal = postgresJournal(connect(), { schema });
  for (let round = 0; round < ROUNDS; round++) {
    const runId = `round ${round}`;
    const asked = await execute(payroll(), INPUT, { journal, runId });
    const replies = await together((by) => ({
      schema,
      runId,
      answers: forEachWait(asked, { value: true, by: `${by}` }),
    }));

    const winner = replies.findIndex(({ end }) => end === "completed");
    expect(replies.filter(({ end }) => end === "run_busy" || end === "answer_stale")).toHaveLength(7);
    expect(replies.flatMap(({ ran }) => ran)).toEqual(STEPS.slice(1));
    expect((await journal.read(runId)).filter(({ type }) => type === "answered")).toMatchObject([{ by: `${winner}` }]);
  }
});

test("an instance whose clock is a day ahead cannot take a live lease", async () => {
  const journal = postgresJournal(connect(), { schema: freshName() });
  await journal.create({ runId: "r", graph: "g", labels: {} }, []);
  vi.setSystemTime(Date.now() + 86_400_000);
  onTestFinished(() => void vi.useRealTimers());
  await expect(journal.acquire("r", { takeOver: false })).rejects.toMatchObject({ code: "run_busy" });
  expect(await journal.summary("r")).toMatchObject({ status: "running" });
});
