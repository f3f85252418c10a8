// Open runs outlive a release, so the workflow must go on accepting the histories that earlier releases wrote.
// Add a fixture with history.service.ts. Never replace one to make this pass.
import { readdirSync, readFileSync } from "node:fs";
import { bundleWorkflowCode, DefaultLogger, Runtime, Worker } from "@temporalio/worker";
import { workflowsPath } from "pactgraph/temporal";
import { expect, test } from "vitest";

const logger = new DefaultLogger("ERROR");
Runtime.install({ logger });
const workflowBundle = await bundleWorkflowCode({ workflowsPath, logger });
const fixtures = new URL("fixtures/", import.meta.url);
const read = (name: string) => readFileSync(new URL(name, fixtures), "utf8");
const replay = (history: string) => Worker.runReplayHistory({ workflowBundle }, JSON.parse(history));

test.each(readdirSync(fixtures))("the stored history %s replays with no server and no user code", async (name) => {
  await expect(replay(read(name))).resolves.toBeUndefined();
});

test("a history that the workflow would not have written does not replay", async () => {
  await expect(replay(read("everything.json").replace("pactgraph.route", "pactgraph.merge"))).rejects.toThrow(
    /nondeterminism/i,
  );
});
