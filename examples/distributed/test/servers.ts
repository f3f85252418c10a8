// The set-ups that need the servers of `./verify.sh services`.
import { Client, Connection } from "@temporalio/client";
import { DefaultLogger, NativeConnection, Runtime } from "@temporalio/worker";
import type { Registry, Sealed } from "pactgraph";
import { postgresJournal } from "pactgraph/postgres";
import { temporalRuns, temporalWorker } from "pactgraph/temporal";
import pg from "pg";
import { onJournal, type SetUp } from "./scenario.ts";

export const address = process.env.PACTGRAPH_TEST_TEMPORAL as string;
export const connectionString = process.env.PACTGRAPH_TEST_POSTGRES as string;

Runtime.install({ logger: new DefaultLogger("ERROR"), telemetryOptions: { logging: { forward: {} } } });

export const onPostgres: SetUp = async (graphs, registry) => {
  const pool = new pg.Pool({ connectionString });
  const schema = `scenarios_${crypto.randomUUID().slice(0, 8)}`;
  return { ...(await onJournal(postgresJournal(pool, { schema }))(graphs, registry)), close: () => pool.end() };
};

/** The worker is in this process, so that a scenario can watch its nodes. */
export const onTemporal = async (
  graphs: Sealed[],
  registry: Registry,
  tuning: { historyEvents?: number } = {},
): ReturnType<SetUp> => {
  const taskQueue = crypto.randomUUID();
  const [native, connection] = await Promise.all([
    NativeConnection.connect({ address }),
    Connection.connect({ address }),
  ]);
  const worker = await temporalWorker({ graphs, registry, taskQueue, connection: native, ...tuning });
  const working = worker.run();
  const { execute, resume, send } = temporalRuns(new Client({ connection }), { taskQueue });
  return {
    execute,
    resume,
    send,
    async close() {
      worker.shutdown();
      await working;
      await Promise.all([native.close(), connection.close()]);
    },
  };
};
