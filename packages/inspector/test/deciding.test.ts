import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { listRuns, readRun } from "pactgraph";
import { beforeAll, expect, test } from "vitest";
import { api, project } from "./project.ts";

const { cwd, cli, run, inspect, journal } = project();
const PATIENT = { timeout: 30_000 };
const statusOf = async (runId: string) => (await journal.summary(runId)).status;
let url: string;

beforeAll(async () => {
  ({ url } = await inspect("--by", "reviewer"));
});

test("an answer is checked, recorded under the server's name, and taken only once", async () => {
  const answer = { run: "one", id: run("critic.ts", "one", { topic: "tides" }), value: true };
  expect((await api(url, "answer", { ...answer, value: "maybe" })).code).toBe("answer_invalid");
  expect((await api(url, "answer", { ...answer, by: "root" })).code).toBe("request_invalid");
  expect(await api(url, "answer", answer)).toEqual({ runId: "one" });
  await expect.poll(() => statusOf("one"), PATIENT).toBe("completed");
  expect((await readRun(journal, "one")).incidents).toMatchObject([{ type: "answered", value: true, by: "reviewer" }]);
  expect((await api(url, "answer", answer)).code).toBe("answer_stale");
});

test("an answer to a run that has an owner is kept, and the run goes on when that owner leaves without it", async () => {
  const answer = { run: "owned", id: run("critic.ts", "owned", { topic: "tides" }), value: true };
  const lease = await journal.acquire("owned", { takeOver: false });
  expect(await api(url, "answer", answer)).toEqual({ runId: "owned" });
  expect((await api(url, "answer", answer)).code).toBe("answer_stale");
  expect((await api(url, "run?run=owned")).waiting.items).toEqual([]);
  await lease.release();
  await expect.poll(() => statusOf("owned"), PATIENT).toBe("completed");
});

test("a form for a run that is cancelled for good is refused as a plain value is", async () => {
  const answer = { run: "closed", id: run("critic.ts", "closed", { topic: "tides" }) };
  await api(url, "cancel", { run: "closed", final: true });
  expect((await api(url, "answer", { ...answer, value: true })).code).toBe("run_ended");
  expect((await api(url, "answer", { ...answer, form: { kind: "list", items: [] } })).code).toBe("run_ended");
});

test("a decision that was meant for a deleted run does not reach the one that has its id", async () => {
  run("critic.ts", "reused", { topic: "tides" });
  const { createdAt } = await journal.summary("reused");
  expect((await api(url, "cancel", { run: "reused", created: createdAt - 1 })).code).toBe("run_not_found");
  expect(await statusOf("reused")).toBe("suspended");
});

test("a changed or missing module is reported, leaves no fork behind, and does not hinder reading", async () => {
  const module = join(cwd, "moving.ts");
  copyFileSync(join(cwd, "critic.ts"), module);
  const answer = { run: "moved", id: run("moving.ts", "moved", { topic: "tides" }), value: true };
  const before = await listRuns(journal);

  copyFileSync(join(cwd, "pay.ts"), module);
  expect((await api(url, "answer", answer)).code).toBe("graph_changed");
  expect((await api(url, "fork", { run: "moved", step: 1 })).code).toBe("graph_changed");
  rmSync(module);
  expect((await api(url, "answer", answer)).code).toBe("module_invalid");
  expect(await listRuns(journal)).toEqual(before);
  expect((await api(url, "run?run=moved")).waiting.items).toHaveLength(1);

  const outside = await inspect("--module", import.meta.filename);
  expect((await api(outside.url, "answer", answer)).code).toBe("module_outside_project");
  const named = await inspect("--module", "critic.ts");
  expect(await api(named.url, "answer", answer)).toEqual({ runId: "moved" });
});

test.each([
  ["retry", "completed", "paid\npaid\n"],
  ["fail", "failed", "paid\n"],
])("a doubt resolved as %s leaves the run %s", async (action, status, effects) => {
  run("pay.ts", action, { ledger: `${action}.log`, mode: "crash" });
  // Sooner than waiting for the dead process's lease to run out.
  const [{ id }] = cli("resume", action, "--take-over").waiting;
  await api(url, "resolve", { run: action, id, action });
  await expect.poll(() => statusOf(action), PATIENT).toBe(status);
  expect(readFileSync(join(cwd, `${action}.log`), "utf8")).toBe(effects);
});

test("a run goes on in the background, is cancelled by Ctrl-C, and can be resumed", async () => {
  const id = run("survey.ts", "slow", { words: ["ebb"], gate: "open" });
  const brief = await inspect();
  await api(brief.url, "answer", { run: "slow", id, value: { stars: 4, tone: "dry" } });
  await expect.poll(() => api(url, "run?run=slow"), PATIENT).toMatchObject({ status: "running", at: ["publish"] });
  expect(await brief.stop()).toBe(0);
  expect(await statusOf("slow")).toBe("cancelled");

  writeFileSync(join(cwd, "open"), "");
  await api(url, "resume", { run: "slow" });
  await expect.poll(() => statusOf("slow"), PATIENT).toBe("completed");
});
