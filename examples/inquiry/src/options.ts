import { parseArgs } from "node:util";
import { chooseModels, MODEL_HELP, type ModelChoices, modelFlags } from "@pactgraph/example-critic/model-flags";
import { UsageError } from "@pactgraph/example-critic/usage-error";

export const HELP = `Plans a workshop by asking you about what is still unknown, and prints the plan as JSON.

  --max-questions N    stop after N questions, from 1 to 1000 (default 8)

A language model, in place of the fake:

${MODEL_HELP}
`;

export interface Options {
  help: boolean;
  maxQuestions: number;
  models: ModelChoices;
}

export function parseOptions(args: string[]): Options {
  const flags = parseFlags(args);
  const maxQuestions = Number(flags["max-questions"]);
  if (!Number.isInteger(maxQuestions) || maxQuestions < 1 || maxQuestions > 1000) {
    throw new UsageError("--max-questions must be a whole number from 1 to 1000.");
  }
  return { help: flags.help, maxQuestions, models: chooseModels(["planner"], flags) };
}

function parseFlags(args: string[]) {
  const options = {
    ...modelFlags([]),
    help: { type: "boolean", short: "h", default: false },
    "max-questions": { type: "string", default: "8" },
  } as const;
  try {
    return parseArgs({ args, options }).values;
  } catch (cause) {
    throw new UsageError(`${(cause as Error).message}\nAdd --help to see the usage.`, { cause });
  }
}
