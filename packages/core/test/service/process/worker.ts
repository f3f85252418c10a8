// A worker in a process of its own. It says when it is up, starts the orders that it is sent, and drains on SIGTERM.
import { postgresJournal } from "pactgraph/postgres";
import { journalRuns, journalWorker } from "pactgraph/runs";
import { sqliteJournal } from "pactgraph/sqlite";
import { Pool } from "pg";
import type { Site } from "./fleet.ts";
import { deadline, heavy, inbox, order, unlucky } from "./graphs.ts";

const { db, schema, leaseMs, ledger, skewMs = 0, pollMs = 50 }: Site = JSON.parse(process.argv.at(-1) as string);
const realNow = Date.now;
Date.now = () => realNow() + skewMs;
const pool = new Pool({ connectionString: db }).on("error", () => {});
const journal = db.startsWith("postgres:")
  ? postgresJournal(pool, { schema, leaseMs })
  : sqliteJournal(db, { leaseMs });
const orders = order(ledger);
const graphs = [orders, unlucky(ledger), deadline(ledger), heavy(ledger), inbox];
const worker = await journalWorker({ journal, graphs, concurrency: 8, pollMs });
process.once("SIGTERM", worker.shutdown).once("disconnect", worker.shutdown);
process.on("message", (n: number) => {
  const reply = () => process.send?.(n, () => {});
  journalRuns(journal)
    .start(orders, { n }, { runId: `order-${n}`, thread: `customer-${n}` })
    .then(reply, reply);
});
process.send?.("up");
await worker.run();
await pool.end();
process.channel?.unref();
