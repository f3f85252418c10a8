// Wrote the stored "bank" histories and their keys. They stand for users' runs, so never write them again.
// Usage: npx jiti packages/temporal/test/bank.write.ts ADDRESS
import { writeFileSync } from "node:fs";
import { Client, Connection } from "@temporalio/client";
import { historyToJSON } from "@temporalio/common/proto-utils";
import { NativeConnection } from "@temporalio/worker";
import { temporalRuns, temporalWorker } from "pactgraph/temporal";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { bank } from "../../sqlite/test/fixtures/bank.graph.ts";
// biome-ignore lint/style/noRestrictedImports: as above
import { RUNS, stage } from "../../sqlite/test/fixtures/bank.runs.ts";

const address = process.argv[2] as string;
const client = new Client({ connection: await Connection.connect({ address }), identity: "client" });
const connection = await NativeConnection.connect({ address });
const write = (name: string, text: string) => writeFileSync(new URL(name, import.meta.url), text, { flag: "wx" });

async function store(runId: string, name: string) {
  const history = await client.workflow.getHandle(runId).fetchHistory();
  // A failure's stack names files of the machine that recorded it.
  write(`fixtures/bank-${name}.json`, historyToJSON(history).replace(/"stackTrace": ".*"/g, '"stackTrace": ""'));
}

/** Calls `work` while a worker serves the graphs, and gives the first key of each effect. */
async function serving(wait: 100 | "5000w", tuning: object, work: (serving: Serving) => Promise<void>) {
  const [keys, { act, begin }, taskQueue] = [{} as Record<string, string>, stage(), crypto.randomUUID()];
  const { graphs, registry } = bank(
    (what, call) => {
      keys[what] ??= call.idempotencyKey;
      return act(what, call);
    },
    { wait },
  );
  const options = { graphs: Object.values(graphs), registry, connection, taskQueue, identity: "worker", ...tuning };
  const runs = temporalRuns(client, { taskQueue });
  await (await temporalWorker(options)).runUntil(
    work(async (runId, name) => {
      const run = RUNS[name] as (typeof RUNS)[string];
      const at = { runs, sealed: graphs[run.graph], runId };
      await begin(at, run);
      return async (goesOn = true) => {
        if (goesOn) await run.finish?.(at);
        await runs.result(at.sealed as never, runId);
      };
    }),
  );
  return keys;
}
type Serving = (runId: string, name: string) => Promise<(goesOn?: boolean) => Promise<void>>;

// Whole histories. An agent's is stored at its approval, and any other at its end.
await serving("5000w", {}, async (begin) => {
  for (const [name, { says }] of Object.entries(RUNS)) {
    if (says && name !== "unchecked" && name !== "checked") continue;
    const finish = await begin(`whole-${name}`, name);
    if (!says) await finish();
    await store(`whole-${name}`, name);
  }
});
await serving(100, {}, async (begin) => {
  await (await begin("woken", "retrying"))(false);
  await store("woken", "woken");
});

// Histories that begin with the state of an open run, from which a test can go on.
const keys = await serving("5000w", { historyEvents: 1 }, async (begin) => {
  for (const [name, { finish }] of Object.entries(RUNS)) {
    if (!finish) continue;
    const goOn = await begin(name, name);
    await store(name, `${name}-continued`);
    await goOn();
  }
});
write("bank.keys.json", `${JSON.stringify(keys, null, 2)}\n`);
await Promise.all([client.connection.close(), connection.close()]);
