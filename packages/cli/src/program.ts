import { Command } from "commander";
import { PactError } from "pactgraph";
import { addAnswer } from "./commands/answer.ts";
import { addCancel } from "./commands/cancel.ts";
import { addCheck } from "./commands/check.ts";
import { addDelete } from "./commands/delete.ts";
import { addDraw } from "./commands/draw.ts";
import { addFork } from "./commands/fork.ts";
import { addInit } from "./commands/init.ts";
import { addInspect } from "./commands/inspect.ts";
import { addLedger } from "./commands/ledger.ts";
import { addProposal } from "./commands/proposal.ts";
import { addPrune } from "./commands/prune.ts";
import { addResolve } from "./commands/resolve.ts";
import { addResume } from "./commands/resume.ts";
import { addRun } from "./commands/run.ts";
import { addRuns } from "./commands/runs.ts";
import { addSend } from "./commands/send.ts";
import { addShow } from "./commands/show.ts";
import { addUpgrade } from "./commands/upgrade.ts";
import { addWorker } from "./commands/worker.ts";
import { isPostgres, parseDb } from "./db-url.ts";
import { DEFAULT_DB } from "./journal.ts";
import { manifest } from "./module.ts";
import { printHelp } from "./terminal/output.ts";

/** In the order of the help. */
const COMMANDS = [
  addInit,
  addCheck,
  addDraw,
  addRun,
  addWorker,
  addRuns,
  addShow,
  addInspect,
  addAnswer,
  addResolve,
  addSend,
  addResume,
  addCancel,
  addFork,
  addPrune,
  addDelete,
  addUpgrade,
  addProposal,
  addLedger,
];

export function createProgram(): Command {
  const program = new Command("pactgraph")
    .description("Check, run and continue agent graphs.\nA module default-exports { graph, registry }.")
    .version(manifest.version)
    .option("--db <journal>", `a SQLite file or a postgres:// URL (default: ${DEFAULT_DB})`, parseDb)
    .option("--schema <name>", "the PostgreSQL schema of the journal, exactly as written")
    .option("--json", "print one JSON document, also for an error")
    .addHelpText("afterAll", "\nExit codes: 0 completed, 1 failed or cancelled, 2 refused or misused, 3 suspended.")
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .configureOutput({ writeOut: printHelp, writeErr: () => {} })
    .exitOverride()
    .hook("preAction", (root, command) => {
      const { db = DEFAULT_DB, schema } = root.opts();
      if (schema !== undefined && !isPostgres(db)) {
        throw new PactError("usage_invalid", "--schema is for PostgreSQL. Give it with --db postgres://...");
      }
      for (const [name, value] of Object.entries(root.opts())) command.setOptionValue(name, value);
    });
  for (const add of COMMANDS) add(program);
  return program;
}
