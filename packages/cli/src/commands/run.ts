import type { Command } from "commander";
import { execute } from "pactgraph";
import { drive, newRunId } from "../drive.ts";
import { type DriveFlags, valuesOf, withDriveFlags, withValuesFlags } from "../flags.ts";
import { withJournal } from "../journal.ts";
import { loadModule } from "../module.ts";

interface RunFlags extends DriveFlags {
  input?: string;
  inputFile?: string;
  runId?: string;
}

export function addRun(program: Command): void {
  const command = program.command("run").description("start a run").argument("<module>", "a .ts or .js graph module");
  withValuesFlags(command, "input", "the graph's input").option(
    "--run-id <id>",
    "the run's id (default: a random one)",
  );
  withDriveFlags(command).action(async (path: string, flags: RunFlags) => {
    const input = await valuesOf("input", flags.input, flags.inputFile);
    const module = await loadModule(path);
    await withJournal(flags, "create", (journal) =>
      drive({ module, journal, runId: flags.runId || newRunId(), flags }, (options) =>
        execute(module.graph, input, { ...options, labels: { module: module.path } }),
      ),
    );
  });
}
