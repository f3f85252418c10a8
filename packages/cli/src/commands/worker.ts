import { type Command, Option } from "commander";
import type { JournalWorker } from "pactgraph/runs";
import { type Flags, wholeNumber } from "../flags.ts";
import { cancellation } from "../interrupt.ts";
import { withJournal } from "../journal.ts";
import { type GraphModule, loadModule } from "../module.ts";
import { log } from "../terminal/output.ts";

interface WorkerFlags extends Flags {
  concurrency?: number;
  logLevel: string;
  storeRequests?: boolean;
}

export function addWorker(program: Command): void {
  const levels = ["debug", "info", "warn", "error", "silent"];
  program
    .command("worker")
    .description("drive the runs that are queued, due, answered or interrupted")
    .argument("<module...>", "the graph modules whose runs it serves")
    .option("--concurrency <n>", "the most runs of each module that it drives at once", wholeNumber(1))
    .addOption(new Option("--log-level <level>", "the least level that is logged").choices(levels).default("info"))
    .option("--store-requests", "store what models and tools were sent and gave, for the inspector")
    .action(work);
}

async function work(paths: string[], flags: WorkerFlags): Promise<void> {
  const { concurrency, storeRequests = false } = flags;
  const modules: GraphModule[] = [];
  for (const path of new Set(paths)) modules.push(await loadModule(path));
  const [{ pino }, { journalWorker }] = await Promise.all([import("pino"), import("pactgraph/runs")]);
  const logger = pino({ level: flags.logLevel }, { write: log });

  await withJournal(flags, "create", async (journal) => {
    const workers: JournalWorker[] = [];
    const shutdown = () => Promise.all(workers.map((worker) => worker.shutdown()));
    try {
      // One for each module, so that a graph can choose only from its own registry.
      for (const { graph, registry, migrate } of modules) {
        const graphs = [{ graph, migrate }];
        workers.push(
          await journalWorker({
            journal,
            graphs,
            registry,
            logger,
            storeRequests,
            ...(concurrency && { concurrency }),
          }),
        );
      }
      cancellation().addEventListener("abort", shutdown);
      await Promise.all(workers.map((worker) => worker.run()));
    } finally {
      await shutdown();
    }
  });
}
