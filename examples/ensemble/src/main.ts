import { basename } from "node:path";
import { setImmediate } from "node:timers/promises";
import { approverFor } from "@pactgraph/example-critic/approval";
import { unifiedDiff } from "@pactgraph/example-critic/diff";
import { MAX_BYTES, readDocument } from "@pactgraph/example-critic/document";
import { count, listFindings } from "@pactgraph/example-critic/findings";
import { UsageError } from "@pactgraph/example-critic/options";
import { COPY_TASK } from "@pactgraph/example-critic/prompts";
import { standIns } from "@pactgraph/example-critic/stand-ins/models";
import { printDiff, say } from "@pactgraph/example-critic/terminal";
import { createRegistry, follow, memoryJournal, toMermaid } from "pactgraph";
import { HELP, type Options, parseOptions } from "./options.ts";
import { ensemblePipeline } from "./pipeline.ts";
import { LENSES, standInCritic } from "./stand-in.ts";

async function proofread(options: Options): Promise<void> {
  const { text, asSaved } = await readDocument(options.file);
  say(`Proofreading ${options.file}`);
  say(`${count(LENSES.length, "critic")}, ${standInCritic.concurrency} at a time: ${LENSES.join(", ")}.`);
  say("The drafter, critics and reviser are rule-based stand-ins, not language models.\n");

  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort());
  const approver = approverFor(options);
  const following = follow(
    ensemblePipeline(),
    { task: COPY_TASK, source: text, lenses: LENSES },
    {
      registry: createRegistry([standIns.drafter, standInCritic, standIns.reviser]),
      journal: memoryJournal(),
      limits: { valueBytes: 2 * MAX_BYTES },
      signal: interrupt.signal,
      // A run never waits for its readers, so the loop below gets a turn to catch up before a question is shown.
      onQuestion: (question) => setImmediate(question).then(approver.answer),
    },
  );
  for await (const event of following) {
    if (event.type === "node-start") say(`▸ ${event.node}`);
    if (event.type === "call-end" && !event.error) say(`  ${event.node} has its reply`);
  }
  approver.close?.();

  const run = await following.result;
  if (run.status !== "completed") {
    say(`\n${run.status === "failed" ? `Failed (${run.error.code}): ${run.error.message}` : `Run ${run.status}.`}`);
    process.exitCode = 1;
    return;
  }
  const { draft, verdict, findings, approval, revisions = 0 } = run.output;
  say(`\nCompleted after ${count(revisions, "revision")}. The panel's verdict: ${verdict}.`);
  if (verdict === "issues" && approval !== "denied") say(listFindings(findings));
  say(draft === text ? "No changes." : "The file is untouched. To apply this diff: patch FILE < DIFF\n");
  printDiff(unifiedDiff(basename(options.file), asSaved(text), asSaved(draft)));
}

// A reader such as `head` may leave early.
process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
  if (code === "EPIPE") return;
  say(`Cannot write the output: ${message}`);
  process.exitCode = 1;
});

try {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) process.stdout.write(HELP);
  else if (options.draw) console.log(toMermaid(ensemblePipeline()).trimEnd());
  else await proofread(options);
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  say(error.message);
  process.exitCode = 2;
}
