import { existsSync } from "node:fs";
import { join } from "node:path";
import { readRun } from "pactgraph";
import { sqliteJournal } from "pactgraph/sqlite";
import { expect, onTestFinished, test } from "vitest";
import ask from "./modules/ask.ts";
import { project } from "./project.ts";
import { soon, workerCases } from "./worker.cases.ts";

const here = project();
const { json, save, read, cwd } = here;

const setUp = workerCases(here, () => {
  const db = join(cwd, `${crypto.randomUUID()}.db`);
  const journal = sqliteJournal(db);
  onTestFinished(journal.close);
  return { journal, flags: ["--db", db] };
});

test("a second signal stops a worker whose effect does not end", async () => {
  const { worker, begin, reached } = setUp();
  const { child, output, exited } = worker("ship.ts");
  await reached(await begin("hold-reserve"), "reserve");
  child.kill("SIGTERM");
  await soon(() => expect(output.stderr).toContain("Stopping"));
  child.kill("SIGTERM");
  expect(await exited).toBe(1);
});

test("a worker that cannot serve is refused, and leaves no journal", () => {
  expect(json("worker", "ask.ts", "missing.ts")).toMatchObject({ exit: 2, error: { code: "module_invalid" } });
  expect(json("worker", "ask.ts", "--concurrency", "0")).toMatchObject({ exit: 2, error: { code: "usage_invalid" } });
  expect(existsSync(join(cwd, ".pactgraph"))).toBe(false);
});

/** The next version of ask.ts, which adopts the runs of this one. */
function adopting() {
  const module = read("ask.ts")
    .replace('name: "ask",', 'name: "ask", version: 2,')
    .replace('output: ["word"]', 'output: ["word", "text"]')
    .replace("export default {", "export default { migrate: {},");
  return save("ask-2.ts", module);
}

test("a module with migrate adopts the runs of a lower version", async () => {
  const { journal, runs, worker } = setUp();
  const runId = await runs.start(ask.graph, { text: "Word?" });
  worker(adopting());
  const adopted = { incidents: [{ type: "migrated" }], waiting: [{ prompt: "Word?" }] };
  await soon(async () => expect(await readRun(journal, runId)).toMatchObject(adopted));
});

test("an answer is left to a worker that only adopts the run", async () => {
  const { journal, runs, worker, command, openItem } = setUp();
  const runId = await runs.start(ask.graph, { text: "Word?" }, { labels: { module: "ask.ts" } });
  const old = worker("ask.ts");
  const question = await openItem(runId, "question");
  old.child.kill("SIGTERM");
  await old.exited;
  worker(adopting());
  await soon(async () => expect(await journal.queue.served()).toMatchObject([{ adoptsBelow: 2 }]));

  expect(command("answer", runId, question, "tide")).toMatchObject({ exit: 0, status: "running" });
  await soon(async () => expect((await readRun(journal, runId)).output).toEqual({ word: "tide", text: "Word?" }));
});
