import { parseArgs } from "node:util";
import { chooseModels, MODEL_HELP, type ModelChoices, modelFlags } from "@pactgraph/example-critic/model-flags";
import { UsageError } from "@pactgraph/example-critic/usage-error";

export const HELP = `Usage: ./verify.sh example file-agent [--dir DIR] [--task TEXT] [--yes | --no] [--provider NAME] [--base-url URL] [--model ID]

Searches a folder for a task, then lets an agent work there. Each write needs approval.

  --dir DIR       the folder (default: a temporary copy of a sample)
  --task TEXT     what to do (default: a task that suits the sample)
  --yes           approve every write
  --no            deny every write
  -h, --help      show this help

With neither --yes nor --no, it asks at the terminal. With no terminal, it denies writes to DIR.

A language model, in place of the fake, scripted one:

${MODEL_HELP}
`;

export interface Options {
  dir?: string;
  task: string;
  yes: boolean;
  no: boolean;
  models: ModelChoices;
  help: boolean;
}

/** Reads the command line, or throws a `UsageError`. */
export function parseOptions(args: string[]): Options {
  try {
    const { values } = parseArgs({
      args,
      options: {
        ...modelFlags([]),
        dir: { type: "string" },
        task: { type: "string", default: "Write a note on when to water the tomatoes." },
        yes: { type: "boolean", default: false },
        no: { type: "boolean", default: false },
        help: { type: "boolean", default: false, short: "h" },
      },
    });
    if (values.yes && values.no) throw new Error("Give --yes or --no, not both.");
    if (values.task.trim() === "") throw new Error("The task is empty.");
    return { ...values, models: chooseModels(["agent"], values) };
  } catch (error) {
    throw new UsageError(`${(error as Error).message}\n${HELP.slice(0, HELP.indexOf("\n"))}`);
  }
}
