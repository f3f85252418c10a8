import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { connectModels } from "@pactgraph/example-critic/model-flags";
import { UsageError } from "@pactgraph/example-critic/usage-error";
import { createRegistry, type Journal, PactError } from "pactgraph";
import { startInspector } from "pactgraph/inspector";
import { postgresJournal } from "pactgraph/postgres";
import { journalWorker } from "pactgraph/runs";
import { sqliteJournal } from "pactgraph/sqlite";
import { Pool } from "pg";
import { buildDesk } from "./build.ts";
import { fakeModel } from "./fake-model.ts";
import { HELP, type Options, parseOptions } from "./options.ts";
import { routes } from "./routes.ts";

/** How soon another instance takes over from one that was killed. */
const leaseMs = 5000;

function openJournal(db: string): Journal {
  if (!/^postgres(ql)?:\/\//.test(db)) return sqliteJournal(db, { leaseMs });
  // The pool replaces an idle connection that broke.
  return postgresJournal(
    new Pool({ connectionString: db }).on("error", () => {}),
    { leaseMs },
  );
}

async function main({ db, port, models, check }: Options): Promise<void> {
  const { brain = fakeModel } = await connectModels(models);
  const journal = openJournal(db);
  const built = buildDesk(journal);
  const { desk, graphs, tools } = built;
  const registry = createRegistry([brain, ...tools]);

  const worker = await journalWorker({ journal, graphs, registry, storeRequests: true });
  void worker.run();
  const app = await routes(built);
  const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port });
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const inspector = await startInspector({
    journal,
    by: "supervisor",
    newRunId: randomUUID,
    load: async (run) => ({ graph: graphs.find(({ plan }) => plan.graph === run.graph) ?? desk, registry }),
  });
  console.log(`Customer:   ${url}\nSupervisor: ${inspector.url}`);

  await (check ? askOnce(url) : Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]));
  await Promise.all([worker.shutdown(), inspector.close()]);
}

async function askOnce(url: string): Promise<void> {
  const messages = [{ id: "m1", role: "user", parts: [{ type: "text", text: "Where are my orders?" }] }];
  const body = JSON.stringify({ id: randomUUID(), messages });
  const reply = await (
    await fetch(`${url}api/chat`, { method: "POST", headers: { cookie: "customer=c1" }, body })
  ).text();
  if (!reply.includes('"finishReason":"stop"')) throw new Error(`The desk did not answer: ${reply}`);
  console.log("The desk has answered a message.");
}

try {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) console.log(HELP);
  else await main(options);
  process.exit();
} catch (error) {
  if (!(error instanceof UsageError || error instanceof PactError || "syscall" in Object(error))) throw error;
  console.error((error as Error).message);
  process.exit(error instanceof UsageError ? 2 : 1);
}
