import { temporalRuns } from "pactgraph/temporal";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { runsSuite } from "../../runs/test/suite.ts";
import { client, serve } from "./harness.ts";

runsSuite(async () => {
  const taskQueue = crypto.randomUUID();
  return { runs: temporalRuns(client, { taskQueue }), serve: (graphs) => serve(graphs, { taskQueue }), tick() {} };
});
