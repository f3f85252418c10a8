import type { Command } from "commander";
import { type Phase, readRun } from "pactgraph";
import { journalRuns } from "pactgraph/runs";
import { decider, type Flags } from "../flags.ts";
import { withJournal } from "../journal.ts";
import { commandLine } from "../terminal/command-line.ts";
import { report } from "../terminal/output.ts";
import { indented } from "../terminal/text.ts";

interface CancelFlags extends Flags {
  final?: boolean;
  by?: string;
}

const OUTCOMES: Partial<Record<Phase, string>> = {
  stopping: "was told to stop.",
  aborted: "cancelled",
  cancelled: "cancelled",
  undoing: "was told to stop for good.",
  closed: "cancelled for good",
};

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
  const { status, phase, accepts } = await withJournal(flags, "refuse", async (journal) => {
    await journalRuns(journal).cancel(runId, { final, by: decider(flags) });
    return readRun(journal, runId);
  });
  const commands =
    phase === "undoing" && accepts.includes("resume") ? [commandLine("resume", [runId], { db, schema })] : [];
  const lead = "It has visits to undo or a doubt to settle. Unless a worker serves it, go on with:";
  report({
    json: { runId, status, commands },
    lines: [
      `Run ${runId} ${OUTCOMES[phase] ?? `had already ${status}, so nothing was changed.`}`,
      ...(commands.length > 0 ? ["", lead, ...indented(commands)] : []),
    ],
  });
}
