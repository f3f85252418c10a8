// What both sides share: one process that is client and worker, on a task queue of its own.
import { Client, Connection } from "@temporalio/client";
import { DefaultLogger, NativeConnection, Runtime } from "@temporalio/worker";

export async function connect() {
  Runtime.install({ logger: new DefaultLogger("ERROR"), telemetryOptions: { logging: { forward: {} } } });
  const address = process.env.SERVER as string;
  return {
    client: new Client({ connection: await Connection.connect({ address }) }),
    connection: await NativeConnection.connect({ address }),
    taskQueue: crypto.randomUUID(),
  };
}
