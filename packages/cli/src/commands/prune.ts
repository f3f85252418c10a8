import { type Command, InvalidArgumentError } from "commander";
import { type Duration, pruneRuns, type RunStatus } from "pactgraph";
import { toMilliseconds } from "pactgraph/authoring";
import { type Flags, statuses } from "../flags.ts";
import { withJournal } from "../journal.ts";
import { report } from "../terminal/output.ts";
import { count, indented } from "../terminal/text.ts";

interface PruneFlags extends Flags {
  olderThan: number;
  status?: RunStatus[];
  dryRun?: boolean;
}

export function addPrune(program: Command): void {
  program
    .command("prune")
    .description("delete old runs")
    .requiredOption("--older-than <age>", "time since a run last changed, as in 90s, 15m, 12h, 30d or 2w", age)
    .option("--status <list>", "the statuses to delete (default: completed)", statuses)
    .option("--dry-run", "only list what would be deleted")
    .action(async (flags: PruneFlags) => {
      const { olderThan, status, dryRun = false } = flags;
      const options = { before: new Date(Date.now() - olderThan), dryRun, ...(status && { status }) };
      const pruned = await withJournal(flags, "empty", (journal) => pruneRuns(journal, options));
      const heading = `${dryRun ? "Would delete" : "Deleted"} ${count(pruned.length, "run")}`;
      report({ json: { pruned, dryRun }, lines: [heading, ...indented(pruned)] });
    });
}

function age(text: string): number {
  if (/^\d{1,6}[smhdw]$/.test(text)) return toMilliseconds(text as Duration, "--older-than");
  throw new InvalidArgumentError("Use a whole number and s, m, h, d or w, as in 30d.");
}
