import { type Command, Option } from "commander";
import { forkRun, PactError, type Position, resume } from "pactgraph";
import { continuation } from "../continuation.ts";
import { drive, newRunId } from "../drive.ts";
import type { DriveFlags } from "../flags.ts";
import { decider, labels, valuesOf, wholeNumber, withDriveFlags, withModuleFlag, withValuesFlags } from "../flags.ts";
import { withJournal } from "../journal.ts";
import { loadModuleOf } from "../module.ts";
import { EXIT, note, report } from "../terminal/output.ts";

interface ForkFlags extends DriveFlags {
  step?: number;
  checkpoint?: string;
  edits?: string;
  editsFile?: string;
  runId?: string;
  label?: Record<string, string>;
  live?: boolean;
  resume: boolean;
}

export function addFork(program: Command): void {
  const step = new Option("--step <n>", "fork after this step; 0 is the start");
  const command = program
    .command("fork")
    .description("copy a run up to a point, and go on with the copy")
    .argument("<run>", "the id of the run to copy, which is not changed")
    .addOption(step.argParser(wholeNumber(0)).conflicts("checkpoint"))
    .option("--checkpoint <id>", "fork at a checkpoint, by its id or its reason");
  withValuesFlags(command, "edits", "new values for keys")
    .option("--run-id <id>", "the copy's id (default: a random one)")
    .option("--label <name=value>", "a label for the copy, which takes none of the original's (repeatable)", labels)
    .option("--live", "run effects without asking, except those that the original has started")
    .option("--no-resume", "only make the copy, and leave it suspended");
  withModuleFlag(withDriveFlags(command)).action(fork);
}

async function fork(parent: string, flags: ForkFlags): Promise<void> {
  const at = positionOf(flags);
  const edits = await valuesOf("edits", flags.edits, flags.editsFile);
  await withJournal(flags, "refuse", async (journal) => {
    const module = await loadModuleOf(await journal.summary(parent), flags.module);
    const runId = flags.runId || newRunId();
    const copy = await forkRun(module.graph, {
      journal,
      runId: parent,
      newRunId: runId,
      at,
      edits,
      labels: { module: module.path, ...flags.label },
      live: flags.live ?? false,
      by: decider(flags),
    });
    const made = `Forked ${parent} as ${runId}`;
    if (flags.resume) {
      note(made);
      return drive({ module, journal, runId, flags }, (options) => resume(module.graph, options));
    }
    const { commands, lines } = continuation(
      { runId, accepts: ["resume"], plan: module.graph.plan, waiting: [] },
      flags,
    );
    report({ json: { ...copy, commands }, lines: [made, ...lines], exitCode: EXIT.suspended });
  });
}

function positionOf({ step, checkpoint }: ForkFlags): Position {
  if (step !== undefined) return { step };
  if (checkpoint !== undefined) return { checkpoint };
  throw new PactError("usage_invalid", "Say where to fork, with --step or --checkpoint. `show` lists both.");
}
