import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { approverFor } from "@pactgraph/example-critic/approval";
import { unifiedDiff } from "@pactgraph/example-critic/diff";
import { readDocument } from "@pactgraph/example-critic/document";
import { count } from "@pactgraph/example-critic/findings";
import { UsageError } from "@pactgraph/example-critic/options";
import { criticPipeline } from "@pactgraph/example-critic/pipeline";
import { COPY_TASK } from "@pactgraph/example-critic/prompts";
import { printDiff, say } from "@pactgraph/example-critic/terminal";
import { Client, Connection } from "@temporalio/client";
import { PactError } from "pactgraph";
import { temporalRuns } from "pactgraph/temporal";
import { startServer, startWorker } from "./children.ts";
import { HELP, type Options, parseOptions } from "./options.ts";

async function proofread(options: Options, signal: AbortSignal): Promise<number> {
  const { text, asSaved } = await readDocument(options.file);
  const address = options.address ?? (await startServer(signal));
  const connection = await Connection.connect({ address }).catch(({ message }: Error) => {
    throw new UsageError(`Cannot reach Temporal at ${address}: ${message}`);
  });
  say(`Proofreading ${options.file} on ${options.address ? "Temporal" : "a throwaway Temporal server"} at ${address}`);
  say("The drafter, critic and reviser are rule-based stand-ins, not language models.\n");

  const taskQueue = `critic-${randomUUID()}`;
  await Promise.all(["A", "B"].map((name) => startWorker(name, address, taskQueue)));

  const runs = temporalRuns(new Client({ connection }), { taskQueue });
  const run = await runs.execute(
    criticPipeline(),
    { task: COPY_TASK, source: text },
    { signal, onQuestion: approverFor(options).answer },
  );
  if (run.status !== "completed") {
    say(`\n${run.status === "failed" ? `Failed (${run.error.code}): ${run.error.message}` : `Run ${run.status}.`}`);
    return 1;
  }
  const { draft, verdict, revisions = 0 } = run.output;
  say(`\nRun ${run.runId} completed after ${count(revisions, "revision")}. The verdict: ${verdict}.\n`);
  printDiff(unifiedDiff(basename(options.file), asSaved(text), asSaved(draft)));
  return 0;
}

// The first signal cancels the run, and a second does not wait for that.
const interrupt = new AbortController();
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(name, () => (interrupt.signal.aborted ? process.exit(1) : interrupt.abort()));
}
// A reader such as `head` may leave early.
process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => process.exit(code === "EPIPE" ? 0 : 1));

try {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) process.stdout.write(HELP);
  else process.exitCode = await proofread(options, interrupt.signal);
} catch (error) {
  if (!(error instanceof UsageError || error instanceof PactError || interrupt.signal.aborted)) throw error;
  say((error as Error).message);
  process.exitCode = interrupt.signal.aborted ? 1 : 2;
}
// Exiting stops the workers and the server. The diff must be out first.
process.stdout.write("", () => process.exit());
