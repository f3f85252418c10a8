import { temporalRuns } from "pactgraph/temporal";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { contextCases } from "../../core/test/service/context.cases.ts";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { runsSuite, type Service } from "../../core/test/service/suite.ts";
import { client, serve } from "./harness.ts";

async function setUp(): Promise<Service> {
  const taskQueue = crypto.randomUUID();
  return { runs: temporalRuns(client, { taskQueue }), serve: (graphs) => serve(graphs, { taskQueue }), tick() {} };
}

runsSuite(setUp);
contextCases(setUp);
