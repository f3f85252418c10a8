import { temporalRuns } from "pactgraph/temporal";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { contextCases } from "../../runs/test/context.cases.ts";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { runsSuite, type Service } from "../../runs/test/suite.ts";
import { client, serve } from "./harness.ts";

async function setUp(): Promise<Service> {
  const taskQueue = crypto.randomUUID();
  return { runs: temporalRuns(client, { taskQueue }), serve: (graphs) => serve(graphs, { taskQueue }), tick() {} };
}

runsSuite(setUp);
contextCases(setUp);
