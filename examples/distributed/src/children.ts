// The processes that the example starts. Each is in a process group of its own, so that Ctrl-C leaves them time to
// cancel the run, and each is killed when this process exits.
import { type ChildProcess, fork, spawn } from "node:child_process";
import { once } from "node:events";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { UsageError } from "@pactgraph/example-critic/options";
import { Connection } from "@temporalio/client";
import getPort from "get-port";

const JITI = resolve(import.meta.dirname, "../../../node_modules/jiti/lib/jiti-cli.mjs");
const START_UP_MS = 60_000;
const NO_SERVER = `There is no \`temporal\` on the PATH. Give --address HOST:PORT, or install it with one of:
  brew install temporal
  conda install --channel conda-forge temporalio-cli`;

function owned(child: ChildProcess): ChildProcess {
  process.once("exit", () => child.kill("SIGKILL"));
  return child;
}

/** Starts a development server that keeps everything in memory, and gives its address once it is ready. */
export async function startServer(signal: AbortSignal): Promise<string> {
  const port = await getPort({ host: "127.0.0.1" });
  const flags = ["--headless", "--ip", "127.0.0.1", "--port", `${port}`];
  const noUpdateCheck = ["--dynamic-config-value", "frontend.enableServerVersionCheck=false"];
  const server = owned(
    spawn("temporal", ["server", "start-dev", ...flags, ...noUpdateCheck, "--log-level", "never"], {
      detached: true,
      stdio: ["ignore", "ignore", "inherit"],
      env: { ...process.env, TEMPORAL_VERSION_CHECK_DISABLED: "1" },
    }),
  );
  await once(server, "spawn").catch((error: NodeJS.ErrnoException) => {
    throw new UsageError(error.code === "ENOENT" ? NO_SERVER : `Cannot start \`temporal\`: ${error.message}`);
  });

  const address = `127.0.0.1:${port}`;
  const deadline = Date.now() + START_UP_MS;
  while (server.exitCode === null && Date.now() < deadline) {
    // A new connection each time, with no retries of its own: both would back off for longer than the server takes.
    const probe = Connection.lazy({ address, interceptors: [] });
    const ready = await probe.workflowService.describeNamespace({ namespace: "default" }).catch(() => undefined);
    await probe.close();
    if (ready) return address;
    await setTimeout(200, undefined, { signal });
  }
  throw new UsageError("Temporal's development server did not start.");
}

/** Starts worker.ts in a process of its own, and waits until it is ready. */
export function startWorker(name: string, address: string, taskQueue: string): Promise<void> {
  const args = [join(import.meta.dirname, "worker.ts"), name, address, taskQueue];
  const worker = owned(fork(JITI, args, { detached: true, stdio: ["ignore", "inherit", "inherit", "ipc"] }));
  return new Promise((ready, fail) => {
    worker.once("message", () => ready());
    worker.once("exit", () => fail(new UsageError(`Worker ${name} did not start.`)));
  });
}
