import type { Command } from "commander";
import { readRun } from "pactgraph";
import { decider, type Flags } from "../flags.ts";
import { withJournal } from "../journal.ts";
import { commandLine } from "../terminal/command-line.ts";
import { report } from "../terminal/output.ts";
import { indented } from "../terminal/text.ts";

interface CancelFlags extends Flags {
  final?: boolean;
  by?: string;
}

export function addCancel(program: Command): void {
  program
    .command("cancel")
    .description("stop a run, whichever process drives it")
    .argument("<run>", "the run's id")
    .option("--final", "for good: withdraw its waits, and undo what it has done")
    .option("--by <name>", "who is recorded as deciding (default: your user name)")
    .action(cancel);
}

async function cancel(runId: string, flags: CancelFlags): Promise<void> {
  const { final = false, db, schema } = flags;
  const { journalRuns } = await import("pactgraph/runs");
  const { status, incidents } = await withJournal(flags, "refuse", async (journal) => {
    await journalRuns(journal).cancel(runId, { final, by: decider(flags) });
    return readRun(journal, runId);
  });
  const say = (lines: string[], commands: string[] = []) =>
    report({ json: { runId, status, commands }, lines: [...lines, ...indented(commands)] });
  const isForGood = incidents.some((incident) => incident.type === "cancelled" && incident.final);
  if (status === "cancelled" && (isForGood || !final))
    return say([`Run ${runId} cancelled${isForGood ? " for good" : ""}`]);
  if (status === "completed" || (status === "failed" && (isForGood || !final))) {
    return say([`Run ${runId} had already ${status}, so nothing was changed.`]);
  }
  if (status === "running" || !final) return say([`Run ${runId} was told to stop${final ? " for good" : ""}.`]);
  const lead = "It has visits to undo or a doubt to settle. Unless a worker serves it, go on with:";
  say([`Run ${runId} was told to stop for good.`, "", lead], [commandLine("resume", [runId], { db, schema })]);
}
