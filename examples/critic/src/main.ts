import { realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, relative, sep } from "node:path";
import { createRegistry, execute, memoryJournal, type RunEvent } from "pactgraph";
import { approverFor } from "./approval.ts";
import { unifiedDiff } from "./diff.ts";
import { MAX_BYTES, readDocument } from "./document.ts";
import { count, listFindings } from "./findings.ts";
import { HELP, type Options, parseOptions, UsageError } from "./options.ts";
import { criticPipeline } from "./pipeline.ts";
import { COPY_TASK } from "./prompts.ts";
import { standIns } from "./stand-ins/models.ts";
import { printDiff, say } from "./terminal.ts";

const EXIT = { completed: 0, stopped: 1, misused: 2 };

const ACTIVITIES: Readonly<Record<string, string>> = {
  drafter: "takes the file as the first draft",
  critic: "reviews the draft",
  gate: "decides whether to go on",
  approve: "asks for approval",
  revise: "fixes the findings",
};

async function proofread(options: Options): Promise<number> {
  const { text, asSaved } = await readDocument(options.file);
  say(`Proofreading ${options.file}`);
  say("The drafter, critic and reviser are rule-based stand-ins, not language models.\n");

  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort());
  const approver = approverFor(options);
  const run = await execute(
    criticPipeline(),
    { task: COPY_TASK, source: text },
    {
      registry: createRegistry(Object.values(standIns)),
      journal: memoryJournal(),
      // A file at the limit needs room to grow as it is fixed.
      limits: { valueBytes: 2 * MAX_BYTES },
      signal: interrupt.signal,
      onQuestion: approver.answer,
      onEvent: showProgress,
    },
  ).finally(approver.close);

  if (run.status !== "completed") {
    say(
      run.status === "failed" ? `\nFailed (${run.error.code}): ${run.error.message}` : `\nThe run was ${run.status}.`,
    );
    return EXIT.stopped;
  }

  const { draft, verdict, findings, approval, revisions = 0 } = run.output;
  const atBound = verdict === "issues" && approval !== "denied";
  const ending = verdict === "clean" ? "clean" : atBound ? "at the revision bound" : "revision denied";
  say(`\nCompleted: ${ending}, after ${count(revisions, "revision")}.`);
  if (atBound) say(listFindings(findings));
  await showChanges(options.file, asSaved(text), asSaved(draft));
  return EXIT.completed;
}

function showProgress(event: RunEvent): void {
  if (event.type === "node-start") say(`▸ ${event.node.padEnd(8)} ${ACTIVITIES[event.node] ?? ""}`);
}

async function showChanges(file: string, before: string, after: string): Promise<void> {
  if (before === after) return say("No changes.");
  // Patch tools follow no link and refuse a path that leaves their folder. A pipe has no real path.
  const target = await realpath(file).catch(() => file);
  const path = relative(process.cwd(), target);
  const outside = path.split(sep)[0] === ".." || isAbsolute(path);
  say(
    `The file is untouched. To apply this diff, give it to \`patch -p1\`${outside ? ` in ${dirname(target)}` : ""}.\n`,
  );
  printDiff(unifiedDiff(outside ? basename(target) : path.replaceAll(sep, "/"), before, after));
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave early.
  if (error.code === "EPIPE") return;
  say(`Cannot write the diff: ${error.message}`);
  process.exit(EXIT.stopped);
});

try {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) process.stdout.write(HELP);
  else process.exitCode = await proofread(options);
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  say(error.message);
  process.exitCode = EXIT.misused;
}
