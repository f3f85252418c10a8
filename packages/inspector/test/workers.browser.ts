// A worker in this process has a real provider package and a real MCP server. The inspector's process has no model.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { openaiServer, type Reply } from "@pactgraph/ai/openai-server";
import { createRegistry, deleteRun } from "pactgraph";
import { aiModel } from "pactgraph/ai";
import { journalRuns, journalWorker } from "pactgraph/runs";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { button, cardOf, hasStatus, inspected, page, polled, region, rowOf, shows, url } from "./browser.ts";
import { clerkIn } from "./modules/clerk.ts";

const { cwd, journal, ends } = inspected();
const runs = journalRuns(journal);
const server = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-filesystem/dist/index.js");
const { files, graph } = await clerkIn(server, cwd);
afterAll(() => files.close());
writeFileSync(
  join(cwd, "filing.ts"),
  `import { clerkIn } from "./clerk.ts";\nexport default await clerkIn(${JSON.stringify(server)}, ".");`,
);

const workerSaying = (...script: Reply[]) => workerWith({ storeRequests: true }, script);

async function workerWith(options: { storeRequests?: boolean }, script: Reply[]) {
  const { baseURL, breaches, close } = await openaiServer(script);
  const provider = createOpenAICompatible({ name: "local", baseURL, includeUsage: true });
  const registry = createRegistry([aiModel(provider("llama"), { name: "brain" }), ...files.tools]);
  const worker = await journalWorker({ journal, graphs: [graph], registry, ...options });
  void worker.run();
  onTestFinished(async () => {
    await worker.shutdown();
    await close();
    expect(breaches).toEqual([]);
  });
  return worker;
}

const say = (thread: string, runId: string, content: string) =>
  runs.start(graph, { chat: [{ role: "user", content }] }, { thread, runId, labels: { module: "filing.ts" } });
const writing = (path: string): Reply => ({
  reasoning: "A note is wanted.",
  toolCalls: [{ name: "write_file", args: { path, content: "ebb" } }],
  usage: [120, 30],
});

test("a call of an MCP tool is read, edited and approved in its thread, and the worker makes it", async () => {
  const path = join(cwd, "note.txt");
  await workerSaying({ text: "Hello." }, writing(path), { text: "It is noted." });
  await runs.result(graph, await say("notes", "greeting", "Hi"));
  await say("notes", "noting", "Note the tide");
  await page.goto(`${url}#view=threads`);
  await page.getByRole("link", { name: "notes" }).click();
  await expect.poll(() => region("Turn greeting").innerText()).toMatch(/Hi.*Hello\./s);
  expect(await region("Turn noting").innerText()).not.toContain("Hello.");

  await region("Turn noting").getByText("What the model was sent").click();
  await expect
    .poll(() => region("Call 1").innerText())
    .toMatch(/Keep the files.*2 tools offered.*Hi.*Hello\..*Note the tide.*120 in, 30 out.*Reasoning.*write_file/s);
  await page.getByLabel("content").fill("flow");
  expect(existsSync(path)).toBe(false);
  await button("Approve").click();
  await shows(region("Turn noting"), "It is noted.");
  expect(readFileSync(path, "utf8")).toBe("flow");

  await ends("noting");
  for (const runId of ["greeting", "noting"])
    await expect.poll(() => deleteRun(journal, runId).then(() => true)).toBe(true);
  await expect.poll(() => region("Deleted turns").innerText()).toMatch(/Hi.*It is noted/s);
});

test("a call whose worker stored no requests says what is missing", async () => {
  await workerWith({}, [writing(join(cwd, "unstored.txt"))]);
  await say("unstored", "asking", "Note the tide");
  await page.goto(`${url}#thread=unstored`);
  await region("Turn asking").getByText("What the model was sent").click();
  await expect
    .poll(() => region("Call 1").innerText())
    .toMatch(/was not stored.*write_file.*arguments were not stored/s);
  await runs.cancel("asking", { final: true });
  await runs.result(graph, "asking");
});

test("a reply is shown while it streams, and cancelling reaches the worker", async () => {
  await workerSaying({ text: ["The tide ", "is"], end: "hang" });
  await say("live", "streaming", "Tell me");
  await page.goto(`${url}#thread=live`);
  await shows(region("Live replies"), "The tide is");
  await page.getByRole("link", { name: "streaming" }).click();
  await hasStatus("running");
  await shows(region("Live replies"), "The tide is");
  await button("Cancel run").click();
  await button("Stop for now").click();
  await hasStatus("cancelled");
  expect(await region("Live replies").count()).toBe(0);
});

test("a provider's refusal is shown with what it was sent, and Resume hands the run back to the worker", async () => {
  await workerSaying({ status: 400, error: "No such model" }, { text: "Back again." });
  await runs.result(graph, await say("refused", "refused", "Are you there?"));
  await page.goto(`${url}#run=refused&tab=Model`);
  await expect.poll(() => region("Call 1").innerText()).toMatch(/Are you there.*No such model/s);
  await button("Resume").click();
  await hasStatus("completed");
  await rowOf(/^1 think/).click();
  await shows(region("Call 1"), "Back again.");
});

test("a run that no worker can serve is listed, and an approval waits for the next worker", async () => {
  const path = join(cwd, "later.txt");
  const first = await workerSaying(writing(path));
  await say("later", "stranded", "Note the tide");
  await expect.poll(() => runs.waiting("stranded")).toHaveLength(1);
  await first.shutdown();
  await page.goto(url);
  await page.getByRole("link", { name: "No worker" }).click();
  await shows(page.getByRole("row", { name: "stranded" }), "No worker holds");
  await page.getByRole("link", { name: "stranded" }).click();
  await shows(page.getByRole("alert"), "no_worker");
  await button("Approve").click();
  await shows(cardOf("stranded"), "Approved by reviewer");
  await polled("run");
  expect(existsSync(path)).toBe(false);

  await workerSaying({ text: "It is noted." });
  await hasStatus("completed");
  expect(readFileSync(path, "utf8")).toBe("ebb");
});
