// A worker in a process of its own. Each visit tells the test that it has started, and waits to be let go.
import { DefaultLogger, NativeConnection, Runtime } from "@temporalio/worker";
import { temporalWorker } from "pactgraph/temporal";
import { processGraphs } from "./process-graphs.ts";

const [address, taskQueue, codePath] = process.argv.slice(2) as [string, string, string];
Runtime.install({ logger: new DefaultLogger("ERROR") });
process.on("disconnect", () => process.exit());

const { graphs, registry } = processGraphs(
  ({ idempotencyKey }) =>
    new Promise((resolve) => {
      process.on("message", (released) => released === idempotencyKey && resolve(process.pid));
      process.send?.(idempotencyKey);
    }),
);
const worker = await temporalWorker({
  graphs: Object.values(graphs),
  registry,
  taskQueue,
  connection: await NativeConnection.connect({ address }),
  workflowBundle: { codePath },
  heartbeatTimeoutMs: 3000,
  maxConcurrentActivityTaskExecutions: 4,
  // No workflow task may wait for the killed process.
  maxCachedWorkflows: 0,
});
process.send?.("ready");
await worker.run();
