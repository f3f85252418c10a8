import { realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, relative, sep } from "node:path";
import { type Journal, PactError, type RunEvent } from "pactgraph";
import { sqliteJournal } from "pactgraph/sqlite";
import { approverFor } from "./approval.ts";
import { accountOf, concernsOf } from "./commitments.ts";
import { unifiedDiff } from "./diff.ts";
import { count } from "./findings.ts";
import type { ModelChoices } from "./model-flags.ts";
import { HELP, type KeptOptions, parseOptions, ROLES, UsageError } from "./options.ts";
import { drive, newJob, resumeCommand, storedJob } from "./runs.ts";
import { printDiff, say } from "./terminal.ts";

const EXIT = { completed: 0, stopped: 1, misused: 2, suspended: 3 };

const ACTIVITIES: Readonly<Record<string, string>> = {
  drafter: "takes the file as the first draft",
  critic: "reviews the draft",
  gate: "decides whether to go on",
  approve: "asks for approval",
  revise: "fixes the findings and reports on each",
};

async function proofread(options: KeptOptions, journal: Journal): Promise<number> {
  const job = await (options.resume === undefined
    ? newJob(options.file, options.models)
    : storedJob(journal, options.resume));
  say(`Proofreading ${job.file}${job.runId ? ", as it was when the run started" : ""}`);
  if (options.namesDrafter) say("The file is the first draft, so the drafter's model is not used.");
  const usesServer = Object.keys(job.models).length > 0;
  say(
    usesServer
      ? listModels(job.models)
      : "The drafter, critic and reviser are rule-based stand-ins, not language models.\n",
  );

  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort());
  const approver = approverFor(options, { canWait: journal.durable });
  const run = await drive(job, {
    journal,
    signal: interrupt.signal,
    onQuestion: approver.answer,
    onEvent: showProgress,
  }).finally(approver.close);

  if (run.status === "suspended") {
    say(`\nThe run waits for an answer. To go on:\n  ${resumeCommand(options.db, run.runId)}`);
    return EXIT.suspended;
  }
  if (run.status !== "completed") {
    say(
      run.status === "failed" ? `\nFailed (${run.error.code}): ${run.error.message}` : `\nThe run was ${run.status}.`,
    );
    if (usesServer) say(`To try again from there:\n  ${resumeCommand(options.db, run.runId)}`);
    return EXIT.stopped;
  }

  const { draft, verdict, findings, approval, revisions = 0, ledger = [] } = run.output;
  const atBound = verdict === "issues" && approval !== "denied";
  const ending = verdict === "clean" ? "clean" : atBound ? "at the revision bound" : "revision denied";
  say(`\nCompleted: ${ending}, after ${count(revisions, "revision")}.`);
  // What the last review found stays open: no revision has answered it.
  const concerns = verdict === "clean" ? ledger : [...ledger, ...concernsOf(findings, revisions)];
  if (concerns.length > 0) say(`\n${accountOf(concerns)}\n`);
  if (usesServer) say(`Tokens: ${run.usage.inputTokens} in, ${run.usage.outputTokens} out.`);
  if (revisions === 0) {
    say("No changes.");
    return EXIT.completed;
  }
  if (job.draftedByModel)
    say("A language model copied this run's first draft, so check the diff for changes of its own.");
  // Language models tend to drop the last line end, which is no fix.
  const lastLineEnd = job.text.endsWith("\n") && !draft.endsWith("\n") ? "\n" : "";
  await showChanges(job.file, job.asSaved(job.text), job.asSaved(draft + lastLineEnd));
  return EXIT.completed;
}

function listModels(models: ModelChoices): string {
  return ROLES.map((role) => {
    const choice = models[role];
    return `The ${role} is ${choice ? `${choice.model} at ${choice.baseUrl}` : "a rule-based stand-in"}.\n`;
  }).join("");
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
  if (options.help) {
    process.stdout.write(HELP);
  } else {
    const journal = sqliteJournal(options.db);
    process.exitCode = await proofread(options, journal).finally(journal.close);
  }
} catch (error) {
  if (!(error instanceof UsageError || error instanceof PactError)) throw error;
  say(error.message);
  process.exitCode = EXIT.misused;
}
