import { once } from "node:events";
import { inspect as inspectValue } from "node:util";
import type { Command } from "commander";
import { listRuns } from "pactgraph";
import { isPostgres } from "../db-url.ts";
import { newRunId } from "../drive.ts";
import { decider, type Flags, wholeNumber, withModuleFlag } from "../flags.ts";
import { FreshModules } from "../fresh-modules.ts";
import { cancellation } from "../interrupt.ts";
import { withJournal } from "../journal.ts";
import { modulePathOf } from "../module.ts";
import { note, report } from "../terminal/output.ts";
import { explained } from "../terminal/text.ts";

interface InspectFlags extends Flags {
  port?: number;
  module?: string;
  by?: string;
}

export function addInspect(program: Command): void {
  const command = program
    .command("inspect")
    .description("see, answer and fork runs in a local web page")
    .option("--port <n>", "listen on this port of 127.0.0.1 (default: a free one)", wholeNumber(0, 65_535))
    .option("--by <name>", "who is recorded as deciding (default: your user name)");
  withModuleFlag(command).action(inspect);
}

function inspect(flags: InspectFlags): Promise<void> {
  // On a server it may start before the first run, and must then see the tables that the run will use.
  return withJournal(flags, isPostgres(flags.db ?? "") ? "create" : "refuse", async (journal) => {
    // A journal that cannot be read is reported here, and not first in the browser.
    await listRuns(journal, { limit: 1 });
    const { startInspector } = await import("pactgraph/inspector");
    const modules = new FreshModules();
    const { url, close } = await startInspector({
      journal,
      port: flags.port,
      by: decider(flags),
      load: (run) => modules.load(modulePathOf(run, flags.module)),
      newRunId,
    });
    outliveStrayErrors();
    const stopped = once(cancellation(), "abort");
    report({ json: { url }, lines: [url] });
    if (!flags.json) note("Open this in a browser. Whoever has it can read and answer your runs. Ctrl-C stops it.");
    await stopped;
    await close();
  });
}

/** An error that a node leaves behind belongs to no visit. Stopping for it would put every other run in doubt. */
function outliveStrayErrors(): void {
  process.removeAllListeners("uncaughtException").on("uncaughtException", (thrown: unknown) => {
    const message = thrown instanceof Error ? (thrown.stack ?? thrown.message) : inspectValue(thrown);
    note(...explained({ code: "An error was left unhandled, and the inspector goes on", message }));
  });
}
