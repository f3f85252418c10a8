import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { chooseModels, type ModelChoices, modelFlags } from "./model-flags.ts";
import { UsageError } from "./usage-error.ts";

export { UsageError };

export const ROLES = ["drafter", "critic", "reviser"];

export const HELP = `Usage: ./verify.sh example critic [--file FILE | --resume RUN] [--yes | --no | --later] [--db FILE]

Proofreads a text or Markdown file and prints the fixes as a unified diff. The file is never changed.

  --file FILE   the first draft: UTF-8, up to 16 MiB (default: a sample)
  --resume RUN  go on with a run that was left
  --yes         approve every revision
  --no          deny the first revision, which ends the run
  --later       leave the run at the next approval, and exit with 3
  --db FILE     where runs are kept (default: .pactgraph/runs.db)
  -h, --help    show this help

With none of --yes, --no and --later, it asks at the terminal. With no terminal, it approves.

Language models, in place of the rule-based stand-ins. ROLE is drafter, critic or reviser.

  --base-url URL       an OpenAI-compatible server; its key, if any, is in MODEL_API_KEY
  --model ID           the model of every role
  --ROLE-model ID      the model of one role
  --ROLE-base-url URL  the server of one role; its key is in ROLE_API_KEY, such as CRITIC_API_KEY
`;

export interface Options {
  file: string;
  yes: boolean;
  no: boolean;
  help: boolean;
}

/** The flags of a command whose runs are kept. */
export interface KeptOptions extends Options {
  db: string;
  later: boolean;
  resume?: string;
  models: ModelChoices;
}

const SAMPLE = fileURLToPath(new URL("../sample.md", import.meta.url));

/** Reads the command line, or throws a `UsageError`. */
export function parseOptions(args: string[]): KeptOptions {
  try {
    const { values } = parseArgs({
      args,
      options: {
        ...modelFlags(ROLES),
        file: { type: "string" },
        resume: { type: "string" },
        db: { type: "string", default: ".pactgraph/runs.db" },
        later: { type: "boolean", default: false },
        yes: { type: "boolean", default: false },
        no: { type: "boolean", default: false },
        help: { type: "boolean", default: false, short: "h" },
      },
    });
    if (values.yes && values.no) throw new Error("Give --yes or --no, not both.");
    if (values.later && (values.yes || values.no)) throw new Error("Give --later or an answer, not both.");
    if (values.file !== undefined && values.resume !== undefined) throw new Error("Give --file or --resume, not both.");
    if (values.resume !== undefined && Object.keys(modelFlags(ROLES)).some((flag) => flag in values)) {
      throw new Error("A run keeps the models that it started with. Give --resume without model flags.");
    }
    return { file: SAMPLE, ...values, models: chooseModels(ROLES, values) };
  } catch (error) {
    throw new UsageError(`${(error as Error).message}\n${HELP.slice(0, HELP.indexOf("\n"))}`);
  }
}
