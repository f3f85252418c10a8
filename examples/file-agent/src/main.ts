import { type Approver, approverFor } from "@pactgraph/example-critic/approval";
import { connectModels } from "@pactgraph/example-critic/model-flags";
import { say } from "@pactgraph/example-critic/terminal";
import { UsageError } from "@pactgraph/example-critic/usage-error";
import { createRegistry, execute, PactError, type RunEvent } from "pactgraph";
import { scriptedModel } from "./fake-model.ts";
import { openFolder, readTexts } from "./folder.ts";
import { HELP, type Options, parseOptions } from "./options.ts";
import { fileAgent, serveFolder } from "./pipeline.ts";
import { searchTool } from "./search.ts";

const EXIT = { completed: 0, stopped: 1, misused: 2 };

async function work(options: Options): Promise<number> {
  const { agent: model = scriptedModel } = await connectModels(options.models);
  const folder = await openFolder(options.dir);
  say(`Working in ${folder}${options.dir === undefined ? ", a copy of the sample" : ""}`);
  if (model === scriptedModel) say("The model is a fake that follows a script. For a real one, see --help.");
  const texts = await readTexts(folder, (path, reason) => say(`Not searching ${JSON.stringify(path)}: ${reason}`));
  const search = searchTool(texts);

  const files = await serveFolder(folder);
  const approver = writeApprover(options, folder);
  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort());
  try {
    const run = await execute(
      fileAgent(model, search, files),
      { task: options.task },
      {
        registry: createRegistry([model, search, ...files.tools]),
        signal: interrupt.signal,
        onQuestion: approver.answer,
        onEvent: showProgress,
      },
    );
    if (run.status !== "completed") {
      say(run.status === "failed" ? `Failed (${run.error.code}): ${run.error.message}` : `The run was ${run.status}.`);
      return EXIT.stopped;
    }
    const { found, messages } = run.output;
    const sources = new Set(found.passages.map(({ source }) => source));
    say(`\n${messages.at(-1)?.content}\nRetrieved from: ${[...sources].join(", ") || "no file"}`);
    return EXIT.completed;
  } finally {
    approver.close?.();
    await files.close();
  }
}

/** Silence may approve a write to the sample's copy, never one to a user's folder. */
function writeApprover(options: Options, folder: string): Approver {
  const canAnswer = options.yes || options.no || (process.stdin.isTTY && process.stderr.isTTY);
  if (canAnswer || options.dir === undefined) return approverFor({ ...options, file: folder });
  return {
    answer({ prompt }) {
      say(`\n${prompt} There is no terminal to ask at, so this is denied. Pass --yes to approve.\n`);
      return { value: false, by: "default" };
    },
  };
}

function showProgress(event: RunEvent): void {
  if (event.type === "call-start" && event.capability.kind === "tool") say(`▸ ${event.capability.name}`);
  if (event.type === "call-end" && event.error && event.capability.kind === "tool") say(`  ${event.error.message}`);
}

try {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) process.stdout.write(HELP);
  else process.exitCode = await work(options);
} catch (error) {
  if (!(error instanceof UsageError || error instanceof PactError)) throw error;
  say(error.message);
  process.exitCode = error instanceof UsageError ? EXIT.misused : EXIT.stopped;
}
