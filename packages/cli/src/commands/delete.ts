import type { Command } from "commander";
import { deleteRun } from "pactgraph";
import type { Flags } from "../flags.ts";
import { withJournal } from "../journal.ts";
import { report } from "../terminal/output.ts";

export function addDelete(program: Command): void {
  program
    .command("delete")
    .description("delete one run and its history")
    .argument("<run>", "the run's id")
    .action(async (runId: string, flags: Flags) => {
      await withJournal(flags, "refuse", (journal) => deleteRun(journal, runId));
      report({ json: { deleted: runId }, lines: [`Deleted run ${runId}`] });
    });
}
