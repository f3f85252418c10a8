// One worker process. It holds the graph's code and its models; the client holds no model.
import { criticPipeline } from "@pactgraph/example-critic/pipeline";
import { standIns } from "@pactgraph/example-critic/stand-ins/models";
import { say } from "@pactgraph/example-critic/terminal";
import { DefaultLogger, NativeConnection, Runtime } from "@temporalio/worker";
import { createRegistry } from "pactgraph";
import { temporalWorker } from "pactgraph/temporal";

const [name, address, taskQueue] = process.argv.slice(2) as [string, string, string];

process.once("disconnect", () => process.exit());
Runtime.install({ logger: new DefaultLogger("ERROR"), telemetryOptions: { logging: { forward: {} } } });

const worker = await temporalWorker({
  graphs: [criticPipeline()],
  registry: createRegistry(Object.values(standIns)),
  taskQueue,
  connection: await NativeConnection.connect({ address }),
  onEvent(event) {
    if (event.type === "node-start") say(`▸ ${event.node.padEnd(8)} on worker ${name} (process ${process.pid})`);
  },
});
process.send?.("ready");
await worker.run();
